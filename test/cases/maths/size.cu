// Maths needs no stack, even on its slow paths, and a square is one product.
// RUN: -arch=sm_90

template <class T> __global__ void all(T *p) {
    T x = p[0];
    p[0] = sin(x) + cos(x) + tan(x) + pow(x, p[1]) + lgamma(x) + erfinv(x) + j0(x) + fmod(x, p[1]) + sinpi(x);
    p[1] = rnorm4d(x, p[1], p[2], p[3]) + norm3df(x, p[1], p[2]);
}

template __global__ void all(float *);
template __global__ void all(double *);
// CHECK-NOT: .local

extern "C" __global__ void square(double *p) { p[0] = pow(p[1], 2); }
// CHECK-LABEL: .entry square(
// CHECK: ld.global
// CHECK-NEXT: mul.rn.f64
// CHECK-NEXT: st.global
// CHECK-NOT: .local
