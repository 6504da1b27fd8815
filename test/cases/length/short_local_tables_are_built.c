// RUN: -emit-llvm -Xclang -disable-llvm-passes
#include "tables.h"

// CHECK-LABEL: @shorter(
// CHECK: store i32 65025
int shorter(int n) {
  const int squares[] = {T256(SQUARE, 0)};
  return squares[n];
}

// CHECK-LABEL: @longer(
// CHECK-NOT: store
int longer(int n) {
  const int squares[] = {T256(SQUARE, 0), 65536};
  return squares[n];
}
