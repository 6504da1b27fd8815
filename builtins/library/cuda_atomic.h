// <cuda/atomic> and <cuda/std/atomic>.

#include "macros.inc"

namespace std {

enum memory_order {
    memory_order_relaxed, memory_order_consume, memory_order_acquire, memory_order_release, memory_order_acq_rel,
    memory_order_seq_cst
};

}

namespace cuda {

namespace std {
enum thread_scope { thread_scope_system, thread_scope_device, thread_scope_block, thread_scope_thread = 10 };
}

using std::thread_scope;
using std::thread_scope_system;
using std::thread_scope_device;
using std::thread_scope_block;
using std::thread_scope_thread;
using std::memory_order;
using std::memory_order_relaxed;
using std::memory_order_consume;
using std::memory_order_acquire;
using std::memory_order_release;
using std::memory_order_acq_rel;
using std::memory_order_seq_cst;

#define ORDER memory_order order = memory_order_seq_cst
#define SCOPE (scope == thread_scope_thread ? BLOCK_SCOPE : (int)scope)

void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
    if (scope == thread_scope_system) __scoped_atomic_thread_fence(order, SYSTEM_SCOPE);
    else if (scope == thread_scope_device) __scoped_atomic_thread_fence(order, DEVICE_SCOPE);
    else __scoped_atomic_thread_fence(order, BLOCK_SCOPE);
}

#define FETCH(name, Operand)                                                                                           \
    T fetch_##name(Operand a, ORDER) const {                                                                           \
        if constexpr (__is_pointer(T)) return (T)__scoped_atomic_fetch_##name(word(), a * sizeof(*T()), order, SCOPE); \
        else return __scoped_atomic_fetch_##name(place(), a, order, SCOPE);                                            \
    }

// The builtin repeats the operation, since a signed sum must wrap.
#define UPDATE(name, op, Operand)                                               \
    FETCH(name, Operand)                                                        \
    T operator op##=(Operand a) const {                                         \
        if constexpr (__is_pointer(T)) return fetch_##name(a) op a;             \
        else return __scoped_atomic_##name##_fetch(place(), a, SEQ_CST, SCOPE); \
    }

#define STEP(op, name, sign)                             \
    T operator op(int) const { return fetch_##name(1); } \
    T operator op() const { return *this sign##= 1; }

#define COMPARE_EXCHANGE(name)                                                                                    \
    bool name(T &expected, T value, ORDER) const {                                                                \
        return name(expected, value, order,                                                                       \
                    order == memory_order_acq_rel   ? memory_order_acquire                                        \
                    : order == memory_order_release ? memory_order_relaxed                                        \
                                                    : order);                                                     \
    }                                                                                                             \
    bool name(T &expected, T value, memory_order success, memory_order failure) const {                           \
        Word seen = BITS(Word, expected);                                                                         \
        bool stored =                                                                                             \
            __scoped_atomic_compare_exchange_n(word(), &seen, BITS(Word, value), false, success, failure, SCOPE); \
        expected = BITS(T, seen);                                                                                 \
        return stored;                                                                                            \
    }

// The operations on the T that `Self::address()` points to.
template <class Self, class T, thread_scope scope> class __rcuda_atomic {
    typedef typename ::std::__rcuda_integers<sizeof(T), false>::without_sign Word;
    typedef ::std::conditional_t<__is_pointer(T), long, T> Difference;

    T *place() const { return static_cast<const Self *>(this)->address(); }
    Word *word() const { return (Word *)place(); }

  public:
    typedef T value_type;
    static constexpr bool is_always_lock_free = true;

    bool is_lock_free() const { return true; }
    T load(ORDER) const { return BITS(T, __scoped_atomic_load_n(word(), order, SCOPE)); }
    void store(T value, ORDER) const { __scoped_atomic_store_n(word(), BITS(Word, value), order, SCOPE); }
    T exchange(T value, ORDER) const {
        return BITS(T, __scoped_atomic_exchange_n(word(), BITS(Word, value), order, SCOPE));
    }
    operator T() const { return load(); }
    COMPARE_EXCHANGE(compare_exchange_strong)
    COMPARE_EXCHANGE(compare_exchange_weak)
    UPDATE(add, +, Difference)
    UPDATE(sub, -, Difference)
    UPDATE(and, &, T)
    UPDATE(or, |, T)
    UPDATE(xor, ^, T)
    FETCH(min, T)
    FETCH(max, T)
    STEP(++, add, +)
    STEP(--, sub, -)

    void wait(T old, ORDER) const {
        while (BITS(Word, load(order)) == BITS(Word, old)) {}
    }
    void notify_one() const {}
    void notify_all() const {}
};

// `cuda::std` has the same classes with no scope. They are not in `std`, whose `atomic` has members that these lack.
// As in NVIDIA's library, an `atomic` takes at least a word.
#define CLASSES(parameters, arguments, scope)                                                                 \
    template <UNWRAP parameters> struct atomic : __rcuda_atomic<atomic<UNWRAP arguments>, T, scope> {         \
        alignas(sizeof(T) < 4 ? 4 : sizeof(T)) mutable T __value;                                             \
                                                                                                              \
        atomic() = default;                                                                                   \
        constexpr atomic(T value) noexcept : __value(value) {}                                                \
        atomic(const atomic &) = delete;                                                                      \
        T operator=(T value) { return this->store(value), value; }                                            \
        T *address() const { return &__value; }                                                               \
    };                                                                                                        \
                                                                                                              \
    template <UNWRAP parameters> struct atomic_ref : __rcuda_atomic<atomic_ref<UNWRAP arguments>, T, scope> { \
        static constexpr SIZE required_alignment = sizeof(T);                                                 \
        T *__place;                                                                                           \
                                                                                                              \
        explicit atomic_ref(T &place) : __place(__builtin_addressof(place)) {}                                \
        T operator=(T value) const { return this->store(value), value; }                                      \
        T *address() const { return __place; }                                                                \
    };

CLASSES((class T, thread_scope scope = thread_scope_system), (T, scope), scope)

namespace std {
CLASSES((class T), (T), thread_scope_system)
void atomic_thread_fence(memory_order order) { cuda::atomic_thread_fence(order); }
}

}
