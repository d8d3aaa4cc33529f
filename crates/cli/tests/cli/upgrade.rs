//! Moving a game file from format 1 to format 2.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const GAME: &str = r#"# 1 knight, 1 rat: 生命
format = 1 # the first
extends = "by-speed"
stats.speed = 1
skills.hit = "damage(target, 1)"
sides = [{ name = "a", units = [{ hp = 1, skills = ["hit"] }] }, { name = "b", units = [{ hp = 1, skills = ["hit"] }] }]
"#;

fn settings(answer: &Value) -> Vec<&str> {
    answer["changes"].as_array().unwrap().iter().filter_map(|change| change["setting"].as_str()).collect()
}

#[test]
fn only_the_number_changes_in_any_encoding() {
    let utf16 = |text: &str| [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let encodings: [fn(&str) -> Vec<u8>; 3] = [|text| text.into(), |text| text.replace('\n', "\r\n").into(), utf16];
    // In UTF-16 this character holds the byte of the digit.
    let old = GAME.replace('生', "\u{5931}");
    for encode in encodings {
        let sandbox = Sandbox::new();
        sandbox.write("game.toml", encode(&old));
        let answer = sandbox.ask("upgrade game.toml");
        assert_eq!(answer, json!({"file": "game.toml", "from": 1, "to": 2, "changes": []}));
        assert_eq!(std::fs::read(sandbox.path("game.toml")).unwrap(), encode(&old.replace("format = 1", "format = 2")));
        sandbox.call("upgrade game.toml").exits(0).prints("in format 2 already");
    }
}

#[test]
fn a_dry_run_and_a_game_that_would_break_are_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GAME);
    sandbox.call("upgrade game.toml --dry-run").exits(0).prints("would move from format 1 to format 2");
    assert_eq!(sandbox.read("game.toml"), GAME);

    let breaks = format!("{GAME}on.fight_end = 'emit leave(at = 1)'");
    sandbox.write("game.toml", &breaks);
    sandbox.call("upgrade game.toml").exits(2).complains("`leave` is one of the engine's own events");
    assert_eq!(sandbox.read("game.toml"), breaks);
}

#[test]
fn a_name_that_the_turn_order_has_taken_is_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", format!("{GAME}functions.'break_tie(tied)' = 'last(tied)'"));
    sandbox.call("upgrade game.toml").exits(0).prints("a function or a param of this name").prints("game.toml:7:");
}

/// With every listed setting off, a game fights as it did, unless a change with no setting is listed too.
#[test]
fn every_game_whose_fight_changes_is_told_why() {
    let mut restored = 0;
    for (name, text, expected) in crate::timing::cases() {
        if expected["1"].is_null() || expected["1"] == expected["2"] || text.contains(".toml\"") {
            continue;
        }
        let sandbox = Sandbox::new();
        sandbox.write("game.toml", text.replace("format = 2", "format = 1"));
        let answer = sandbox.ask("upgrade game.toml");
        let off: String = settings(&answer).iter().map(|setting| format!("timing.{setting} = false\n")).collect();
        sandbox.write("game.toml", off + &sandbox.read("game.toml"));
        let is_restored = crate::timing::summary(&sandbox.ask("run game.toml --seed 1")) == expected["1"];
        assert!(is_restored || settings(&answer).len() < answer["changes"].as_array().unwrap().len(), "{name}");
        restored += usize::from(is_restored);
    }
    assert!(restored >= 8, "{restored}");
}

#[test]
fn what_format_1_only_warns_of_must_be_mended_first() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", format!("{GAME}functions.'spare(u: unit)' = 'u.sped'"));
    sandbox.call("check game.toml").exits(0).prints("there is no stat `sped` (game.toml:7:33)").prints("`speed`");
    let answer = sandbox.ask("check game.toml");
    assert_eq!([&answer["valid"], &answer["warnings"][0]["line"]], [&json!(true), &json!(7)]);
    sandbox.call("upgrade game.toml").exits(2).complains("there is no stat `sped`");
}

#[test]
fn a_read_of_the_round_is_listed_only_if_no_fight_reached_it() {
    for (rule, is_listed) in
        [("on.healed = 'self.speed = round'", true), ("on.round_end = 'front(a).speed = round'", false)]
    {
        let sandbox = Sandbox::new();
        sandbox.write("game.toml", format!("{GAME}{rule}"));
        assert_eq!(
            sandbox.call("upgrade game.toml").exits(0).out.contains("turns stalemates off"),
            is_listed,
            "{rule}"
        );
    }
}
