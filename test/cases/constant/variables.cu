// The initial contents of device variables.
struct Table {
  unsigned entries[256];
  constexpr Table() : entries() {
    for (unsigned i = 0; i < 256; i++) {
      entries[i] = i;
      for (int bit = 0; bit < 8; bit++) entries[i] = entries[i] >> 1 ^ (entries[i] & 1 ? 0xedb88320 : 0);
    }
  }
};
__constant__ Table crc;
constexpr Table folded;
static_assert(folded.entries[255] == 0x2d02ef8d);

struct Node { int value; const Node *next; };
__device__ constexpr Node last{2, nullptr};
__device__ constexpr Node first{1, &last};
static_assert(first.next->value == 2 && first.next != &first);

struct Defaults { int a = 1, b = a + 1; const char *name = "xyz"; };
__device__ Defaults defaults[3] = {{5}};

struct Refers { const int &value; };
__device__ const int &extended = 40 + 2;
__device__ Refers refers{7};

struct Shape { __device__ virtual int sides() const { return 0; } };
struct Square : Shape { constexpr Square() {} __device__ int sides() const override { return 4; } };
__device__ Square square;
__device__ const Shape *shape = &square;

template <int N> constexpr int triangle = N + triangle<N - 1>;
template <> constexpr int triangle<0> = 0;

template <int N> struct Constant { constexpr operator int() const { return N; } };
template <class T, int N> struct Array { T items[N]; constexpr int size() const { return N; } };
template <int N> __device__ int passed() { return N; }

struct Quiet { int value; __device__ Quiet() {} };
struct Holder : Quiet { Quiet more[4]; };
__shared__ Holder holder;

__global__ void test() {
  volatile int one = 1;
  assert(crc.entries[one] == 0x77073096 && folded.entries[one] == 0x77073096);
  assert(first.next->value == 2);
  assert(defaults[0].b == 6 && defaults[one + 1].b == 2 && defaults[one].name[2] == 'z');
  assert(extended == 42 && refers.value == 7 && shape->sides() == 4 && triangle<100> == 5050);

  // Neither needs the value of the variable.
  Array<int, 3> array{{one}};
  static_assert(array.size() == 3);
  assert([](auto constant) { return passed<constant>(); }(Constant<6>()) == 6);

  const int not_folded = one + 1;
  holder.more[one].value = not_folded;
  assert(holder.more[1].value == 2);
}
