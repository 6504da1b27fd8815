// RUN: -E -P
#define all(...) [__VA_ARGS__] #__VA_ARGS__
#define named(first, rest...) first(rest)
1: all() all(a, (b, c),) named(f) named(f, 1, 2)
// CHECK: 1: [] "" [a, (b, c),] "a, (b, c)," f() f(1, 2)

#define gnu(format, ...) f(format, ## __VA_ARGS__)
#define only(...) f(0, ## __VA_ARGS__)
2: gnu(a) gnu(a,) gnu(a, b, c) only() only(x)
// CHECK-NEXT: 2: f(a) f(a,) f(a, b, c) f(0) f(0,x)

#define nothing
#define opt(a, ...) f(a __VA_OPT__(,) __VA_ARGS__)
3: opt(1) opt(1,) opt(1, nothing) opt(1, 2, 3)
// CHECK-NEXT: 3: f(1 ) f(1 ) f(1 ) f(1 , 2, 3)

#define glued(a, ...) a ## __VA_OPT__(x y) ## z
#define text(a, ...) #__VA_OPT__(a ## a (a))
#define gap(a, ...) __VA_OPT__(l a ## a) ## r
4: glued(p) glued(p, 1) text(q) text(q, 1) gap(, 1)
// CHECK-NEXT: 4: pz px yz "" "qq (q)" l r

#define count(...) pick(__VA_ARGS__ __VA_OPT__(,) 3, 2, 1, 0)
#define pick(a, b, c, n, ...) n
5: count() count(a) count(a, b, c)
// CHECK-NEXT: 5: 0 1 3
