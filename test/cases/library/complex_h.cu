// In C++, these give <complex>.
#include <ccomplex>
#include <complex.h>

__global__ void test() { assert(std::complex<float>(1, 2).imag() == 2); }
