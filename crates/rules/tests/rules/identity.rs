//! What a fingerprint counts, and a game's round trip through JSON.

use turnwright_rules::{Game, NoFiles, Rules, builtins};

use crate::{Folder, load};

const BASE: &str = include_str!("broken/base.toml");

fn fingerprint(text: &str) -> String {
    load(text, &NoFiles).unwrap().fingerprint()
}

#[test]
fn comments_and_layout_do_not_count() {
    let same = [
        BASE.replace("\"damage(target, power)\"", "'''\n# Plain.\ndamage( target,\n  power )\n'''"),
        BASE.replace("{ default = 3, min = 1 }", "{ min = 1, about = \"Force.\", default = 3.0 }"),
        BASE.replace('\n', "\r\n"),
        format!("\u{feff}{BASE}"),
    ];
    same.iter().for_each(|text| assert_eq!(fingerprint(text), fingerprint(BASE), "{text}"));
}

#[test]
fn rules_and_data_count() {
    for (old, new) in
        [("power)", "power + 0)"), ("default = 3", "default = 4"), ("\"Bo\"", "\"Cy\""), ("lasts = 2", "lasts = 3")]
    {
        assert_ne!(fingerprint(&BASE.replace(old, new)), fingerprint(BASE), "{new}");
    }
}

#[test]
fn json_holds_the_whole_game() {
    let extended = load("format = 1\nextends = \"rules/base.toml\"", &Folder(&[("rules/base.toml", BASE)])).unwrap();
    let built_in = builtins()
        .iter()
        .filter(|it| !it.is_turn_order)
        .map(|it| Rules::builtin(it.name).unwrap().defaults().bind().unwrap());
    for game in built_in.chain([extended]) {
        let mut json = Vec::new();
        game.write_json(&mut json);
        assert_eq!(Game::from_json("log", str::from_utf8(&json).unwrap()).unwrap().fingerprint(), game.fingerprint());
    }
}
