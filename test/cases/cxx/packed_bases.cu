// Under `#pragma pack`, bases lie where the host's GCC puts them.
struct alignas(8) Aligned {};
struct Empty {};
struct Word : Empty { int value; };
struct Byte : Empty { char value; };

#pragma pack(1)
struct WithAligned : Byte, Aligned { short last; };
struct Crowded : Byte, Empty, Word {};
#pragma pack()

__global__ void test() {
  assert(sizeof(WithAligned) == 8 && alignof(WithAligned) == 8);
  assert(sizeof(Crowded) == 9 && alignof(Crowded) == 1);
}
