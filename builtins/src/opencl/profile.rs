//! The version of OpenCL C that a compilation is for, with its extensions and features.

/// Each extension and feature that rcuda has, and the first version that has it.
const FEATURES: &[(&str, u16)] = &[
    ("cl_khr_byte_addressable_store", 100),
    ("cl_khr_fp16", 100),
    ("cl_khr_fp64", 100),
    ("cl_khr_global_int32_base_atomics", 100),
    ("cl_khr_global_int32_extended_atomics", 100),
    ("cl_khr_local_int32_base_atomics", 100),
    ("cl_khr_local_int32_extended_atomics", 100),
    ("cl_khr_int64_base_atomics", 100),
    ("cl_khr_int64_extended_atomics", 100),
    ("cl_khr_3d_image_writes", 100),
    ("cl_khr_depth_images", 120),
    ("cl_khr_subgroups", 200),
    ("cl_khr_subgroup_shuffle", 200),
    ("__opencl_c_int64", 100),
    ("__opencl_c_3d_image_writes", 200),
    ("__opencl_c_atomic_order_acq_rel", 200),
    ("__opencl_c_atomic_order_seq_cst", 200),
    ("__opencl_c_atomic_scope_all_devices", 200),
    ("__opencl_c_atomic_scope_device", 200),
    ("__opencl_c_fp64", 200),
    ("__opencl_c_generic_address_space", 200),
    ("__opencl_c_images", 200),
    ("__opencl_c_program_scope_global_variables", 200),
    ("__opencl_c_read_write_images", 200),
    ("__opencl_c_subgroups", 200),
    ("__opencl_c_work_group_collective_functions", 200),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    /// As in `__OPENCL_C_VERSION__`: 100, 110, 120, 200 or 300.
    pub version: u16,
    /// Extensions and features that are turned off or on again, in order. `all` names every one.
    pub switches: Vec<(String, bool)>,
    /// Floating-point literals with no suffix are `float`s.
    pub single_precision_constants: bool,
}

impl Default for Profile {
    fn default() -> Self {
        Self { version: 120, switches: Vec::new(), single_precision_constants: false }
    }
}

impl Profile {
    /// Whether the extension or feature is there. A number such as `200` asks for at least that version.
    pub fn has(&self, feature: &str) -> bool {
        if let Ok(version) = feature.parse() {
            return self.version >= version;
        }
        let is_on = self.switches.iter().rfind(|(name, _)| name == feature || name == "all").is_none_or(|last| last.1);
        is_on && FEATURES.iter().any(|&(name, since)| name == feature && since <= self.version)
    }

    /// The extensions and features, each of which is a macro.
    pub fn features(&self) -> impl Iterator<Item = &'static str> {
        FEATURES.iter().map(|feature| feature.0).filter(|name| self.has(name))
    }
}
