// RUN: -fsyntax-only
__global__ void k() {
  __shared__ float tile[]; // expected-error {{needs a size, or 'extern' if the launch gives that}}
}
