struct Vector { float x; __device__ float get() const; };
// expected-note@-1 {{'Vector::get() const' is declared here}}
__device__ float Vector::get() { return x; }
// expected-error@-1 {{no 'get' with this signature was declared there}}
struct Later;
// expected-note@-1 {{declared here}}
__global__ void k(float *p, void *bytes) {
  Vector v();
// expected-note@-1 {{to declare a variable, leave out the parentheses}}
  *p = v.x;
// expected-error@-1 {{'v' is a function, so it has no members}}
  float max = 0;
  max = max(max, *p);
// expected-error@-1 {{'max' is a variable of type 'float', which is not a function}}
  [=] { max += 1; }();
// expected-error@-1 {{cannot assign to a variable that is captured by copy}}
  bytes[0] = 1;
// expected-error@-1 {{cast the pointer to the type of its data}}
  Later later;
// expected-error@-1 {{the type 'Later' is incomplete here}}
  *p = later.x;
}
