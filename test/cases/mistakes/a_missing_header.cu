#include <cuda_fp61.h>
// expected-error@-1 {{'cuda_fp61.h' file not found; name its folder with -I}}
