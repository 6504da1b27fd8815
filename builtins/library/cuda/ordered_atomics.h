// nvcc's __nv_atomic functions, which take a memory order and a scope.

#include "../macros.inc"

enum {
    __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};

enum {
    __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER, __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

#define VALUE_OF(T) ::std::remove_cv_t<T>
#define SCOPED(name, ...)                                                                                 \
    scope == __NV_THREAD_SCOPE_SYSTEM   ? __scoped_atomic_##name(__VA_ARGS__, SYSTEM_SCOPE)               \
    : scope >= __NV_THREAD_SCOPE_CLUSTER ? __scoped_atomic_##name(__VA_ARGS__, DEVICE_SCOPE)              \
                                         : __scoped_atomic_##name(__VA_ARGS__, BLOCK_SCOPE)
#define SCOPE int scope = __NV_THREAD_SCOPE_SYSTEM

#define FETCH(name)                                                                              \
    template <class T> VALUE_OF(T) __nv_atomic_##name(T *at, VALUE_OF(T) value, int order, SCOPE) { \
        return SCOPED(name, at, value, order);                                                   \
    }
#define UPDATE(name)                                                                    \
    FETCH(fetch_##name)                                                                 \
    template <class T> void __nv_atomic_##name(T *at, VALUE_OF(T) value, int order, SCOPE) { \
        __nv_atomic_fetch_##name(at, value, order, scope);                              \
    }

UPDATE(add) UPDATE(sub) UPDATE(and) UPDATE(or) UPDATE(xor) UPDATE(min) UPDATE(max)
FETCH(exchange_n)

template <class T> VALUE_OF(T) __nv_atomic_load_n(T *at, int order, SCOPE) { return SCOPED(load_n, at, order); }
template <class T> void __nv_atomic_store_n(T *at, VALUE_OF(T) value, int order, SCOPE) { SCOPED(store_n, at, value, order); }
template <class T> void __nv_atomic_load(T *at, VALUE_OF(T) *to, int order, SCOPE) { SCOPED(load, at, to, order); }
template <class T> void __nv_atomic_store(T *at, VALUE_OF(T) *from, int order, SCOPE) { SCOPED(store, at, from, order); }

template <class T> void __nv_atomic_exchange(T *at, VALUE_OF(T) *from, VALUE_OF(T) *to, int order, SCOPE) {
    SCOPED(exchange, at, from, to, order);
}

template <class T>
bool __nv_atomic_compare_exchange_n(T *at, VALUE_OF(T) *expected, VALUE_OF(T) value, bool, int order, int failure, SCOPE) {
    return SCOPED(compare_exchange_n, at, expected, value, false, order, failure);
}

template <class T>
bool __nv_atomic_compare_exchange(T *at, VALUE_OF(T) *expected, VALUE_OF(T) *from, bool, int order, int failure, SCOPE) {
    return SCOPED(compare_exchange, at, expected, from, false, order, failure);
}

void __nv_atomic_thread_fence(int order, SCOPE) { SCOPED(thread_fence, order); }
