// A name that fails is reported once, however often it is used.
struct Particle {
  float position;
  flaot mass; // expected-error {{unknown type name 'flaot'}} expected-note {{did you mean 'float'?}}
};
__device__ float weight(Particle p) { return p.mass * 9.8f; }

__device__ Unknown broken(int); // expected-error {{unknown type name 'Unknown'}}

struct Fine {
  int count;

private:
  int secret;
};

__global__ void kernel(float *out, Fine fine, Fine *pointer) {
  int index = threadidx.x; // expected-error {{undeclared identifier 'threadidx'}} expected-note {{did you mean 'threadIdx'?}}
  out[index] = broken(index);
  Missing m; // expected-error {{unknown type name 'Missing'}}
  out[0] = m.value + m.other;
  auto deduced = nothing(); // expected-error {{undeclared function 'nothing'}}
  out[1] = deduced;
  out[2] = fine.cuont;    // expected-error {{no member named 'cuont' in 'Fine'}} expected-note {{did you mean 'count'?}}
  out[3] = fine.secret;   // expected-error {{private member}}
  out[4] = pointer.count; // expected-error {{use '->'}}
  out[5] = fine->count;   // expected-error {{use '.'}}
  int index = 0;          // expected-error {{redefinition of 'index'}}
  out[6] = later();       // expected-error {{undeclared function 'later'}}
  [] { return fine.count; }(); // expected-error {{is not captured}}
}
__device__ int later() { return 0; }
__device__ int later() { return 1; } // expected-error {{redefinition of 'later'}}
