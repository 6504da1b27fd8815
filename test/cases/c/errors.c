// Constraints of C11 on statements, declarations and initialisers. Each mistake gives one error.
// RUN: -fsyntax-only -ferror-limit=0
struct incomplete;
struct point { int x, y; };
int variable;

struct too_wide { int a : 33; };              // expected-error {{width}}
struct named_zero { int a : 0; };             // expected-error {{width}}
struct not_integer { float a : 3; };          // expected-error {{bit-field}}
struct repeated { int a, a; };                // expected-error {{'a'}}
struct holds { struct incomplete a; };        // expected-error {{incomplete}}
struct early { int a[]; int b; };             // expected-error {{array}}
int negative[-1];                             // expected-error {{negative}}
int returns_array(void)[2];                   // expected-error {{return}}
int functions[2](void);                       // expected-error {{array of}}
int twice = 1;
int twice = 2;                                // expected-error {{'twice'}}
float variable;                               // expected-error {{'variable'}}
int not_constant = variable;                  // expected-error {{constant}}
struct point unknown = {.z = 1};              // expected-error {{'z'}}
int outside[2] = {[2] = 1};                   // expected-error {{no such element}}
_Static_assert(sizeof(int) == 8, "too small"); // expected-error {{too small}}

void statements(int n, struct point p) {
  break;                                      // expected-error {{break}}
  switch (n) { case 1: continue; }            // expected-error {{continue}}
  switch (n) { case 1: case 0 + 1:; }         // expected-error {{case}}
  switch (n) { default: default:; }           // expected-error {{default}}
  switch (n) { case n:; }                     // expected-error {{constant}}
  switch (1.0) {}                             // expected-error {{integer}}
  case 1:;                                    // expected-error {{switch}}
  goto nowhere;                               // expected-error {{nowhere}}
  here:;
  here:;                                      // expected-error {{here}}
  if (p) {}                                   // expected-error {{point}}
}

void expressions(const int n, struct point p) {
  struct { int bits : 3; } s;
  n = 1;                                      // expected-error {{const}}
  &s.bits;                                    // expected-error {{bit-field}}
  sizeof s.bits;                              // expected-error {{bit-field}}
  p.z;                                        // expected-error {{'z'}}
  p + 1;                                      // expected-error {{point}}
  statements(1);                              // expected-error {{argument}}
  _Generic(n, float: 1);                      // expected-error {{_Generic}}
}
