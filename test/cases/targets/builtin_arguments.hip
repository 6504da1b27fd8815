// RUN: -arch=gfx942 -fsyntax-only -ferror-limit=0
typedef int int2v __attribute__((ext_vector_type(2)));
struct Wide { long a, b; };

__device__ void constants(int n, int *p, __attribute__((address_space(3))) int *shared) {
  constexpr int mask = 15;
  __builtin_amdgcn_mov_dpp(n, 0x111, mask, mask, 2);
  __builtin_amdgcn_s_setprio(65535);
  __builtin_amdgcn_mov_dpp(n, 0x111, 16, 15, true); // expected-error {{argument 3 of '__builtin_amdgcn_mov_dpp' must be from 0 to 15, not 16}}
  __builtin_amdgcn_s_setprio(65536);                // expected-error {{must be from -32768 to 65535, not 65536}}
  __builtin_amdgcn_s_sleep(n);                      // expected-error {{the argument of '__builtin_amdgcn_s_sleep' must be a constant expression}}
  __builtin_amdgcn_global_load_lds(p, shared, 16, 0, 0); // expected-error {{must be 1, 2 or 4, not 16}}
  __builtin_assume_aligned(p, 24);                  // expected-error {{must be a power of two, not 24}}
  __builtin_prefetch();                             // expected-error {{takes 1 to 3 arguments, and has 0}}
  __builtin_printf();                               // expected-error {{takes at least 1 argument, and has 0}}
}

__device__ void names() {
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent-one-as", "local");
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "grid");          // expected-error {{must be "", "agent", "workgroup"}}
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent", "near"); // expected-error {{must be "local" or "global"}}
}

__device__ void types(int n, float x, float *p, Wide *wide, int2v v, __attribute__((address_space(1))) int *global) {
  __builtin_nontemporal_store(1, p);
  __atomic_fetch_add(&p, 4, __ATOMIC_RELAXED);
  __amdgpu_buffer_rsrc_t buffer = __builtin_amdgcn_make_buffer_rsrc(p, 0, 16, 0);
  __builtin_amdgcn_raw_buffer_store_b64(v, buffer, 0, 0, 0);
  __builtin_amdgcn_raw_buffer_load_b32(p, 0, 0, 0); // expected-error {{must be '__amdgpu_buffer_rsrc_t', not 'float *'}}
  __builtin_amdgcn_ds_append(global);               // expected-error {{must be 'shared int *'}}
  __atomic_fetch_or(p, 1, __ATOMIC_RELAXED);        // expected-error {{must be a pointer to an integer, not 'float *'}}
  __atomic_load_n(n, __ATOMIC_RELAXED);             // expected-error {{must be a pointer to a number, a pointer or a vector, not 'int'}}
  __atomic_load(wide, wide, __ATOMIC_RELAXED);      // expected-error {{works on 1, 2, 4 or 8 bytes, and 'Wide' has 16}}
  __builtin_elementwise_min(n, x);                  // expected-error {{argument 2 of '__builtin_elementwise_min' must be 'int', not 'float'}}
  __builtin_isnan(n);                               // expected-error {{must be a floating-point number, not 'int'}}
  __builtin_popcountg(n);                           // expected-error {{must be an unsigned integer, not 'int'}}
}
