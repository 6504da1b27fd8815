// Private macros for the standard library's value types.

#define COMPARISON(parameters, Left, Right, op, ...)                                                       \
    template <UNWRAP parameters> constexpr bool operator op(const UNWRAP Left &a, const UNWRAP Right &b) { \
        return __VA_ARGS__;                                                                                \
    }

// All six comparisons of `a` and `b`, from two. The first three arguments are in parentheses.
#define ORDER(parameters, Left, Right, equal, less)    \
    COMPARISON(parameters, Left, Right, ==, equal)     \
    COMPARISON(parameters, Left, Right, <, less)       \
    COMPARISON(parameters, Left, Right, !=, !(a == b)) \
    COMPARISON(parameters, Left, Right, >, b < a)      \
    COMPARISON(parameters, Left, Right, <=, !(b < a))  \
    COMPARISON(parameters, Left, Right, >=, !(a < b))

// The three overloads of `get`.
#define EACH_REFERENCE(f) \
    f(, &)                \
    f(const, &)           \
    f(, &&)
