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

#[test]
fn a_side_with_no_units_gets_a_note() {
    let sandbox = Sandbox::new();
    let sides = "sides = [{ name = 'us', units = [{ hp = 1 }] }, { name = 'foes', units = [{ count = 'n', hp = 1 }] }]";
    sandbox.write("game.toml", format!("format = 2\nround = 'draw()'\nparams.n = 1\n{sides}"));
    assert_eq!(sandbox.call("sim game.toml -n 10").exits(0).err, "");
    sandbox.call("sim game.toml -n 10 --set n=0").exits(0).complains("`foes` has no units");
}

#[test]
fn tactics_can_name_any_skill() {
    for name in ["swift-jab", "Fire Bolt", "10011", "青岚·普攻"] {
        let sandbox = Sandbox::new();
        let side = |side| {
            format!(
                "{{ name = '{side}', units = [{{ hp = 2, skills = ['tap', '{name}'] }}], tactics.priority = ['{name}'] }}"
            )
        };
        let skills = format!("skills = {{ tap = 'damage(target, 1)', '{name}' = 'damage(target, 2)' }}");
        let sides = format!("sides = [{}, {}]", side("a"), side("b"));
        sandbox.write("game.toml", format!("format = 2\nextends = 'sides-alternate'\n{skills}\n{sides}"));
        assert_eq!(sandbox.ask("run game.toml")["rounds"], 1, "{name}");
    }
}

/// A large side keeps count of its leading dead, which a revival must undo.
#[test]
fn the_first_of_a_large_side_follows_deaths_and_revivals() {
    let sandbox = Sandbox::new();
    let round = "for n in 1..3 { kill(first(enemies(front(a)))) }; kill(units[6]); revive(units[2], 1); \
                 seen += front(b).id; kill(front(b)); seen += 100 * first(living(b)).id; draw()";
    let sides = "sides = [{ name = 'a', units = [{ hp = 1 }] }, { name = 'b', units = [{ hp = 1, count = 30 }] }]";
    sandbox.write("game.toml", format!("format = 2\nround = '{round}'\nmeasures.seen.total = true\n{sides}"));
    assert_eq!(sandbox.ask("run game.toml")["measures"]["seen"], 402);
    crate::agreement::fight_every_way(&sandbox, &["game.toml"]);
}
