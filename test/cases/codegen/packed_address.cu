// PTX spells such an address byte by byte, which it can from version 7.1.
// RUN[RAISED]:
// RUN[PINNED]: -mattr=+ptx63
__device__ int number;
struct __attribute__((packed)) Before { char tag; int *pointer; char rest[7]; };
struct __attribute__((packed)) After { int *pointer; char tag; };
__device__ Before before = {1, &number}; // PINNED-error {{packed initialiser' needs target feature ptx71}}
__device__ After after = {&number, 1};   // PINNED-error {{ptx71}}
// RAISED: .version 7.1
