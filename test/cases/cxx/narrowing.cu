// Narrowing makes substitution fail, though it has no part in choosing a function.
#include <initializer_list>
#include <type_traits>
#include <utility>

template <class Void, class T, class... A> constexpr bool takes = false;
template <class T, class... A> constexpr bool takes<std::void_t<decltype(T{std::declval<A>()...})>, T, A...> = true;
template <class T, class... A> constexpr bool braces = takes<void, T, A...>;

template <class T, auto value, class = void> constexpr bool holds = false;
template <class T, auto value> constexpr bool holds<T, value, std::void_t<decltype(T{value})>> = true;

enum Small { small };
enum class Byte : unsigned char {};
struct Pair { int a; float b; };
struct Nested { Pair pair; char text[2]; };
struct Made { __device__ Made(const int &); };
struct Holder { Made made; };
struct Listed { __device__ Listed(std::initializer_list<float>); };
struct Real { __device__ operator double() const; };

static_assert(braces<long, int> && braces<long, unsigned> && braces<double, float> && braces<int, bool>);
static_assert(!braces<int, long> && !braces<unsigned, int> && !braces<int, unsigned> && !braces<float, double>);
static_assert(!braces<int, float> && !braces<double, int> && !braces<bool, int> && !braces<bool, int *>);
static_assert(braces<int, Small> && braces<Byte, unsigned char> && !braces<Byte, int>);
static_assert(braces<Pair, short, float> && !braces<Pair, int, double> && !braces<Nested, int, float, int>);
static_assert(braces<Made, short> && !braces<Made, long> && braces<Holder, long>);
static_assert(braces<Listed, float, float> && !braces<Listed, float, double>);
static_assert(braces<double, Real> && !braces<float, Real>);
static_assert(holds<char, 127> && !holds<signed char, 128> && holds<unsigned, 1> && !holds<unsigned, -1>);
static_assert(holds<bool, 1> && !holds<bool, 2> && holds<float, 1 << 24> && !holds<float, (1 << 24) + 1>);

template <class T> __device__ constexpr auto tenth(int) -> decltype(T{0.1}, 0) { return 1; }
template <class T> __device__ constexpr int tenth(long) { return 2; }
static_assert(tenth<float>(0) == 1 && tenth<int>(0) == 2);

__device__ void overloaded(Pair);
__device__ void overloaded(...);
template <class T> __device__ constexpr auto calls(int) -> decltype(overloaded({std::declval<T>()}), 0) { return 1; }
template <class T> __device__ constexpr int calls(long) { return 2; }
static_assert(calls<int>(0) == 1 && calls<double>(0) == 2);

template <unsigned char n> __device__ constexpr int argument(int) { return 1; }
template <int n> __device__ constexpr int argument(long) { return 2; }
static_assert(argument<255>(0) == 1 && argument<256>(0) == 2);

template <class T> __device__ auto lenient(T x) { return Pair{x, x}; }

__global__ void test() {
  volatile double x = 2.5;
  Pair pair{x, x};
  assert(pair.a == 2 && pair.b == 2.5f && lenient(2.5).a == 2);
}
