//! `tune` with several targets, and row by row.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A race with no dice, whose measures are plain formulas of its params and tables.
const RACE: &str = r#"
format = 2
round = "draw()"
sides = [{ name = "us", units = [{ hp = 1 }] }, { name = "foes", units = [{ hp = 1 }] }]

[params]
a = 1
b = 1
stage = 1
floor_name = { default = "cave", in = "floors" }
waves = { columns = { stage = "whole", size = "number" }, default = [
  { stage = 1, size = 1 }, { stage = 1, size = 1 }, { stage = 2, size = 1 }, { stage = 3, size = 7 }] }
floors = { key = "name", columns = { name = "name", depth = "number", goal = "number" }, default = [
  { name = "cave", depth = 1, goal = 12 }, { name = "=pit", depth = 1, goal = 31 }] }

[measures]
area = "a * b"
gap = "a - b"
load = "a * stage"
crowd = "sum(filter(waves, it.stage == stage), it.size)"
dark = "2 * floors[floor_name].depth"
"#;

fn race() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("race.toml", RACE);
    sandbox
}

fn column<'a>(answer: &'a Value, list: &str, pointer: &str) -> Vec<&'a Value> {
    answer[list].as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap()).collect()
}

#[test]
fn several_targets_are_met_at_once_in_few_trials() {
    let line = "tune race.toml --ask run --over a=1..1000 --over b=1..1000 --closest area=60000 --closest gap=250";
    let answer = race().ask(&format!("{line} --within area=1 --within gap=0.1"));
    assert_eq!((&answer["values"], &answer["reached"]), (&json!({"a": 400, "b": 150}), &json!(true)));
    assert_eq!(answer["result"]["measures"]["area"], 60000);
    assert!(answer["tried"].as_u64().unwrap() < 200, "{}", answer["tried"]);
}

#[test]
fn a_fit_with_dice_holds_under_exact_odds_whatever_the_threads() {
    let sandbox = Sandbox::new();
    let line = "tune ogre --over hero_hp=10..90 --over ogre_hp=10..90 --closest win.heroes=70% --closest mean.rounds=6";
    let [one, three] = [1, 3].map(|threads| sandbox.ask(&format!("{line} --seed 1 --threads {threads}")));
    assert_eq!(one, three);
    let [hero, ogre] = ["hero_hp", "ogre_hp"].map(|name| &one["values"][name]);
    let truth = sandbox.ask(&format!("odds ogre --set hero_hp={hero} --set ogre_hp={ogre}"));
    assert!((truth["win"]["heroes"].as_f64().unwrap() - 0.7).abs() < 0.03, "{truth}");
    assert!((truth["mean"]["rounds"].as_f64().unwrap() - 6.0).abs() < 0.2, "{truth}");
}

#[test]
fn a_target_that_is_not_reached_says_why() {
    let sandbox = race();
    let verdicts = |flags: &str| {
        let answer = sandbox.ask(&format!("tune race.toml --ask run --over a=10..40:2 {flags}"));
        assert_eq!(answer["reached"], false);
        json!(column(&answer, "targets", "/verdict"))
    };
    assert_eq!(verdicts("--closest area=5"), json!(["too_high"]));
    assert_eq!(verdicts("--closest area=15"), json!(["missed"]));
    assert_eq!(verdicts("--over b=1..20 --closest area=900 --closest gap=20"), json!(["too_low", "reached"]));
    assert_eq!(verdicts("--closest area=12 --closest gap=30"), json!(["missed", "missed"]));
    sandbox.call("tune race.toml --ask run --over a=10..40 --closest area=5").exits(0).prints("area can't reach 5");
    let wider = sandbox.ask("tune race.toml --ask run --over a=10..40:2 --closest area=15 --within area=1");
    assert_eq!((&wider["values"], &wider["reached"]), (&json!({"a": 14}), &json!(true)));
}

#[test]
fn each_row_of_a_sheet_is_tuned_to_its_own_target() {
    let sandbox = race();
    sandbox.write("goals.csv", "Stage,remark,Want\n1,easy,30\n2,,31\n3,later,\n4,,4000\n");
    let line = "tune race.toml --ask run --rows goals.csv --over a=1..500:0.5 --closest load=want";
    let sheet =
        "stage,want,a,#load,#verdict\n1,30,30,30.0,reached\n2,31,15.5,31.0,reached\n3,,,,\n4,4000,500,2000.0,too low\n";
    assert_eq!(sandbox.call(&format!("{line} --csv -")).exits(0).out, sheet);
    sandbox.call(line).exits(0).prints("reached in 2 of 3 rows").prints("stage 4");
    let curve = sandbox.ask("tune race.toml --ask run --rows stage=1..3 --over a=1..99 --closest load=6*stage*stage");
    assert_eq!(column(&curve, "rows", "/values/a"), [6, 12, 18]);
}

#[test]
fn a_tuned_table_can_be_read_back() {
    let sandbox = race();
    sandbox
        .ask("tune race.toml --ask run --rows stage=1,2 --over waves.*.size=1..99 --closest crowd=10 --csv waves.csv");
    for (stage, crowd) in [(1, 10), (2, 10), (3, 7)] {
        let run = sandbox.ask(&format!("run race.toml --set waves=waves.csv --set stage={stage}"));
        assert_eq!(run["measures"]["crowd"], crowd);
    }
    let own = "tune race.toml --ask run --rows floors --pick floor_name --over floors.*.depth=0..50:0.5";
    sandbox.ask(&format!("{own} --closest dark=goal --csv floors.csv"));
    assert!(sandbox.read("floors.csv").contains("\n'=pit,15.5,31,"));
    assert_eq!(sandbox.ask("run race.toml --set floors=floors.csv --set floor_name==pit")["measures"]["dark"], 31);
}

