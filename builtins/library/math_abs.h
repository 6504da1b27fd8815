// The integer absolute values of <stdlib.h>.

#include "macros.inc"

int abs(int x) BUILTIN(__builtin_abs);
long labs(long x) BUILTIN(__builtin_labs);
I64 llabs(I64 x) BUILTIN(__builtin_llabs);
