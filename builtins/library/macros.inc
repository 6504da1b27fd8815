// Private macros for every module of the library.

#define ALIGNED(bytes) __attribute__((aligned(bytes)))
#define BUILTIN(name) __attribute__((rcuda_builtin(#name)))
#define VALUE(...) __attribute__((rcuda_value(__VA_ARGS__)))
#define UNAVAILABLE(why) __attribute__((unavailable(why)))
#define VECTOR(type, count) type __attribute__((vector_size(sizeof(type) * count)))
#define SHARED static __attribute__((shared))
#define IN_SPACE(number) __attribute__((address_space(number)))
#define BITS(type, ...) __builtin_bit_cast(type, __VA_ARGS__)
#define UNWRAP(...) __VA_ARGS__
#define FORWARD(T, a) static_cast<T &&>(a)
#define UNROLL _Pragma("unroll")

// Pastes after expanding its operands.
#define JOIN(a, b) JOIN_EXPANDED(a, b)
#define JOIN_EXPANDED(a, b) a##b
#define JOIN3(a, b, c) JOIN(JOIN(a, b), c)

// Macros, where typedefs would take names from the user.
#define U8 unsigned char
#define U16 unsigned short
#define U32 unsigned
#define I64 long long
#define U64 unsigned long long
#define SIZE unsigned long

// The operands of the __scoped_atomic builtins.
#define RELAXED 0
#define SEQ_CST 5
#define SYSTEM_SCOPE 0
#define DEVICE_SCOPE 1
#define BLOCK_SCOPE 2

// NVPTX's address spaces.
#define PTX_GLOBAL 1
#define PTX_SHARED 3
#define PTX_CONSTANT 4
#define PTX_LOCAL 5
