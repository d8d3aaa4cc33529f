//! What is said about how tables were read, tables in JSON, the names of cells, and allowed folders.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const GAME: &str = r#"
format = 2
extends = "sides-alternate"
skills.hit = "damage(target, self.atk)"
stats.skills = { type = "skills", default = ["hit"] }
sides = [{ name = "a", units = "take(heroes, 1)" }, { name = "b", units = "drop(heroes, 1)" }]

[params.heroes]
default = "heroes.csv"
key = "key"
columns = { key = "name", name = "name", hp = "number", atk = { default = 1, headers = ["攻击", "Sp. Atk"] } }
"#;
const HEROES: &str = "key,name,hp,攻击\n1,Ada,10,5\n5,Bo,10,3\n";

fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", GAME);
    sandbox.write("heroes.csv", HEROES);
    sandbox
}

fn heroes(sandbox: &Sandbox, flags: &str) -> Value {
    sandbox.ask(&format!("tables game.toml {flags}"))["tables"][0].take()
}

#[test]
fn a_table_is_shown_with_what_was_left_out_and_every_answer_has_the_notes() {
    let sandbox = game();
    sandbox.write("heroes.csv", "Draft\nkey,name,HP,power\na,Ada,10,5\n#c,Cy,1,1\nb,Bo,10,3\n");
    let table = heroes(&sandbox, "heroes");
    assert_eq!(table["rows"][1], json!({"key": "b", "name": "Bo", "hp": 10, "atk": 1}));
    assert_eq!([&table["columns"][2]["heading"], &table["columns"][3]["heading"]], [&json!("HP"), &Value::Null]);
    assert_eq!(table["left_out"].as_array().unwrap().iter().map(|it| &it["at"]).collect::<Vec<_>>(), ["1", "4", "D"]);
    sandbox.call("tables game.toml").exits(0).prints("left out column D (`power`): the game has no such column");
    sandbox.call("tables game.toml heros").exits(2).complains("`heroes`");
    for command in ["run", "sim -n 2", "check", "tables"] {
        sandbox.call(&format!("{command} game.toml")).exits(0).complains("row 4 (`#c`)").complains("found no `atk`");
    }
}

#[test]
fn a_heading_that_two_columns_go_by_is_noted() {
    let sandbox = game();
    sandbox
        .write("game.toml", GAME.replace("columns = { ", "columns = { power = { default = 0, headers = ['攻击'] }, "));
    sandbox.call("run game.toml").exits(0).complains("read the heading `攻击` for `atk`, and so not for `power`");
}

#[test]
fn an_undeclared_column_that_is_named_after_a_key_is_noted() {
    let sandbox = game();
    let tables = "every_skill.from = 'moves'\nstatuses.buff.from = 'buffs'
        params.moves = { default = 'moves.csv', columns.name = 'name' }
        params.buffs = { default = 'buffs.csv', columns.name = 'name' }";
    sandbox.write("game.toml", format!("{tables}{GAME}"));
    sandbox.write("moves.csv", "name,Cooldown,cost.mp,icon\nfire,2,3,a.png\n");
    sandbox.write("buffs.csv", "name,lasts,cooldown\nfury,2,3\n");
    let notes = sandbox.ask("tables game.toml")["notes"].take();
    let headings = notes.as_array().unwrap().iter().map(|note| note.as_str().unwrap().split('`').nth(3).unwrap());
    assert_eq!(Vec::from_iter(headings), ["Cooldown", "cost.mp", "lasts"]);
}

#[test]
fn the_built_in_games_need_no_notes() {
    for game in turnwright::builtin_games().filter(|it| !it.is_turn_order) {
        assert_eq!(turnwright::Params::builtin(game.name).unwrap().notes(), [""; 0], "{}", game.name);
    }
}

#[test]
fn json_is_read_as_it_is_found() {
    let sandbox = game();
    let rows = r#"{"1": {"name": "Ada", "hp": 10, "攻击": 5}, "5": {"name": "Bo", "hp": 10, "atk": 3}}"#;
    let forms = [
        r#"[null, {"key": 1, "Name": "Ada", "hp": 10, "攻击": 5, "x": {}}, {"key": 5, "name": "Bo", "hp": 10, "atk": 3}]"#,
        rows,
        &format!(r#"{{"version": 2, "heroes": {rows}}}"#),
    ];
    for form in forms {
        sandbox.write("h.json", form);
        assert_eq!(heroes(&sandbox, "--set heroes=h.json")["rows"], heroes(&sandbox, "heroes")["rows"], "{form}");
    }
    sandbox.write("h.json", rows.replace("atk", "akt"));
    sandbox.call("run game.toml --set heroes=h.json").exits(0).complains("found no `atk`, and did not read `akt`");
    sandbox.write("h.json", rows.replace("hp", "life"));
    sandbox.call("run game.toml --set heroes=h.json").exits(2).complains("no row has the key `hp`").complains("`life`");
}

#[test]
fn a_cell_is_named_by_key_or_name_and_by_any_heading() {
    let sandbox = game();
    for cell in ["5.atk", "Bo.攻击", "#2.Sp.Atk"] {
        assert_eq!(heroes(&sandbox, &format!("--set heroes.{cell}=9"))["rows"][1]["atk"], 9, "{cell}");
    }
    sandbox.call("run game.toml --set heroes.2.hp=9").exits(2).complains("has the key `2`").complains("`#2`");
}

#[test]
fn names_match_across_files_or_get_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "name,hp,attack,kind\nA,38,7,Fire\n");
    sandbox.call("run duel --set team_a=a.csv").exits(0).complains("row 2, column D: `Fire` is not the `fire`");
    sandbox.write("a.csv", "name,hp,attack,kind\nA,38,7,fe\u{301}e\n");
    sandbox.write("p.json", "{\"chart\": [{\"attacker\": \"fe\u{301}e\", \"defender\": \"x\", \"multiplier\": 2}]}");
    let tables = &sandbox.ask("tables duel team_a chart --set team_a=a.csv --params p.json")["tables"];
    assert_eq!(tables[0]["rows"][0]["kind"], tables[1]["rows"][0]["attacker"]);
}

