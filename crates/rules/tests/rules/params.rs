//! Every way of giving a param means the same.

use serde_json::json;
use turnwright_rules::{NoFiles, Params, Rules};

use crate::Folder;

fn defaults(game: &str) -> Params {
    Rules::builtin(game).unwrap().defaults()
}

#[test]
fn a_tenth_is_a_tenth_however_it_is_written() {
    for file in [r#"{"wounded": 0.1}"#, r#"{"wounded": "0.1"}"#, r#"{"wounded": "1/10"}"#, "wounded = 1e-1"] {
        let mut params = defaults("duel");
        params.set_file("params", file.as_bytes(), &NoFiles).unwrap();
        assert_eq!(params.get("wounded").unwrap(), json!("1/10"), "{file}");
    }
}

#[test]
fn a_list_has_two_spellings() {
    for text in ["strike,斩杀", "['strike', '斩杀']", r#"["strike", "斩杀"]"#] {
        let mut params = defaults("boss");
        params.set_text("script", text, &NoFiles).unwrap();
        assert_eq!(params.get("script").unwrap(), json!(["strike", "斩杀"]));
    }
}

#[test]
fn a_table_is_the_same_from_csv_json_and_toml() {
    let files = [
        ("a.csv", "name,hp,attack\nAda,7/2,0.5\n"),
        ("a.json", r#"[{"name": "Ada", "hp": "7/2", "attack": 0.5}]"#),
        ("a.toml", "[[team_a]]\nname = \"Ada\"\nhp = 3.5\nattack = \"1/2\""),
    ];
    for (path, _) in files {
        let mut params = defaults("duel");
        params.set_text("team_a", path, &Folder(&files)).unwrap();
        assert_eq!(
            params.get("team_a").unwrap(),
            json!([{"name": "Ada", "hp": "7/2", "attack": "1/2", "kind": "normal"}])
        );
    }
}

#[test]
fn a_cell_is_named_by_its_key_its_name_or_its_number() {
    let mut params = defaults("duel");
    for (cell, value) in [("chart.fire.grass.multiplier", "3"), ("team_a.Pebble.hp", "50"), ("team_b.1.hp", "9")] {
        params.set_text(cell, value, &NoFiles).unwrap();
    }
    assert_eq!(params.get("chart").unwrap()[0]["multiplier"], 3);
    assert_eq!(params.get("team_a").unwrap()[1]["hp"], 50);
    assert_eq!(params.get("team_b.Fern.hp").unwrap(), 9);
    assert!(params.set_text("team_b.1.hp", "0", &NoFiles).unwrap_err().to_string().contains("above 0"));
}

#[test]
fn the_judge_names_the_word_that_is_wrong() {
    let cases = [
        ("2 1\nhuman 1\nmonster", "input:3:8", "ends in row 2 of 2"),
        ("1 0\nelf 1\n", "input:2:1", "can't be `elf`"),
        ("1 1\nhuman 1\n1 0 Y N", "input:3:3", "from 1"),
        ("1 1\nhuman 1\n1 1 Y maybe", "input:3:7", "expected Y or N"),
        ("1 0\nhuman 1\n7", "input:3:1", "goes on"),
        ("99999999999999 0\n", "input:2:1", "ends in row 1"),
    ];
    for (input, place, cause) in cases {
        let mistake = defaults("encounters").set_judge_input("input", input.as_bytes()).unwrap_err().0.remove(0);
        assert_eq!(mistake.span.unwrap().to_string(), place);
        assert!(mistake.message.contains(cause), "{}", mistake.message);
    }
}

#[test]
fn a_long_judge_input_keeps_its_places_and_its_encoding() {
    let start = format!("20001 0\n{}", "monster 1234567\r\n".repeat(20_000));
    let cases: [(&[u8], _, _); 4] = [
        (b"  elf 1", "input:20002:3", "can't be `elf`"),
        (b"human\n", "input:20003:1", "ends in row 20001"),
        ("\n小红的兽 1".as_bytes(), "input:20003:1", "can't be `小红的兽`"),
        (b"\xd0\xa1\xba\xec\xb5\xc4\xca\xde\xc8\xcb\xc0\xe0 1", "input:20002:1", "can't be `小红的兽人类`"),
    ];
    for (end, place, cause) in cases {
        let input = [start.as_bytes(), end].concat();
        let mistake = defaults("encounters").set_judge_input("input", &input[..]).unwrap_err().0.remove(0);
        assert_eq!(mistake.span.unwrap().to_string(), place);
        assert!(mistake.message.contains(cause), "{}", mistake.message);
    }
}

#[test]
fn a_chart_that_spells_a_key_in_two_ways_gets_a_note() {
    let notes = |rows: &str| {
        let (mut params, chart) = (defaults("duel"), format!("attacker,defender,multiplier\n{rows}"));
        params.set_text("chart", "chart.csv", &Folder(&[("chart.csv", &chart)])).unwrap();
        params.notes()
    };
    assert_eq!(notes("fire,grass,2\nfire,water,1/2\nwater,fire,2"), [""; 0]);
    for rows in ["fire,grass,2\nFire,water,1/2", "fire,grass,2\nwater,Fire,2"] {
        assert!(matches!(&notes(rows)[..], [note] if note.contains("`Fire` is not the `fire`")), "{rows}");
    }
}
