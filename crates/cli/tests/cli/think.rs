//! `--think`, in each command that takes it.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, json_lines};

/// Tactics only ever jab, and lose. Winding up first wins, unless the dice are very bad.
const BRAWL: &str = r#"format = 2
extends = "sides-alternate"
max_rounds = 20
params = { foe_hp = { default = 20, above = 0 }, wits = { default = 0, type = "whole" } }
stats.power = 0
measures.wind_ups = { total = true }

[skills]
jab.do = "damage(target, d3 + self.power)"
wind_up = { target = "self", do = "self.power += 5; if self.side == heroes { wind_ups += 1 }" }

[[sides]]
name = "heroes"
tactics = { priority = ["jab"] }
units = [{ name = "Hero", hp = 12, skills = ["jab", "wind_up"] }]

[[sides]]
name = "foes"
tactics = { priority = ["jab"], think = "wits" }
units = [{ name = "Foe", hp = "foe_hp", skills = ["jab", "wind_up"] }]
"#;

fn brawl() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("brawl.toml", BRAWL);
    sandbox
}

fn share(answer: &Value) -> f64 {
    answer["win"]["heroes"].as_f64().unwrap()
}

#[test]
fn a_thinker_wins_what_tactics_lose() {
    let (sandbox, sim) = (brawl(), "sim brawl.toml -n 40 --seed 1");
    let win = |flags: &str| share(&sandbox.ask(&format!("{sim} {flags}")));
    assert!(win("--think 0") < 0.1 && win("--think 30") > 0.9);
    assert!(win("--think 30 --without wind_up") < 0.1);
    assert!(win("--think 30 --side heroes --side foes") < 0.5);
    assert_eq!(win("--think heroes=30 --think foes=30"), win("--think 30 --set wits=30"));
    assert_eq!(win("--think heroes=30 --think foes=0 --set wits=30"), win("--think 30"));
}

#[test]
fn levels_are_the_batches_at_each_depth() {
    let (sandbox, line) = (brawl(), "levels brawl.toml --think 30,0 -n 20 --seed 1");
    let levels = sandbox.ask(line);
    for (level, playouts) in [0, 30].into_iter().enumerate() {
        let sim = sandbox.ask(&format!("sim brawl.toml --think {playouts} -n 20 --seed 1"));
        assert_eq!(levels["levels"][level]["win"], sim["win"]["heroes"]);
        assert_eq!(levels["skills"][1]["uses"][level], sim["mean"]["wind_ups"]);
    }
    assert_eq!(levels["only_thinkers"], json!(["wind_up"]));
    sandbox.call(line).exits(0).prints("think 30").prints("Only a thinker uses: wind_up.");
}

#[test]
fn it_can_aim_at_a_measure() {
    let sandbox = brawl();
    let mean = |aim: &str| sandbox.ask(&format!("sim brawl.toml -n 20 --seed 1 --think 30 {aim}"))["mean"].take();
    assert_eq!(mean("--minimize wind_ups")["wind_ups"], 0.0);
    assert!(mean("--maximize wind_ups")["wind_ups"].as_f64().unwrap() > 5.0);
}

#[test]
fn the_answer_depends_on_the_seed_alone() {
    let (sandbox, sim) = (Sandbox::new(), "sim deck --think 6 -n 6 --seed 5");
    let answer = sandbox.ask(&format!("{sim} --threads 1 --engine interpreter"));
    assert_eq!(answer, sandbox.ask(&format!("{sim} --threads 3 --engine native")));
    let (fight, most) = (&answer["spread"]["hp_left"]["most_at"], &answer["spread"]["hp_left"]["most"]);
    assert_eq!(&sandbox.ask(&format!("{sim} --fight {fight}"))["measures"]["hp_left"], most);
}

