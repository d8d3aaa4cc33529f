//! Every way of running one fight must tell the same story.

use serde_json::Value;
use turnwright_fight::log::Reader;
use turnwright_fight::{CompiledGame, Control, Fight, Record, Setup, Step, options};
use turnwright_rules::{Options, Purpose};

use crate::sandbox::{Sandbox, json_lines};

/// A fight's answer, and the events of its log.
pub struct Fought {
    pub answer: Value,
    pub events: Vec<Value>,
}

/// Calls `run` with these arguments on both back ends.
#[track_caller]
pub fn fight_on_both_back_ends(sandbox: &Sandbox, arguments: &[&str]) -> Fought {
    let answer = run(sandbox, arguments, "--engine interpreter --log interpreted.jsonl");
    assert_eq!(run(sandbox, arguments, "--engine native --log native.jsonl"), answer, "the answer in native code");
    let log = sandbox.read("interpreted.jsonl");
    assert_same_lines(&sandbox.read("native.jsonl"), &log, "in native code");
    Fought { answer, events: json_lines(&log).split_off(1) }
}

/// The same, and also lowered compactly and without a log, and has the log verified and replayed.
#[track_caller]
pub fn fight_every_way(sandbox: &Sandbox, arguments: &[&str]) {
    let Fought { answer, .. } = fight_on_both_back_ends(sandbox, arguments);
    assert_eq!(run(sandbox, arguments, "--engine native"), answer, "the answer without a log");
    for unrolls_units in [false, true] {
        assert_compact_lowering_writes(&sandbox.read("interpreted.jsonl"), unrolls_units);
    }
    assert_eq!(sandbox.ask("replay interpreted.jsonl"), answer, "the answer of `replay`");
    assert_eq!(sandbox.ask("verify interpreted.jsonl")["units"], answer["units"], "the units of `verify`");
}

#[track_caller]
fn run(sandbox: &Sandbox, arguments: &[&str], more: &str) -> Value {
    let words = ["run", "--json"].into_iter().chain(arguments.iter().copied()).chain(more.split(' '));
    sandbox.feed(words, "").exits(0).json()
}

/// No flag asks for the lowering that large games get, so this goes through the crates.
#[track_caller]
fn assert_compact_lowering_writes(log: &str, unrolls_units: bool) {
    let control = Control::default();
    let reader = Reader::new("log", log.as_bytes(), &control).unwrap();
    let (game, header) = (reader.game().unwrap(), &reader.header);
    let setup = Setup { without: header.without.clone(), ..Setup::choosing(&header.free) };
    let options = Options { purpose: Purpose::Log, compact: Some(true), ..options(&game, &setup).unwrap() };
    let options = Options { unrolls_units: Some(unrolls_units), ..options };
    let compiled = CompiledGame::with_options(&game, &setup, &options, &control).unwrap();
    let dice = header.seed.map(|seed| (seed.0, header.fight.0));
    let mut fight = Fight::begin(&compiled, dice, Record::Full, &control).unwrap();
    let (events, mut written) = (log.split_once('\n').unwrap().1, String::new());
    loop {
        let mut sink = |lines: &[u8]| {
            written += str::from_utf8(lines).unwrap();
            Ok(())
        };
        let Some(menu) = fight.advance_into(&mut sink).unwrap() else { break };
        let Some(rest) = events.strip_prefix(&written) else { break };
        let chosen: Step = serde_json::from_str(rest.lines().next().unwrap()).unwrap();
        let option = menu.options.iter().position(|option| *option == chosen).expect("the choice is on the menu");
        fight.choose(option).unwrap();
    }
    assert_same_lines(&written, events, "when lowered compactly");
}

#[track_caller]
fn assert_same_lines(found: &str, expected: &str, how: &str) {
    for (index, (found, expected)) in found.lines().zip(expected.lines()).enumerate() {
        assert_eq!(found, expected, "line {} of the log {how}", index + 1);
    }
    assert_eq!(found.len(), expected.len(), "the length of the log {how}");
}
