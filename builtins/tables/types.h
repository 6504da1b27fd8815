// The types that every table may use, and the notation of the tables.
//
// A row is a C prototype. Its attributes are:
//
//   needs("sm_80,ptx70")   the feature expression (see the targets crate)
//   lowering(Pure(Sqrt))   the family, a value of `Lowering`; without it, a call to the intrinsic
//   intrinsic("ctpop")     the LLVM intrinsic; without it or a family, the builtin's own name with dots
//   overload(result, x)    the values whose types select among the intrinsic's overloads
//   operands(x, 0)         what to pass on, where that is not the arguments in order
//   noreturn
//
// A value there is a parameter, a number, an enumerator, `result` or `undefined`.
//
// Those of a type or a parameter are:
//
//   lanes(4)                                  a vector
//   global, shared, constant, buffer          the space that a pointer points into, if not the generic one
//   range(0, 3), one_of(1, 2, 4)              the argument is a constant with one of these values
//   role(Output)                              another value of `Role`
//   optional(0)                               the value of an argument that is left out
//   element(Variable(0, Integer))             a value of `Element` that C cannot spell

typedef _Bool bool;
typedef signed char schar;
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong, size_t;
typedef long long llong;
typedef unsigned long long ullong;
typedef float half __attribute__((element(Half)));
typedef float bfloat __attribute__((element(BFloat16)));
typedef const char *literal __attribute__((role(Literal)));
typedef int shuffled_int __attribute__((role(Shuffled)));

// Any scalar type, the same throughout a row.
typedef int S __attribute__((element(Variable(0, Scalar))));

// Small constants.
typedef int zero __attribute__((range(0, 0)));
typedef int quarter __attribute__((range(0, 3)));

// Constants that may take any value of their width, whichever sign they are written with.
typedef bool imm_bool __attribute__((range(0, 1)));
typedef short imm_short __attribute__((range(-32768, 65535)));
typedef ushort imm_ushort __attribute__((range(-32768, 65535)));
typedef int imm_int __attribute__((range(-2147483648, 4294967295)));
typedef uint imm_uint __attribute__((range(-2147483648, 4294967295)));

// The values of __ATOMIC_* and of __MEMORY_SCOPE_*.
enum { relaxed, consume, acquire, release, acq_rel, seq_cst };
enum { system, device, block, wave, thread, cluster };

// Vectors, named by their element and their length.
typedef bfloat bfloat2 __attribute__((lanes(2)));
typedef bfloat bfloat4 __attribute__((lanes(4)));
typedef bfloat bfloat8 __attribute__((lanes(8)));
typedef bfloat bfloat16 __attribute__((lanes(16)));
typedef bfloat bfloat32 __attribute__((lanes(32)));
typedef char char2 __attribute__((lanes(2)));
typedef char char4 __attribute__((lanes(4)));
typedef double double2 __attribute__((lanes(2)));
typedef double double4 __attribute__((lanes(4)));
typedef float float2 __attribute__((lanes(2)));
typedef float float3 __attribute__((lanes(3)));
typedef float float4 __attribute__((lanes(4)));
typedef float float8 __attribute__((lanes(8)));
typedef float float16 __attribute__((lanes(16)));
typedef float float32 __attribute__((lanes(32)));
typedef half half2 __attribute__((lanes(2)));
typedef half half4 __attribute__((lanes(4)));
typedef half half8 __attribute__((lanes(8)));
typedef half half16 __attribute__((lanes(16)));
typedef half half32 __attribute__((lanes(32)));
typedef int int2 __attribute__((lanes(2)));
typedef int int3 __attribute__((lanes(3)));
typedef int int4 __attribute__((lanes(4)));
typedef int int8 __attribute__((lanes(8)));
typedef int int16 __attribute__((lanes(16)));
typedef int int32 __attribute__((lanes(32)));
typedef llong llong2 __attribute__((lanes(2)));
typedef long long2 __attribute__((lanes(2)));
typedef schar schar2 __attribute__((lanes(2)));
typedef schar schar4 __attribute__((lanes(4)));
typedef short short2 __attribute__((lanes(2)));
typedef short short4 __attribute__((lanes(4)));
typedef short short8 __attribute__((lanes(8)));
typedef short short16 __attribute__((lanes(16)));
typedef uchar uchar2 __attribute__((lanes(2)));
typedef uchar uchar4 __attribute__((lanes(4)));
typedef uint uint2 __attribute__((lanes(2)));
typedef uint uint3 __attribute__((lanes(3)));
typedef uint uint4 __attribute__((lanes(4)));
typedef uint uint6 __attribute__((lanes(6)));
typedef uint uint8 __attribute__((lanes(8)));
typedef uint uint10 __attribute__((lanes(10)));
typedef ullong ullong2 __attribute__((lanes(2)));
typedef ulong ulong2 __attribute__((lanes(2)));
typedef ushort ushort2 __attribute__((lanes(2)));
typedef ushort ushort4 __attribute__((lanes(4)));
