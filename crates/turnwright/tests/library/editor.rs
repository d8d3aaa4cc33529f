//! The requests that serve an editor. In a text here, `¦` marks the cursor.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::{Value as Json, json};
use turnwright::{Control, Params, Session, builtin_games};

const GAME: &str = r#"format = 2
extends = "sides-alternate"

[params]
# How hard a jab lands.
power = { default = 4, min = 1, max = 9, type = "whole" }
share = 0.25 # Of the damage.
team = { default = ["ada"], type = "names" }
hero = { fields = { luck = 3, brave = true } }

[params.heroes]
key = "key"
columns = { key = "name", name = "name", hp = "number" }
default = [{ key = "ada", name = "艾达", hp = 20 }, { key = "bo", name = "Bo", hp = 15 }]

[stats]
mana = { default = 2, about = "Pays for spells." }
skills = { type = "skills", default = ["jab"] }
is_low.formula = "hp < 5"

[vars]
weather = { options = ["sun", "rain"], default = "sun" }

[skills.jab]
do = "damage(target, power)"

[statuses.burn]
fields = { heat = 1 }
on.damaged = "heal(self, 0)"

[functions]
# Twice the mana.
"might(who)" = "2 * who.mana"

[on]
turn_end = "heal(self, might(self))"

[[sides]]
name = "red"
units = "team"
catalogue = "heroes"
tactics = { priority = ["jab"] }

[[sides]]
name = "blue"
units = [{ hp = 15, count = 2 }]
"#;

fn send(request: Json) -> Json {
    serde_json::from_str(&Session::new(&Control::default()).send(request.to_string().as_bytes())).unwrap()
}

fn ask(verb: &str, text: &str) -> Json {
    send(json!({"do": verb, "game": "game.toml", "files": {"game.toml": text}}))
}

fn changed(old: &str, new: &str) -> String {
    assert!(GAME.contains(old), "{old}");
    GAME.replacen(old, new, 1)
}

fn line_and_column(before: &str) -> (usize, usize) {
    (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1)
}

fn at_cursor(verb: &str, marked: &str) -> Json {
    let (line, column) = line_and_column(marked.split_once('¦').unwrap().0);
    send(json!({"do": verb, "text": marked.replace('¦', ""), "line": line, "column": column}))
}

fn each<'a>(list: &'a Json, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap_or_else(|| panic!("{list}")).iter().map(|item| item[key].as_str().unwrap()).collect()
}

/// The text that each mistake covers.
fn underlined(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().collect();
    let covered = |mistake: &Json| {
        let [line, end_line, start, end] =
            ["line", "end_line", "column", "end_column"].map(|key| mistake[key].as_u64().unwrap() as usize - 1);
        assert_eq!(line, end_line);
        lines[line].chars().take(end).skip(start).collect()
    };
    ask("diagnose", text)["mistakes"].as_array().unwrap().iter().map(covered).collect()
}

#[test]
fn an_outline_has_what_a_form_needs() {
    let questions = "[questions]\na = 'sim -n 5'\nb = { ask = { do = 'sweep', over = { power = '1..3' }, \
                     ask = { do = 'sim', fights = 5 } }, set = { share = 0.5 } }";
    let outline = ask("outline", &format!("{GAME}{questions}"));
    assert_eq!(outline["mistakes"], json!([]));
    assert_eq!(each(&outline["params"], "name"), ["power", "share", "team", "hero.luck", "hero.brave", "heroes"]);
    assert_eq!(each(&outline["params"], "kind"), ["whole", "number", "list", "number", "flag", "table"]);
    assert_eq!(each(&outline["params"], "value"), ["4", "0.25", "ada", "3", "true", ""]);
    let [power, share, team] = [0, 1, 2].map(|at| &outline["params"][at]);
    assert_eq!([&power["min"], &power["max"]], [1.0, 9.0]);
    assert_eq!([&power["note"], &share["note"]], ["How hard a jab lands.", "Of the damage."]);
    assert_eq!(team["choices"], json!([{"value": "ada", "label": "艾达"}, {"value": "bo", "label": "Bo"}]));
    let sides = json!([
        {"name": "red", "lineup": "team", "size": 1, "catalogue": ["heroes"], "has_tactics": true},
        {"name": "blue", "lineup": null, "size": 2, "catalogue": [], "has_tactics": false},
    ]);
    assert_eq!(outline["sides"], sides);
    let lines = ["sim -n 5", "sweep --over power=1..3 --ask 'sim --fights 5' --set share=0.5"];
    assert_eq!(each(&outline["questions"], "ask"), lines);
    assert_eq!((&outline["skills"], &outline["has_dice"]), (&json!(["jab"]), &json!(false)));
}

