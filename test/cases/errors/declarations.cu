// RUN: -fsyntax-only
struct Itself {
  using Itself::Itself; // expected-error {{'Itself' is not a direct base}}
  __device__ Itself(int) {}
};

template <class A, class B> struct Guided {};
template <class T> Guided(T) -> void;

template <class T> struct Class {};
template <class T> constexpr int variable = 0;
Class<int> used;
template int Class<int>;                    // expected-error {{'Class' is not a variable template}}
template <class T> struct variable<T *> {}; // expected-error {{'variable' is not a class template}}

struct Greedy {
  __device__ Greedy() {}
  template <class T> __device__ Greedy(T) {}
};

struct Empty {};
struct Overlapping {
  [[no_unique_address]] Empty empty; // expected-error {{'no_unique_address' on a member that could be overlapped is not supported}}
  int x;
};

struct Virtual {
  __device__ virtual ~Virtual() {}
};

__global__ void k(Overlapping *o, Virtual *v) {
  Itself itself(1);
  Guided guided(1); // expected-error {{the deduction guide gives 'void', which is not an instance of 'Guided'}}
  volatile Greedy greedy;
  Greedy copy(greedy); // expected-error {{no matching function}}
  o->x = 1;
  ::delete v; // expected-error {{'::delete' of a class with a virtual destructor is not supported}}
}
