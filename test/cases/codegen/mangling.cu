// The expected names are those that nvcc 13.5 gives.
// RUN: -arch=sm_90
struct S {};
enum E { first, second };
enum class Wide : unsigned long long { top = ~0ull };
typedef struct { int x; } Named;
template <class T, int N> struct Array { struct Inner {}; typedef T type; };
template <bool, class T = void> struct enable {};
template <class T> struct enable<true, T> { typedef T type; };
template <class T> struct is_small { static constexpr bool value = sizeof(T) < 8; };
namespace a { namespace b { struct T {}; template <class> struct Box {}; template <class T> struct trait { static constexpr int size = 1; }; } }
__device__ int variable;
__device__ float twice(float x) { return 2 * x; }

__global__ void scalars(bool, char, signed char, unsigned char, short, unsigned short, int, unsigned, long,
                        unsigned long, long long, unsigned long long, __int128, float, double, wchar_t, char16_t) {}
__global__ void pointers(const int *, const int *, volatile S *, const S *const *, int (*)[3][4], const int (*)[2],
                         float (*)(float), int S::*, void (S::*)(int) const, int *__restrict__ *) {}
__global__ void classes(S, E, Named, a::b::T, a::b::T *, Array<S, 2>::Inner, Array<a::b::T, -1>, a::b::Box<a::b::Box<S>>) {}
__global__ void vectors(float4 *, uint3, dim3, decltype(nullptr)) {}
static __global__ void internal() {}
namespace a { namespace b { __global__ void nested(T, Box<T> *) {} } }
__global__ void many(Array<S, 0>, Array<S, 1>, Array<S, 2>, Array<S, 3>, Array<S, 4>, Array<S, 5>, Array<S, 6>,
                     Array<S, 7>, Array<S, 8>, Array<S, 9>, Array<S, 10> *, Array<S, 10> *) {}

template <class T, class U> __global__ void types(T, const U *, T *, const U *) {}
template <int I, bool B, E e, Wide w, char C, unsigned long L> __global__ void values() {}
template <class... Ts> __global__ void packs(const Ts *...) {}
template <int... Is> __global__ void numbers(Array<int, sizeof...(Is)>) {}
template <float (*F)(float), int *P> __global__ void addresses() {}
template <template <class> class C, class T> __global__ void templates(C<T>, C<int>) {}
template <class T, int N> __global__ void dependent(Array<T, N + 1>, typename Array<T, N>::type *, T (*)[N]) {}
template <class T> __global__ typename enable<is_small<T>::value>::type guarded(T) {}
template <class T, typename enable<sizeof(T) == 4, int>::type = 0> __global__ void defaulted(T) {}
template <class T> __global__ void qualified(Array<T, a::b::trait<T>::size>, Array<T, T::count>) {}
template <class T> __global__ void inferred(T x, decltype(x + 1) *) {}
template <class F> __global__ void apply(F) {}
struct Counted { static constexpr int count = 2; };

template <class T> void launch(T) { apply<<<1, 1>>>([] __device__() {}); }
void host() {
  internal<<<1, 1>>>();
  types<S, float><<<1, 1>>>({}, 0, 0, 0);
  values<-3, true, second, Wide::top, 'a', 7><<<1, 1>>>();
  packs<int, S><<<1, 1>>>(0, 0);
  packs<><<<1, 1>>>();
  numbers<1, 2><<<1, 1>>>({});
  addresses<twice, &variable><<<1, 1>>>();
  templates<a::b::Box, S><<<1, 1>>>({}, {});
  dependent<int, 2><<<1, 1>>>({}, 0, 0);
  guarded<<<1, 1>>>(1);
  defaulted<<<1, 1>>>(1.f);
  qualified<Counted><<<1, 1>>>({}, {});
  inferred<<<1, 1>>>(1, 0);
  apply<<<1, 1>>>([] __device__(int) {});
  apply<<<1, 1>>>([] __device__(int) {});
  launch(1);
}

// CHECK-DAG: .entry _Z7scalarsbcahstijlmxynfdwDs(
// CHECK-DAG: .entry _Z8pointersPKiS0_PV1SPKPKS1_PA3_A4_iPA2_S_PFffEMS1_iMS1_KFviEPrPi(
// CHECK-DAG: .entry _Z7classes1S1E5NamedN1a1b1TEPS4_N5ArrayIS_Li2EE5InnerES6_IS4_Lin1EENS3_3BoxINSA_IS_EEEE(
// CHECK-DAG: .entry _Z7vectorsP6float45uint34dim3Dn(
// CHECK-DAG: .entry _Z8internalv(
// CHECK-DAG: .entry _Z4many5ArrayI1SLi0EES_IS0_Li1EES_IS0_Li2EES_IS0_Li3EES_IS0_Li4EES_IS0_Li5EES_IS0_Li6EES_IS0_Li7EES_IS0_Li8EES_IS0_Li9EEPS_IS0_Li10EESC_(
// CHECK-DAG: .entry _Z5typesI1SfEvT_PKT0_PS1_S4_(
// CHECK-DAG: .entry _Z6valuesILin3ELb1EL1E1EL4Wide18446744073709551615ELc97ELm7EEvv(
// CHECK-DAG: .entry _Z5packsIJi1SEEvDpPKT_(
// CHECK-DAG: .entry _Z5packsIJEEvDpPKT_(
// CHECK-DAG: .entry _Z7numbersIJLi1ELi2EEEv5ArrayIiXsZT_EE(
// CHECK-DAG: .entry _Z9addressesIXadL_Z5twicefEEXadL_Z8variableEEEvv(
// CHECK-DAG: .entry _Z9templatesIN1a1b3BoxE1SEvT_IT0_ES4_IiE(
// CHECK-DAG: .entry _Z9dependentIiLi2EEv5ArrayIT_XplT0_Li1EEEPNS0_IS1_XT0_EE4typeEPAT0__S1_(
// CHECK-DAG: .entry _Z7guardedIiEN6enableIXsr8is_smallIT_EE5valueEvE4typeES1_(
// CHECK-DAG: .entry _Z9defaultedIfLi0EEvT_(
// CHECK-DAG: .entry _Z9qualifiedI7CountedEv5ArrayIT_Xsr1a1b5traitIS2_EE4sizeEES1_IS2_XsrS2_5countEE(
// CHECK-DAG: .entry _Z8inferredIiEvT_PDTplfL0p_Li1EE(
// CHECK-DAG: .entry _Z5applyIZ4hostvEUliE_EvT_(
// CHECK-DAG: .entry _Z5applyIZ4hostvEUliE0_EvT_(
// CHECK-DAG: .entry _Z5applyIZ6launchIiEvT_EUlvE_EvS1_(
// CHECK-DAG: .entry _ZN1a1b6nestedENS0_1TEPNS0_3BoxIS1_EE(
