//! Quiet stats, secret stats, and each side's view.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, json_lines};

/// North's secrets start with 71, South's with 82, and the var's with 93.
const GAME: &str = r#"
format = 2
extends = "declared-by-speed"
max_rounds = 2
stats = { speed = 0, hp = { secret = true }, code = { default = 0, secret = true }, steps = { default = 0, quiet = true } }
vars = { pot = { default = 9300, secret = true }, beats = { default = 0, quiet = true } }
on.round_start = "pot += 1; beats += 1; if round == 1 { summon(south, 'Imp') }"
skills.hit = "damage(target, 1); self.steps += 1; self.code += 1"
skills.bid = { target = "self", do = "self.code = choose(self, 'code', [self.code + 2])" }
skills.peek = "fail('it is {}', target.code)"

[[sides]]
name = "north"
units = [{ count = 2, hp = 7150, code = 7100, skills = ["hit", "bid", "peek"] }]
tactics.priority = ["hit"]

[[sides]]
name = "south"
units = [{ hp = 8250, code = 8200, skills = ["hit", "bid"] }]
room = 1
summons = [{ name = "Imp", hp = 8260, code = 8210 }]
tactics.priority = [{ use = "bid", when = "round == 1" }, "hit"]
"#;

fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GAME);
    sandbox
}

/// Whose secrets a text holds: North's, South's and the var's.
fn secrets_in(text: &str) -> [bool; 3] {
    let figures = || text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| word.len() == 4);
    ["71", "82", "93"].map(|start| figures().any(|figure| figure.starts_with(start)))
}

fn replies(sandbox: &Sandbox, sides: &str, requests: &[Value]) -> Vec<Value> {
    let input: Vec<_> = requests.iter().map(Value::to_string).collect();
    json_lines(&sandbox.feed(format!("play game.toml --json {sides}").split(' '), &input.join("\n")).exits(0).out)
}

#[test]
fn a_side_sees_its_own_secrets_and_the_log_has_them_all() {
    let (sandbox, choose) = (game(), |option| json!({"do": "choose", "option": option}));
    let requests = ["hit@2"; 4].map(choose);
    let replies = replies(&sandbox, "--log fight.jsonl", &[&requests[..], &[json!({"do": "state"})]].concat());
    assert_eq!(replies[4]["result"]["reason"], "max_rounds");
    assert_eq!(secrets_in(&json!(replies).to_string()), [true, false, false]);
    assert_eq!(secrets_in(sandbox.read("fight.jsonl").split_once('\n').unwrap().1), [true; 3]);
    sandbox.call("verify fight.jsonl").exits(0);
}

#[test]
fn an_error_gives_no_secret_away() {
    let peek = json!({"do": "choose", "option": "peek@2"});
    let error = replies(&game(), "--side north", &[peek.clone(), peek])[2]["error"].to_string();
    assert!(error.contains("it is ?") && !secrets_in(&error)[1], "{error}");
}

#[test]
fn each_of_two_sides_gets_every_event_in_its_own_view() {
    let mut requests = vec![json!({"do": "choose", "option": 0}); 6];
    requests.extend(["north", "south"].map(|side| json!({"do": "state", "side": side})));
    requests.insert(2, json!({"do": "state", "side": "north"}));
    let replies = replies(&game(), "--side north --side south", &requests);
    let events = |replies: &[Value], side: &str, kind: &str| {
        let own = replies.iter().filter(|reply| reply["viewer"] == side);
        own.flat_map(|reply| reply["events"].as_array().unwrap()).filter(|event| event["event"] == kind).count()
    };
    assert_eq!((&replies[2]["viewer"], &replies[3]["menu"]), (&json!("south"), &Value::Null));
    assert_eq!(events(&replies[..3], "south", "choice"), 0, "North's declarations are still secret");
    for (side, secrets) in [("north", [true, false, false]), ("south", [false, true, false])] {
        let own: Vec<_> = replies.iter().filter(|reply| reply["viewer"] == side).collect();
        assert_eq!(secrets_in(&json!(own).to_string()), secrets, "{side}");
        assert_eq!([events(&replies, side, "choice"), events(&replies, side, "damage")], [6, 6], "{side}");
    }
}

#[test]
fn the_terminal_shows_one_view_and_no_quiet_change() {
    let sandbox = game();
    let played = sandbox.feed(["play", "game.toml"], "1\n1\n1\n1\n").exits(0).prints("A draw").prints("takes 1 damage");
    assert_eq!(secrets_in(&played.out), [true, false, false]);
    let told = sandbox.call("run game.toml --log fight.jsonl").exits(0).prints("code: 8200").prints("pot: 9300").out;
    assert!(!told.contains("steps") && !told.contains("beats"), "{told}");
    assert!(sandbox.read("fight.jsonl").contains(r#""stat":"steps""#));
}

#[test]
fn a_story_keeps_the_secrets_of_other_sides() {
    let choose = |option| json!({"do": "choose", "option": option, "narrate": true});
    let replies = replies(&game(), "--side north", &[0; 4].map(choose));
    let story: String = replies[1..].iter().map(|reply| reply["story"].to_string()).collect();
    assert_eq!(secrets_in(&story), [true, false, false], "{story}");
}
