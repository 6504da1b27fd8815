// RUN: -fsyntax-only
struct Guard {
  __device__ ~Guard() {}
};

__device__ void within(int n) {
  Guard outer;
  {
    Guard inner;
    goto later;
  }
again:
  if (n--) goto again;
later:;
}

__device__ void back_into_a_block() {
  {
    Guard guard;
  inside:;
  }
  goto inside; // expected-error {{would skip the initialisation}}
}

__device__ void over_a_declaration() {
  goto past; // expected-error {{would skip the initialisation}}
  Guard guard;
past:;
}
