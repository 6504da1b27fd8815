// One mistake gives one error, and what follows it is still checked.
struct Point {
  float x, y;
} // expected-error {{expected ';' after '}'}}

__global__ void after_struct(Point *p) { p->x = 1; }

__global__ void semicolons(float *out) {
  int a = 1 // expected-error {{expected ';' after '1'}}
  int b = 2;
  out[a] = b // expected-error {{expected ';' after 'b'}}
  float c = out[b];
  out[0] = c;
}

__global__ void brackets(float *out, int n) {
  out[0] = (n + 1; // expected-error {{expected ')'}}
  out[1] = n +;    // expected-error {{expected an expression}}
  for (int i = 0; i < n) out[i] = 0; // expected-error {{two semicolons}}
  if (n > 0) out[2] = 1;
  else else out[2] = 2; // expected-error {{this 'else' follows no 'if'}}
  long float wrong = 1; // expected-error {{do not make a type}}
  out[3] = wrong;
}

__global__ void jumps(int n) {
  break;    // expected-error {{'break' belongs in a loop}}
  continue; // expected-error {{'continue' belongs in a loop}}
  switch (n) {
  case 1:
  case 1: // expected-error {{the case 1 is repeated}}
  case n: // expected-error {{must be a constant expression}}
    break;
  }
  goto nowhere; // expected-error {{no label 'nowhere'}}
}
