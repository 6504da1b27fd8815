// `printf` calls the run time's function, whatever else has its name.
// RUN[OWN]: -DOWN
// RUN[TAKEN]: -DTAKEN
// RUN[SPIRV]: -target spirv64
#if OWN
static __attribute__((noinline)) float vprintf(float x) { return x * x; }
float squared(float x) { return vprintf(x) + __builtin_printf("%f", x); }
// OWN: .extern .func (.param .b32 func_retval0) vprintf(
// OWN-NEXT: .param .b64
// OWN-NEXT: .param .b64
#elif TAKEN
int vprintf = 3;
void print(void) { __builtin_printf("text"); } // TAKEN-error {{another declaration also has the symbol name 'vprintf'}}
#else
int elsewhere(const char *, ...) __asm__("printf");
void print(const char *format) { elsewhere(format); } // SPIRV-error {{takes its format only from constant memory}}
#endif
