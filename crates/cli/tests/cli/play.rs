//! `play`, for a person and for a program.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, json_lines};

const PLAY: &str = "play boss --set script=strike --set repeat=true --set boss_hp=35";

#[test]
fn a_saved_fight_is_taken_up_where_it_was_left() {
    let sandbox = Sandbox::new();
    sandbox.feed(PLAY.split(' '), "reckless\nsave saved.jsonl\nquit\n").exits(0).prints("Saved");
    sandbox.call("verify saved.jsonl").exits(1).prints("ends before the fight does");
    let resumed = sandbox.feed("play --resume saved.jsonl --log done.jsonl".split(' '), "2\n");
    resumed.exits(0).prints("Victory for player after 2 rounds");
    assert_eq!(sandbox.ask("verify done.jsonl")["winner"], "player");
}

#[test]
fn a_menu_says_why_a_move_is_unavailable() {
    let sandbox = Sandbox::new();
    sandbox.feed(["play", "party"], "").exits(0).prints("mend: it costs too much");
    sandbox
        .feed(PLAY.split(' '), "9\nundo\nfly\n")
        .prints("from 1 to 4")
        .prints("no move to undo")
        .prints("not a legal");
}

#[test]
fn a_program_plays_through_json_and_bad_lines_change_nothing() {
    let requests = [
        r#"{"do": "choose", "option": "heal"}"#,
        r#"{"do": "undo"}"#,
        "nonsense",
        r#"{"do": "choose", "option": 4}"#,
        r#"{"do": "choose", "opton": 1}"#,
        r#"{"do": "choose", "option": 1}"#,
        r#"{"do": "choose", "option": "搏命一击"}"#,
        r#"{"do": "save"}"#,
    ];
    let sandbox = Sandbox::new();
    let replies = json_lines(&sandbox.feed(format!("{PLAY} --json").split(' '), &requests.join("\n")).exits(0).out);
    let [opening, healed, undone, errors @ .., first, last, saved] = &replies[..] else { panic!("{replies:?}") };
    assert_eq!((&opening["protocol"], &opening["menu"]["options"][1]["skill"]), (&json!(1), &json!("reckless")));
    assert_eq!(healed["menu"]["options"][0]["round"], 2);
    assert_eq!((&undone["menu"], &undone["units"]), (&opening["menu"], &opening["units"]));
    assert!(errors.len() == 3 && errors.iter().all(|reply| reply["error"]["kind"] == "bad_input"));
    assert_eq!((&last["menu"], &last["result"]["winner"]), (&json!(null), &json!("player")));

    let log = saved["log"].as_str().unwrap();
    let sent: Vec<_> =
        [opening, first, last].iter().flat_map(|reply| reply["events"].as_array().unwrap().clone()).collect();
    assert_eq!(json_lines(log)[1..], sent);
    let restored = sandbox.feed(["play", "--json"], &json!({"do": "restore", "log": log}).to_string()).json();
    assert_eq!(restored["result"], last["result"]);
}

#[test]
fn a_start_that_fails_leaves_the_fight_under_way() {
    let requests = [json!({"do": "start", "game": "boss", "sides": []}), json!({"do": "state"})];
    let played = Sandbox::new().feed("play ogre --json".split(' '), &format!("{}\n{}\n", requests[0], requests[1]));
    let replies = json_lines(&played.out);
    assert_eq!(replies[1]["error"]["kind"], "bad_input");
    assert_eq!((&replies[2]["header"], &replies[2]["menu"]), (&replies[0]["header"], &replies[0]["menu"]));
}

#[test]
fn flags_for_a_fight_need_a_game() {
    for flags in ["--seed 1", "--set hp=1", "--side a"] {
        Sandbox::new().call(&format!("play --json {flags}")).exits(2).complains("`start` request");
    }
}

#[test]
fn the_example_client_plays_a_fight() {
    let client = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/client.mjs");
    let played = std::process::Command::new("node").args([client, env!("CARGO_BIN_EXE_turnwright")]).output();
    let played = played.expect("Node.js is installed");
    assert!(String::from_utf8_lossy(&played.stdout).contains("rounds: "), "{played:?}");
}

#[cfg(unix)]
#[test]
fn a_person_plays_through_a_pseudo_terminal() {
    use std::fs::File;
    use std::io::{Read, Write};

    let (sandbox, pty) = (Sandbox::new(), nix::pty::openpty(None, None).unwrap());
    let [input, output] = [(); 2].map(|()| pty.slave.try_clone().unwrap());
    let mut child = {
        let mut command = sandbox.command(PLAY.split(' ').chain(["--log", "fight.jsonl"]));
        command.env("TERM", "xterm").stdin(input).stdout(output).stderr(pty.slave).spawn().unwrap()
    };
    let mut terminal = File::from(pty.master);
    let mut exchange = |typed: &str, until: &str| {
        terminal.write_all(typed.as_bytes()).unwrap();
        let mut shown = Vec::new();
        while !shown.ends_with(until.as_bytes()) {
            let mut byte = [0];
            terminal.read_exact(&mut byte).unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&shown)));
            shown.extend(byte);
        }
        String::from_utf8(shown).unwrap()
    };
    let opening = exchange("", "> ");
    assert!(opening.contains("\x1b[1m") && opening.contains("100/100") && opening.contains("搏命一击"), "{opening}");
    assert!(exchange("4\n", "> ").contains("Hero uses 治疗"));
    assert!(exchange("undo\n", "> ").contains("Back to round 1"));
    assert!(exchange("2\n", "> ").contains("(35 → 15)"));
    exchange("reckless\n", "Victory for player after 2 rounds");
    assert!(child.wait().unwrap().success());
    assert_eq!(sandbox.ask("verify fight.jsonl")["rounds"], 2);
}

