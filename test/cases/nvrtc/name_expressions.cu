// RUN[GOOD]: -name-expression 'ops::fill<WIDE, 3>' -name-expression '&scale<short>' -name-expression '(void (*)(float *))pick'
// RUN[HELPER]: -name-expression helper
// RUN[HOST]: -name-expression &on_host
// RUN[PART]: -name-expression &table[1]
// RUN[WHICH]: -name-expression pick
// RUN[MORE]: -name-expression 'table; table'
// RUN[EMPTY]: -name-expression /**/
// RUN[BODY]: -name-expression 'ops::fill<dim3, 1>'
#define WIDE long
namespace ops {
template <class T, int N> __global__ void fill(T *out) {
  *out = N * T(2); // BODY-error {{'*'}}
}
}
template <class T> __device__ T scale = 9;
template <class T> __global__ void pick(T *out) {}
__device__ void helper() {}
__constant__ int table[2];
int on_host;

// GOOD-DAG: .entry _ZN3ops4fillIlLi3EEEvPT_(
// GOOD-DAG: .entry _Z4pickIfEvPT_(
// GOOD-DAG: _Z5scaleIsE[2] = {9}
// HELPER-error@* {{'helper' is not a '__global__' function}}
// HOST-error@* {{'on_host' is not a '__device__' or '__constant__' variable}}
// PART-error@* {{must be the address of a kernel or of a device variable}}
// WHICH-error@* {{cannot tell which 'pick'}}
// MORE-error@* {{unexpected ';'}}
// EMPTY-error@* {{is empty}}
