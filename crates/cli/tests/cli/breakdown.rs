//! The breakdown of `sim`, against fights that are worked out by hand and against logs.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, json_lines};

/// The Witch wards the Knight, poisons the Ogre and stuns it, in three rounds of three turns.
const GAME: &str = r#"
format = 2
extends = "sides-alternate"
max_rounds = 3
on.used = "if skill == jab { damage(targets[0], 1) }"

[skills]
jab = "damage(target, 4)"
club = { target = "front(heroes)", do = "damage(target, 10)" }
ward = { target = "front(heroes)", do = "apply(target, shield, points = 13)" }
venom = "damage(target, 1); apply(target, poison)"
daze = "apply(target, stun)"

[statuses]
poison = { label = "Poison", clock = "round_end", on.tick = "damage(self, 3)" }
stun = { lasts = 1, clock = "turn_end", stuns = true }
shield = { fields = { points = 0 }, on.incoming_damage = "let off = min(amount, status.points); status.points -= off; amount -= off" }

[tactics]
plot = { script = ["ward", "venom", "daze"] }

[[sides]]
name = "heroes"
units = [{ name = "Knight", hp = 50, skills = ["jab"] }, { name = "Witch", hp = 9, skills = ["ward", "venom", "daze"], tactics = "plot" }]

[[sides]]
name = "foes"
units = [{ name = "Ogre", hp = 90, skills = ["club"] }]
"#;

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

fn pick(list: &Value, fields: &[&str]) -> Value {
    items(list).map(|item| fields.iter().map(|&field| item[field].clone()).collect::<Value>()).collect()
}

fn assert_near(found: &Value, expected: f64, what: &str) {
    assert!((found.as_f64().unwrap() - expected).abs() <= 1e-9 * expected.max(1.0), "{what}: {found} for {expected}");
}

#[test]
fn a_small_fight_has_the_figures_that_its_rules_give() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GAME);
    let answer = sandbox.ask("sim game.toml -n 3 --breakdown");
    let [knight, witch, ogre] = [0, 1, 2].map(|unit| &answer["units"][unit]["breakdown"]);
    let lines = |unit: &Value| pick(&unit["lines"], &["kind", "label", "damage", "shielding"]);
    assert_eq!(lines(knight), json!([["skill", "jab", 12.0, 0.0], ["other", "other", 3.0, 0.0]]));
    let skills =
        [("ward", 0.0), ("venom", 1.0), ("daze", 0.0)].map(|(name, damage)| json!(["skill", name, damage, 0.0]));
    let statuses = [json!(["status", "Poison", 6.0, 0.0]), json!(["status", "shield", 0.0, 13.0])];
    assert_eq!(lines(witch), json!([&skills[..], &statuses].concat()));
    let totals = pick(&json!([knight, ogre]), &["damage_taken", "absorbed", "turns", "lost_turns"]);
    assert_eq!(totals, json!([[7.0, 13.0, 3.0, 0.0], [22.0, 0.0, 3.0, 1.0]]));
    let held = |unit: &Value| pick(&unit["statuses"], &["status", "uptime", "damage_taken", "absorbed", "lost_turns"]);
    assert_eq!(held(knight), json!([["shield", 7.0 / 9.0, 0.0, 13.0, 0.0]]));
    assert_eq!(held(ogre), json!([["poison", 4.0 / 9.0, 6.0, 0.0, 0.0], ["stun", 1.0 / 9.0, 0.0, 0.0, 1.0]]));
}

#[test]
fn a_status_that_a_saved_fight_began_with_has_its_uptime() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GAME);
    sandbox.ask("run game.toml --log fight.jsonl");
    let answer = sandbox.ask("sim game.toml -n 1 --breakdown --from fight.jsonl --round 3");
    assert_eq!(pick(&answer["units"][0]["breakdown"]["statuses"], &["status", "uptime"]), json!([["shield", 1.0]]));
}

#[test]
fn it_changes_no_other_figure_and_each_units_lines_add_up() {
    let sandbox = Sandbox::new();
    for game in ["jrpg", "party --draw heroes=1 --each 3", "party --think 10"] {
        let line = format!("sim {game} -n 12 --seed 1");
        let mut answer = sandbox.ask(&format!("{line} --breakdown --threads 2"));
        assert_eq!(answer, sandbox.ask(&format!("{line} --breakdown --threads 1 --engine interpreter")));
        for unit in answer["units"].as_array_mut().unwrap() {
            let breakdown = unit.as_object_mut().unwrap().shift_remove("breakdown").unwrap();
            for (whole, figure) in [(&*unit, "damage"), (&*unit, "healing"), (&breakdown, "shielding")] {
                let sum = items(&breakdown["lines"]).map(|line| line[figure].as_f64().unwrap()).sum();
                assert_near(&whole[figure], sum, &format!("{game}: {figure}"));
            }
        }
        assert_eq!(answer, sandbox.ask(&line), "{game}");
    }
}

#[test]
fn a_table_of_statuses_agrees_with_the_log() {
    let sandbox = Sandbox::new();
    let answer = sandbox.ask("sim collector -n 1 --seed 1 --breakdown");
    sandbox.ask("run collector --seed 1 --log fight.jsonl");
    let mut taken = BTreeMap::<(u64, Option<&str>), f64>::new();
    let log = json_lines(&sandbox.read("fight.jsonl"));
    for hit in log.iter().filter(|event| event["event"] == "damage") {
        let key = (hit["target"].as_u64().unwrap(), hit["status"].as_str());
        *taken.entry(key).or_default() += hit["amount"].as_f64().unwrap();
    }
    assert!(taken.keys().any(|(_, status)| status.is_some()));
    for (id, unit) in (0..).zip(items(&answer["units"])) {
        let in_all = taken.iter().filter(|((target, _), _)| *target == id).map(|(_, amount)| amount).sum();
        assert_near(&unit["breakdown"]["damage_taken"], in_all, "in all");
        for held in items(&unit["breakdown"]["statuses"]) {
            let expected = taken.get(&(id, held["status"].as_str())).copied().unwrap_or(0.0);
            assert_near(&held["damage_taken"], expected, &held["status"].to_string());
        }
    }
}

#[test]
fn a_report_has_it_unasked_and_tells_units_of_one_name_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GAME.replace("\"Witch\"", "\"Knight\""));
    sandbox.call("sim game.toml -n 2").exits(0).prints("Poison (status)").prints("What each unit takes");
    sandbox.ask("sim game.toml -n 2 --csv out.csv");
    let csv = sandbox.read("out.csv");
    for row in ["\nKnight #1 · heroes,3,7,13,1\n", "\nOgre · foes,22,,,3,1\n"] {
        assert!(csv.contains(row), "{row}{csv}");
    }
}
