//! Files of each released format, which every later release must open. Add to them, and never change them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::sandbox::{Sandbox, json_lines};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn with_files_of(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for file in fixtures().join(folder).read_dir().unwrap() {
        let file = file.unwrap();
        sandbox.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    sandbox
}

#[test]
fn format_1_still_gives_the_same_fight() {
    let sandbox = with_files_of("format-1");
    let fought = sandbox.ask("run game.toml --seed 1 --plan plan.json");
    assert_eq!(fought["winner"], "party");
    assert_eq!(sandbox.ask("replay log.jsonl"), fought);
    for check in ["log.jsonl", "log.jsonl --against game.toml --seed 1", "compact.jsonl --against game.toml --seed 1"] {
        assert_eq!(sandbox.ask(&format!("verify {check}"))["units"], fought["units"]);
    }
}

#[test]
fn a_file_of_a_newer_format_says_so() {
    let sandbox = with_files_of("format-1");
    sandbox.write("next.toml", sandbox.read("game.toml").replace("format = 1", "format = 3\nnovelty = 1"));
    sandbox.write("next.jsonl", sandbox.read("log.jsonl").replacen("\"format\":1", "\"format\":2,\"novelty\":1", 1));
    sandbox.write("next.json", r#"{"format": 2, "plan": "of another shape"}"#);
    for line in ["run next.toml", "verify next.jsonl", "replay next.jsonl", "run game.toml --plan next.json"] {
        sandbox.call(line).exits(2).complains("newer");
    }
}

#[test]
fn a_policy_of_format_1_still_reaches_its_odds() {
    let sandbox = with_files_of("policy-1");
    for (game, policy, chance) in [("game", "policy", "45/64"), ("party", "party-policy", "15/16")] {
        assert_eq!(sandbox.ask(&format!("odds {game}.toml --exact --policy {policy}.json"))["win"]["heroes"], chance);
    }
}

/// Repeats each recorded command of one game. Then `play` takes up each full log, and must write the same bytes.
fn check_release_0_1_0(game: &str) {
    let sandbox = with_files_of(&format!("release-0.1.0/{game}"));
    let recorded = json_lines(&sandbox.read("answers.jsonl"));
    assert!(recorded.len() >= 8);
    for entry in recorded {
        let line = entry["ask"].as_str().unwrap();
        let answer = sandbox.ask(line);
        for (key, expected) in entry["answer"].as_object().unwrap() {
            assert_holds(&answer[key], expected, &format!("{line}: {key}"));
        }
    }
    for log in ["tactics.jsonl", "free.jsonl", "saved.jsonl", "from.jsonl"] {
        if sandbox.path(log).exists() {
            sandbox.ask(&format!("play --resume {log} --log again.jsonl"));
            assert_eq!(sandbox.read("again.jsonl"), sandbox.read(log), "{log}");
        }
    }
}

/// A later release may add fields to an answer.
fn assert_holds(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().for_each(|(key, field)| assert_holds(&found[key], field, &format!("{place}.{key}")));
        }
        (Value::Array(found), Value::Array(items)) if found.len() == items.len() => {
            found.iter().zip(items).for_each(|(found, item)| assert_holds(found, item, place));
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

macro_rules! release_0_1_0 {
    ($($game:ident)*) => {
        mod release_0_1_0 {
            $(#[test]
            fn $game() {
                super::check_release_0_1_0(stringify!($game));
            })*
        }
    };
}

release_0_1_0! {
    boss duel encounters immune jrpg ogre party patrons ring risk shop wizard
    choose cooldowns remembers simultaneous statuses summons
}
