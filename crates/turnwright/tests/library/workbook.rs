//! A game whose tables are the sheets of one workbook.

use std::cell::Cell;
use std::path::PathBuf;

use serde_json::json;
use turnwright::{Control, Files, Game, Params, Setup};

use crate::books::{rows, xlsx, xlsx_sheet};

const GAME: &str = r#"
format = 2
extends = "sides-alternate"
skills.1 = "damage(target, 1)"
skills.2 = "damage(target, 2)"

[stats]
hp = "floor(life * (1 + level / 10) * (if self.side == foes { 2 } else { 1 }))"
level = 10

[params]
book = "data.xlsx"
team = { in = "heroes", default = [1001, 1002], distinct = true, length = 2 }
rivals = { in = "heroes", default = [], length = 2 }

[params.heroes]
book = "book"
sheet = "英雄"
key = "key"
columns = { key = { type = "name", headers = "英雄ID" }, life = "number", skills = "skills", gear = { type = "name", optional = true } }

[params.monsters]
book = "book"
sheet = "怪物"
like = "heroes"
columns = { key = { headers = "怪物ID" }, life = { headers = "生命" }, loot = "whole" }

[params.stage]
book = "book"
sheet = "关卡"
columns = { monster = { in = "monsters" }, level = "whole" }

[[sides]]
name = "us"
units = "team"
catalogue = "heroes"

[[sides]]
name = "foes"
catalogue = ["heroes", "monsters"]
units = [{ each = "rivals", key = "it" }, { each = "stage", key = "it.monster", level = "it.level" }]
"#;

fn book(life: u32, monster: &str) -> Vec<u8> {
    let sheets = [
        ("英雄", format!("英雄ID,life,skills,gear/1001,{life},1|2,axe/1002,20,2")),
        ("怪物", format!("怪物ID,生命,skills,loot/{monster},7,1,3")),
        ("关卡", format!("monster,level/{monster},5")),
    ];
    xlsx(&sheets.map(|(name, cells)| (name, xlsx_sheet(&rows(&cells)))))
}

/// Gives the usual workbook, and counts how often.
#[derive(Default)]
struct Counted(Cell<usize>);

impl Files for Counted {
    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        self.0.set(self.0.get() + 1);
        Ok(book(10, "9001"))
    }
}

fn params() -> Params {
    Params::load("game.toml", GAME.as_bytes(), &Counted::default()).unwrap()
}

fn saved(name: &str, bytes: &[u8]) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, bytes).unwrap();
    path.to_string_lossy().into_owned()
}

/// The name and the HP of each unit.
fn units(params: &Params) -> String {
    let fight = params.bind().unwrap().fight(&Setup::choosing(["us", "foes"]), &Control::default()).unwrap();
    let units = fight.board().units().iter().map(|unit| format!("{} {}", unit.name, unit.hp.as_ref().unwrap()));
    units.collect::<Vec<_>>().join(", ")
}

#[test]
fn the_workbook_is_read_once_for_all_its_tables() {
    let files = Counted::default();
    let params = Params::load("game.toml", GAME.as_bytes(), &files).unwrap();
    assert_eq!(files.0.get(), 1);
    assert_eq!(params.get("monsters").unwrap(), json!([{"key": "9001", "life": 7, "skills": ["1"], "loot": 3}]));
}

#[test]
fn a_side_takes_its_units_from_several_catalogues() {
    let mut params = params();
    assert_eq!(units(&params), "1001 20, 1002 40, 9001 21");
    params.set("rivals", "1002,1001").unwrap();
    assert_eq!(units(&params), "1001 20, 1002 40, 1002 80, 1001 40, 9001 21");
}

#[test]
fn a_key_that_is_in_two_catalogues_is_refused() {
    let mut params = params();
    params.set("book", &saved("shared-key.xlsx", &book(10, "1002"))).unwrap();
    assert!(params.bind().err().unwrap().to_string().contains("`1002` is a key of both `heroes` and `monsters`"));
}

#[test]
fn a_list_keeps_to_its_length_and_its_distinct_items() {
    let refusal = |name, text| params().set(name, text).unwrap_err().to_string();
    assert!(refusal("team", "1001").contains("must have 2 items, but this has 1"));
    assert!(refusal("team", "").contains("must have 2 items, but this has 0"));
    assert!(refusal("team", "[1001, '1001']").contains("`1001` comes twice"));
    assert!(refusal("rivals", "1001").contains("must have 2 items or none"));
    params().set("rivals", "").unwrap();
}

#[test]
fn another_workbook_replaces_all_that_was_not_set_on_its_own() {
    let (other, mut params) = (saved("other.xlsx", &book(30, "9002")), params());
    params.set("heroes.1002.life", "25").unwrap();
    params.set_json(r#"{"stage": [{"monster": 9002, "level": 0}]}"#).unwrap();
    params.set("book", &other).unwrap();
    assert_eq!(units(&params), "1001 60, 1002 50, 9002 14");
}

#[test]
fn a_broken_workbook_changes_nothing() {
    let (broken, mut params) = (xlsx(&[("英雄", xlsx_sheet(&rows("英雄ID,life/1001,99")))]), params());
    let refusal = params.set("book", &saved("broken.xlsx", &broken)).unwrap_err().to_string();
    assert!(refusal.contains("no sheet called `怪物`") && refusal.contains("no sheet called `关卡`"), "{refusal}");
    assert_eq!([params.get("book").unwrap(), params.get("heroes.1001.life").unwrap()], [json!("data.xlsx"), json!(10)]);
}

#[test]
fn a_saved_game_holds_the_tables_and_not_the_path() {
    let (game, mut renamed) = (params().bind().unwrap(), params());
    renamed.set("book", &saved("renamed.xlsx", &book(10, "9001"))).unwrap();
    assert_eq!(renamed.bind().unwrap().fingerprint(), game.fingerprint());
    let restored = Game::from_json(&game.to_json()).unwrap();
    assert_eq!(restored.fingerprint(), game.fingerprint());
    let mut params = restored.params();
    params.set("book", &saved("for-restored.xlsx", &book(30, "9002"))).unwrap();
    assert_eq!(params.get("heroes.1001.life").unwrap(), 30);
}

#[test]
fn mistakes_in_the_declarations_are_named() {
    let cases = [
        ("like = \"heroes\"", "like = \"stage\"", "declared before it"),
        ("like = \"heroes\"", "like = \"heros\"", "did you mean `heroes`?"),
        ("book = \"book\"", "book = \"data.xlsx\"", "put the path in a param"),
        ("book = \"book\"", "book = \"team\"", "doesn't hold a file's path"),
        ("book = \"book\"", "", "`sheet` needs `book`"),
        ("data.xlsx", "data.xlsx#英雄", "a whole workbook"),
        ("level = 10", "level = \"if book == 'a' { 1 } else { 2 }\"\n", "no rule can read"),
    ];
    for (right, wrong, message) in cases {
        let text = GAME.replacen(right, wrong, 1).replace("(1 + level / 10)", "1");
        let loaded = Params::load("game.toml", text.as_bytes(), &Counted::default()).and_then(|params| params.bind());
        let refusal = loaded.err().unwrap().to_string();
        assert!(refusal.contains(message), "{refusal}");
    }
}
