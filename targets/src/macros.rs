//! The macros that name the target.

use crate::{Processor, Sm, SmVariant, Target, Triple, Vendor};

type Macro = (String, String);

/// The types that AMD's builtins take. As macros they exist in every language, with no header.
const AMD_TYPES: [(&str, &str); 2] = [
    ("__amdgpu_buffer_rsrc_t", "void __attribute__((__address_space__(8))) *"),
    ("__amdgpu_texture_t", "const int __attribute__((__ext_vector_type__(8))) *"),
];

fn flag(name: impl Into<String>) -> Macro {
    (name.into(), "1".to_owned())
}

fn valued(name: &str, value: impl ToString) -> Macro {
    (name.to_owned(), value.to_string())
}

impl Target {
    /// The name and replacement of each predefined macro that depends on the target. CUDA source sees
    /// `__CUDA_ARCH__` on every target, and other languages only on NVIDIA's.
    pub fn macros(&self, is_cuda: bool) -> Vec<Macro> {
        let mut macros = Vec::new();
        if is_cuda || self.triple.is_nvptx() {
            macros.push(valued("__CUDA_ARCH__", self.cuda_arch()));
        }
        if is_cuda {
            macros.push(valued("__CUDA_ARCH_LIST__", self.cuda_arch()));
        }
        if let Some(sm) = self.sm() {
            macros.extend(["__NVPTX__", "__PTX__"].map(flag));
            self.add_variant_macros(sm, &mut macros);
        }
        if self.triple.is_spirv() {
            macros.extend(["__SPIRV__", "__SPIRV64__"].map(flag));
        }
        if self.triple.vendor() == Some(Vendor::Amd) {
            macros.extend(["__AMD__", "__AMDGPU__", "__AMDGCN__"].map(flag));
            macros.extend(AMD_TYPES.map(|(name, ty)| valued(name, format!("__typeof__({ty})"))));
        }
        if let (Triple::Amdgcn, Some(processor)) = (self.triple, self.processor) {
            self.add_amdgcn_macros(processor, &mut macros);
        }
        macros
    }

    fn add_variant_macros(&self, sm: Sm, macros: &mut Vec<Macro>) {
        if sm.variant >= SmVariant::Family {
            macros.push(valued("__CUDA_ARCH_FAMILY_SPECIFIC__", self.cuda_arch()));
        }
        if sm.variant == SmVariant::Specific {
            macros.push(valued("__CUDA_ARCH_SPECIFIC__", self.cuda_arch()));
            macros.push(flag(format!("__CUDA_ARCH_FEAT_SM{}_ALL", sm.number)));
        }
    }

    fn add_amdgcn_macros(&self, processor: &Processor, macros: &mut Vec<Macro>) {
        let identifier = processor.name.replace('-', "_");
        macros.push(flag(format!("__{identifier}__")));
        macros.extend(processor.amd().map(|amd| flag(format!("__GFX{}__", amd.generation))));
        macros.extend(["__HAS_FMAF__", "__HAS_FP64__", "__HAS_LDEXPF__"].map(flag));
        macros.push(valued("__amdgcn_processor__", format!("\"{identifier}\"")));

        let mut id = processor.name.to_owned();
        for feature in ["sramecc", "xnack"] {
            if let Some(is_on) = self.switch(feature) {
                id += &format!(":{feature}{}", if is_on { '+' } else { '-' });
                macros.push(valued(&format!("__amdgcn_feature_{feature}__"), u8::from(is_on)));
            }
        }
        macros.push(valued("__amdgcn_target_id__", format!("\"{id}\"")));

        let is_cu_mode = self.switch("cumode").unwrap_or(!processor.has_feature("cumode"));
        macros.push(valued("__AMDGCN_CUMODE__", u8::from(is_cu_mode)));
        macros.extend(self.wave_width().map(|width| valued("__AMDGCN_WAVEFRONT_SIZE__", width)));
    }
}
