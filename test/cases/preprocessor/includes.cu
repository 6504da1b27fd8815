// RUN: -E -I%S/include -isystem %S/include/system -include %S/include/once.h
// CHECK: once.h"
// CHECK-NEXT: read_once
#include "include/once.h"
#include <system/../once.h>
// CHECK-NOT: read_once

#include <guarded.h>
#include <guarded.h>
#undef GUARDED
#define ANGLED(name) <name.h>
#include ANGLED(guarded)
// CHECK-COUNT-2: guarded 1
// CHECK-NOT: guarded 1

#define QUOTED "layered.h"
#include QUOTED
// CHECK: upper_layer
// CHECK: lower_layer

#include <cuda_fp16.h>
#include "include/beside.h"
// CHECK: the_users_own

#line 700 "other\\name.cu"
__FILE__ __LINE__
// CHECK: # 700 "other\\name.cu"
// CHECK-NEXT: "other\\name.cu" 700
# 9 "marked.cu" 2
__LINE__
// CHECK: # 9 "marked.cu"
// CHECK-NEXT: 9