#[test]
fn following_the_hints_gives_the_fastest_win() {
    let (game, control) = (turnwright::Game::open("boss").unwrap(), turnwright::Control::default());
    let mut fight = game.fight(&turnwright::Setup::choosing(["player"]), &control).unwrap();
    fight.advance().unwrap();
    while fight.menu().is_some() {
        let hint = fight.hint().unwrap();
        assert_eq!(hint.rounds, Some(17));
        fight.choose(hint.option.unwrap()).unwrap();
        fight.advance().unwrap();
    }
    assert_eq!(fight.outcome().map(|outcome| (outcome.winner, outcome.rounds)), Some((Some("player".into()), 17)));
}

#[test]
fn a_hint_says_what_it_rests_on() {
    let sandbox = Sandbox::new();
    sandbox.feed(PLAY.split(' '), "hint\n").prints("Play 2 (搏命一击 on Boss): the fastest win comes in round 2");
    sandbox.feed("play boss --set script=execute --set repeat=true".split(' '), "hint\n").prints("No win is left");

    let game = "ogre --set hero_hp=12 --set ogre_hp=12 --set potions=1";
    let hint = |flags: &str| {
        let played = sandbox.feed(format!("play {game} {flags} --max-time 1h --json").split(' '), r#"{"do": "hint"}"#);
        json_lines(&played.out)[1]["hint"].take()
    };
    let (exact, best) = (hint("--seed 1"), sandbox.ask(&format!("odds {game} --best")));
    assert_eq!((&exact["basis"], &exact["option"], &exact), (&json!("odds"), &json!(0), &hint("--seed 2")));
    assert!((exact["chances"][0].as_f64().unwrap() - best["win"]["heroes"].as_f64().unwrap()).abs() < 1e-8);

    let sampled = hint("--seed 1 --side heroes --side ogres");
    assert_eq!((&sampled["basis"], &sampled["option"]), (&json!("samples"), &json!(0)));
}

const LONG_FIGHT: &str = r#"
format = 1
extends = "sides-alternate"
skills = { hit = "damage(target, d6)", jab = "damage(target, 1)", boom = "damage(target, 1); damage(target, 1 / (self.hp - self.hp))" }
sides = [
  { name = "red", units = [{ hp = 1e6, skills = ["hit", "jab", "boom"] }] },
  { name = "blue", units = [{ hp = 1e6, skills = ["hit"] }] },
]
"#;

#[test]
fn the_log_on_disk_is_the_saved_fight_after_every_request() {
    use std::io::{BufRead, BufReader, Write};

    let sandbox = Sandbox::new();
    sandbox.write("game.toml", LONG_FIGHT);
    for compact in [false, true] {
        let line = "play game.toml --json --seed 1 --log fight.jsonl".split(' ');
        let mut child = sandbox.command(line.chain(compact.then_some("--compact"))).spawn().unwrap();
        let (mut input, mut replies) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        replies.next().unwrap().unwrap();
        let mut send = |request: Value| {
            writeln!(input, "{request}").unwrap();
            serde_json::from_str::<Value>(&replies.next().unwrap().unwrap()).unwrap()
        };
        // The moves pass several checkpoints, and the undos go back over them.
        let script = ["0", "1", "u", "0"].concat().repeat(70) + &"u".repeat(80) + "10x0s01u1";
        for step in script.chars() {
            let reply = match step {
                'u' => send(json!({"do": "undo"})),
                's' => send(json!({"do": "start", "game": "game.toml", "seed": 2})),
                'x' => {
                    sandbox.write("fight.jsonl", "something else");
                    send(json!({"do": "state"}))
                }
                option => send(json!({"do": "choose", "option": option.to_digit(10)})),
            };
            assert!(reply.get("error").is_none(), "{reply}");
            let on_disk = sandbox.read("fight.jsonl");
            assert_eq!(send(json!({"do": "save", "compact": compact}))["log"], on_disk);
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[cfg(unix)]
#[test]
fn a_log_that_cannot_grow_keeps_whole_moves() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", LONG_FIGHT);
    sandbox.write("moves.txt", "hit\n".repeat(100));
    let script = "ulimit -f 8; exec \"$0\" play game.toml --seed 1 --log fight.jsonl < moves.txt";
    let mut shell = std::process::Command::new("sh");
    let played = shell.args(["-c", script, env!("CARGO_BIN_EXE_turnwright")]).current_dir(sandbox.path(".")).output();
    assert_eq!(played.unwrap().status.code(), Some(2));
    let lines = json_lines(&sandbox.read("fight.jsonl"));
    assert!(lines.len() > 10 && lines.last().unwrap()["event"] == "round");
    sandbox.ask("play --resume fight.jsonl");
}

#[test]
fn a_move_whose_rule_fails_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", LONG_FIGHT);
    let play = |moves: &str| sandbox.feed("play game.toml --seed 1 --log fight.jsonl".split(' '), moves).exits(0);
    play("hit\nhit\n");
    let without_failure = sandbox.read("fight.jsonl");
    let played = play("hit\nboom\nhit\n").prints("it was not made").prints("zero");
    assert!(!played.out.contains("uses boom"), "{}", played.out);
    assert_eq!(sandbox.read("fight.jsonl"), without_failure);
}

#[test]
fn a_summoned_unit_keeps_its_name_after_an_undo() {
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/release-0.1.0/summons/game.toml");
    let played = Sandbox::new().feed(["play", game, "--seed", "1"], "call\n1\nundo\n").exits(0);
    assert!(played.out.split_once("Back to round").unwrap().1.contains("Imp #2"), "{}", played.out);
}
