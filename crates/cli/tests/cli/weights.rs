//! `weights`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn weight<'a>(answer: &'a Value, name: &str) -> &'a Value {
    answer["weights"].as_array().unwrap().iter().find(|weight| weight["name"] == name).unwrap()
}

#[test]
fn a_step_in_a_stat_is_the_comparison_with_that_stat_raised() {
    let sandbox = Sandbox::new();
    let steps = "--step hp=6 --step ogres.hp=-9 --step potions --step armour=2";
    let [answer, again] =
        [1, 3].map(|threads| sandbox.ask(&format!("weights ogre {steps} --seed 4 --threads {threads}")));
    assert_eq!(answer, again);
    for (name, with) in [("hp", "hero_hp=50"), ("ogres.hp", "ogre_hp=50"), ("potions", "potions=1")] {
        let compared = sandbox.ask(&format!("compare ogre --with {with} -n 4000 --seed 4"));
        let [found, expected] =
            [weight(&answer, name), &compared["win"]["heroes"]].map(|it| (&it["change"], &it["interval"]));
        assert_eq!(found, expected, "{name}");
    }
    let [armour, ogres] = ["armour", "ogres.hp"].map(|name| weight(&answer, name));
    assert_eq!(armour["per_point"].as_f64().unwrap() * 2.0, armour["change"].as_f64().unwrap());
    assert_eq!((&armour["clear"], &weight(&answer, "potions")["clear"]), (&json!(true), &json!(false)));
    assert!(ogres["per_point_interval"][0].as_f64() < ogres["per_point"].as_f64());
}

const MIGHT: &str = r#"
format = 2
round = "draw()"
params.gear = { key = "name", columns = { name = "name", edge = "number" }, default = [
  { name = "axe", edge = 3 }, { name = "bow", edge = 50 }] }
measures.force = "sum(living(us), it.force)"
sides = [{ name = "us", units = [{ might = 40, count = 2 }] }, { name = "foes", units = [{ might = 70 }] }]

[stats]
might = 0
factor = 1
hp = { default = 10, max = 10 }
luck = { default = "might / 160", max = "1/4 + (might - 40)" }
power = "2 * might + gear[axe].edge"
force.formula = "power * factor"
fame.formula = "might + luck"
"#;

#[test]
fn stats_that_are_worked_out_follow_a_step() {
    let sandbox = Sandbox::new();
    sandbox.write("might.toml", MIGHT);
    let steps = |answer: &Value| {
        json!(
            answer["weights"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| [&it["name"], &it["step"], &it["change"]])
                .collect::<Vec<_>>()
        )
    };
    let usual = sandbox.ask("weights might.toml --show mean.force -n 5");
    assert_eq!(steps(&usual), json!([["power", 5, 10.0], ["might", 2, 8.0]]));
    assert!(usual["skipped"]["luck"].as_str().unwrap().contains("above its max"));
    let derived = sandbox.ask("weights might.toml --show mean.force -n 5 --step us.force=3");
    assert_eq!(steps(&derived), json!([["us.power", 3, 6.0]]));
    let cells = sandbox.ask("weights might.toml --show mean.force -n 5 --step gear.*.edge");
    assert_eq!(steps(&cells), json!([["gear.axe.edge", 1, 2.0], ["gear.bow.edge", 5, 0.0]]));
    for (flags, words) in [
        ("--step fame", "reads: might, luck"),
        ("--step mihgt", "did you mean `might`"),
        ("--step might=0", "is 0"),
        ("--step might=lots", "the step of `might`"),
        ("--step gear", "holds no number"),
        ("--step gear.*.name", "holds a number"),
        ("--step hp=1", "above its max"),
        ("--side them", "no side `them`"),
        ("--show mean.forse", "did you mean `mean.force`"),
    ] {
        sandbox.call(&format!("weights might.toml {flags}")).exits(2).complains(words);
    }
}
