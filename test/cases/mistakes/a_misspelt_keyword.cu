stuct Point { float x; };
// expected-error@-1 {{use of undeclared name 'stuct'}}
// expected-note@-2 {{did you mean 'struct'?}}
__global__ viod j() {}
// expected-error@-1 {{unknown type name 'viod'}}
// expected-note@-2 {{did you mean 'void'?}}
template <class T> __global__ void k(T *p) {
  cosnt int a = 1;
// expected-error@-1 {{use of undeclared name 'cosnt'}}
// expected-note@-2 {{did you mean 'const'?}}
  if (a) retrun;
// expected-error@-1 {{use of undeclared name 'retrun'}}
// expected-note@-2 {{did you mean 'return'?}}
  foo(p);
// expected-error@-1 {{use of undeclared function 'foo'}}
  whlie (*p) { --*p; }
// expected-error@-1 {{use of undeclared name 'whlie'}}
// expected-note@-2 {{did you mean 'while'?}}
}
template __global__ void k<int>(int *);
