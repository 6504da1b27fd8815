#include <iostream>
__global__ void k() {
  std::cout << 1;
// expected-error@-1 {{no member named 'cout' in namespace 'std'}}
// expected-note@-2 {{device code can use only the parts of a library that are made for it}}
}
