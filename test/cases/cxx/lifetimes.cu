// Constructors and destructors run in the right order, on every path.
#include <new>
#include <utility>

__device__ char trace[128];
__device__ int used;
__device__ void note(char c) { trace[used++] = c; }
__device__ bool saw(const char *expected) {
  int i = 0;
  while (i < used && trace[i] == expected[i]) i++;
  bool same = i == used && !expected[i];
  used = 0;
  return same;
}

struct Noisy {
  char name;
  __device__ Noisy(char name = 'd') : name(name) { note(name); }
  __device__ Noisy(const Noisy &other) : name(other.name) { note('='); }
  __device__ Noisy(Noisy &&other) : name(other.name) { note('>'); }
  __device__ Noisy &operator=(const Noisy &) { return note(':'), *this; }
  __device__ ~Noisy() { note(name - 32); }
};
struct Pair : Noisy {
  Noisy first{'f'}, second;
  __device__ Pair() : Noisy('b'), second('s') { note('!'); }
  __device__ explicit Pair(int) : Pair() { note('?'); }
};
struct Row {
  Noisy items[2];
};
struct Heir : Noisy {
  using Noisy::Noisy;
  int extra = 7;
};
__device__ Noisy make(char name) { return Noisy(name); }
__device__ char by_value(Noisy n) { return n.name; }
__device__ int leave(int how) {
  Noisy a('a');
  for (int i = 0; i < 2; i++) {
    Noisy b('b');
    if (how == 0) continue;
    if (how == 1) break;
    if (how == 2) return note('r'), 0;
    goto out;
  }
  note('-');
out:
  return 0;
}

__global__ void test() {
  { Pair p(1); }
  assert(saw("bfs!?SFB"));
  { Noisy n = make('m'); }
  assert(saw("mM"));
  by_value('x'), note(',');
  assert(saw("x,X"));
  {
    const Noisy &kept = make('k');
    Noisy &&also = Noisy('l');
    note('.');
  }
  assert(saw("kl.LK"));
  {
    Row row{{'a', 'b'}};
    Row copy = row, moved = std::move(row);
    copy = moved;
  }
  assert(saw("ab==>>::BABABA"));
  { Noisy three[3] = {'a'}; }
  assert(saw("addDDA"));
  leave(0);
  assert(saw("abBbB-A"));
  leave(1);
  assert(saw("abB-A"));
  leave(2);
  assert(saw("abrBA"));
  leave(3);
  assert(saw("abBA"));
  volatile bool no = false;
  no && make('n').name;
  (no ? make('p') : make('q')).name;
  assert(saw("qQ"));
  {
    Heir heir('h');
    assert(heir.extra == 7);
  }
  assert(saw("hH"));

  alignas(Noisy) char buffer[sizeof(Noisy)];
  Noisy *placed = new (buffer) Noisy('p');
  placed->~Noisy();
  delete new Noisy('n');
  delete[] new Noisy[2];
  assert(saw("pPnNddDD"));
}
