//! Importing RPG Maker projects.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const IMPORT: &str = "import rpgmaker project game";

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in ["project/data", "project/js"] {
        fs::create_dir_all(sandbox.path(folder)).unwrap();
    }
    for file in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rpgmaker/data").read_dir().unwrap().flatten() {
        fs::copy(file.path(), sandbox.path("project/data").join(file.file_name())).unwrap();
    }
    sandbox
}

fn edit(sandbox: &Sandbox, file: &str, change: impl FnOnce(&mut Value)) {
    let path = format!("project/data/{file}.json");
    let mut data = serde_json::from_str(&sandbox.read(&path)).unwrap();
    change(&mut data);
    sandbox.write(&path, data.to_string());
}

#[test]
fn fights_agree_with_the_real_engine() {
    let sandbox = project();
    sandbox.call("import rpgmaker project/data game").exits(0);
    let cases: Vec<Value> = serde_json::from_str(include_str!("../rpgmaker/cases.json")).unwrap();
    for case in cases {
        sandbox.write("params.json", case["params"].to_string());
        let answer = sandbox.ask("sim game --params params.json -n 500 --seed 1 --engine interpreter");
        for (name, measure) in case["measures"].as_object().unwrap() {
            let found = if name == "win" { &answer["win"]["party"] } else { &answer["mean"][name] };
            let [found, mean, error] = [found, &measure[0], &measure[1]].map(|value| value.as_f64().unwrap());
            // A sample of 500 has 6.3 times the error of one of 20,000.
            assert!(
                (found - mean).abs() <= 4.0 * 6.4 * error + 0.002,
                "{}: {name} is {found}, not {mean}",
                case["name"]
            );
        }
    }
}

#[test]
fn formulas_have_their_values_in_javascript() {
    let formulas = [
        ("2 ** 3 - (4 - 1) * -2", 14),
        ("-7 % 4 + 10", 7),
        ("a.level > 1 ? 1 : b.level != 3 ? 6 : 2", 1),
        ("b.level > 1 ? 1 : b.level != 3 ? 6 : 2", 6),
        ("(v[9] || 4) + (3 > 2) + (0 && 5)", 5),
        ("d = 3; if (!b.isStateAffected(4)) { b.addState(4); d *= 5 } b.isStateAffected(4) ? d : 1;", 15),
        ("if (b.hpRate() < 0) { 1 } else if (b.isEnemy()) 9; else 2", 9),
        ("a.unknown(); Math.pow(16, 1.5) + (50).clamp(1, 6)", 70),
        ("5 + v[9]", 0),
    ];
    let sandbox = project();
    // Each formula is one skill, which an event forces on an enemy of its own.
    edit(&sandbox, "Skills", |skills| {
        for (id, (formula, _)) in (4..).zip(formulas) {
            skills[id] = skills[3].clone();
            skills[id]["scope"] = json!(1);
            skills[id]["hitType"] = json!(0);
            skills[id]["damage"] =
                json!({"type": 1, "elementId": 0, "formula": formula, "variance": 0, "critical": false});
        }
    });
    edit(&sandbox, "Troops", |troops| {
        let force = |place| json!({"code": 339, "indent": 0, "parameters": [1, 1, 4 + place, place]});
        let abort = json!({"code": 340, "indent": 0, "parameters": []});
        troops[1]["members"] = vec![troops[1]["members"][0].clone(); formulas.len()].into();
        troops[1]["pages"][0]["conditions"]["turnValid"] = json!(true);
        troops[1]["pages"][0]["list"] = (0..formulas.len()).map(force).chain([abort]).collect();
    });
    sandbox.call(IMPORT).exits(0);
    let answer = sandbox.ask("run game --seed 1");
    for (place, (formula, damage)) in formulas.into_iter().enumerate() {
        assert_eq!(answer["units"][4 + place]["hp"], 300 - damage, "{formula}");
    }
}

