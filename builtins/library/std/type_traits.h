// <type_traits>

#include "../macros.inc"

namespace std {

template <class T, T v> struct integral_constant {
    static constexpr T value = v;
    typedef T value_type;
    typedef integral_constant type;
    constexpr operator T() const noexcept { return v; }
    constexpr T operator()() const noexcept { return v; }
};

template <bool v> using bool_constant = integral_constant<bool, v>;
typedef integral_constant<bool, true> true_type;
typedef integral_constant<bool, false> false_type;
template <class...> using void_t = void;

template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { typedef T type; };
template <bool condition, class T = void> using enable_if_t = typename enable_if<condition, T>::type;

template <bool, class T, class F> struct conditional { typedef T type; };
template <class T, class F> struct conditional<false, T, F> { typedef F type; };
template <bool condition, class T, class F> using conditional_t = typename conditional<condition, T, F>::type;

#define PREDICATE(name, parameters, arguments, ...)                                     \
    template <UNWRAP parameters> struct name : integral_constant<bool, __VA_ARGS__> {}; \
    template <UNWRAP parameters> constexpr bool name##_v = name<UNWRAP arguments>::value;

#define UNARY(name, ...) PREDICATE(name, (class T), (T), __VA_ARGS__)
#define BUILT_IN(name) UNARY(name, __##name(T))
#define BUILT_IN_BINARY(name) PREDICATE(name, (class T, class U), (T, U), __##name(T, U))

template <class T, class U> struct is_same : integral_constant<bool, __is_same(T, U)> {};
template <class T, class U> constexpr bool is_same_v = __is_same(T, U);

BUILT_IN(is_void)
BUILT_IN(is_integral)
BUILT_IN(is_floating_point)
BUILT_IN(is_arithmetic)
BUILT_IN(is_signed)
BUILT_IN(is_unsigned)
BUILT_IN(is_fundamental)
BUILT_IN(is_compound)
BUILT_IN(is_scalar)
BUILT_IN(is_object)
BUILT_IN(is_array)
BUILT_IN(is_pointer)
BUILT_IN(is_reference)
BUILT_IN(is_lvalue_reference)
BUILT_IN(is_rvalue_reference)
BUILT_IN(is_member_pointer)
BUILT_IN(is_member_object_pointer)
BUILT_IN(is_member_function_pointer)
BUILT_IN(is_function)
BUILT_IN(is_enum)
BUILT_IN(is_class)
BUILT_IN(is_union)
BUILT_IN(is_const)
BUILT_IN(is_volatile)
BUILT_IN(is_trivial)
BUILT_IN(is_trivially_copyable)
BUILT_IN(is_standard_layout)
BUILT_IN(is_pod)
BUILT_IN(is_empty)
BUILT_IN(is_polymorphic)
BUILT_IN(is_abstract)
BUILT_IN(is_final)
BUILT_IN(is_aggregate)
BUILT_IN_BINARY(is_base_of)
BUILT_IN_BINARY(is_convertible)
UNARY(is_null_pointer, __is_same(const volatile T, const volatile decltype(nullptr)))

#define SPECIAL_MEMBERS(how)                                                                                     \
    PREDICATE(is##how##constructible, (class T, class... A), (T, A...), __is##how##constructible(T, A...))       \
    UNARY(is##how##default_constructible, __is##how##constructible(T))                                           \
    UNARY(is##how##copy_constructible, __is##how##constructible(T, add_lvalue_reference_t<const T>))             \
    UNARY(is##how##move_constructible, __is##how##constructible(T, add_rvalue_reference_t<T>))                   \
    BUILT_IN_BINARY(is##how##assignable)                                                                         \
    UNARY(is##how##copy_assignable,                                                                              \
          __is##how##assignable(add_lvalue_reference_t<T>, add_lvalue_reference_t<const T>))                     \
    UNARY(is##how##move_assignable, __is##how##assignable(add_lvalue_reference_t<T>, add_rvalue_reference_t<T>)) \
    BUILT_IN(is##how##destructible)

#define ALIAS(name) template <class T> using name##_t = typename name<T>::type;
#define TRANSFORM(name, ...)                                      \
    template <class T> struct name { typedef __VA_ARGS__ type; }; \
    ALIAS(name)
#define CASE(name, pattern, ...) template <class T> struct name<pattern> { typedef __VA_ARGS__ type; };
#define ARRAY_CASES(name, ...)   \
    CASE(name, T[], __VA_ARGS__) \
    template <class T, SIZE count> struct name<T[count]> { typedef __VA_ARGS__ type; };

TRANSFORM(type_identity, T)
TRANSFORM(add_const, const T)
TRANSFORM(add_volatile, volatile T)
TRANSFORM(add_cv, const volatile T)
TRANSFORM(remove_const, T)
CASE(remove_const, const T, T)
TRANSFORM(remove_volatile, T)
CASE(remove_volatile, volatile T, T)
TRANSFORM(remove_cv, remove_const_t<remove_volatile_t<T>>)
TRANSFORM(remove_reference, T)
CASE(remove_reference, T &, T)
CASE(remove_reference, T &&, T)
TRANSFORM(remove_cvref, remove_cv_t<remove_reference_t<T>>)
TRANSFORM(remove_pointer, T)
CASE(remove_pointer, T *, T)
CASE(remove_pointer, T *const, T)
CASE(remove_pointer, T *volatile, T)
CASE(remove_pointer, T *const volatile, T)
TRANSFORM(remove_extent, T)
ARRAY_CASES(remove_extent, T)
TRANSFORM(remove_all_extents, T)
ARRAY_CASES(remove_all_extents, typename remove_all_extents<T>::type)
TRANSFORM(add_pointer, remove_reference_t<T> *)

template <class T, bool = __is_void(T)> struct __rcuda_references { typedef T &lvalue; typedef T &&rvalue; };
template <class T> struct __rcuda_references<T, true> { typedef T lvalue; typedef T rvalue; };

TRANSFORM(add_lvalue_reference, typename __rcuda_references<T>::lvalue)
TRANSFORM(add_rvalue_reference, typename __rcuda_references<T>::rvalue)

SPECIAL_MEMBERS(_)
SPECIAL_MEMBERS(_trivially_)
SPECIAL_MEMBERS(_nothrow_)

template <class T> struct decay {
    typedef remove_reference_t<T> U;
    typedef conditional_t<__is_array(U) || __is_function(U), remove_extent_t<U> *, remove_cv_t<U>> type;
};
ALIAS(decay)

template <class T, bool = __is_enum(T)> struct __rcuda_underlying {};
template <class T> struct __rcuda_underlying<T, true> { typedef __underlying_type(T) type; };
template <class T> struct underlying_type : __rcuda_underlying<T> {};
ALIAS(underlying_type)

// The integers of T's rank, or for other types the first of its size.
template <SIZE size, bool long_long> struct __rcuda_integers;
#define INTEGERS(size, long_long, T)                       \
    template <> struct __rcuda_integers<size, long_long> { \
        typedef signed T with_sign;                        \
        typedef unsigned T without_sign;                   \
    };

INTEGERS(1, false, char)
INTEGERS(2, false, short)
INTEGERS(4, false, int)
INTEGERS(8, false, long)
INTEGERS(8, true, long long)
INTEGERS(16, false, __int128)

#define SIGNEDNESS(name, member)                                                                          \
    TRANSFORM(name, typename __rcuda_integers<sizeof(T), __is_same(T, I64) || __is_same(T, U64)>::member) \
    CASE(name, const T, const typename name<T>::type)                                                     \
    CASE(name, volatile T, volatile typename name<T>::type)                                               \
    CASE(name, const volatile T, const volatile typename name<T>::type)

SIGNEDNESS(make_signed, with_sign)
SIGNEDNESS(make_unsigned, without_sign)

template <class T> struct alignment_of : integral_constant<SIZE, alignof(T)> {};
template <class T> constexpr SIZE alignment_of_v = alignof(T);

template <class T> struct rank : integral_constant<SIZE, 0> {};
template <class T> struct rank<T[]> : integral_constant<SIZE, rank<T>::value + 1> {};
template <class T, SIZE count> struct rank<T[count]> : rank<T[]> {};
template <class T> constexpr SIZE rank_v = rank<T>::value;

template <class T, U32 axis = 0> struct extent : integral_constant<SIZE, 0> {};
template <class T, U32 axis>
struct extent<T[], axis> : integral_constant<SIZE, axis ? extent<T, axis - 1>::value : 0> {};
template <class T, SIZE count, U32 axis>
struct extent<T[count], axis> : integral_constant<SIZE, axis ? extent<T, axis - 1>::value : count> {};
template <class T, U32 axis = 0> constexpr SIZE extent_v = extent<T, axis>::value;

template <SIZE size, SIZE alignment = 16> struct aligned_storage {
    struct type { alignas(alignment) U8 bytes[size]; };
};
template <SIZE size, SIZE alignment = 16> using aligned_storage_t = typename aligned_storage<size, alignment>::type;

#define JUNCTION(name, identity)                                                                    \
    template <class...> struct name : integral_constant<bool, identity> {};                         \
    template <class T> struct name<T> : T {};                                                       \
    template <class T, class U, class... Rest>                                                      \
    struct name<T, U, Rest...> : conditional_t<bool(T::value) == identity, name<U, Rest...>, T> {}; \
    template <class... T> constexpr bool name##_v = name<T...>::value;

JUNCTION(conjunction, true)
JUNCTION(disjunction, false)
UNARY(negation, !T::value)

template <class T> add_rvalue_reference_t<T> declval() noexcept;

template <class Void, class... T> struct __rcuda_common {};
template <class... T> struct common_type : __rcuda_common<void, T...> {};
template <class T> struct __rcuda_common<void, T> : decay<T> {};
template <class T, class U>
using __rcuda_either =
    decltype(true ? std::declval<typename decay<T>::type>() : std::declval<typename decay<U>::type>());
template <class T, class U> struct __rcuda_common<void_t<__rcuda_either<T, U>>, T, U> : decay<__rcuda_either<T, U>> {};
template <class T, class U, class V, class... Rest>
struct __rcuda_common<void_t<typename common_type<T, U>::type>, T, U, V, Rest...>
    : common_type<typename common_type<T, U>::type, V, Rest...> {};
template <class... T> using common_type_t = typename common_type<T...>::type;

// The object that a pointer to a member of C applies to: the argument itself, or what that points to.
template <class C, class T, enable_if_t<is_same_v<C, decay_t<T>> || is_base_of_v<C, decay_t<T>>, int> = 0>
constexpr T &&__rcuda_object(T &&object, int) {
    return static_cast<T &&>(object);
}
template <class C, class T>
constexpr auto __rcuda_object(T &&pointer, long) -> decltype(*static_cast<T &&>(pointer)) {
    return *static_cast<T &&>(pointer);
}

#define INVOKE(parameters, ...) constexpr auto __rcuda_invoke parameters->decltype(__VA_ARGS__) { return __VA_ARGS__; }
#define MEMBER (std::__rcuda_object<C>(static_cast<T &&>(object), 0).*member)

template <class F, class... A> INVOKE((F &&f, A &&...arguments), static_cast<F &&>(f)(static_cast<A &&>(arguments)...))
template <class M, class C, class T, class... A, enable_if_t<__is_function(M), int> = 0>
INVOKE((M C::*member, T &&object, A &&...arguments), MEMBER(static_cast<A &&>(arguments)...))
template <class M, class C, class T, enable_if_t<!__is_function(M), int> = 0> INVOKE((M C::*member, T &&object), MEMBER)

template <class F, class... A>
using __rcuda_call = decltype(std::__rcuda_invoke(std::declval<F>(), std::declval<A>()...));
template <class Void, class F, class... A> struct __rcuda_invocation { static constexpr bool is_valid = false; };
template <class F, class... A> struct __rcuda_invocation<void_t<__rcuda_call<F, A...>>, F, A...> {
    static constexpr bool is_valid = true;
    typedef __rcuda_call<F, A...> type;
};

template <class F, class... A> struct invoke_result : __rcuda_invocation<void, F, A...> {};
template <class F, class... A> using invoke_result_t = typename invoke_result<F, A...>::type;
PREDICATE(is_invocable, (class F, class... A), (F, A...), __rcuda_invocation<void, F, A...>::is_valid)

template <class Signature> struct result_of;
template <class F, class... A> struct result_of<F(A...)> : invoke_result<F, A...> {};
ALIAS(result_of)

}
