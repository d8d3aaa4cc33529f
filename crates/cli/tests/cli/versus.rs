//! Best play for both sides: its refusals, its budgets and its policies.

use serde_json::json;

use crate::sandbox::{Sandbox, json_lines};

/// Matching pennies, in which red wins on a match. `ROUND` is its turn order, and `HEADS` more keys of that skill.
const PENNIES: &str = r#"
format = 2
round = """
ROUND
win(if declared(units[0]) == declared(units[1]) { red } else { blue })
"""
vars.tell = false
skills = { heads = { target = "self", do = "say('heads')" HEADS }, tails = { target = "self", do = "say('tails')" } }
sides = [
  { name = "red", units = [{ skills = ["heads", "tails"] }] },
  { name = "blue", units = [{ skills = ["heads", "tails"] }] },
]
"#;

fn pennies(sandbox: &Sandbox, round: &str, heads: &str) {
    sandbox.write("pennies.toml", PENNIES.replace("ROUND", round).replace("HEADS", heads));
}

#[test]
fn the_side_that_declares_last_sees_nothing_of_the_first() {
    let sandbox = Sandbox::new();
    for round in ["declare(units[0]); declare(units[1])", "declare(units[1]); declare(units[0])"] {
        pennies(&sandbox, round, "");
        let (answer, even) = (sandbox.ask("versus pennies.toml --exact"), json!({ "heads": "1/2", "tails": "1/2" }));
        assert_eq!((&answer["value"], &answer["error"]), (&json!("1/2"), &json!(0)));
        assert_eq!(answer["opening"], json!({ "red": even, "blue": even }));
        assert_eq!(answer["moves"]["blue"][0]["against"], json!([1, 0]));
    }
}

#[test]
fn a_game_in_which_a_declaration_shows_is_refused() {
    let sandbox = Sandbox::new();
    let refused = |round, heads, why| {
        pennies(&sandbox, round, heads);
        sandbox.call("versus pennies.toml").exits(2).complains(why);
    };
    let tell = "declare(units[0]); tell = declared(units[0]) == heads; declare(units[1]); if tell { draw() }";
    refused(tell, "", "depends on its rival's declaration");
    let when = ", when = \"declared(units[0]) != tails\"";
    refused("declare(units[0]); declare(units[1])", when, "depends on its rival's declaration");
    refused("declare(units[0]); if d2 == 1 { draw() }; declare(units[1])", "", "chooses after a roll");
}

#[test]
fn what_cannot_be_proved_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.write("hidden.toml", "format = 2\nextends = 'standoff'\nstats.energy.secret = true\n");
    sandbox.call("versus hidden.toml").exits(2).complains("secret: energy");
    sandbox.write("open.toml", "format = 2\nextends = 'deck'\nvars.draw_pile.secret = false\n");
    sandbox.call("versus open.toml").exits(2).complains("the order of a shuffled list");
    sandbox.call("versus standoff --set red_hp=2 --set blue_hp=2 --exact").exits(2).complains("may be irrational");
    let side = |name| format!("{{ name = '{name}', units = [{{ hp = 1 }}] }}");
    let sides = ["a", "b", "c"].map(side).join(", ");
    sandbox.write("three.toml", format!("format = 2\nextends = 'sides-alternate'\nsides = [{sides}]\n"));
    sandbox.call("versus three.toml").exits(2).complains("needs two sides");
}

#[test]
fn at_a_budget_the_bounds_hold_the_value() {
    let sandbox = Sandbox::new();
    let whole = sandbox.ask("versus pig --set goal=12");
    let flags = format!("versus pig --set goal=12 --max-positions {}", whole["states"].as_u64().unwrap() / 2);
    let partial = sandbox.call(&format!("{flags} --json")).exits(3).json();
    let [low, high, value] =
        [&partial["bounds"][0], &partial["bounds"][1], &whole["value"]].map(|it| it.as_f64().unwrap());
    assert!(0.1 < low && low < value && value < high && high < 1.0, "{partial}");
    assert_eq!((&partial["partial"], &partial["stopped"]), (&json!(true), &json!("positions")));
    sandbox.call(&flags).exits(3).prints("the expected score of red is from ");
}

#[test]
fn a_mixed_policy_is_saved_followed_and_checked() {
    let (sandbox, game) = (Sandbox::new(), "standoff --set red_hp=1 --set blue_hp=1 --set red_energy=2");
    let value = sandbox.ask(&format!("versus {game} --save-policy both.json"))["value"].as_f64().unwrap();
    let score =
        |answer: serde_json::Value| answer["win"]["red"].as_f64().unwrap() + answer["draw"].as_f64().unwrap() / 2.0;
    assert!((score(sandbox.ask(&format!("odds {game} --policy both.json"))) - value).abs() < 1e-9);
    assert!((score(sandbox.ask(&format!("sim {game} --policy both.json -n 4000 --seed 1"))) - value).abs() < 0.03);
    assert!(score(sandbox.ask(&format!("odds {game} --policy both.json --side red"))) > value + 0.01);
    assert!(score(sandbox.ask(&format!("odds {game} --policy both.json --side blue"))) < value - 0.01);
    sandbox.ask(&format!("run {game} --policy both.json --seed 3 --log fight.jsonl"));
    assert_eq!(sandbox.ask("verify fight.jsonl")["valid"], true);

    let replies = sandbox.ask(&format!("versus {game} --policy both.json"))["replies"].take();
    assert_eq!([&replies["red"]["gain"], &replies["blue"]["gain"]], [0.0, 0.0]);
    let elsewhere = sandbox.ask(&format!("versus {game} --set heavy_hits=1/2 --policy both.json --side red"));
    assert!(elsewhere["replies"]["red"]["gain"].as_f64().unwrap() > 0.001 && elsewhere["replies"]["blue"].is_null());
}