#[test]
fn each_wrong_reference_is_reported_once() {
    let sandbox = Sandbox::new();
    let game = r#"format = 2
        extends = "sides-alternate"
        every_skill = { from = "skills", do = "damage(target, buffs[skill.buff].dot)" }
        params.buffs = { key = "key", columns = { key = "name", dot = "number" }, default = [{ key = "burn", dot = 1 }] }
        params.skills = { default = "skills.csv", columns = { name = "name", buff = { in = "buffs" } } }
        sides = [{ name = "a", units = [{ hp = 9, skills = ["hit"] }] }, { name = "b", units = [{ hp = 9 }] }]"#;
    sandbox.write("game.toml", game);
    sandbox.write("skills.csv", "name,buff\nhit,bunr\nkick,burn\nbite,brun\n");
    let found = sandbox.call("check game.toml --json").exits(2).json();
    let places = found["mistakes"].as_array().unwrap().iter().map(|it| json!([it["line"], it["column"]]));
    assert_eq!(places.collect::<Value>(), json!([[2, 2], [4, 2]]));
}

#[test]
fn plans_and_judge_input_are_decoded_as_tables_are() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let sandbox = Sandbox::new();
    sandbox.write("plan.txt", utf16("reckless,reckless\r\n"));
    assert_eq!(sandbox.ask("run boss --set boss_hp=35 --plan plan.txt")["winner"], "player");
    let fingerprint = |input: &[u8]| {
        let mut params = turnwright::Params::builtin("encounters").unwrap();
        params.set_judge_input("input", input).unwrap();
        params.bind().unwrap().fingerprint()
    };
    assert_eq!(fingerprint(&utf16("1 0\r\nhuman 1\r\n")), fingerprint(b"1 0\nhuman 1\n"));
}

#[test]
fn a_game_reads_outside_its_folder_only_where_the_user_allows() {
    let sandbox = Sandbox::new();
    ["game", "studio", "studio-private"].iter().for_each(|name| std::fs::create_dir(sandbox.path(name)).unwrap());
    sandbox.write("studio/heroes.csv", HEROES);
    sandbox.write("studio-private/heroes.csv", HEROES);
    sandbox.write("game/._game.toml", "\0\x05\x16\x07");
    let reading = |path: &str, flags: &str| {
        sandbox.write("game/game.toml", GAME.replace("\"heroes.csv\"", &format!("'{path}'")));
        sandbox.call(&format!("run game{flags}"))
    };
    for path in ["../studio/heroes.csv", sandbox.path("studio/heroes.csv").canonicalize().unwrap().to_str().unwrap()] {
        reading(path, " --allow studio").exits(0);
        reading(path, "").exits(2).complains("--allow FOLDER");
    }
    for path in ["../studio-private/heroes.csv", "../studio/../studio-private/heroes.csv", "../missing.csv"] {
        reading(path, " --allow studio").exits(2).complains("outside the game's folder");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../studio-private/heroes.csv", sandbox.path("studio/link.csv")).unwrap();
        reading("../studio/link.csv", " --allow studio").exits(2).complains("leads out");
    }
}

#[test]
fn dice_in_a_units_cell_are_rolled_each_time_that_it_is_read() {
    let sandbox = game();
    let game = GAME.replace("atk = { default = 1,", "atk = { type = 'formula',");
    sandbox.write("game.toml", format!("max_rounds = 2\n{game}"));
    // Two rolls of 1d4 + 1 reach 9 in 3 ways of 16. One roll that counted twice would do so in 1 of 4.
    sandbox.write("heroes.csv", "key,name,hp,atk\n1,Ada,50,1d4+1\n2,Bo,9,3\n");
    assert_eq!(sandbox.ask("odds game.toml --exact")["win"]["a"], "3/16");
    let fight = sandbox.ask("run game.toml --seed 1 --log log.jsonl");
    assert_eq!(sandbox.ask("verify log.jsonl")["units"], fight["units"]);
    assert_eq!(sandbox.ask("odds game.toml --exact --set heroes.Ada.hp=4 --set heroes.Bo.atk=d4")["win"]["a"], "9/64");
    sandbox.write("game.toml", game.replace("damage(target, self.atk)", "self.atk += 1"));
    sandbox.call("run game.toml").exits(2).complains("can't be assigned to");
}
