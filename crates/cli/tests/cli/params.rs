//! Optional params, and params that are records.

use serde_json::json;

use crate::sandbox::Sandbox;

const MINE: &str = r#"
format = 2
extends = "sides-alternate"
skills.dig = """
let extra = bonus
damage(target, hero.power + (hero.luck ?? 0) + (if extra != none and extra > 0 { extra } else { 0 }))
"""
sides = [
  { name = "miner", units = [{ name = "hero.name", hp = "hero.hp", skills = ["dig"] }] },
  { name = "rock", units = [{ name = "Rock", hp = "rock ?? 12" }] },
]

[params]
bonus = { type = "whole", optional = true }
rock = { default = 12, optional = true }
hero.fields = { name = "Ada", hp = 10, power = { default = 1, min = 1 }, luck = { optional = true } }
"#;

fn mine() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", MINE);
    sandbox
}

#[test]
fn an_optional_param_is_none_until_it_is_set() {
    let sandbox = mine();
    for (flags, rounds) in [("", 12), (" --set bonus=2", 4), (" --set bonus=2 --set bonus=none --set rock=", 12)] {
        assert_eq!(sandbox.ask(&format!("run mine.toml{flags}"))["rounds"], rounds);
    }
}

#[test]
fn a_record_is_set_whole_or_by_its_fields() {
    let sandbox = mine();
    sandbox.write("a.json", r#"{"hero": {"power": 2, "name": "Bo"}, "hero.luck": 1}"#);
    sandbox.write("a.toml", "hero.power = 2\nhero.name = 'Bo'\nhero.luck = 1");
    for flags in [
        "--set hero.power=3 --set hero.name=Bo",
        "--set hero={power=3,name='Bo'}",
        "--params a.json",
        "--params a.toml",
    ] {
        let fight = sandbox.ask(&format!("run mine.toml {flags}"));
        assert_eq!(
            [&fight["rounds"], &fight["units"][0]["name"], &fight["units"][0]["hp"]],
            [&json!(4), &json!("Bo"), &json!(10)]
        );
    }
    sandbox.call("run mine.toml --set hero.power=0").exits(2).complains("at least 1");
    sandbox.call("run mine.toml --set hero.powr=2").exits(2).complains("did you mean `power`?");
    sandbox.call("run mine.toml --set hero=2").exits(2).complains("set one field as `hero.name`");
}

#[test]
fn a_log_holds_records_and_unset_params() {
    let sandbox = mine();
    let fight = sandbox.ask("run mine.toml --set hero.power=5 --set rock=none --log log.jsonl");
    assert_eq!(sandbox.ask("verify log.jsonl")["rounds"], fight["rounds"]);
    sandbox.call("verify log.jsonl --against mine.toml --set hero.power=5").exits(1);
}

#[test]
fn a_game_that_extends_another_changes_only_the_defaults() {
    let sandbox = mine();
    sandbox.write("deep.toml", "format = 2\nextends = 'mine.toml'\n[params]\nbonus = 1\nhero.fields.power = 2");
    assert_eq!(sandbox.ask("run deep.toml")["rounds"], 4);
    sandbox.call("run deep.toml --set bonus=1/2").exits(2).complains("a whole number");
    sandbox.call("run deep.toml --set hero.power=0").exits(2).complains("at least 1");
}
