// RUN: -fsyntax-only
#include <cooperative_groups.h>
#include <mma.h>
namespace config {
constexpr int tile = 16;
}

__global__ void k(int *p) {
  *p = this_thread_block().size(); // expected-error {{undeclared}} expected-note {{'cooperative_groups::this_thread_block'}}
  *p = cg::this_grid().size();     // expected-error {{unknown namespace or class 'cg'}}
  *p = wmma::mem_row_major;        // expected-error {{unknown namespace}} expected-note {{did you mean 'nvcuda::wmma'?}}
  *p = tile;                       // expected-error {{undeclared}} expected-note {{did you mean 'config::tile'?}}
}
