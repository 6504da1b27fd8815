template <class T> struct Base { T value; };
template <class T> struct Derived : Base<T> {
  __device__ T get() { return value; }
// expected-error@-1 {{use of undeclared identifier 'value'}}
// expected-note@-2 {{write 'this->value'}}
};
__global__ void k(int *p, Derived<int> d) { *p = d.get(); }
