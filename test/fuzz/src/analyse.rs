//! Fuzzes the parser and sema.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| rcuda_fuzz::exercise(source, rcuda::Stage::Check));
