// A field may have the name of its class, if that declares no constructor.
// RUN:
// RUN[BAD]: -DBAD
struct grid {
  int grid[3];
  struct grid *next;
  enum { rank = 3 };
  __device__ int last() const { return grid[grid::rank - 1]; }
};
template <class T> struct box { T box; };
struct derived : grid {};
union word { int word; };

__global__ void test() {
  grid first = {{1, 2, 3}}, copy = first;
  derived more = {copy};
  box<int> boxed = {4};
  assert(copy.grid[1] == 2 && more.last() == 3 && more.grid[0] == 1 && boxed.box == 4 && word{5}.word == 5);
}

#ifdef BAD
struct made {
  int made; // BAD-error {{cannot have the name of its class}}
  __device__ made() {}
};
struct fixed { static int fixed; }; // BAD-error {{redefinition}}
#endif
