#if 0
#elseif 1
// expected-warning@-1 {{unknown directive '#elseif'; did you mean '#elif'?}}
#endif
#inlcude <stdio.h>
// expected-error@-1 {{unknown directive '#inlcude'; did you mean '#include'?}}
#include <cuda_f16.h>
// expected-error@-1 {{did you mean 'cuda_fp16.h'?}}