#[test]
fn what_is_left_out_is_listed_and_answers_say_so() {
    let sandbox = project();
    let plugins = json!([
        {"name": "YEP_BattleEngineCore", "status": true, "parameters": {"Action Speed": "agi"}},
        {"name": "Unused", "status": false, "parameters": {}},
    ]);
    sandbox.write("project/js/plugins.js", format!("// Generated.\nvar $plugins =\n{plugins};\n"));
    edit(&sandbox, "Enemies", |enemies| enemies[2]["note"] = json!("<Armor Break: 5>"));
    edit(&sandbox, "Skills", |skills| skills[4]["damage"]["formula"] = json!("$gameParty.gold()"));
    edit(&sandbox, "CommonEvents", |events| {
        events[1]["list"] = json!([
            {"code": 355, "indent": 0, "parameters": ["shake()"]},
            {"code": 129, "indent": 0, "parameters": [5, 0, false]},
        ]);
    });
    let answer = sandbox.ask(IMPORT);
    let kinds: Vec<&Value> = answer["left_out"].as_array().unwrap().iter().map(|entry| &entry["kind"]).collect();
    assert_eq!(kinds, ["broken_formula", "formula", "plugin", "note_tag", "script", "event_command"]);
    assert_eq!(answer["left_out"][0]["place"], "Skills.json, row 65 (Broken)");
    assert!(sandbox.read("game/imported/project.toml").contains("random_speed = false"));
    sandbox.call("sim game -n 1").exits(0).prints("leaves out 1 broken formula, 1 formula, 1 plugin, 1 note tag");
}

#[test]
fn importing_again_keeps_the_users_work() {
    let sandbox = project();
    sandbox.call(IMPORT).exits(0);
    let question = "\"Mine\" = \"sim -n 1\"\n";
    sandbox.write("game/game.toml", sandbox.read("game/game.toml") + question);
    let monsters = sandbox.read("game/imported/monsters.csv").replace("Grub,300", "Grub,333");
    sandbox.write("game/imported/monsters.csv", &monsters);
    edit(&sandbox, "System", |system| system["gameTitle"] = json!("Sequel"));
    edit(&sandbox, "Actors", |actors| actors[1]["name"] = json!("Orlando"));
    sandbox.call(IMPORT).exits(0).prints("monsters.csv, which you have edited");
    sandbox.call("report game --only Mine").exits(0).prints("Sequel").prints("Orlando");

    edit(&sandbox, "Enemies", |enemies| enemies[2]["params"][0] = json!(1));
    sandbox.call(IMPORT).exits(2).complains("monsters.csv has been edited");
    assert_eq!(sandbox.read("game/imported/monsters.csv"), monsters);
}

#[test]
fn a_broken_project_is_refused_with_the_file_and_the_row() {
    let refused = |change: &dyn Fn(&Sandbox), words: &str| {
        let sandbox = project();
        change(&sandbox);
        sandbox.call(IMPORT).exits(2).complains(words);
        assert!(!sandbox.path("game").exists());
    };
    let cut_off = |sandbox: &Sandbox| {
        let skills = sandbox.read("project/data/Skills.json");
        sandbox.write("project/data/Skills.json", &skills[..skills.find("Cleave").unwrap()]);
    };
    refused(&cut_off, "Skills.json, row 4: the file is cut off");
    refused(&|it| edit(it, "Enemies", |rows| rows[3]["params"][0] = json!("many")), "Enemies.json, row 3: ");
    refused(
        &|it| edit(it, "Actors", |rows| rows[2]["classId"] = json!(40)),
        "Actors.json, row 2: there is no class 40",
    );
    refused(&|it| edit(it, "System", |system| system["battleSystem"] = json!(2)), "Time Progress (Wait)");
    refused(&|it| fs::remove_file(it.path("project/data/States.json")).unwrap(), "States.json: the file is missing");
}
