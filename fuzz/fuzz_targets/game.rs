//! Any bytes as a game file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| turnwright_fuzz::load_and_fight(bytes));
