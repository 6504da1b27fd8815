/* Makes right and wrong calls to NVRTC, and prints what each gives. Every library must print the same. */

#include <nvrtc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define SHOW(call) printf("%s: %s\n", #call, nvrtcGetErrorString(call))
#define REQUIRE(condition) ((condition) ? (void)0 : (printf("failed: %s\n", #condition), exit(1)))

static const char source[] = "#include <fill.h>\n__constant__ int table[4];";
static const char *const headers[] = {"template <class T> __global__ void fill(T *out) { *out = VALUE; }"};
static const char *const names[] = {"fill.h"};
static const char *const good[] = {"-arch=compute_80", "-DVALUE=7"}, *const unknown[] = {"--no-such-option"};

static nvrtcProgram create(void) {
  nvrtcProgram program;
  REQUIRE(nvrtcCreateProgram(&program, source, NULL, 1, headers, names) == NVRTC_SUCCESS);
  REQUIRE(nvrtcAddNameExpression(program, "fill<int>") == NVRTC_SUCCESS);
  return program;
}

/* Whether a text holds `part`. Its size must count one null character, and nothing past that may be written. */
static int holds(nvrtcProgram program, nvrtcResult (*getSize)(nvrtcProgram, size_t *),
                 nvrtcResult (*get)(nvrtcProgram, char *), const char *part) {
  size_t size;
  REQUIRE(getSize(program, &size) == NVRTC_SUCCESS);
  char *text = memset(malloc(size + 1), '#', size + 1);
  REQUIRE(get(program, text) == NVRTC_SUCCESS && strlen(text) == size - 1 && text[size] == '#');
  int found = strstr(text, part) != NULL;
  free(text);
  return found;
}

static void show_results(nvrtcProgram program) {
  size_t ptx, log, cubin = 9, lto = 9, optix = 9, tile = 9;
  const char *symbol = "none";
  REQUIRE(!nvrtcGetPTXSize(program, &ptx) && !nvrtcGetProgramLogSize(program, &log));
  REQUIRE(!nvrtcGetCUBINSize(program, &cubin) && !nvrtcGetLTOIRSize(program, &lto));
  REQUIRE(!nvrtcGetOptiXIRSize(program, &optix) && !nvrtcGetTileIRSize(program, &tile));
  SHOW(nvrtcGetLoweredName(program, "fill< int >", &symbol));
  SHOW(nvrtcGetLoweredName(program, "fill<int>", &symbol));
  if (!symbol) symbol = "null";
  printf("PTX %d, log %d, sizes %zu %zu %zu %zu, symbol %s\n", ptx > 1, log > 1, cubin, lto, optix, tile, symbol);
  printf("kernel %d, error %d\n", holds(program, nvrtcGetPTXSize, nvrtcGetPTX, ".entry _Z4fillIiEvPT_("),
         holds(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog, "VALUE"));
  SHOW(nvrtcGetPCHCreateStatus(program));
}

static void lifetime(void) {
  nvrtcProgram program = create();
  show_results(program);
  SHOW(nvrtcCompileProgram(program, 1, unknown));
  show_results(program);
  SHOW(nvrtcAddNameExpression(program, "&table"));
  SHOW(nvrtcCompileProgram(program, 0, NULL));
  show_results(program);
  SHOW(nvrtcCompileProgram(program, 2, good));
  show_results(program);
  SHOW(nvrtcAddNameExpression(program, "fill<long>"));
  SHOW(nvrtcDestroyProgram(&program));
  SHOW(nvrtcDestroyProgram(&program));
}

static void null_pointers(void) {
  const char *const nothing[] = {NULL};
  nvrtcProgram program = create(), other;
  size_t size;
  SHOW(nvrtcVersion(NULL, NULL));
  SHOW(nvrtcGetNumSupportedArchs(NULL));
  SHOW(nvrtcGetSupportedArchs(NULL));
  SHOW(nvrtcCreateProgram(NULL, source, NULL, 0, NULL, NULL));
  SHOW(nvrtcCreateProgram(&other, NULL, NULL, 0, NULL, NULL));
  SHOW(nvrtcCreateProgram(&other, source, NULL, -1, NULL, NULL));
  SHOW(nvrtcCreateProgram(&other, source, NULL, 1, NULL, names));
  SHOW(nvrtcCreateProgram(&other, source, NULL, 1, nothing, names));
  SHOW(nvrtcCreateProgram(&other, source, NULL, 1, headers, nothing));
  SHOW(nvrtcCompileProgram(NULL, 0, NULL));
  SHOW(nvrtcCompileProgram(program, -1, NULL));
  SHOW(nvrtcCompileProgram(program, 1, NULL));
  SHOW(nvrtcAddNameExpression(NULL, "fill<int>"));
  SHOW(nvrtcAddNameExpression(program, NULL));
  SHOW(nvrtcGetPTXSize(NULL, &size));
  SHOW(nvrtcGetPTXSize(program, NULL));
  SHOW(nvrtcGetPTX(program, NULL));
  SHOW(nvrtcGetProgramLog(program, NULL));
  SHOW(nvrtcGetCUBINSize(program, NULL));
  SHOW(nvrtcGetLoweredName(program, NULL, NULL));
  SHOW(nvrtcGetLoweredName(program, "fill<int>", NULL));
  SHOW(nvrtcGetPCHHeapSize(NULL));
  SHOW(nvrtcSetFlowCallback(program, NULL, NULL));
  SHOW(nvrtcGetBundledHeadersInfo(NULL, NULL));
  SHOW(nvrtcDestroyProgram(NULL));
  SHOW(nvrtcDestroyProgram(&program));
}

static void queries(void) {
  int major, minor, count, architectures[64];
  for (int result = -1; result <= NVRTC_ERROR_BUSY + 1; result++) puts(nvrtcGetErrorString((nvrtcResult)result));
  REQUIRE(!nvrtcVersion(&major, &minor) && !nvrtcGetNumSupportedArchs(&count) && count <= 64);
  REQUIRE(!nvrtcGetSupportedArchs(architectures));
  printf("version %d.%d:", major, minor);
  for (int i = 0; i < count; i++)
    if (architectures[i] != 107) printf(" %d", architectures[i]); /* LLVM 22 does not know it. */
  puts("");
}

static int answer(void *payload, void *reserved) { return reserved ? 0 : *(int *)payload; }

static void cancellation(void) {
  for (int cancels = 0; cancels < 2; cancels++) {
    nvrtcProgram program = create();
    SHOW(nvrtcSetFlowCallback(program, answer, &cancels));
    SHOW(nvrtcCompileProgram(program, 2, good));
    SHOW(nvrtcDestroyProgram(&program));
  }
}

static void *on_thread(void *unused) {
  lifetime();
  return unused;
}

int main(void) {
  pthread_t thread;
  queries();
  null_pointers();
  cancellation();
  REQUIRE(!pthread_create(&thread, NULL, on_thread, NULL) && !pthread_join(thread, NULL));
  return 0;
}
