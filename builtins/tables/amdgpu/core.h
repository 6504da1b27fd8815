void __builtin_amdgcn_s_barrier(void);