#[test]
fn variants_and_line_ups_think_as_a_lone_game_does() {
    let sandbox = brawl();
    let alone = [28, 34].map(|hp| sandbox.ask(&format!("sim brawl.toml -n 50 --seed 2 --think 10 --set foe_hp={hp}")));
    let ask = |line: &str| {
        let words = line.split(' ').chain(["--ask", "sim -n 50", "--think", "10", "--seed", "2", "--json"]);
        sandbox.feed(words, "").exits(0).json()
    };
    let sweep = ask("sweep brawl.toml --over foe_hp=28,34");
    assert_eq!([0, 1].map(|at| &sweep["points"][at]["result"]), alone.each_ref());
    assert_eq!(ask("tune brawl.toml --over foe_hp=28,34 --closest mean.rounds=99")["result"], alone[1]);
    let compared = sandbox.ask("compare brawl.toml --set foe_hp=28 --with foe_hp=34 -n 50 --seed 2 --think 10");
    assert_eq!([&compared["before"], &compared["after"]], alone.each_ref());

    let drawn = "sim party --draw heroes=2 --each 1 --think 4 --seed 3";
    let rounds = sandbox.ask(&format!("{drawn} -n 40"))["spread"]["rounds"].take();
    assert_eq!(sandbox.ask(&format!("{drawn} --fight {}", rounds["most_at"]))["rounds"], rounds["most"]);
}

#[test]
fn a_thinkers_log_verifies() {
    let sandbox = brawl();
    for compact in ["", " --compact"] {
        let ran = sandbox.ask(&format!("run brawl.toml --think 20 --seed 4 --log a.jsonl{compact}"));
        assert_eq!(sandbox.ask("verify a.jsonl --against brawl.toml --seed 4 --side heroes")["units"], ran["units"]);
        sandbox.call("verify a.jsonl --against brawl.toml --seed 4").exits(1).prints("chose freely");
    }
    // A game with no dice has a seed once a side thinks.
    let ran = sandbox.ask("run wizard --think 50 --log b.jsonl");
    assert_eq!(sandbox.ask("verify b.jsonl")["seed"], ran["seed"]);
    assert!(ran["seed"] != Value::Null);
    sandbox.call("solve --from b.jsonl --round 2").exits(0);
}

#[test]
fn a_referee_holds_a_games_own_thinker_to_its_moves() {
    let sandbox = brawl();
    let verify =
        |log: &str| sandbox.call(&format!("verify {log} --against brawl.toml --set wits=30 --seed 1 --side heroes"));
    let play = |flags: &str| {
        let line = format!("play brawl.toml --set wits=30 --seed 1 --compact --log a.jsonl --side heroes{flags}");
        sandbox.feed(line.split(' '), &"jab\n".repeat(40)).exits(0);
        sandbox.read("a.jsonl")
    };
    let honest = play("");
    verify("a.jsonl").exits(0);
    // The player makes the foe's moves too, and then claims that it thought.
    let forged = play(" --side foes");
    verify("a.jsonl").exits(1).prints("`think`");
    let (header, moves) = (honest.lines().next().unwrap(), forged.split_once('\n').unwrap().1);
    sandbox.write("forged.jsonl", format!("{header}\n{moves}"));
    verify("forged.jsonl").exits(1).prints("not what the thinker chooses");
}

#[test]
fn the_opponent_thinks_through_the_protocol() {
    let start = json!({"do": "start", "text": BRAWL, "think": 30, "seed": 1});
    let jab = json!({"do": "choose", "option": "jab"});
    let (hint, undo, save) = (json!({"do": "hint", "think": 50}), json!({"do": "undo"}), json!({"do": "save"}));
    let send = |requests: &[&Value]| {
        let input: String = requests.iter().map(|request| format!("{request}\n")).collect();
        json_lines(&Sandbox::new().feed(["play", "--json"], &input).exits(0).out)
    };
    let replies = send(&[&start, &hint, &jab, &save, &jab, &undo, &undo, &undo, &jab]);
    assert_eq!(replies[0]["header"]["think"], json!([{"side": "foes", "playouts": 30, "aim": "win"}]));
    assert_eq!(replies[1]["hint"]["playouts"], json!([25, 25]));
    let moves = |reply: &Value| reply["events"].as_array().unwrap().iter().filter(|it| it["event"] == "choice").count();
    assert_eq!((moves(&replies[2]), &replies[2]["menu"]["options"][0]["unit"]), (2, &json!(0)));
    assert_eq!((&replies[6]["menu"], &replies[7]["error"]["kind"]), (&replies[0]["menu"], &json!("bad_input")));
    assert_eq!(replies[8], replies[2]);
    assert_eq!(send(&[&json!({"do": "restore", "log": replies[3]["log"]}), &jab])[1], replies[4]);
}

