#define TILES 0
constexpr int none = 4 - 4;

__global__ void divides(int *p, char c) {
  p[0] /= 0;                 // expected-warning {{divides an integer by zero}}
  p[1] = p[2] % none;        // expected-warning {{divides an integer by zero}}
  p[3] = 8L / (TILES * 2);   // expected-warning {{divides an integer by zero}}
  c %= TILES;                // expected-warning {{divides an integer by zero}}
}

template <class T> __global__ void any_type(T *p) { *p = *p / 0; } // expected-warning {{by zero}}
template __global__ void any_type(int *);

template <int N> struct Tile {
  static constexpr int width = N;
  enum { height = N };
  __device__ int row(int i) { return i < width ? i / width + i % height : 0; }
};

template <int N> __global__ void guarded(int *p, float *f) {
  constexpr int half = N / 2;
  for (int i = 0; i < N; i++) p[i] = i / N + i % half + Tile<N>().row(i);
  p[0] = TILES ? p[1] / TILES : sizeof(1 / 0);
  if (none > 0) p[1] %= none;
  f[0] /= 0, f[1] = 1.0f / 0, p[2] /= 0.5f;
}
template __global__ void guarded<0>(int *, float *);

int on_the_host(int x) { return x / 0; }
