//! What `compare` says has changed, and where it says that the change shows.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// One roll decides it. A stage's boss adds to the roll, and so does each hero of the team.
const ROLL: &str = r#"
format = 2
round = """
for skipped in 1..spin { noise += d6 }
if d100 + sum(living(us), it.skill) > 50 + if stage == 7 { boss } else { 0 } { kill(front(foes)) } else { draw() }
"""
vars.noise = 0
sides = [{ name = "us", units = "team", catalogue = "heroes" }, { name = "foes", units = [{ hp = 1 }] }]

[params]
stage = 1
boss = 0
spin = 0
team = { in = "heroes", default = ["a"] }
heroes = { key = "key", default = "heroes.csv", columns = { key = "name", name = "name", hp = "number", skill = "number" } }
"#;

fn roll() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("roll.toml", ROLL);
    let heroes: String = ('a'..='t').map(|key| format!("{key},Sir {key},1,0\n")).collect();
    sandbox.write("heroes.csv", format!("key,name,hp,skill\n{heroes}"));
    sandbox
}

fn clear<'a>(lines: &'a Value, pointer: &str) -> Vec<&'a Value> {
    let clear = lines.as_array().unwrap().iter().filter(|line| line["clear"] == true);
    clear.map(|line| line.pointer(pointer).unwrap()).collect()
}

#[test]
fn params_cells_rows_and_rules_that_differ_are_listed() {
    let sandbox = roll();
    sandbox.write(
        "new.csv",
        sandbox.read("heroes.csv").replace("b,Sir b,1,0", "b,Sir b,1,2.5").replace("t,Sir t", "z,Zed"),
    );
    let patched =
        ROLL.replace("heroes.csv", "new.csv").replace("noise = 0", "noise = 3").replace("boss = 0", "boss = 4");
    sandbox.write("new.toml", patched.replace("> 50", "  >  50") + "# A comment.");
    let listed = json!([
        {"name": "boss", "before": 0, "after": 4},
        {"name": "heroes.b.skill", "label": "Sir b", "before": 0, "after": "5/2"},
        {"name": "heroes.t", "label": "Sir t", "before": {"key": "t", "name": "Sir t", "hp": 1, "skill": 0}, "after": null},
        {"name": "heroes.z", "label": "Zed", "before": null, "after": {"key": "z", "name": "Zed", "hp": 1, "skill": 0}},
        {"name": "vars.noise.default", "before": "0", "after": "3"},
    ]);
    assert_eq!(sandbox.ask("compare roll.toml new.toml -n 10")["changes"], json!({"count": 5, "listed": listed}));
    sandbox.call("compare roll.toml new.toml -n 10").exits(0).prints("heroes.b.skill (Sir b)");
    sandbox.call("compare roll.toml --with boss=1/2 -n 10").exits(0).prints("With boss = 0.5, ");
    sandbox.call("compare roll.toml roll.toml -n 10").exits(0).prints("the same rules and params");
}

#[test]
fn over_an_axis_only_the_point_that_moved_is_named() {
    let sandbox = roll();
    let line = "compare roll.toml --with boss=30 --over stage=1..12 --seed 1";
    let [answer, again] = [1, 3].map(|threads| sandbox.ask(&format!("{line} --threads {threads}")));
    assert_eq!(answer, again);
    assert_eq!(clear(&answer["points"], "/at/stage"), [7]);
    let alone = sandbox.ask("compare roll.toml --with boss=30 --set stage=7 -n 1000 --seed 1");
    assert_eq!(answer["points"][6]["interval"], alone["win"]["us"]["interval"]);
    sandbox.call(line).exits(0).prints("a clear fall in win.us at 1 of 12 points");
    sandbox.call("compare roll.toml --with stage=2 --over stage=1..3").exits(2).complains("varied in both");
    sandbox.call(&format!("{line} --show win.su")).exits(2).complains("did you mean `win.us`");
}

/// One more roll changes every fight's luck, and no hero's chances.
#[test]
fn of_random_lineups_only_the_changed_hero_is_named() {
    let sandbox = roll();
    let line = "compare roll.toml --with spin=1 --with heroes.c.skill=25 --draw us --seed 1";
    let [answer, again] = [1, 3].map(|threads| sandbox.ask(&format!("{line} --threads {threads}")));
    assert_eq!(answer, again);
    assert_eq!(clear(&answer["heroes"], "/label"), ["Sir c"]);
    let [low, high] = [0, 1].map(|end| answer["heroes"][0]["interval"][end].as_f64().unwrap());
    assert!(low < 0.25 && 0.25 < high && high - low < 0.12, "{low} to {high}");
    assert_eq!(answer["before"]["win"], sandbox.ask("sim roll.toml --draw us --each 1 -n 20000 --seed 1")["win"]);
}

#[test]
fn an_axis_may_not_undo_the_patch_under_another_name() {
    let line = "compare party --with heroes.knight.hp=5 --over heroes.1.hp=30,60 -n 2";
    Sandbox::new().call(line).exits(2).complains("varied in both");
}

#[test]
fn a_change_of_order_is_listed() {
    let sandbox = Sandbox::new();
    for (file, names) in [("old.toml", ["us", "foes"]), ("new.toml", ["foes", "us"])] {
        let sides = names.map(|name| format!("{{ name = '{name}', units = [{{ hp = 1 }}] }}")).join(", ");
        sandbox.write(file, format!("format = 2\nround = 'damage(first(living()), 1)'\nsides = [{sides}]"));
    }
    let listed = &sandbox.ask("compare old.toml new.toml -n 2")["changes"]["listed"];
    assert_eq!((&listed[0]["name"], &listed[0]["after"]), (&json!("sides"), &json!("foes, us")));
}
