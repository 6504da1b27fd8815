// Prints what the header's helper calls some types.

#define NVRTC_GET_TYPE_NAME 1
#include <nvrtc.h>

#include <iostream>

namespace geometry {
template <class T, int N> struct Point {};
}

template <class T> void show() {
  std::string name;
  if (nvrtcGetTypeName<T>(&name) == NVRTC_SUCCESS) std::cout << name << '\n';
}

int main() {
  show<const int>();
  show<geometry::Point<unsigned long, 3> *>();
  show<geometry::Point<geometry::Point<char, 1>, 2>>();
}
