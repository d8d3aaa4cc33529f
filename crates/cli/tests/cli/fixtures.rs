//! Files of each released format, which every later release must open. Add to them, and never change them.

use std::path::Path;

use crate::sandbox::Sandbox;

fn with_files_of(format: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(format).read_dir().unwrap() {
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
    sandbox.write("next.toml", sandbox.read("game.toml").replace("format = 1", "format = 2\nnovelty = 1"));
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
