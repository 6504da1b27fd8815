// Atomic functions: the relaxed ones of OpenCL C 1.x, and those of 2.0, which take a memory order and a scope.

#include "common.inc"

#define ON_OBJECT template <class P, class T>
#define ORDERED int order = SEQ_CST, int scope = DEVICE_SCOPE

namespace cl {

#define UPDATE(name, old_name, builtin)                                                           \
    ON_OBJECT T name(P p, T x, ORDERED) { return builtin(p, x, order, scope); }                   \
    ON_OBJECT T atomic_##old_name(P p, T x) { return builtin(p, x, RELAXED, DEVICE_SCOPE); }      \
    ON_OBJECT T atom_##old_name(P p, T x) { return atomic_##old_name(p, x); }

#define FETCH(name) UPDATE(atomic_fetch_##name, name, __scoped_atomic_fetch_##name)

FETCH(add) FETCH(sub) FETCH(min) FETCH(max) FETCH(and) FETCH(or) FETCH(xor)
UPDATE(atomic_exchange, xchg, __scoped_atomic_exchange_n)

#define COUNT(name, step) \
    template <class P> auto name(P p) { return __scoped_atomic_fetch_##step(p, 1, RELAXED, DEVICE_SCOPE); }

COUNT(atomic_inc, add) COUNT(atom_inc, add) COUNT(atomic_dec, sub) COUNT(atom_dec, sub)

template <class P, class E, class T>
bool atomic_compare_exchange_strong(P p, E expected, T x, int order = SEQ_CST, int failure = SEQ_CST,
                                    int scope = DEVICE_SCOPE) {
    return __scoped_atomic_compare_exchange_n(p, (T *)expected, x, false, order, failure, scope);
}

template <class... A> bool atomic_compare_exchange_weak(A... args) { return atomic_compare_exchange_strong(args...); }

ON_OBJECT T atomic_cmpxchg(P p, T old, T x) {
    atomic_compare_exchange_strong(p, &old, x, RELAXED, RELAXED);
    return old;
}

ON_OBJECT T atom_cmpxchg(P p, T old, T x) { return atomic_cmpxchg(p, old, x); }

ON_OBJECT void atomic_init(P p, T x) { *p = x; }
ON_OBJECT void atomic_store(P p, T x, ORDERED) { __scoped_atomic_store_n(p, x, order, scope); }
template <class P> auto atomic_load(P p, ORDERED) { return __scoped_atomic_load_n(p, order, scope); }
template <class P> bool atomic_flag_test_and_set(P p, ORDERED) { return atomic_exchange(p, 1, order, scope); }
template <class P> void atomic_flag_clear(P p, ORDERED) { atomic_store(p, 0, order, scope); }

}
