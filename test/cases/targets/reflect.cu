// RUN[PLAIN]: -arch=sm_80
// RUN[FAST]: -arch=sm_90a --use_fast_math
// RUN[MIXED]: -arch=sm_75 --ftz=true
// RUN[IR]: -emit-llvm -Xclang -disable-llvm-passes
// RUN[WRONG]: -DWRONG

extern "C" __global__ void keys(int *out) {
  out[0] = __nvvm_reflect("__CUDA_ARCH");
  out[1] = __nvvm_reflect("__CUDA_FTZ");
  out[2] = __nvvm_reflect("__CUDA_PREC_SQRT");
  out[3] = __nvvm_reflect(("ANOTHER" "_KEY"));
}
// IR-COUNT-4: call i32 @llvm.nvvm.reflect(ptr
// BUFFER: out = i32[9 * 4]
// LAUNCH: keys<<<1, 1>>>(out)
// PLAIN-EXPECT: out = [800, 0, 1, 0]
// FAST-EXPECT: out = [900, 1, 0, 0]
// MIXED-EXPECT: out = [750, 1, 1, 0]

#ifdef WRONG
__device__ int wrong(const char *key) {
  const char *const local = "__CUDA_ARCH";
  __nvvm_reflect(key);     // WRONG-error {{the argument of '__nvvm_reflect' must be a string literal}}
  __nvvm_reflect(local);   // WRONG-error {{must be a string literal}}
  __nvvm_reflect(nullptr); // WRONG-error {{must be a string literal}}
  return __nvvm_reflect(); // WRONG-error {{'__nvvm_reflect' takes 1 argument, and has 0}}
}
#endif