#[test]
fn rows_with_dice_land_near_their_exact_odds() {
    let sandbox = Sandbox::new();
    let line = "tune ogre --rows hero_hp=30,60 --over ogre_hp=1..200 --closest win.heroes=hero_hp/100 --seed 1";
    let [one, three] = [1, 3].map(|threads| sandbox.ask(&format!("{line} --threads {threads}")));
    assert_eq!(one, three);
    for (hero, ogre) in [30.0, 60.0].into_iter().zip(column(&one, "rows", "/values/ogre_hp")) {
        let truth = sandbox.ask(&format!("odds ogre --set hero_hp={hero} --set ogre_hp={ogre}"));
        assert!((truth["win"]["heroes"].as_f64().unwrap() - hero / 100.0).abs() < 0.04, "{truth}");
    }
}

#[test]
fn a_wrong_tuning_says_why() {
    let sandbox = race();
    sandbox.write("twice.csv", "stage,want\n1,5\n1,6\n");
    sandbox.write("words.csv", "stage,want\n1,high\n");
    for (flags, words) in [
        ("--over a=1..9 --over a=1..9 --closest area=5", "varied twice"),
        ("--over a=1..9 --closest area=5 --closest area=6", "two targets"),
        ("--over a=1..9 --over b=1..9 --first area>5", "one param"),
        ("--over a=1..9 --over b=1..9 --closest aera=5", "did you mean `area`"),
        ("--over a=1..9 --closest area=5 --within aera=1", "did you mean `area`"),
        ("--over a=1..9 --closest area=5 --within area=0", "above 0"),
        ("--over a=1..999 --over b=1..999 --closest area=5 --exhaustive", "250,000"),
        ("--over a=1..9 --closest area=5 --rows stage=1..1e6", "10,000"),
        ("--over a=1..9 --closest area=5 --rows stgae=1..3", "did you mean `stage`"),
        ("--over a=1..9 --closest area=5 --rows floors", "same fight"),
        ("--over a=1..9 --closest area=gaol --rows floors --pick floor_name", "did you mean `goal`"),
        ("--over a=1..9 --closest area=want --rows words.csv", "words.csv"),
        ("--over waves.*.size=1..9 --closest crowd=5 --rows stage=4..5", "no row of `waves` has stage = 4"),
        ("--over waves.*.size=1..9 --closest crowd=want --rows twice.csv", "two rows"),
        ("--over waves.*.size=1..9 --closest crowd=5 --rows b=1..2", "share no column"),
    ] {
        sandbox.call(&format!("tune race.toml --ask run {flags}")).exits(2).complains(words);
    }
}

#[test]
fn a_sheet_of_rows_is_read_as_it_is_meant() {
    let sandbox = race();
    let tune = |sheet: &str, options: &str, target: &str| {
        sandbox.write("rows.csv", sheet);
        sandbox.call(&format!(
            "tune race.toml --ask run --over a=1..200 --rows rows.csv{options} --closest {target} --json"
        ))
    };
    let values = |done: crate::sandbox::Done| json!(column(&done.exits(0).json(), "rows", "/values/a"));
    assert_eq!(values(tune("stage,b\n20,1\n40,1\n", "", "load=stage")), json!([1, 1]));
    assert_eq!(values(tune("stage;want\n10;1.200\n2;40\n", "#decimal=,", "load=want")), json!([120, 20]));
    tune("stage,want\n1,30\n,40\n", "", "load=want").exits(2).complains("`stage` is empty").complains("row 2");
    assert!(!tune("stage,wamt\n1,30\n", "", "load=want").exits(2).err.contains("headers"));
}

#[test]
fn a_tuned_row_is_never_taken_for_another_or_for_a_comment() {
    let sandbox = Sandbox::new();
    let waves = "waves = { default = 'waves.csv', columns = { key = 'name', stage = 'whole', size = 'number' } }";
    let (before, after) = (RACE.find("waves = ").unwrap(), RACE.find("floors = ").unwrap());
    sandbox.write("race.toml", format!("{}{waves}\n{}", &RACE[..before], &RACE[after..]));
    sandbox.write("waves.csv", "key,stage,size\n7,1,1\n7,2,1\n2,3,1\n'#Boss,4,1\n3/4,5,3/4\n");
    let tune =
        "tune race.toml --ask run --rows stage=1..4 --over waves.*.size=1..50 --closest crowd=10*stage --csv out.csv";
    sandbox.call(tune).exits(0);
    assert!(sandbox.read("out.csv").contains("3/4,5,0.75,"));
    for stage in 1..=4 {
        assert_eq!(
            sandbox.ask(&format!("run race.toml --set waves=out.csv --set stage={stage}"))["measures"]["crowd"],
            10 * stage
        );
    }
}

#[test]
fn a_row_is_tuned_up_to_the_edge_of_the_values_that_have_a_figure() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "duel.toml",
        "format = 2
        extends = 'units-alternate'
        params = { hero_hp = 10, foe_hp = 3 }
        skills.hit = 'damage(target, 1)'
        sides = [
          { name = 'us', units = [{ hp = 'hero_hp', skills = ['hit'] }] },
          { name = 'foes', units = [{ hp = 'foe_hp', skills = ['hit'] }] },
        ]",
    );
    let answer = sandbox.ask("tune duel.toml --ask solve --rows hero_hp=10,12 --over foe_hp=1..200 --closest value=8");
    assert_eq!(column(&answer, "rows", "/values/foe_hp"), [8, 8]);
}
