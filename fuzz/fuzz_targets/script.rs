//! Any text as the effect of a skill, in a game that has something of every kind to name.
#![no_main]

libfuzzer_sys::fuzz_target!(|script: &str| {
    turnwright_fuzz::load_and_fight(include_str!("../script.toml").replace("SCRIPT", script).as_bytes());
});
