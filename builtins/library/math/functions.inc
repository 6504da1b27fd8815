// The functions whose text serves both precisions. Those that C's math.h lacks are in the module math_cuda.

#include "arithmetic.inc"
#include "exact.inc"
#include "exponential.inc"
#include "logarithm.inc"
#include "roots.inc"
#include "trigonometry.inc"
#include "inverse_trigonometry.inc"
#include "error_function.inc"
#include "gamma.inc"
