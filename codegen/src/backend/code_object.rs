//! Turns one relocatable AMDGCN object into the shared object that the HSA run time loads.

pub fn link(_object: &[u8]) -> Result<Vec<u8>, String> {
    Err("rcuda cannot write AMD code objects; use -S".into())
}
