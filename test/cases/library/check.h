// A test is a kernel that leaves the line of a failed check in its argument.
#pragma once

#define TEST(name) extern "C" __global__ void name(int *failed)
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (void)(*failed = __LINE__))

// The same value, which the optimiser cannot see.
template <class T> __device__ T hidden(T value) {
    volatile T copy = value;
    return copy;
}
