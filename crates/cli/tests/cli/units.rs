//! What a side's units may lack, and how they may be given.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, json_lines};

const GHOSTS: &str = r#"
format = 2
extends = "sides-alternate"
skills.dig = "damage(target, 4)"
skills.fall = "damage(target, 9)\nheal(target, 1)\ntarget.hp = 0"
on.fight_start = "summon(miner, 'Lamp')\nsummon(miner, 'Lamp', hp = 3)"

[[sides]]
name = "miner"
units = [{ name = "Miner", skills = "filter(skills, it.name == 'dig')" }]
room = 2
summons = [{ name = "Lamp" }]

[[sides]]
name = "rock"
units = [{ name = "Rock", hp = 12, skills = ["fall"] }]
tactics = { priority = "fall" }
"#;

#[test]
fn a_unit_without_hp_is_never_hurt_and_shows_none() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GHOSTS);
    let fight = sandbox.ask("run game.toml --log log.jsonl");
    assert_eq!([&fight["winner"], &fight["rounds"]], [&json!("miner"), &json!(3)]);
    let hp: Vec<&Value> = fight["units"].as_array().unwrap().iter().map(|unit| &unit["hp"]).collect();
    assert_eq!(json!(hp), json!([null, 0, null, 3]));
    assert_eq!(fight["units"][0]["stats"], json!({}));
    assert_eq!(sandbox.ask("verify log.jsonl")["units"], fight["units"]);
    let log = json_lines(&sandbox.read("log.jsonl"));
    let summoned: Vec<&Value> =
        log.iter().filter(|line| line["event"] == "summon").map(|line| &line["stats"]).collect();
    assert_eq!(json!(summoned), json!([{}, {"hp": 3}]));
}

#[test]
fn an_empty_cell_makes_no_unit_immortal() {
    let sandbox = Sandbox::new();
    sandbox.write("rats.csv", "name,hp\nBig,5\nSmall,\n");
    sandbox.write(
        "game.toml",
        r#"format = 2
           extends = "sides-alternate"
           params.rats = { default = "rats.csv", columns = { name = "name", hp = { optional = true } } }
           sides = [{ name = "cat", units = [{ name = "Cat" }] }, { name = "den", units = "rats" }]"#,
    );
    sandbox.call("run game.toml").exits(2).complains("this unit has no `hp`").complains("row 3, column B");
}

#[test]
fn format_1_refuses_a_unit_without_hp() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GHOSTS.replace("format = 2", "format = 1"));
    sandbox.call("run game.toml").exits(2).complains("this unit has no `hp`");
}