#[test]
fn a_batch_of_a_game_without_dice_draws_each_mix_afresh() {
    let sandbox = Sandbox::new();
    pennies(&sandbox, "declare(units[0]); declare(units[1])", "");
    sandbox.ask("versus pennies.toml --save-policy both.json");
    let batch = sandbox.ask("sim pennies.toml --policy both.json -n 1000 --seed 5");
    assert!((batch["win"]["red"].as_f64().unwrap() - 0.5).abs() < 0.06 && batch["seed"] == 5, "{batch}");
}

#[test]
fn the_report_gives_the_cost_of_each_opening() {
    let sandbox = Sandbox::new();
    let moves = sandbox.ask("versus pig --set goal=2 --exact")["moves"]["red"].take();
    assert_eq!([&moves[0]["cost"], &moves[1]["value"], &moves[1]["cost"]], [&json!(0), &json!("1/7"), &json!("5/7")]);
    sandbox.call("versus standoff --html page.html").exits(0).prints("blue opens with").prints("red, against");
    assert!(sandbox.read("page.html").contains("Move against move"));
}

#[test]
fn a_person_plays_against_a_policy_and_never_sees_its_declaration() {
    let sandbox = Sandbox::new();
    sandbox.ask("versus standoff --save-policy both.json");
    let words = "play standoff --policy both.json --side blue --seed 2 --json".split(' ');
    let (charge, undo) = (r#"{"do": "choose", "option": "charge"}"#, r#"{"do": "undo"}"#);
    let replies = json_lines(&sandbox.feed(words, &[charge, undo, charge, ""].join("\n")).exits(0).out);
    let choices = |reply: usize| {
        let events = replies[reply]["events"].as_array().unwrap().iter();
        events.filter(|event| event["event"] == "choice").map(|event| event["unit"].clone()).collect::<Vec<_>>()
    };
    assert_eq!((choices(0), choices(1)), (vec![], vec![json!(0), json!(1)]));
    assert_eq!(replies[1], replies[3]);

    let start =
        json!({"do": "start", "game": "standoff", "sides": ["blue"], "seed": 2, "policy": sandbox.read("both.json")});
    let served = json_lines(&sandbox.feed(["play", "--json"], &format!("{start}\n{charge}\n")).exits(0).out);
    assert_eq!(served[1], replies[1]);

    let words = "play standoff --policy both.json --seed 2 --log fight.jsonl".split(' ');
    sandbox.feed(words, &"charge\n".repeat(100)).exits(0).prints("You play red.");
    assert_eq!(sandbox.ask("verify fight.jsonl")["winner"], "blue");
}

#[test]
fn a_chance_after_a_move_needs_no_position_and_changes_no_value() {
    let sandbox = Sandbox::new();
    for game in ["knights --set red_hp=4 --set rest=1", "standoff --set strike_hits=0.9 --set round_limit=3"] {
        let [short, plain] = ["", " --plain"].map(|flag| sandbox.ask(&format!("versus {game} --exact{flag}")));
        assert_eq!((&short["value"], &short["moves"]), (&plain["value"], &plain["moves"]));
        assert!(short["states"].as_u64() < plain["states"].as_u64());
    }
}

#[test]
fn a_param_can_be_tuned_for_best_play() {
    let tune = "tune pig --set goal=10 --over head_start=0..9 --ask versus --first value<=0.675";
    assert_eq!(Sandbox::new().ask(tune)["value"], 4);
}

#[test]
fn cycles_are_solved_alike_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let [alone, shared] = [1, 3].map(|threads| {
        let answer = sandbox.ask(&format!("versus pig --set goal=30 --save-policy pig.json --threads {threads}"));
        (answer, sandbox.read("pig.json"))
    });
    assert!(alone == shared, "{} and {}", alone.0, shared.0);
}

#[test]
fn a_long_chain_of_small_cycles_stops_when_the_time_is_up() {
    let sandbox = Sandbox::new();
    let game = r#"
        format = 2
        round = "turn(front(red))"
        vars.total = 0
        functions."step(stays)" = "if not stays { total += 1; if total == 20000 { win(red) } }"
        every_skill.target = "self"
        skills.a = "let roll = d5; if roll == 1 { win(blue) } else { step(roll == 2) }"
        skills.b = "let roll = d6; if roll == 1 { win(blue) } else { step(roll < 4) }"
        sides = [{ name = "red", units = [{ skills = ["a", "b"] }] }, { name = "blue", units = [{}] }]"#;
    sandbox.write("chain.toml", game);
    sandbox.call("versus chain.toml --exact --max-time 1").exits(3);
}