#[test]
fn a_thinkers_declarations_are_kept_from_the_player() {
    let game = BRAWL
        .replace(
            "extends = \"sides-alternate\"",
            "round = 'for u in reverse(living()) { declare(u) }; for u in living() { resolve(u) }'",
        )
        .replace("name = \"Foe\",", "name = \"Foe\", count = 2,");
    let start = json!({"do": "start", "text": game, "think": 5, "seed": 1});
    let reply = Sandbox::new().feed(["play", "--json"], &start.to_string()).exits(0).json();
    assert_eq!(reply["events"], json!([{"event": "round", "round": 1}]));
}

#[test]
fn a_fight_that_never_ends_runs_out_of_steps() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "endless.toml",
        BRAWL.replace("max_rounds = 20", "").replace("damage(target, d3 + self.power)", "self.power = d3"),
    );
    assert_eq!(sandbox.ask("sim endless.toml --think 4 -n 1 --max-steps 1M")["unfinished"], 1.0);
    sandbox.call("run endless.toml --think 4 --max-steps 1M").exits(3).complains("still going");
}

#[test]
fn the_tree_keeps_to_the_memory_budget() {
    let sandbox = Sandbox::new();
    let wide = r#"format = 2
round = "for pick in 1..3 { x += choose(front(a), 'which', 1..300) }; draw()"
vars.x = 0
sides = [{ name = "a", units = [{ hp = 1 }] }, { name = "b", units = [{ hp = 1 }] }]"#;
    sandbox.write("wide.toml", wide);
    sandbox.call("run wide.toml --think 2 --max-memory 4MB").exits(0);
    sandbox.call("run wide.toml --think 1M --max-memory 4MB").exits(3).complains("memory");
}

#[test]
fn wrong_thinking_is_refused() {
    let sandbox = brawl();
    let cases = [
        ("sim brawl.toml --think many", "a number of playouts"),
        ("sim brawl.toml --think 1e9", "at most 100,000,000"),
        ("sim brawl.toml --think 5 --think foes=2", "SIDE=N for each side"),
        ("sim brawl.toml --think fose=2", "did you mean `foes`"),
        ("sim brawl.toml --think foes=2 --think foes=3", "twice"),
        ("run brawl.toml --think 5 --minimize windups", "did you mean `wind_ups`"),
        ("play brawl.toml --think heroes=5 --side heroes", "can't both be chosen for and think"),
        ("play brawl.toml --think 5 --side heroes --side foes", "none is left to think"),
        ("sweep brawl.toml --over foe_hp=1,2 --ask odds --think 5", "only in `run` and `sim`"),
        ("odds brawl.toml --set wits=5", "`foes` thinks"),
        ("solve brawl.toml --set wits=5 --seed 1", "`foes` thinks"),
        ("run brawl.toml --set wits=-1", "a whole number of playouts"),
    ];
    for (line, words) in cases {
        sandbox.call(line).exits(2).complains(words);
    }
    let files = [
        (BRAWL.replace("think = \"wits\"", "maximize = \"rounds\""), "a thinker's aim"),
        (BRAWL.replace("think = \"wits\"", "think = 5, maximize = \"luck\""), "`luck`"),
        (BRAWL.replace("hp = 12,", "hp = 12, tactics = \"sly\",") + "[tactics.sly]\nthink = 5", "those of unit 0"),
        (BRAWL.replace("format = 2", "format = 1"), "format 2"),
    ];
    for (text, words) in files {
        sandbox.write("wrong.toml", text);
        sandbox.call("check wrong.toml").exits(2).complains(words);
    }
}
