// Host code reaches kernels through functions that it does not name.
#include <algorithm>
#include <iostream>
#include <memory>
#include <string>
#include <thread>
#include <vector>

template <int tag> __global__ void kernel() {}
#define LAUNCH kernel<tag><<<1, 1>>>()

struct Base { virtual void run() = 0; };
template <int tag> struct Virtual : Base { void run() override { LAUNCH; } };
template <int tag> struct Named { Named(std::string) { LAUNCH; } };
template <int tag> struct Sized { Sized(size_t) { LAUNCH; } };
template <int tag> struct Explicit { explicit Explicit(size_t) { LAUNCH; } };
template <int tag> struct Made { Made() { LAUNCH; } };
template <int tag> struct Ended { std::string name; ~Ended() { LAUNCH; } };
template <int tag> struct Added { void operator+=(int) { LAUNCH; } void operator-=(int) { kernel<0 * tag><<<1, 1>>>(); } };
template <int tag> struct Assigned { void operator=(std::string) { LAUNCH; } };
template <int tag> struct Called { void operator()(char) { LAUNCH; } };
template <int tag> struct Printed {};
template <int tag> std::ostream &operator<<(std::ostream &out, Printed<tag>) { LAUNCH; return out; }
template <int tag> int handed() { LAUNCH; return 0; }
template <int tag> struct Outer { struct Inner { void run() { LAUNCH; } }; void run(); };

struct Implicit { Made<1> made; int count = handed<2>(); };
struct Listed : Named<3> {
  std::string name;
  Sized<4> sized;
  Listed(std::string text) : Named(text), name(text), sized(1) {}
};
template struct Outer<5>;
template <> void Outer<6>::run() { kernel<6><<<1, 1>>>(); }
template <int tag> struct Buffer { void fill() { LAUNCH; } };
struct Record { std::string name; Buffer<18> used; Buffer<0> unused; };
struct Holder { Record record; };
struct Heir : std::exception, Buffer<19> { void use() { fill(); } };
struct VirtualHeir : virtual Virtual<20> {};
void takes(const Sized<7> &, const Explicit<0> &);

void host(std::string text) {
  Implicit implicit;
  VirtualHeir heir;
  std::vector<Record> records;
  std::vector<std::string> texts;
  Holder().record.used.fill();
  std::fill(text.begin(), text.end(), ' ');
  takes(text.size(), mystery());
  Base *base = new Virtual<8>;
  auto owned = std::make_unique<Virtual<9>>();
  Named<10> from_text(text);
  Named<11> from_literal("text");
  Ended<12> ended;
  Added<13>() += text.size();
  Assigned<14>() = text;
  std::for_each(text.begin(), text.end(), Called<15>());
  std::cout << Printed<16>();
  std::thread thread(handed<17>);
  throw handed<21>();
}

// RUN[ALL]:
// RUN[OTHER]:
// ALL-COUNT-21: .entry _Z6kernelILi{{[1-9]}}
// OTHER-NOT: kernelILi0E
