// cuda_pipeline.h: asynchronous copies from global to shared memory. Where there are none, a copy is made at once.

#include "macros.inc"

#define HAS_ASYNC_COPIES (__rcuda_nvptx && __rcuda_arch >= 800)
#define COPY(cache, size)                                                           \
    __nvvm_cp_async_##cache##_shared_global_##size((void IN_SPACE(PTX_SHARED) *)to, \
                                                   (const void IN_SPACE(PTX_GLOBAL) *)from, (int)(size - zeros))

// `size` is 4, 8 or 16, and the last `zeros` bytes are cleared instead of copied.
void __pipeline_memcpy_async(void *to, const void *from, SIZE size, SIZE zeros = 0) {
    if (HAS_ASYNC_COPIES) {
        if (size == 16) COPY(cg, 16);
        else if (size == 8) COPY(ca, 8);
        else COPY(ca, 4);
    } else {
        __builtin_memcpy(__builtin_assume_aligned(to, 4), __builtin_assume_aligned(from, 4), size - zeros);
        __builtin_memset((char *)to + size - zeros, 0, zeros);
    }
}

void __pipeline_commit() {
    if (HAS_ASYNC_COPIES) __nvvm_cp_async_commit_group();
}

#define WAIT(pending) case pending: return __nvvm_cp_async_wait_group(pending);

// The instruction takes a constant, and waiting for more groups than asked is harmless.
void __pipeline_wait_prior(SIZE pending) {
    if (HAS_ASYNC_COPIES) {
        switch (pending < 8 ? pending : 8) { WAIT(0) WAIT(1) WAIT(2) WAIT(3) WAIT(4) WAIT(5) WAIT(6) WAIT(7) WAIT(8) }
    }
}
