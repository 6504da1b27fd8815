// Whatever the source calls something, its symbol is an identifier of PTX, and no other's.
extern "C" __global__ void $() {}
// CHECK-DAG: .entry _$24_(
__device__ int function_name, inlined_at;
// CHECK-DAG: function_name$[4]
__device__ int digit asm("9 lives");
// CHECK-DAG: _$39__$20_lives[4]

enum { First };
enum { Second };
struct { int unused; } unnamed;
template <class T> __global__ void take(T) {}
void launch() {
  take<<<1, 1>>>(First);
  take<<<1, 1>>>(Second);
  take<<<1, 1>>>(unnamed);
}
// CHECK-DAG: .entry _Z4takeIUt_EvT_(
// CHECK-DAG: .entry _Z4takeIUt0_EvT_(
// CHECK-DAG: .entry _Z4takeIUt1_EvT_(
