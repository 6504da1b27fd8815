//! Carries its kernel as PTX, ready for `cuModuleLoadData`.

const SHIFT: &str = include_str!(concat!(env!("OUT_DIR"), "/shift.ptx"));

fn main() {
    print!("{SHIFT}");
}
