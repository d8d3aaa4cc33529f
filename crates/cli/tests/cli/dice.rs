//! Dice as people type them.

use serde_json::{Value, json};

use crate::agreement::fight_every_way;
use crate::sandbox::Sandbox;

const SIDES: &str = "sides = [{ name = 'red', units = [{ hp = 9 }] }, { name = 'blue', units = [{ hp = 9 }] }]";

/// A game of one round, with the running total `rolled`.
fn game(round: &str, more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let head = "format = 2\nmax_rounds = 1\nmeasures.rolled = { total = true }";
    sandbox.write("game.toml", format!("{head}\nround = \"{round}\"\n{SIDES}\n{more}"));
    sandbox
}

fn exact_mean(sandbox: &Sandbox) -> Value {
    sandbox.ask("odds game.toml --exact")["mean"]["rolled"].clone()
}

#[test]
fn each_notation_is_one_roll_with_its_known_odds() {
    let cases = [
        ("4d6kh3", json!("15869/1296"), 18, "7/432"),
        ("2d20kl1", json!("287/40"), 20, "1/400"),
        ("d20ro1", json!("439/40"), 20, "21/400"),
        ("10d10kh5", json!("1551212141/40000000"), 50, "8174687/5000000000"),
        ("2D6", json!(7), 12, "1/36"),
        ("D6", json!("7/2"), 6, "1/6"),
        ("d%", json!("101/2"), 100, "1/100"),
        ("4dF + 4", json!(4), 8, "1/81"),
        ("2d6ro<3", json!("25/3"), 12, "4/81"),
        ("successes(6, 1/3)", json!(2), 6, "1/729"),
    ];
    for (dice, mean, greatest, chance) in cases {
        let odds = game(&format!("rolled += {dice}"), "").ask("odds game.toml --exact --distribution rolled");
        assert_eq!(odds["mean"]["rolled"], mean, "{dice}");
        let last = odds["distributions"]["rolled"]["bins"].as_array().unwrap().last();
        assert_eq!(last, Some(&json!({"value": greatest, "chance": chance})), "{dice}");
        assert!(odds["states"].as_u64().unwrap() <= 2, "{dice} has {} positions", odds["states"]);
    }
}

#[test]
fn tries_and_their_chance_may_be_worked_out_in_the_fight() {
    assert_eq!(exact_mean(&game("rolled += successes(d4 - 1, (d4 - 1) / 3)", "")), "3/4");
    game("rolled += successes(d2 / 3, 1/2)", "").call("run game.toml --seed 1").exits(2).complains("/3 tries");
}

#[test]
fn exploding_dice_have_no_limit_in_a_total() {
    assert_eq!(exact_mean(&game("rolled += d6!", "")), "21/5");
    assert_eq!(exact_mean(&game("rolled += 3d6! + 1 + d4", "")), "161/10");
}

#[test]
fn other_exploding_dice_are_cut_off_and_prove_nothing() {
    let sandbox = game("let x = 2d6!; rolled += x; damage(front(blue), d6!)", "");
    let odds = sandbox.ask("odds game.toml");
    assert!((odds["mean"]["rolled"].as_f64().unwrap() - 8.4).abs() < 1e-12);
    assert!((odds["win"]["red"].as_f64().unwrap() - 1.0 / 9.0).abs() < 1e-12);
    assert_eq!(odds["explosions_cut"], true);
    for question in ["odds game.toml --exact", "solve game.toml --luck best"] {
        sandbox.call(question).exits(3).complains("exploding dice");
    }
}

#[test]
fn every_back_end_rolls_alike() {
    let roll = "rolled += 4d6ro1kh3 + 5d8dh2 + 9d4kl2 + dF + 1 + successes(d20, 1 / d4) + 2 * 3d2!";
    let sandbox = game(&format!("for i in 1..50 {{ {roll} }}"), "");
    fight_every_way(&sandbox, &["game.toml", "--seed", "4"]);
}

#[test]
fn a_cell_can_hold_any_dice() {
    let table = "[params.blows]\ncolumns = { roll = 'formula' }\ndefault = 'blows.csv'";
    let sandbox = game("for blow in blows { rolled += blow.roll }", table);
    sandbox.write("blows.csv", "roll\n2d20kl1\nD6\nd%\ndF + 1\n2d6ro<3\n\"successes(6, 1/3)\"\n");
    assert_eq!(exact_mean(&sandbox), "8701/120");
}

#[test]
fn a_name_that_looks_like_dice_keeps_its_meaning() {
    let round = "let d6ro = 2; rolled += D6 + dF + (d6ro<3 and d1!=3).int()";
    let sandbox =
        game(round, "params = { D6 = 100 }\nvars = { dF = 20 }\nfunctions.'int(x)' = 'if x { 1 } else { 0 }'");
    sandbox.write("game.toml", sandbox.read("game.toml").replace("format = 2", "format = 1"));
    assert_eq!(exact_mean(&sandbox), 121);
}

#[test]
fn rolls_past_their_limits_are_refused() {
    game("rolled += 101d6kh3", "").call("check game.toml").exits(2).complains("1 to 100 dice");
    game("rolled += d6ro<3", "").call("check game.toml").exits(2).complains("`1d6ro<3`");
    game("rolled += 100d100kh50", "").call("odds game.toml").exits(3).complains("100d100kh50 has too many outcomes");
    game("rolled += successes(9000, 1/99)", "").call("odds game.toml").exits(3).complains("too many outcomes");
}

#[test]
fn rolls_are_shown_as_the_game_writes_them() {
    let rolls = "between(50, 60) + 4dF + pick([1, 5]) + 2d4kl1 + between(1/2, 3/2) + d2 + between(round, 1)";
    let sandbox = game(&format!("damage(front(blue), {rolls} - 68.5)"), "");
    let shown = "between(50, 60) = 60, 4dF = 4, pick of 2 = 1, 2d4kl1 = 4, between(1/2, 3/2) = 3/2, 1d2 = 2";
    sandbox.call("solve game.toml --luck best").exits(0).prints(shown);
    assert_eq!(sandbox.ask("solve game.toml --luck best")["rolls"][0]["outcome"], 60);

    let sandbox = game("let x = between(7, 8); damage(front(blue), x + choose(front(red), 'more', [0, 1]))", "");
    let after = &sandbox.ask("odds game.toml --best")["best"]["opening"]["after"];
    assert_eq!(*after, json!([{"round": 1, "roll": "between(7, 8)", "outcome": 7}]));
}

#[test]
fn a_battle_of_dice_pools_has_few_positions() {
    let sandbox = Sandbox::new();
    let round = "let a = front(red); let b = front(blue); let x = successes(a.hp, 1/3); let y = successes(b.hp, 1/3); \
                 together { damage(b, x); damage(a, y) }";
    sandbox.write("game.toml", format!("format = 2\nround = '{round}'\n{}", SIDES.replace('9', "40")));
    let odds = sandbox.ask("odds game.toml --max-positions 50000");
    assert!((odds["win"]["red"].as_f64().unwrap() - 0.498877399688).abs() < 1e-9);
}
