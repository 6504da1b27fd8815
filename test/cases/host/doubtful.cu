// Where a host-only type hides which function a call means, the kernels of the others are not dropped in silence.
#include <future>
#include <list>
#include <string>

template <class T> __global__ void kernel(T *) {}
typedef std::string Text;

template <class T> void respelt(Text);
template <class T> struct Runner {
  void run(Text);
  template <class U> void nested(Text);
};
template <class T, std::launch policy> void unread() {
  kernel<<<1, 1>>>((T *)nullptr); // expected-error {{cannot tell which kernels this use of 'kernel'}}
}
template <class T> void special(Text) {}
template <> void special<int>(std::string) {
  kernel<<<1, 1>>>((int *)nullptr); // expected-error {{cannot tell which kernels this use of 'kernel'}}
}

void rival(std::list<int>);
template <class T> void rival(std::list<T>) { kernel<<<1, 1>>>((T *)nullptr); }
void exact(std::string);
template <class T> void exact(T value) { kernel<<<1, 1>>>(&value); }

template <class T> struct Worker {
  void work() { kernel<<<1, 1>>>((T *)nullptr); }
};
typedef Worker<int> Hidden;
struct Team { Worker<float> worker; };

template <class T> struct Job {
  void start() { kernel<<<1, 1>>>((T *)nullptr); }
};
Job<int> load(std::string);
Job<int> load(std::list<char>);

void contained(std::list<Team> teams) {
  teams.front().worker.work(); // expected-error {{cannot tell which kernels this use of 'work'}}
  load("name").start();        // expected-error {{cannot tell which kernels this use of 'start'}}
  std::list<Hidden> hidden;    // expected-error {{cannot tell which kernels this use of 'Hidden'}}
}

void host(std::list<float> list, std::string text) {
  respelt<float>(text);
  Runner<float>().run(text);
  Runner<float>().nested<int>(text);
  unread<float, std::launch::async>();
  rival(list); // expected-error {{cannot tell which kernels this use of 'rival'}}
  exact(1.0f); // expected-error {{cannot tell which kernels this use of 'exact'}}
  exact(text);
}

template <class T> void respelt(std::string) {
  kernel<<<1, 1>>>((T *)nullptr); // expected-error {{cannot tell which kernels this use of 'kernel'}}
}
template <class T> void Runner<T>::run(std::string) { // expected-error {{cannot tell which kernels this use of 'Runner'}}
  kernel<<<1, 1>>>((T *)nullptr); // expected-error {{cannot tell which kernels this use of 'kernel'}}
}
template <class T> template <class U> void Runner<T>::nested(std::string) { // expected-error {{no template 'nested'}}
  kernel<<<1, 1>>>((U *)nullptr); // expected-error {{cannot tell which kernels this use of 'kernel'}}
}
