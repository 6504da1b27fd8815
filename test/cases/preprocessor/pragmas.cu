// RUN: -E -P
#define N 4
#define STR(x) #x
#define UNROLL(n) _Pragma(STR(unroll n))
#define id(x) x
start
#pragma unroll
#pragma unroll N * 2;
#pragma nounroll
#pragma GCC unroll 0
#pragma clang loop vectorize(enable) unroll_count(N)
#pragma clang loop unroll(disable)
id(before UNROLL(N) after)
id(
#pragma unroll 3
)
// CHECK: start
// CHECK-NEXT: #pragma unroll{{$}}
// CHECK-NEXT: #pragma unroll 4 * 2{{$}}
// CHECK-NEXT: #pragma unroll 1
// CHECK-NEXT: #pragma unroll 1
// CHECK-NEXT: #pragma unroll (4)
// CHECK-NEXT: #pragma unroll 1
// CHECK-NEXT: before
// CHECK-NEXT: #pragma unroll 4
// CHECK-NEXT: after
// CHECK-NEXT: #pragma unroll 3

#pragma push_macro("N")
#undef N
#define N 5
N
_Pragma("pop_macro(\"N\")") N
// CHECK-NEXT: 5
// CHECK-NEXT: 4

#pragma pack(push, N)
#pragma omp parallel for
// CHECK-NEXT: #pragma pack(push, 4)
// CHECK-NEXT: #pragma omp parallel for

#pragma pack(3) // expected-warning {{malformed}}
#pragma message("size " STR(8)) // expected-warning {{size 8}}