#[test]
fn a_game_with_mistakes_still_has_an_outline() {
    let slips = [
        ("power)\"", "power + d6"),
        ("[\"jab\"] }\n\n[[sides]]", "[\"jab\"\n\n[[sides]]"),
        ("[vars]", "[vars]\nhalf_typ"),
        ("count = 2", "count = 2, speed = 3"),
        ("extends = \"sides-alternate\"", "extends = \"sides-alt\""),
        ("default = [{ key", "default = \"gone.csv\" # [{ key"),
    ];
    for (old, new) in slips {
        let outline = ask("outline", &changed(old, new));
        assert_ne!(outline["mistakes"], json!([]), "{new}");
        assert_eq!(each(&outline["params"], "name").len(), 6, "{new}");
        assert_eq!(
            (each(&outline["sides"], "name"), &outline["skills"]),
            (vec!["red", "blue"], &json!(["jab"])),
            "{new}"
        );
    }
    assert_eq!(ask("outline", "")["params"], json!([]));
}

#[test]
fn every_value_of_an_outline_can_be_set_again() {
    for game in builtin_games().filter(|game| !game.is_turn_order) {
        let (outline, defaults) =
            (send(json!({"do": "outline", "game": game.name})), Params::builtin(game.name).unwrap());
        assert_eq!(outline["mistakes"], json!([]), "{}", game.name);
        for param in outline["params"].as_array().unwrap().iter().filter(|param| param["kind"] != "table") {
            let (name, mut params) = (param["name"].as_str().unwrap(), defaults.clone());
            params.set(name, param["value"].as_str().unwrap()).unwrap();
            // A list that is given no text is unset, which is the same as empty.
            let get = |params: &Params| params.get(name).unwrap().to_string().replace("[]", "null");
            assert_eq!(get(&params), get(&defaults), "{}: {name}", game.name);
        }
    }
}

#[test]
fn a_mistake_has_its_range_whatever_the_line_ends_and_letters() {
    let text = changed("damage(target, power)", "say('😀伤害'); damage(target, 威力)");
    for text in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        assert_eq!(underlined(&text), ["威力"]);
    }
    let checks = "[[checks]]\nname = 'a'\nask = 'sim --bets'\nexpect = 'win.red >'";
    assert_eq!(underlined(&format!("{GAME}{checks}")), ["'sim --bets'", "'win.red >'"]);
}

#[test]
fn checking_goes_on_after_an_unknown_key_or_a_missing_column() {
    let text = changed("fields = { heat", "lsts = 2\nfields = { heat").replace("might(self)", "mite(self)");
    assert_eq!(underlined(&text), ["lsts", "mite"]);
    let text = changed("default = [{ key", "default = 'heroes.csv' # [{ key").replace("might(self)", "mite(self)");
    let reply = send(json!({"do": "diagnose", "text": text, "files": {"heroes.csv": "key,name\nada,Ada\n"}}));
    let messages = each(&reply["mistakes"], "message");
    assert!(matches!(messages[..], [column, name] if column.contains("hp") && name.contains("mite")), "{messages:?}");
}

