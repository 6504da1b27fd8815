// RUN: -arch=sm_75
// RUN: -arch=sm_90 -O3

#include "hidden.h"

static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(char4) == 4 && alignof(short4) == 8);
static_assert(alignof(double2) == 16 && alignof(longlong4_16a) == 16 && alignof(double4_32a) == 32);
static_assert(dim3(3).x == 3 && dim3(3).z == 1);

struct Cells {
    int low = 100, high = -100, sum = 0, swapped = 0;
    unsigned bits = 0, wraps = 0, down = 0, least = ~0u;
    unsigned long long wide = 0;
    float real = 0;
    double precise = 0;
    float2 pair = {};
};
__device__ Cells cells;

// LAUNCH: atomics<<<1, 64>>>()
__global__ void atomics() {
    int self = threadIdx.x;
    atomicMin(&cells.low, self - 7);
    atomicMax_block(&cells.high, self - 70);
    atomicMin_system(&cells.least, self - 7u);
    atomicSub(&cells.sum, self);
    atomicXor(&cells.bits, 1u << self / 3);
    atomicInc(&cells.wraps, 9);
    atomicDec(&cells.down, 9);
    atomicAdd(&cells.wide, 1ULL << self);
    atomicAdd(&cells.real, 0.5f);
    atomicAdd_block(&cells.precise, 0.25);
    atomicAdd(&cells.pair, make_float2(1, 2));
    __threadfence();
    assert(__syncthreads_count(atomicCAS(&cells.swapped, 0, self + 1) == 0) == 1);
    assert(cells.low == -7 && cells.high == -7 && cells.least == 0 && cells.sum == -2016 && cells.bits == 0x3fffff);
    assert(cells.wraps == 4 && cells.down == 6 && cells.wide == ~0ULL);
    assert(cells.real == 32 && cells.precise == 16 && cells.pair.x == 64 && cells.pair.y == 128);
    __syncthreads();
    if (self == 0) assert(atomicExch(&cells.real, 1.0f) == 32 && cells.real == 1);
}

__device__ float4 floats[64];
__device__ char2 chars[64];
__device__ unsigned char bytes[64];
__device__ double2 constants = {1.5, -2.5};

// LAUNCH: hints<<<1, 64>>>()
__global__ void hints() {
    int self = threadIdx.x, next = (self + 1) % 64;
    __stcg(floats + self, make_float4(self, 2, 3, 4));
    __stwt(chars + self, make_char2(-self, self));
    __stcs(bytes + self, (unsigned char)(200 - self));
    __syncthreads();
    assert(__ldcg(floats + next).x == next && __ldca(floats + next).w == 4);
    assert(__ldcv(chars + next).x == -next && __ldlu(chars + next).y == next && __ldcs(bytes + next) == 200 - next);
    assert(__ldg(&constants).y == -2.5 && __ldg(&constants.x) == 1.5);
}

// LAUNCH: spaces<<<1, 64>>>()
__global__ void spaces() {
    __shared__ int shared[64];
    int local = 0;
    assert(__isShared(shared) && !__isGlobal(shared) && __isGlobal(floats) && __isLocal(hidden(&local)));
    size_t offset = hidden(__cvta_generic_to_shared(shared + 5));
    assert(offset >> 32 == 0 && __cvta_shared_to_generic(offset) == shared + 5);
}

struct Counted {
    int value;
    __device__ Counted(int value) : value(value) {}
};

// LAUNCH: heap<<<1, 64>>>()
__global__ void heap() {
    char *text = (char *)malloc(8);
    memset(text, 'x', hidden(8));
    memcpy(text, "abc", hidden(3));
    assert(text[2] == 'c' && text[7] == 'x');
    assert((new (text) Counted(5))->value == 5);
    free(text);
    Counted *object = hidden(new Counted(9));
    assert(object->value == 9);
    delete object;
}
