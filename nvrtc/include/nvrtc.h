/* The interface of NVRTC 13.5, as rcuda's libnvrtc.so implements it.
 *
 * Any number of threads may call these functions at once, each with a program of its own. A null program gives
 * NVRTC_ERROR_INVALID_PROGRAM, and any other null pointer NVRTC_ERROR_INVALID_INPUT unless it is said to be allowed.
 */

#ifndef __NVRTC_H__
#define __NVRTC_H__

#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  NVRTC_SUCCESS = 0,
  NVRTC_ERROR_OUT_OF_MEMORY = 1,
  NVRTC_ERROR_PROGRAM_CREATION_FAILURE = 2,
  NVRTC_ERROR_INVALID_INPUT = 3,
  NVRTC_ERROR_INVALID_PROGRAM = 4,
  NVRTC_ERROR_INVALID_OPTION = 5,
  NVRTC_ERROR_COMPILATION = 6,
  NVRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7,
  NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION = 8,
  NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION = 9,
  NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID = 10,
  NVRTC_ERROR_INTERNAL_ERROR = 11,
  NVRTC_ERROR_TIME_FILE_WRITE_FAILED = 12,
  NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED = 13,
  NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED = 14,
  NVRTC_ERROR_PCH_CREATE = 15,
  NVRTC_ERROR_CANCELLED = 16,
  NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED = 17,
  NVRTC_ERROR_BUSY = 18
} nvrtcResult;

/* A source, and the results of its latest compilation. */
typedef struct _nvrtcProgram *nvrtcProgram;

/* The enumerator's name, in static storage. */
const char *nvrtcGetErrorString(nvrtcResult result);

/* Gives 13 and 5. The comment that starts the PTX has rcuda's own version. */
nvrtcResult nvrtcVersion(int *major, int *minor);

/* Architectures are numbers such as 90, in ascending order. */
nvrtcResult nvrtcGetNumSupportedArchs(int *count);
nvrtcResult nvrtcGetSupportedArchs(int *architectures);

/* Copies the source and the headers, which `#include` finds by their names. `name` may be null, and so may the arrays
 * when there are no headers. */
nvrtcResult nvrtcCreateProgram(nvrtcProgram *program, const char *source, const char *name, int headerCount,
                               const char *const *headers, const char *const *headerNames);

/* Frees the program and sets the handle to null. */
nvrtcResult nvrtcDestroyProgram(nvrtcProgram *program);

/* Replaces the program's results. After NVRTC_ERROR_INVALID_OPTION, NVRTC_ERROR_COMPILATION or
 * NVRTC_ERROR_INTERNAL_ERROR the log gives the reason. `options` may be null when there are none. */
nvrtcResult nvrtcCompileProgram(nvrtcProgram program, int optionCount, const char *const *options);

/* Each result is copied to a buffer of the size that the function before it gives. The sizes of the log and of the
 * PTX include a final null character. */
nvrtcResult nvrtcGetProgramLogSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetProgramLog(nvrtcProgram program, char *log);
nvrtcResult nvrtcGetPTXSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetPTX(nvrtcProgram program, char *ptx);

/* The size is 0 for a compute_ architecture. For an sm_ one, the first of these calls runs NVIDIA's ptxas. They give
 * NVRTC_ERROR_BUILTIN_OPERATION_FAILURE if it is not installed and NVRTC_ERROR_COMPILATION if it fails, and add the
 * reason to the log. */
nvrtcResult nvrtcGetCUBINSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetCUBIN(nvrtcProgram program, char *cubin);

/* These sizes are always 0: the options that ask for such results are refused. */
nvrtcResult nvrtcGetLTOIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetLTOIR(nvrtcProgram program, char *ir);
nvrtcResult nvrtcGetNVVMSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetNVVM(nvrtcProgram program, char *ir);
nvrtcResult nvrtcGetOptiXIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetOptiXIR(nvrtcProgram program, char *ir);
nvrtcResult nvrtcGetTileIRSize(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetTileIR(nvrtcProgram program, char *ir);

/* Before compiling, names a kernel or a device variable, as in "fill<float>" or "&table". A template is instantiated. */
nvrtcResult nvrtcAddNameExpression(nvrtcProgram program, const char *const expression);

/* After compiling, gives the symbol for the very same text. The string lives as long as the program. */
nvrtcResult nvrtcGetLoweredName(nvrtcProgram program, const char *const expression, const char **symbol);

/* `callback(payload, NULL)` is called as a compilation starts and as it ends. If it returns 1, the compilation gives
 * NVRTC_ERROR_CANCELLED. */
nvrtcResult nvrtcSetFlowCallback(nvrtcProgram program, int (*callback)(void *, void *), void *payload);

/* rcuda precompiles no headers: the status is NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED, and the sizes are 0. */
nvrtcResult nvrtcGetPCHCreateStatus(nvrtcProgram program);
nvrtcResult nvrtcGetPCHHeapSizeRequired(nvrtcProgram program, size_t *size);
nvrtcResult nvrtcGetPCHHeapSize(size_t *size);
nvrtcResult nvrtcSetPCHHeapSize(size_t size);

#define NVRTC_INSTALL_HEADERS_SKIP_IF_EXISTS 0x0
#define NVRTC_INSTALL_HEADERS_FORCE_OVERWRITE 0x1
#define NVRTC_INSTALL_HEADERS_NO_WAIT 0x2

typedef struct {
  int available;
  size_t compressedSize;
  size_t uncompressedSize;
  int cudaVersionMajor;
  int cudaVersionMinor;
  unsigned int numFiles;
} nvrtcBundledHeadersInfo;

/* rcuda's headers are built in, so no bundle is available, and installing or removing one succeeds without touching
 * the folder. `errorLog` may be null. */
nvrtcResult nvrtcGetBundledHeadersInfo(nvrtcBundledHeadersInfo *info, const char **errorLog);
nvrtcResult nvrtcInstallBundledHeaders(const char *folder, unsigned int flags, const char **errorLog);
nvrtcResult nvrtcRemoveBundledHeaders(const char *folder, const char **errorLog);

#ifdef __cplusplus
}
#endif

#if defined(__cplusplus) && defined(NVRTC_GET_TYPE_NAME) && NVRTC_GET_TYPE_NAME
#include <cxxabi.h>
#include <string>
#include <typeinfo>

/* Spells a type of the host's program for use in a name expression. */
inline nvrtcResult nvrtcGetTypeName(const std::type_info &type, std::string *name) {
  char *spelling = abi::__cxa_demangle(type.name(), NULL, NULL, NULL);
  if (!spelling) return NVRTC_ERROR_INTERNAL_ERROR;
  name->assign(spelling);
  free(spelling);
  return NVRTC_SUCCESS;
}

/* `typeid` drops `const` and references from a type, but not from its template arguments. */
template <class T> struct nvrtcTypeHolder;

template <class T> nvrtcResult nvrtcGetTypeName(std::string *name) {
  nvrtcResult result = nvrtcGetTypeName(typeid(nvrtcTypeHolder<T> *), name);
  if (result == NVRTC_SUCCESS) name->erase(name->rfind('>')).erase(0, sizeof "nvrtcTypeHolder");
  return result;
}
#endif

#endif
