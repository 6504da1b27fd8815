//! Fuzzes the whole pipeline.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| rcuda_fuzz::exercise(
    source,
    rcuda::Stage::Generate(rcuda::Format::Object)
));
