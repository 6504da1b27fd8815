#define WIDTH 4
struct Row { int first[2]; float2 points[3]; };
struct Packet { int size; char data[1]; };
__device__ int table[2][3];
extern __shared__ int dynamic[1];

__global__ void outside(int *p, Row *row) {
  int own[WIDTH] = {};
  own[WIDTH] = 1;          // expected-warning {{the subscript 4 is outside the array, whose type is 'int[4]'}}
  p[0] = own[-1];          // expected-warning {{the subscript -1 is outside}}
  table[2][*p]++;          // expected-warning {{the subscript 2 is outside}}
  p[1] = table[*p][1 + 2]; // expected-warning {{the subscript 3 is outside}}
  p[2] = row->points[3].x; // expected-warning {{the subscript 3 is outside}}
}

template <int N> struct Lanes {
  int lane[N];
  __device__ int third(int count) { return count > 2 ? lane[2] + this->lane[2] : 0; }
};

__global__ void inside(int *p, Packet *packet) {
  int own[WIDTH] = {};
  for (int *at = own; at != &own[WIDTH]; at++) *at = *p;
  p[0] = table[2] - table[0] + sizeof(own[9]) + (&own[0])[3];
  if (WIDTH > 4) p[1] = own[4];
  switch (WIDTH) { case 8: p[2] = own[7]; }
  p[4] = packet->data[5] + dynamic[7];
}

template <int N> __global__ void guarded(int *p) {
  constexpr int half = N / 2;
  int sized[half] = {};
  if (*p < half) p[3] = sized[2] + Lanes<N>().third(N);
}
template __global__ void guarded<2>(int *);
