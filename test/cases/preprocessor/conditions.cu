// RUN: -E -P
#define ONE 1
#define HAS_ONE defined(ONE)
#if -1 < 0u || !(-1 < 0) || (1 ? -1 : 0u) < 0 || -7 / 2 != -3 || -7 % 2 != -1 || -8 >> 1 != -4
#error signs
#endif
#if 1 + 2 * 3 != 7 || (1 | 2 ^ 3 & 4) != 3 || 1 << 2 + 1 != 8 || (0 ? 1 : 0 ? 2 : 3) != 3 || 8 - 2 - 1 != 5
#error precedence
#endif
#if (0 && 1 / 0) || !(1 || 1 % 0) || (1 ? 0 : 1 / 0)
#error laziness
#endif
#if 'a' != 97 || '\377' != -1 || u'\xffff' != 65535 || 0x7fffffffffffffff + 1u != 0x8000000000000000 || 1'0 != 0b1010
#error literals
#endif
#if not(true and defined ONE and HAS_ONE) or false or unknown or defined(defined)
#error names
#endif

#if 0
  it's skipped, "even this, #unknown and
  #if nested(
  #else
  #endif
  /*
#else
  */ R"(
#else
)"
#elifdef TWO
  wrong
#elifndef TWO
  1: right
#elif 1 / 0
#else
  wrong
#endif
// CHECK-NOT: wrong
// CHECK: 1: right
// CHECK-NOT: wrong

#if !defined(__has_include) || !__has_include(<stddef.h>) || __has_include("absent//x.h")
#error headers
#endif
#if !__has_builtin(__nvvm_reflect) || __has_builtin(__builtin_amdgcn_s_barrier) || __has_builtin(absent)
#error builtins
#endif
#if !__has_attribute(__aligned__) || __has_attribute(absent) || !__has_feature(cxx_lambdas) || __has_feature(absent)
#error attributes
#endif
2: __has_cpp_attribute(nodiscard) __has_cpp_attribute(gnu::packed) __has_cpp_attribute(other::packed)
// CHECK: 2: 201907 1 0
