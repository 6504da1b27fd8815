// The ways in which CuPy's headers use the toolkit's.
// RUN: -like-nvrtc -default-device
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <thrust/detail/config/namespace.h>

namespace std {
using cuda::std::enable_if;
using cuda::std::get;
using cuda::std::is_signed;
using cuda::std::make_tuple;
using cuda::std::numeric_limits;
}

THRUST_NAMESPACE_BEGIN
template <class T> struct complex {
  T real, imaginary;
  complex(T real, T imaginary) : real(real), imaginary(imaginary) {}
};
template <class T> T largest() { return std::numeric_limits<T>::max(); }
// Up to its comma, this could be a cast.
complex<short> edge(short b) { return (complex<short>(largest<short>(), b)); }
THRUST_NAMESPACE_END

template <class T> typename std::enable_if<std::is_signed<T>::value, T>::type second(T x) {
  return std::get<1>(std::make_tuple(0, x));
}

__global__ void test() { assert(thrust::edge(2).real == 32767 && second(thrust::edge(2).imaginary) == 2); }
