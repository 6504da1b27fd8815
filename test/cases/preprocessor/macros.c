// RUN: -E -P
// Rescanning, and the names that it must leave alone.
#define self self + other
#define other self - other
1: self; other;
// CHECK: 1: self + self - other; self + other - other;

#define call(x) x(x)
#define id(x) x
#define late id
2: call(id) late(late)(3) id(id(id(4)));
// CHECK-NEXT: 2: id id(3) 4;

// A name whose parenthesis comes from outside its macro.
#define head(x) x * tail
#define tail(x) head(x)
3: head(1)(2);
// CHECK-NEXT: 3: 1 * 2 * tail;

#define nothing
#define same(x) x
#define defer(m) m nothing
4: defer(id)(5) same(defer(id)(6)) id;
// CHECK-NEXT: 4: id (5) 6 id;

#define str(x) #x
#define xstr(x) str(x)
5: str(  a   +  "b\n" '"' /* gone */ c  ) str() xstr(self) str(\n);
// CHECK-NEXT: 5: "a + \"b\\n\" '\"' c" "" "self + self - other" "\n";

#define cat(a, b) a ## b
#define cat3(a, b, c) a ## b ## c
6: cat(1, e) cat(<, <=) cat(i, d)(7) cat3(,,) cat3(a,,c) cat(L, 'x') cat(p q, r s);
// CHECK-NEXT: 6: 1e <<= 7 ac L'x' p qr s;

// Tokens that only look adjacent stay apart.
#define plus +
7: +plus id(a)b id(1)e id(.)id(.). id(/)/ -id(>);
// CHECK-NEXT: 7: + + a b 1 e . . . / / - >;

8: id(
#ifdef plus
kept
#else
dropped
#endif
)
// CHECK-NEXT: 8:
// CHECK-NEXT: kept

9: __COUNTER__ call(__COUNTER__) __COUNTER__ __DATE__ __TIME__ __FILE_NAME__ __LINE__
// CHECK-NEXT: 9: 0 1(1) 2 "Jan 1 1970" "00:00:00" "macros.c" [[@LINE-1]]
