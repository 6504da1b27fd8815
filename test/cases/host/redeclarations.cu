// A host function whose signature has host-only types is the same function each time that it is declared.
#include <list>
#include <ostream>
#include <string>

template <int tag, class T> __global__ void kernel(T *) {}
#define LAUNCH(tag, T) kernel<tag><<<1, 1>>>((T *)nullptr)

template <class T> void forward(std::string name, Parser &parser);
template <class T> std::list<T> result(const std::list<std::list<T>> &);
template <class T> void unqualified(const std::string &);
template <class T> void special(std::string, T *);
template <class T> void instantiated(std::list<T>, T *);
template <class T> void overloaded(std::string);
template <class T> void recursive(T value, int depth) { recursive(value, depth - 1); }

struct Plain {
  Plain(std::string);
  template <class T> std::string member(std::string);
  std::string method(std::string, void (*)(std::ostream &));
  operator std::string();
};

struct Base {
  virtual void overridden(std::string) = 0;
};
template <class T> struct Generic : Base {
  Generic(std::string);
  std::list<T> member(std::list<T> &);
  template <class U> void nested(std::string, std::list<U>);
  void overridden(std::string) override;
};

void host(Parser &parser, std::list<float> &list) {
  forward<float>("name", parser);
  result<float>({});
  unqualified<float>("name");
  special("name", (int *)nullptr);
  overloaded<float>("name");
  recursive(parser, 1);
  Plain("name").member<float>("name");
  Generic<float> generic("name");
  generic.member(list);
  generic.nested<int>("name", {});
}

using namespace std;

template <class U> void forward(std::string, Parser &) { LAUNCH(1, U); }
template <class U> std::list<U> result(std::list<std::list<U>> const &) { LAUNCH(2, U); }
template <class T> void unqualified(const string &) { LAUNCH(3, T); }
template <> void special<float>(std::string, float *) { LAUNCH(4, float); }
template <class T> void instantiated(std::list<T>, T *) { LAUNCH(5, T); }
template void instantiated(std::list<float>, float *);
template <class T> void overloaded(std::ostream) { LAUNCH(0, T); }
template <class T> void overloaded(std::string) { LAUNCH(6, T); }
Plain::Plain(std::string) { LAUNCH(7, float); }
template <class T> std::string Plain::member(std::string) { LAUNCH(8, T); }
std::string Plain::method(std::string, void (*)(std::ostream &)) { LAUNCH(9, float); }
Plain::operator std::string() { LAUNCH(10, float); }
template <class T> Generic<T>::Generic(std::string) { LAUNCH(11, T); }
template <class T> std::list<T> Generic<T>::member(std::list<T> &) { LAUNCH(12, T); }
template <class T> template <class U> void Generic<T>::nested(std::string, std::list<U>) { LAUNCH(13, U); }
template <class T> void Generic<T>::overridden(std::string) { LAUNCH(14, T); }

// RUN[ALL]:
// RUN[OTHER]:
// ALL-COUNT-14: .entry _Z6kernelILi{{[1-9]}}
// OTHER-NOT: kernelILi0E
