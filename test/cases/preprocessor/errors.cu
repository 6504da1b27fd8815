// RUN: -E -ferror-limit=0
#error it's wrong // expected-error {{it's wrong}}
#warning careful // expected-warning {{careful}}
#inclde <x> // expected-error {{unknown directive '#inclde'}}
#define // expected-error {{needs a macro's name}}
#define 1 // expected-error {{must be an identifier}}
#define defined // expected-error {{cannot be a macro's name}}
#define a(x, x) // expected-error {{duplicate macro parameter}}
#define b(x y) // expected-error {{expected ')'}}
#define c(x) #y // expected-error {{not followed by a macro parameter}}
#define d(x) x ## // expected-error {{either end}}
#define e(...) __VA_OPT__ x // expected-error {{needs parentheses}}
#define f(...) __VA_OPT__(__VA_OPT__()) // expected-error {{cannot be nested}}

#define same(x) x + 1
#define same(x) x  +  1
#define changed 1 // expected-note {{defined here}}
#define changed 2 // expected-warning {{'changed' macro redefined}}
#define __RCUDA__ 5

#define two(x, y) x ## y // expected-note {{defined here}}
two(1) // expected-error {{takes 2 arguments, but has 1}}
two(a, +) // expected-error {{pasting 'a' and '+'}}

#if // expected-error {{expected a value at the end}}
#elif 1 2 // expected-error {{expected an operator before '2'}}
#elif 1 / 0 // expected-error {{division by zero}}
#elif 1.0 // expected-error {{floating-point}}
#elif absent(1) // expected-error {{'absent' is not defined}}
#elif defined(3) // expected-error {{expected a macro's name}}
#else
#else // expected-error {{after '#else'}}
#endif
#endif // expected-error {{without '#if'}}
#line x // expected-error {{expected a line number}}
#pragma unroll(4 // expected-error {{do not match}}
#if 1 // expected-error {{has no '#endif'}}
two(1, // expected-error {{no closing ')'}}
