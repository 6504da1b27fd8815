// <optional>. As on the host, a flag follows the value.

#include "macros.inc"
#include "std/order.inc"

namespace std {

struct nullopt_t {
    explicit constexpr nullopt_t(int) {}
};
constexpr nullopt_t nullopt(0);

#define ACCESSORS(qualifier)                                                               \
    constexpr qualifier T &operator*() qualifier { return __value; }                       \
    constexpr qualifier T *operator->() qualifier { return __builtin_addressof(__value); } \
    constexpr qualifier T &value() qualifier {                                             \
        if (!__is_set) __builtin_trap();                                                   \
        return __value;                                                                    \
    }

#define STORAGE                                                    \
    union {                                                        \
        char __nothing;                                            \
        T __value;                                                 \
    };                                                             \
    bool __is_set;                                                 \
                                                                   \
    constexpr __rcuda_optional() : __nothing(), __is_set(false) {} \
    template <class... A>                                          \
    constexpr __rcuda_optional(int, A &&...arguments) : __value(FORWARD(A, arguments)...), __is_set(true) {}

#define COPY(Source, take)                                                                      \
    __rcuda_optional(Source other) : __rcuda_optional() { *this = static_cast<Source>(other); } \
    void operator=(Source other) {                                                              \
        if (this == &other) return;                                                             \
        reset();                                                                                \
        if (other.__is_set) new (this) __rcuda_optional(0, take(other.__value));                \
    }

template <class T, bool = __is_trivially_copyable(T)> struct __rcuda_optional {
    STORAGE
    constexpr void reset() noexcept { __is_set = false; }
};

template <class T> struct __rcuda_optional<T, false> {
    STORAGE
    COPY(const __rcuda_optional &, )
    COPY(__rcuda_optional &&, std::move)
    ~__rcuda_optional() { reset(); }
    void reset() noexcept {
        if (std::exchange(__is_set, false)) __value.~T();
    }
};

template <class T> class optional : public __rcuda_optional<T> {
    typedef __rcuda_optional<T> Storage;
    using Storage::__is_set;
    using Storage::__value;

  public:
    typedef T value_type;

    constexpr optional(nullopt_t = nullopt) noexcept {}
    template <class U = T, class = enable_if_t<!__is_same(decay_t<U>, optional) && __is_constructible(T, U &&)>>
    constexpr optional(U &&value) : Storage(0, FORWARD(U, value)) {}

    ACCESSORS()
    ACCESSORS(const)
    constexpr bool has_value() const noexcept { return __is_set; }
    explicit constexpr operator bool() const noexcept { return __is_set; }
    template <class U> constexpr T value_or(U &&other) const { return __is_set ? __value : T(FORWARD(U, other)); }
    template <class... A> T &emplace(A &&...arguments) {
        this->reset();
        return (new (this) Storage(0, FORWARD(A, arguments)...))->__value;
    }
};

template <class T> optional(T) -> optional<T>;
template <class T> constexpr optional<decay_t<T>> make_optional(T &&value) { return FORWARD(T, value); }

#define EQUALITY(parameters, Right, ...)                          \
    COMPARISON(parameters, (optional<T>), Right, ==, __VA_ARGS__) \
    COMPARISON(parameters, (optional<T>), Right, !=, !(a == b))

EQUALITY((class T, class U), (optional<U>), a && b ? *a == *b : !a == !b)
EQUALITY((class T), (nullopt_t), !a)
EQUALITY((class T, class U), (U), a && *a == b)

}
