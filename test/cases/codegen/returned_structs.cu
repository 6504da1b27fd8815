// A struct that a function returns is stored no wider than its declared alignment allows.

template <int alignment> struct alignas(alignment) Pair {
    float first, second;
};

template <class T> __device__ __noinline__ T make(float x) { return {x, x + 1}; }

template <class T> __device__ void check(float x) {
    T (*volatile indirect)(float) = [](float y) { return T{y, y * 3}; };
    assert(make<T>(x).second == 3 && indirect(x).second == 6);
}

__global__ void test() {
    volatile float two = 2;
    check<Pair<4>>(two);
    check<Pair<8>>(two);
    check<Pair<16>>(two);
    check<Pair<32>>(two);
}
