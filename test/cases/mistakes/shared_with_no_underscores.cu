// RUN: -fsyntax-only
__global__ void k() {
  shared float tile[4]; // expected-error {{unknown qualifier 'shared'}} expected-note {{did you mean '__shared__'?}}
}
