//! Fuzzes the preprocessor.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| rcuda_fuzz::exercise(
    source,
    rcuda::Stage::Preprocess(rcuda::TextStyle::LineMarkers)
));
