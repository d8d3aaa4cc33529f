//! Files of each released format, which every later release must open. Add to them, and never change them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, json_lines};

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() { copy_folder(&from, &to) } else { fs::copy(from, to).map(drop).unwrap() }
    }
}

fn with_files_of(folder: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    copy_folder(&fixtures().join(folder), &sandbox.path(""));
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

/// A file that an import doesn't know for its own counts as edited, and is never replaced.
#[test]
fn an_import_of_release_0_2_0_is_brought_up_to_date() {
    let sandbox = with_files_of("release-0.2.0/rpgmaker");
    copy_folder(&fixtures().join("../rpgmaker/data"), &sandbox.path("data"));
    sandbox.write("data/Enemies.json", sandbox.read("data/Enemies.json").replace("Grub", "Maggot"));
    assert_eq!(sandbox.ask("import rpgmaker data game")["kept"], json!([]));
    assert!(sandbox.read("game/imported/monsters.csv").contains("Maggot"));
}

/// Repeats each recorded command of one folder. Then `play` takes up each full log, and must write the same bytes.
fn check_release(folder: &str) {
    let sandbox = with_files_of(folder);
    let recorded = json_lines(&sandbox.read("answers.jsonl"));
    assert!(!recorded.is_empty());
    for entry in recorded {
        let line = entry["ask"].as_str().unwrap();
        let answer = sandbox.ask(line);
        for (key, expected) in entry["answer"].as_object().unwrap() {
            assert_holds(&answer[key], expected, &format!("{line}: {key}"));
        }
    }
    let files = fixtures().join(folder).read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    for log in files.filter(|it| it.ends_with(".jsonl") && !it.ends_with("-compact.jsonl") && it != "answers.jsonl") {
        sandbox.ask(&format!("play --resume {log} --log again.jsonl"));
        assert_eq!(sandbox.read("again.jsonl"), sandbox.read(&log), "{log}");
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

/// A test for each folder of a release.
macro_rules! release {
    ($module:ident, $release:literal: $($folder:ident)*) => {
        mod $module {
            $(#[test]
            fn $folder() {
                super::check_release(&format!("{}/{}", $release, stringify!($folder).replace('_', "-")));
            })*
        }
    };
}

release! {
    release_0_1_0, "release-0.1.0":
    boss duel encounters immune jrpg ogre party patrons ring risk shop wizard
    choose cooldowns remembers simultaneous statuses summons
}

release! {
    release_0_2_0, "release-0.2.0":
    boss built_ins dice rpgmaker secrets statuses tables thinker turn_orders variables
}
