// The types and functions that HIP adds to CUDA. Its warps and atomics stand beside CUDA's.

#include "../macros.inc"

typedef cudaError_t hipError_t;
typedef cudaStream_t hipStream_t;
typedef cudaEvent_t hipEvent_t;
typedef cudaTextureObject_t hipTextureObject_t;
typedef cudaSurfaceObject_t hipSurfaceObject_t;
typedef cudaPitchedPtr hipPitchedPtr;
typedef cudaExtent hipExtent;
typedef U8 uchar;
typedef U64 ullong;

U32 __lane_id() { return __rcuda_lane(); }
U32 __fns32(U32 mask, U32 base, int offset) { return __fns(mask, base, offset); }
U64 __lanemask_lt() { return ((1ull << __lane_id()) - 1) & __activemask(); }
U64 __lanemask_eq() { return 1ull << __lane_id(); }
U64 __lanemask_gt() { return -2ull << __lane_id() & __activemask(); }
U64 __ballot64(int predicate) { return __ballot(predicate); }

template <class T> T __ldg(const T *address) { return *address; }

template <class T> U64 __match_any(T value) { return __match_any_sync(__activemask(), value); }
template <class T> U64 __match_all(T value, int *equal) { return __match_all_sync(__activemask(), value, equal); }

U64 __fns64(U64 mask, U32 base, int offset) { return __rcuda_find_set_bit(mask, base, offset); }

U32 __lastbit_u32_u64(U64 bits) { return bits == 0 ? ~0u : __builtin_ctzll(bits); }

// The offset and the width of a field wrap around at the size of the word.
#define BIT_FIELDS(T, bits)                                          \
    T __bitextract_u##bits(T word, U32 offset, U32 width) {          \
        return word >> offset % bits & (((T)1 << width % bits) - 1); \
    }                                                                \
    T __bitinsert_u##bits(T word, T field, U32 offset, U32 width) {  \
        T mask = (((T)1 << width % bits) - 1) << offset % bits;      \
        return (word & ~mask) | (field << offset % bits & mask);     \
    }

BIT_FIELDS(U32, 32)
BIT_FIELDS(unsigned long, 64)

U32 __hip_ds_bpermute(int address, U32 value) BUILTIN(__builtin_amdgcn_ds_bpermute);
U32 __hip_ds_permute(int address, U32 value) BUILTIN(__builtin_amdgcn_ds_permute);
float __hip_ds_bpermutef(int address, float value) { return BITS(float, __hip_ds_bpermute(address, BITS(U32, value))); }
float __hip_ds_permutef(int address, float value) { return BITS(float, __hip_ds_permute(address, BITS(U32, value))); }

I64 __clock64() { return clock64(); }

// A counter whose frequency does not change.
I64 wall_clock64() {
    if (__rcuda_nvptx) return __nvvm_read_ptx_sreg_globaltimer();
    else return __builtin_readsteadycounter();
}

void atomicAddNoRet(float *address, float value) { atomicAdd(address, value); }

#define EXTREMES(prefix, T)                                                        \
    T prefix##AtomicMin(T *address, T value) { return atomicMin(address, value); } \
    T prefix##AtomicMax(T *address, T value) { return atomicMax(address, value); }

EXTREMES(safe, float)
EXTREMES(safe, double)
EXTREMES(unsafe, float)
EXTREMES(unsafe, double)

module hip_fp8 {
#define FORMATS(width)                                      \
    typedef __nv_fp8##width##_e4m3 __hip_fp8##width##_e4m3; \
    typedef __nv_fp8##width##_e5m2 __hip_fp8##width##_e5m2; \
    typedef __nv_fp8##width##_storage_t __hip_fp8##width##_storage_t;

FORMATS()
FORMATS(x2)
FORMATS(x4)
}
