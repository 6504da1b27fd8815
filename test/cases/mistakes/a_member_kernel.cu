struct S {
  __global__ void k() {}
// expected-error@-1 {{a '__global__' function cannot be a non-static member function}}
};
