//! Any bytes as a log, replayed and verified.
#![no_main]

use turnwright_fight::log::Reader;
use turnwright_fight::{Engine, Replay, verify};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let control = turnwright_fuzz::control(Engine::Interpreter);
    let read = || Reader::new("log", bytes, &control);
    let replayed = read().and_then(Replay::new).and_then(Replay::finish);
    if read().and_then(|log| verify(log, &control)).is_ok() {
        replayed.expect("a log that verifies must replay");
    }
});