#[test]
fn completion_gives_what_can_stand_there() {
    let script = "\"damage(target, power)\"";
    // What is replaced, by what, the words that must be offered, and those that must not.
    let cases = [
        (
            script,
            "\"¦\"",
            "self target hit_number power heroes weather red burn jab rain might damage let",
            "amount mana",
        ),
        (script, "\"damage(target.¦\"", "hp mana is_low alive side", "power damage"),
        (script, "\"damage(tar¦", "target", "amount"),
        (script, "\"let foe = front(blue); if foe.ma¦\"", "mana", "foe"),
        (script, "\"{ let gone = 1 }; for row in heroes { let n = 2; heal(self, ¦) }\"", "row n", "gone it"),
        (script, "\"any(heroes, has(it.¦\"", "key hp", "mana"),
        (script, "\"status(self, burn).¦\"", "heat stacks holder", "mana"),
        (script, "\"say(\\\"a\\\"); hero.¦\"", "luck brave", "hp"),
        (script, "\"params.¦\"", "power hero", "weather"),
        (script, "\"apply(target, 'bu¦\"", "burn", "damage self"),
        (script, "\"1 # tar¦\"", "", "target"),
        (script, "'''\nlet a = max(1,\nlet b = self\nb.¦\n'''", "mana", ""),
        (script, "'''\nlet b = self\nb.¦", "mana", ""),
        (script, "\"none\"\ntarget = \"all_¦\"", "all_enemies one self", "amount"),
        (script, "\"none\"\ntarget = \"one(filter(living(), it.¦\"", "mana", ""),
        (script, "\"none\"\ncool¦", "cooldown cost", "do lasts"),
        (script, "\"none\"\ncost = { ¦", "mana", "cooldown"),
        ("\"heal(self, 0)\"", "\"¦\"", "amount source status stacks", "hit_number"),
        ("\"2 * who.mana\"", "\"who.¦\"", "mana", ""),
        ("default = 2,", "default = \"h¦\",", "hp power self", "target"),
        ("on.damaged", "on.¦", "damaged tick", "lasts"),
        ("on.damaged", "stacking = ¦\non.damaged", "refresh stack", ""),
        ("on.damaged", "clock = \"¦\"\non.damaged", "turn_end", "jab"),
        ("[on]", "[¦", "on statuses", "title"),
        ("\"sides-alternate\"", "\"¦\"", "by-speed", "jab"),
        ("hp = 15, count", "hp = 15, ¦count", "mana each", "hp"),
        ("count = 2", "skills = [\"¦", "jab", "burn"),
        ("priority = [\"jab\"]", "priority = [\"¦\"]", "jab", "self"),
        ("default = \"sun\"", "default = \"¦\"", "rain", "jab"),
    ];
    for (old, new, offered, absent) in cases {
        let reply = at_cursor("complete", &changed(old, new));
        let names = each(&reply["items"], "name");
        assert!(offered.split_whitespace().all(|name| names.contains(&name)), "{new}: {names:?}");
        assert!(absent.split_whitespace().all(|name| !names.contains(&name)), "{new}: {names:?}");
    }
    let reply = at_cursor("complete", "format = 2\nskills.jab = \"say('伤害'); dam¦");
    assert!(each(&reply["items"], "name").contains(&"target") && reply["column"] == 26, "{reply}");
}

#[test]
fn hover_says_what_is_here() {
    let cases = [
        ("target, power)", "target, po¦wer)", json!(["param", "number", "4", "How hard a jab lands."])),
        ("who.mana", "who.¦mana", json!(["stat", "number", null, "Pays for spells."])),
        ("who.mana", "w¦ho.mana", json!(["local", "unit", null, null])),
        ("who.mana", "who.is_¦low", json!(["stat", "flag", "hp < 5", null])),
        ("might(self)", "self.mi¦ght()", json!(["function", "(who)", null, "Twice the mana."])),
        ("heal(self, 0)", "ab¦s(stacks)", json!(["function", "(x: number) → number", null, "`x` without its sign."])),
        ("on.damaged", "on.dam¦aged", json!(["key", "script", null, "self has taken amount from source."])),
        ("share =", "sh¦are =", json!(["param", "number", "0.25", "Of the damage."])),
        ("default = [\"jab\"]", "default = [\"j¦ab\"]", json!(["skill", "skill", null, null])),
        ("# Twice", "# Tw¦ice", json!([null, null, null, null])),
    ];
    for (old, new, expected) in cases {
        let word = &at_cursor("hover", &changed(old, new))["word"];
        assert_eq!(json!([word["kind"], word["detail"], word["value"], word["help"]]), expected, "{new}");
    }
}

#[test]
fn nothing_that_is_built_in_lacks_help() {
    let bare =
        "format = 2\nextends = 'sides-alternate'\nsides = [{ name = 'a', units = [{ hp = 1 }] }, { name = 'b' }]\n";
    let places = [
        "¦",
        "skills.s = '¦'",
        "skills.s = 'self.¦'",
        "statuses.s.on.damaged = '¦'",
        "statuses.s.on.tick = 'status.¦'",
        "statuses.s.on.¦",
    ];
    for place in places {
        let reply = at_cursor("complete", &format!("{bare}{place}"));
        let items = reply["items"].as_array().unwrap().iter().filter(|item| item["name"] != "sides_alternate");
        let kinds = ["key", "function", "local", "var", "stat", "field"];
        let built_in: Vec<&Json> = items.filter(|item| kinds.iter().any(|kind| item["kind"] == *kind)).collect();
        assert!(built_in.len() > 5, "{place}");
        for item in built_in {
            assert!(item["help"].as_str().is_some_and(|help| help.ends_with('.')), "{item}");
        }
    }
}

