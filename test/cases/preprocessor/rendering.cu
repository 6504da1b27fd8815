// RUN: -fsyntax-only
#define INNER(x) x + \
  @
#define OUTER INNER(1)
int a = OUTER; // expected-error {{stray}}
// CHECK: rendering.cu:5:9: error: stray '@' in program
// CHECK-NEXT: 5 | int a = OUTER;
// CHECK-NEXT: | ^^^^^{{$}}
// CHECK-NEXT: rendering.cu:4:15: note: expanded from macro 'OUTER'
// CHECK-NEXT: 4 | #define OUTER INNER(1)
// CHECK-NEXT: | ^^^^^{{$}}
// CHECK-NEXT: rendering.cu:3:3: note: expanded from macro 'INNER'
// CHECK-NEXT: 3 | @
