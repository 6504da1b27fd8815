// A generic lambda's captures are foreseen from its tokens. A kernel never takes one whose calls disagree.
template <class F> struct Wrapper { F f; };
template <class F> __global__ void kernel(Wrapper<F> wrapper, int *out) { *out = wrapper.f(*out); }
template <class F> void launch(F f) { kernel<<<1, 1>>>(Wrapper<F>{f}, nullptr); }

void host(int y) {
  const int n = 2;
  launch([=] __device__(auto i) { int zeros[n] = {}; return zeros[i] + y; }); // expected-error {{cannot tell what this generic lambda captures}}
  launch([y] __device__(auto i) { int zeros[n] = {}; return zeros[i] + y; });
}