#[test]
fn a_file_that_is_extended_is_edited_as_a_part_of_its_game() {
    let files = json!({"a/hard.toml": "format = 2\nextends = 'base/game.toml'\nvars.rage = 0", "a/base/game.toml": changed("power)", "ra")});
    let texts = &send(json!({"do": "game_texts", "game": "a/hard.toml", "files": files}))["texts"];
    assert_eq!(each(texts, "file"), ["a/hard.toml", "a/base/game.toml", "sides-alternate"]);
    let request = json!({"do": "complete", "game": "a/hard.toml", "files": files, "file": "a/base/game.toml", "line": 25, "column": 24});
    assert!(each(&send(request)["items"], "name").contains(&"rage"));
    let error = &send(json!({"do": "hover", "text": GAME, "line": 1, "column": 99}))["error"];
    assert!(error["message"].as_str().unwrap().contains("no line 1, column 99"), "{error}");
}

#[test]
fn text_that_is_no_game_gets_an_empty_answer() {
    for part in ["[", "{", "a.", "a = [", "'", "x\n", "\0", "é = ,"] {
        let text = format!("format = 2\nround = {}", part.repeat(5000));
        assert_ne!(ask("outline", &text)["mistakes"].as_array().map_or(0, Vec::len), 0, "{part}");
        assert!(at_cursor("complete", &format!("{text}¦"))["items"].is_array(), "{part}");
    }
}

fn with_defaults(text: &str, set: Json) -> Result<String, String> {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let reply = send(json!({"do": "set_defaults", "text": text, "set": set}));
    let file = reply["files"]["game.toml"]["base64"].as_str().ok_or_else(|| reply["error"]["message"].to_string())?;
    Ok(String::from_utf8(BASE64_STANDARD.decode(file).unwrap()).unwrap())
}

#[test]
fn new_defaults_change_nothing_else() {
    let cases = [
        ("power", "7", "default = 4", "default = 7"),
        ("share", "1/2", "0.25", "0.5"),
        ("share", "1/3", "0.25", "{ default = \"1/3\", type = \"number\" }"),
        ("team", "bo,ada", "[\"ada\"]", "[\"bo\", \"ada\"]"),
        ("team", "", "[\"ada\"]", "[]"),
        ("hero.brave", "false", "brave = true", "brave = false"),
    ];
    let as_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for (name, value, old, new) in cases {
        assert_eq!(with_defaults(&as_on_windows(GAME), json!({name: value})), Ok(as_on_windows(&changed(old, new))));
    }
    assert!(with_defaults(GAME, json!({"power": "10"})).unwrap_err().contains("at most 9"));
    assert!(with_defaults(GAME, json!({"heroes.ada.hp": "1"})).unwrap_err().contains("edit the table"));
}

#[test]
fn an_inherited_param_gets_a_line_of_its_own() {
    let layouts = [
        ("# Why.\n[vars]\nx = 1", "params.potions = 2\n# Why.\n[vars]\nx = 1"),
        ("[params] # Ours.\n\n[vars]", "[params] # Ours.\npotions = 2\n\n[vars]"),
        ("params = { hero_hp = 3 }", "params = { hero_hp = 3, potions = 2 }"),
        ("[params.potions]\nmax = 5 # Few.", "[params.potions]\nmax = 5 # Few.\ndefault = 2"),
    ];
    for (before, after) in layouts {
        let game = |rest| format!("format = 2\nextends = 'ogre'\n{rest}");
        assert_eq!(with_defaults(&game(before), json!({"potions": "2"})), Ok(game(after)));
    }
}

#[test]
fn no_cursor_in_a_built_in_game_causes_an_error() {
    let samples = std::env::var("TURNWRIGHT_CURSORS").map_or(8, |count| count.parse().unwrap());
    let (mut random, mut session) = (Xoshiro256PlusPlus::seed_from_u64(1), Session::new(&Control::default()));
    for game in turnwright_rules::builtins() {
        let project = send(json!({"do": "new", "from": game.name}));
        let (name, text) = (game.files[0].0, str::from_utf8(game.files[0].1).unwrap());
        for _ in 0..samples {
            let at = text.floor_char_boundary(random.next_u64() as usize % text.len());
            let (before, after) = text.split_at(at);
            let (line, column) = line_and_column(before);
            let rest_of_file = &after[after.find('\n').unwrap_or(after.len())..];
            for (verb, text) in [
                ("hover", text),
                ("complete", before),
                ("complete", &format!("{before}{rest_of_file}")),
                ("outline", before),
            ] {
                let mut request = json!({"do": verb, "game": name, "files": project["files"]});
                request["files"][name] = text.into();
                if verb != "outline" {
                    (request["line"], request["column"]) = (line.into(), column.into());
                }
                let reply = session.send(request.to_string().as_bytes());
                assert!(!reply.starts_with("{\"error\""), "{verb} at {name}:{line}:{column}: {reply}");
            }
        }
    }
}
