struct P { int x; };
int f(struct P *p) {
  P q;
// expected-error@-1 {{unknown type name 'P'}}
// expected-note@-2 {{in C, 'struct', 'union' or 'enum' goes before 'P'}}
  return p->x;
}
