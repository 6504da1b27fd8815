// <cuda/barrier> and <cuda/pipeline>.
//
// Only copies on a thread's own pipeline overlap with other work. The rest are complete when memcpy_async returns.

#include "macros.inc"

namespace cuda {

template <SIZE alignment> struct aligned_size_t {
    static constexpr SIZE align = alignment;
    SIZE value;

    explicit constexpr aligned_size_t(SIZE value) : value(value) {}
    constexpr operator SIZE() const { return value; }
};

namespace std {
struct __empty_completion {
    void operator()() const {}
};
}

#define PHASE 0x80000000u
#define IF_IN_HARDWARE(statement)                                                        \
    if constexpr (__rcuda_nvptx && __rcuda_arch >= 800 && scope == thread_scope_block && \
                  __is_same(Completion, std::__empty_completion)) {                      \
        if (__isShared(this)) statement;                                                 \
    }

// Where it can be, this is PTX's mbarrier, since programs hand its address to inline PTX.
template <thread_scope scope, class Completion = std::__empty_completion> class ALIGNED(8) barrier : Completion {
    // The phase, above the number of arrivals that it still needs.
    atomic<U32, scope> state;
    atomic<U32, scope> expected;

  public:
    typedef U64 arrival_token;

    barrier() = default;
    barrier(const barrier &) = delete;
    static constexpr long max() { return (1 << 20) - 1; }

    void __init(long count) {
        IF_IN_HARDWARE(return __nvvm_mbarrier_init((long *)this, count))
        state.store(count, memory_order_relaxed);
        expected.store(count, memory_order_relaxed);
    }

    arrival_token arrive(long count = 1) {
        IF_IN_HARDWARE({
            if (count > 1) __nvvm_mbarrier_arrive_noComplete((long *)this, count - 1);
            return __nvvm_mbarrier_arrive((long *)this);
        })
        U32 before = state.fetch_sub(count, memory_order_acq_rel);
        if ((before & ~PHASE) == count) {
            Completion::operator()();
            state.store((~before & PHASE) | expected.load(memory_order_relaxed), memory_order_release);
        }
        return before & PHASE;
    }

    bool __has_ended(arrival_token phase) const {
        IF_IN_HARDWARE(return __nvvm_mbarrier_test_wait((long *)this, phase))
        return (state.load(memory_order_acquire) & PHASE) != phase;
    }

    void wait(arrival_token phase) const {
        while (!__has_ended(phase)) {}
    }

    void arrive_and_wait() { wait(arrive()); }

    void arrive_and_drop() {
        IF_IN_HARDWARE(return (void)__nvvm_mbarrier_arrive_drop((long *)this))
        expected.fetch_sub(1, memory_order_relaxed);
        arrive();
    }
};

template <thread_scope scope, class Completion> void init(barrier<scope, Completion> *b, long count) {
    b->__init(count);
}

enum class pipeline_role { producer, consumer };

// Each stage counts all the commits and releases that it has ever had.
template <thread_scope scope> struct __rcuda_stage {
    atomic<U32, scope> commits, releases;
};

template <thread_scope scope, U8 count> struct pipeline_shared_state {
    __rcuda_stage<scope> stages[count];
    atomic<U32, scope> producers, consumers;
};

template <thread_scope scope> struct pipeline {
    __rcuda_stage<scope> *stages;
    U32 count, producers, consumers, head, tail;

    void producer_acquire() { await(stages[head % count].releases, head / count * consumers); }
    void producer_commit() { stages[head++ % count].commits.fetch_add(1, memory_order_release); }
    void consumer_wait() { await(stages[tail % count].commits, (tail / count + 1) * producers); }
    void consumer_release() { stages[tail++ % count].releases.fetch_add(1, memory_order_release); }

    static void await(const atomic<U32, scope> &counter, U32 goal) {
        while ((int)(counter.load(memory_order_acquire) - goal) < 0) {}
    }
};

template <> struct pipeline<thread_scope_thread> {
    U8 committed = 0;

    void producer_acquire() {}
    void producer_commit() { __pipeline_commit(), committed++; }
    void consumer_wait() { __pipeline_wait_prior(--committed); }
    void consumer_release() {}
};

template <U8 pending> void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &p) {
    __pipeline_wait_prior(pending);
    if (p.committed > pending) p.committed = pending;
}

pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <class Group, thread_scope scope, U8 count>
pipeline<scope> __rcuda_pipeline(const Group &group, pipeline_shared_state<scope, count> *state, bool produces,
                                 bool consumes) {
    if (group.thread_rank() == 0) __builtin_memset(state, 0, sizeof *state);
    group.sync();
    (produces ? state->producers : state->consumers).fetch_add(1, memory_order_relaxed);
    group.sync();
    U32 producers = state->producers.load(memory_order_relaxed);
    U32 consumers = produces && consumes ? producers : state->consumers.load(memory_order_relaxed);
    return {state->stages, count, producers, consumers, 0, 0};
}

template <class Group, class State> auto make_pipeline(const Group &group, State *state) {
    return cuda::__rcuda_pipeline(group, state, true, true);
}

template <class Group, class State> auto make_pipeline(const Group &group, State *state, pipeline_role role) {
    return cuda::__rcuda_pipeline(group, state, role == pipeline_role::producer, role == pipeline_role::consumer);
}

template <class Group, class State> auto make_pipeline(const Group &group, State *state, SIZE producers) {
    return cuda::__rcuda_pipeline(group, state, group.thread_rank() < producers, group.thread_rank() >= producers);
}

template <class Size> constexpr SIZE __rcuda_alignment = 1;
template <SIZE alignment> constexpr SIZE __rcuda_alignment<aligned_size_t<alignment>> = alignment;

// Copies every `step`th piece from the `first`, in the widest pieces that the types promise.
template <class Sync, class T, class Size> void __rcuda_copy(T *to, const T *from, Size size, SIZE first, SIZE step) {
    constexpr SIZE of_type = alignof(::std::conditional_t<__is_void(T), char, T>), of_size = __rcuda_alignment<Size>;
    constexpr SIZE promised = of_type > of_size ? of_type : of_size, width = promised < 16 ? promised : 16;
    struct alignas(width) Piece { U8 bytes[width]; };
    SIZE bytes = size;
    for (SIZE i = first; i < bytes / width; i += step) {
        if constexpr (__rcuda_nvptx && width >= 4 && __is_same(Sync, pipeline<thread_scope_thread>)) {
            if (__isShared(to) && __isGlobal(from)) {
                __pipeline_memcpy_async((Piece *)to + i, (const Piece *)from + i, width);
                continue;
            }
        }
        ((Piece *)to)[i] = ((const Piece *)from)[i];
    }
    for (SIZE i = bytes / width * width + first; i < bytes; i += step) ((U8 *)to)[i] = ((const U8 *)from)[i];
}

#define COPIES(T, ...)                                                                                         \
    template <__VA_ARGS__ class Size, class Sync> void memcpy_async(T *to, const T *from, Size size, Sync &) { \
        cuda::__rcuda_copy<Sync>(to, from, size, 0, 1);                                                        \
    }                                                                                                          \
    template <class Group, __VA_ARGS__ class Size, class Sync>                                                 \
    void memcpy_async(const Group &group, T *to, const T *from, Size size, Sync &) {                           \
        cuda::__rcuda_copy<Sync>(to, from, size, group.thread_rank(), group.size());                           \
    }

COPIES(T, class T, )
COPIES(void, )

}
