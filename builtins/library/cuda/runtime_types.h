// The runtime's types that kernels' signatures, device code and template arguments use. Its functions are host
// code, which needs no declarations.

#include "../macros.inc"

#define HANDLE(name, tag) \
    struct tag;           \
    typedef tag *name;

HANDLE(cudaStream_t, CUstream_st)
HANDLE(cudaEvent_t, CUevent_st)
HANDLE(cudaGraph_t, CUgraph_st)
HANDLE(cudaGraphExec_t, CUgraphExec_st)
HANDLE(cudaGraphNode_t, CUgraphNode_st)
HANDLE(cudaMemPool_t, CUmemPoolHandle_st)
HANDLE(cudaArray_t, cudaArray)
HANDLE(cudaMipmappedArray_t, cudaMipmappedArray)
HANDLE(cudaGraphicsResource_t, cudaGraphicsResource)

typedef U64 cudaTextureObject_t;
typedef U64 cudaSurfaceObject_t;
typedef U64 cudaGraphConditionalHandle;

// The driver supplies this one when it loads the module.
extern "C" __attribute__((device)) void cudaGraphSetConditional(cudaGraphConditionalHandle handle, U32 value);

enum cudaError {
    cudaSuccess = 0,
    cudaErrorInvalidValue = 1,
    cudaErrorMemoryAllocation = 2,
    cudaErrorInitializationError = 3,
    cudaErrorInvalidConfiguration = 9,
    cudaErrorInvalidDevice = 101,
    cudaErrorNotReady = 600,
    cudaErrorLaunchFailure = 719,
    cudaErrorNotSupported = 801,
    cudaErrorUnknown = 999,
};
typedef cudaError cudaError_t;

// Device functions that nothing calls often check errors with these.
#define DEVICE_RUNTIME UNAVAILABLE("the CUDA runtime is not supported in device code")
const char *cudaGetErrorString(cudaError_t) DEVICE_RUNTIME;
const char *cudaGetErrorName(cudaError_t) DEVICE_RUNTIME;

enum cudaMemcpyKind {
    cudaMemcpyHostToHost,
    cudaMemcpyHostToDevice,
    cudaMemcpyDeviceToHost,
    cudaMemcpyDeviceToDevice,
    cudaMemcpyDefault,
};

enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };
enum cudaTextureAddressMode { cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror, cudaAddressModeBorder };
enum cudaTextureFilterMode { cudaFilterModePoint, cudaFilterModeLinear };
enum cudaTextureReadMode { cudaReadModeElementType, cudaReadModeNormalizedFloat };
enum cudaSurfaceBoundaryMode { cudaBoundaryModeZero, cudaBoundaryModeClamp, cudaBoundaryModeTrap };

enum cudaDataType_t {
    CUDA_R_32F, CUDA_R_64F, CUDA_R_16F, CUDA_R_8I, CUDA_C_32F, CUDA_C_64F, CUDA_C_16F, CUDA_C_8I,
    CUDA_R_8U, CUDA_C_8U, CUDA_R_32I, CUDA_C_32I, CUDA_R_32U, CUDA_C_32U, CUDA_R_16BF, CUDA_C_16BF,
    CUDA_R_4I, CUDA_C_4I, CUDA_R_4U, CUDA_C_4U, CUDA_R_16I, CUDA_C_16I, CUDA_R_16U, CUDA_C_16U,
    CUDA_R_64I, CUDA_C_64I, CUDA_R_64U, CUDA_C_64U, CUDA_R_8F_E4M3, CUDA_R_8F_E5M2,
};
typedef cudaDataType_t cudaDataType;

struct cudaExtent { SIZE width, height, depth; };
struct cudaPos { SIZE x, y, z; };
struct cudaPitchedPtr { void *ptr; SIZE pitch, xsize, ysize; };

cudaExtent make_cudaExtent(SIZE width, SIZE height, SIZE depth) { return {width, height, depth}; }
cudaPos make_cudaPos(SIZE x, SIZE y, SIZE z) { return {x, y, z}; }
cudaPitchedPtr make_cudaPitchedPtr(void *ptr, SIZE pitch, SIZE xsize, SIZE ysize) { return {ptr, pitch, xsize, ysize}; }

module driver_api {
typedef U64 CUdeviceptr;
typedef int CUdevice;
typedef U32 cuuint32_t;
typedef unsigned long cuuint64_t;
typedef U64 CUtexObject;
typedef U64 CUsurfObject;
typedef CUstream_st *CUstream;
struct ALIGNED(128) CUtensorMap_st { cuuint64_t opaque[16]; };
typedef CUtensorMap_st CUtensorMap;
}

module cublas {
HANDLE(cublasHandle_t, cublasContext)
enum cublasOperation_t { CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C };
enum cublasFillMode_t { CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER, CUBLAS_FILL_MODE_FULL };
enum cublasComputeType_t {
    CUBLAS_COMPUTE_16F = 64, CUBLAS_COMPUTE_16F_PEDANTIC,
    CUBLAS_COMPUTE_32F = 68, CUBLAS_COMPUTE_32F_PEDANTIC, CUBLAS_COMPUTE_64F, CUBLAS_COMPUTE_64F_PEDANTIC,
    CUBLAS_COMPUTE_32I, CUBLAS_COMPUTE_32I_PEDANTIC, CUBLAS_COMPUTE_32F_FAST_16F, CUBLAS_COMPUTE_32F_FAST_16BF,
    CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
};
}

module cufft {
typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef float2 cufftComplex;
typedef double2 cufftDoubleComplex;

#define CALLBACKS(letter, Element)                                                                    \
    using cufftCallbackLoad##letter = Element (*)(void *data, SIZE offset, void *info, void *shared); \
    using cufftCallbackStore##letter = void (*)(void *data, SIZE offset, Element value, void *info, void *shared);

CALLBACKS(R, cufftReal)
CALLBACKS(D, cufftDoubleReal)
CALLBACKS(C, cufftComplex)
CALLBACKS(Z, cufftDoubleComplex)
}

// Host code allocates cuRAND's states, and passes them to kernels.
module curand {
struct curandStateXORWOW {
    U32 d, v[5];
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
};
typedef curandStateXORWOW curandStateXORWOW_t;
typedef curandStateXORWOW curandState_t;
typedef curandStateXORWOW curandState;
}
