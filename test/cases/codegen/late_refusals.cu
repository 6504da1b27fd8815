// What only a back end can refuse is still an error at a place.
// RUN[WRITE]: -DWRITE
// RUN[WRITE]: -DWRITE -arch=gfx942
// RUN[FRAME]: -DFRAME -arch=gfx942
// RUN[DATA]: -DDATA -arch=gfx942
#if WRITE
__constant__ int count;
__global__ void add(int *p) { *p = atomicAdd(&count, 1); } // WRITE-error {{writes to constant memory}}
#elif FRAME
__global__ void deep(int *p) { // FRAME-error {{stack frame size}}
  volatile int large[1 << 20];
  large[*p] = 1;
}
#else
__device__ char sparse[1L << 33] = {1}; // DATA-error {{limit of 512 MiB}}
#endif
