__global__ void k(int *p) {
  printf(“hello”);
// expected-error@-1 {{U+201C in program; did you mean '"'?}}
  *p = p[1] – 1;
// expected-error@-1 {{U+2013 in program; did you mean '-'?}}
  *p = (1)；
// expected-error@-1 {{U+FF1B in program; did you mean ';'?}}
}
