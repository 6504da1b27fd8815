// The intrinsics are the hardware's approximations, and --use_fast_math turns the usual functions into them.
// RUN[PTX]: -DCALL(name)=__##name
// RUN[PTX,FAST]: -DCALL(name)=name --use_fast_math

#define KERNEL(name, ...) extern "C" __global__ void name(float *p) { p[0] = __VA_ARGS__; }

KERNEL(exponential, CALL(expf)(p[1]))
// PTX-LABEL: .entry exponential(
// PTX: mul{{.*}} 0f3FB8AA3B
// PTX-NEXT: ex2.approx
// FAST-SAME: .ftz
// PTX-NEXT: st.global

KERNEL(logarithm, CALL(logf)(p[1]))
// PTX-LABEL: .entry logarithm(
// PTX: lg2.approx
// PTX-NEXT: mul{{.*}} 0f3F317218
// PTX-NEXT: st.global

KERNEL(power, CALL(powf)(p[1], p[2]))
// PTX-LABEL: .entry power(
// PTX: lg2.approx
// PTX-NEXT: mul
// PTX-NEXT: ex2.approx
// PTX-NEXT: st.global

KERNEL(tangent, CALL(tanf)(p[1]))
// PTX-LABEL: .entry tangent(
// PTX-DAG: sin.approx
// PTX-DAG: cos.approx
// PTX: div.approx
// PTX-NEXT: st.global

KERNEL(hyperbolic, CALL(tanhf)(p[1]))
// PTX-LABEL: .entry hyperbolic(
// PTX: tanh.approx.f32

KERNEL(quotient, CALL(fdividef)(p[1], p[2]))
// PTX-LABEL: .entry quotient(
// PTX: div.approx
