// Hints to the optimiser, traps, blocks of memory and output.

typedef size_t alignment __attribute__((range(1, 4294967296)));
typedef int level __attribute__((range(0, 3)));

long __builtin_expect(long, long) __attribute__((lowering(Pure(Identity))));
long __builtin_expect_with_probability(long, long, double) __attribute__((lowering(Pure(Identity))));
long __builtin_unpredictable(long) __attribute__((lowering(Pure(Identity))));
S __builtin_launder(S) __attribute__((lowering(Pure(Identity))));
bool __builtin_is_constant_evaluated(void) __attribute__((lowering(Pure(IsConstantEvaluated))));
void __builtin_assume(bool) __attribute__((lowering(Assume)));
void __builtin_prefetch(const volatile void *, level __attribute__((optional(0))), level __attribute__((optional(3)))) __attribute__((lowering(Ignore)));

void __builtin_unreachable(void) __attribute__((lowering(Unreachable), noreturn));
void __builtin_trap(void) __attribute__((noreturn));
void __builtin_abort(void) __attribute__((intrinsic("trap"), noreturn));
void __builtin_debugtrap(void);

void *__builtin_memcpy(void *, const void *, size_t) __attribute__((lowering(Memory(Copy))));
void *__builtin_memmove(void *, const void *, size_t) __attribute__((lowering(Memory(Move))));
void *__builtin_memset(void *, int, size_t) __attribute__((lowering(Memory(Fill))));
void __builtin_memcpy_inline(void *, const void *, size_t) __attribute__((lowering(Memory(Copy))));
void __builtin_memset_inline(void *, int, size_t) __attribute__((lowering(Memory(Fill))));
void *__builtin_assume_aligned(const void *, alignment, size_t __attribute__((optional(0)))) __attribute__((lowering(Memory(AssumeAligned))));
S __builtin_nontemporal_load(const S *) __attribute__((lowering(Memory(NontemporalLoad))));
void __builtin_nontemporal_store(S, S *) __attribute__((lowering(Memory(NontemporalStore))));

void *__builtin_alloca(size_t) __attribute__((needs("sm_52|gfx8-insts,ptx73|amdgcn"), lowering(Memory(Allocate))));
void *__builtin_malloc(size_t) __attribute__((needs("nvptx"), lowering(Nvptx(Runtime)), intrinsic("malloc")));
void __builtin_free(void *) __attribute__((needs("nvptx"), lowering(Nvptx(Runtime)), intrinsic("free")));

int __builtin_printf(const char *, ...) __attribute__((lowering(Printf)));
ullong __builtin_readcyclecounter(void) __attribute__((needs("nvptx|amdgcn")));
ullong __builtin_readsteadycounter(void) __attribute__((needs("sm_30|gfx8-insts,nvptx|amdgcn")));
