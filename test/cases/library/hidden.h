#pragma once

// The same value, which the optimiser cannot see.
template <class T> __device__ T hidden(T value) {
    volatile T copy = value;
    return copy;
}
