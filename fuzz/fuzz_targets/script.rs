//! Any text as the effect of a skill, in a game that has something of every kind to name.
#![no_main]

use turnwright_rules::{NoFiles, Rules};

libfuzzer_sys::fuzz_target!(|script: &str| {
    // One length in four is read by the rules of format 1.
    let format = if script.len().is_multiple_of(4) { "format = 1" } else { "format = 2" };
    let text = include_str!("../script.toml").replace("format = 2", format).replace("SCRIPT", script);
    let rules = Rules::load("game.toml", text.as_bytes(), &NoFiles);
    turnwright_fuzz::fight(rules.and_then(|rules| rules.defaults().bind()));
});
