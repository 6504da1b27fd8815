// RUN: -fsyntax-only
__global__ void k(int *p) {
  if (*p) p[1] = 1; p[2] = 2;
  else p[1] = 0; // expected-error {{this 'else' follows no 'if'}}
}
} // expected-error {{this '}' closes nothing}}
