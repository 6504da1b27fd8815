uint __nvvm_reflect(literal) __attribute__((lowering(Reflect)));
