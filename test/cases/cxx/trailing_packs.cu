// Of two templates that are otherwise alike, the one without a trailing pack is the more specialised.
template <class...> struct List {};

template <class...> struct Top;
template <class T> struct Top<T> { enum { which = 1 }; };
template <class T, class... Rest> struct Top<T, Rest...> { enum { which = 2 }; };
static_assert(Top<int>::which == 1 && Top<int, int>::which == 2);

template <class> constexpr int nested = 0;
template <class T, class... Rest> constexpr int nested<List<T, Rest...>> = 2;
template <class T> constexpr int nested<List<T>> = 1;
template <class T, class... Rest> constexpr int nested<void(T, Rest...)> = 4;
template <class T> constexpr int nested<void(T)> = 3;
static_assert(nested<List<int>> == 1 && nested<List<int, int>> == 2 && nested<void(int)> == 3);

template <int...> constexpr int values = 0;
template <int first> constexpr int values<first> = 1;
template <int first, int... rest> constexpr int values<first, rest...> = 2;
static_assert(values<> == 0 && values<5> == 1 && values<5, 6> == 2);

template <class T> constexpr int direct(T) { return 1; }
template <class T, class... Rest> constexpr int direct(T, Rest...) { return 2; }
template <class T> constexpr int pointer(T) { return 1; }
template <class T, class... Rest> constexpr int pointer(T *, Rest...) { return 2; }
template <class T> constexpr int listed(List<T>) { return 1; }
template <class T, class... Rest> constexpr int listed(List<T, Rest...>) { return 2; }
static_assert(direct(0) == 1 && pointer("") == 2 && listed(List<int>()) == 1 && listed(List<int, int>()) == 2);

__global__ void test() {}
