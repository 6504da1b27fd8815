// The types that every table may use, and the notation of the tables.
//
// A row is a C prototype. Its attributes are:
//
//   needs("sm_80,ptx70")   the feature expression (see the targets crate)
//   lowering(Pure(Sqrt))   the family, a value of `Lowering`; without it, a call to the intrinsic
//   intrinsic("ctpop")     the LLVM intrinsic; without it or a family, the builtin's own name with dots
//   overload(result, x)    the values whose types select among the intrinsic's overloads
//   operands(x, *p, 0)     what to pass on, where that is not the arguments in order
//   noreturn
//
// Those of a type or a parameter are:
//
//   lanes(4)                                  a vector
//   generic, global, shared, constant         the space that a pointer points into; without one, any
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

// Constants that may take any value of their width, whichever sign they are written with.
typedef bool imm_bool __attribute__((range(0, 1)));
typedef short imm_short __attribute__((range(-32768, 65535)));
typedef ushort imm_ushort __attribute__((range(-32768, 65535)));
typedef int imm_int __attribute__((range(-2147483648, 4294967295)));
typedef uint imm_uint __attribute__((range(-2147483648, 4294967295)));

// The values of __ATOMIC_* and of __MEMORY_SCOPE_*.
enum { relaxed, consume, acquire, release, acq_rel, seq_cst };
enum { system, device, block, wave, thread, cluster };
