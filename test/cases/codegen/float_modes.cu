// RUN[IEEE]:
// RUN[UNFUSED]: --fmad=false
// RUN[LOOSE]: --prec-div=false --prec-sqrt=false
// RUN[FAST]: --use_fast_math
extern "C" __global__ void arithmetic(float *x, double *y) {
  // IEEE: fma.rn.f32
  // UNFUSED: mul.rn.f32
  // UNFUSED: add.rn.f32
  // FAST: fma.rn.ftz.f32
  x[0] = x[1] * x[2] + x[3];
  // IEEE: div.rn.f32
  // LOOSE: div.full.f32
  // FAST: div.approx.ftz.f32
  x[8] = x[16] / x[0];
  // IEEE: sqrt.rn.f32
  // LOOSE: sqrt.approx.f32
  // FAST: sqrt.approx.ftz.f32
  x[24] = sqrtf(x[8]);
  // CHECK: div.rn.f64
  // CHECK: sqrt.rn.f64
  y[0] = sqrt(y[1] / y[2]);
}
