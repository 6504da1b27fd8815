// Private macros for OpenCL C's library.
//
// Sema has chosen the overload and converted the arguments by the time it calls a function here; the table in
// src/opencl/rows.rs says whether the function gets whole vectors or one lane at a time. Programs cannot see these
// names. One that the namespace `cl` lacks is looked up among the maths functions that CUDA has too.

#include "../macros.inc"

#define GENERIC template <class T>
#define HALF _Float16
#define LANES(T) __builtin_vectorelements(T)
#define EXTENDED(type, count) type __attribute__((ext_vector_type(count)))

#define UNSIGNED(T) typename unsigned_of<sizeof(T)>::type
#define WIDTH(T) (8 * (int)sizeof(T))
#define TOP_BIT(T) ((UNSIGNED(T))1 << (WIDTH(T) - 1))
#define LEAST(T) (T)(__is_signed(T) ? TOP_BIT(T) : 0)
#define GREATEST(T) (T) ~LEAST(T)

#define ACQUIRE 2
#define RELEASE 3
#define ACQUIRE_RELEASE 4
#define LOCAL_FENCE 1
#define GLOBAL_FENCE 2

// SPIR-V's numbers for the rounding modes.
#define TO_EVEN 0
#define TO_ZERO 1
#define UPWARD 2
#define DOWNWARD 3

// Declares a function that stands for one of SPIR-V's instructions, with any operands.
#define SPIRV(name) template <class R, class... A> R __spirv_##name(A...);
