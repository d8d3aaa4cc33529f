use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use turnwright_tables::{CellKind, Request, decode_text, parse_cell};

use crate::{assert_refused, csv, request, show_cell, team};

fn typed(text: &str, kind: CellKind) -> String {
    parse_cell(text, kind).map_or_else(|error| format!("error: {error}"), |cell| show_cell(&cell))
}

#[test]
fn numbers_are_read_as_typed() {
    let cases = [
        ("0.1", "1/10"),
        ("12.5 %", "25/200"),
        ("-1 1/2", "-3/2"),
        ("１２．５", "25/2"),
        ("−1,234.5", "-2469/2"),
        ("1\u{a0}234", "1234"),
        ("1.5E+03", "1500"),
        ("99999999999999999999", "99999999999999999999"),
    ];
    for (text, value) in cases {
        assert_eq!(typed(text, CellKind::Number), value.parse::<turnwright_number::Number>().unwrap().to_string());
    }
    for text in ["NaN", "n/a", "-", "1,5", "1 2", "1/0", "12kg", "1.2.3", "2-Jan", "1e99999", "²"] {
        assert_refused(typed(text, CellKind::Number), &["not a number"]);
    }
}

#[test]
fn flags_and_lists_are_read_as_typed() {
    assert_eq!(
        ["YES", "是", "0", "否", " "].map(|text| typed(text, CellKind::Flag)),
        ["true", "true", "false", "false", "_"]
    );
    assert_refused(typed("-1", CellKind::Flag), &["neither"]);
    for text in ["a,b c", "a; b c;", "a|b c", "a、b c", "['a', \"b c\"]"] {
        assert_eq!(typed(text, CellKind::Texts), "[a&b c]");
    }
    assert_eq!(typed("['a,b', c]", CellKind::Texts), "[a,b&c]");
    assert_eq!(typed("[]", CellKind::Texts), "[]");
    assert_eq!(typed("100,200,0.5", CellKind::Numbers), "[100&200&1/2]");
    assert_eq!(typed("1,000|2", CellKind::Numbers), "[1000&2]");
    assert_refused(typed("1,000, 2", CellKind::Numbers), &["could be part of a number"]);
    assert_refused(typed("100 200 300", CellKind::Numbers), &["one number, or a list"]);
    assert_eq!(typed("1 000", CellKind::Numbers), "[1000]");
    assert_eq!(typed("e\u{301}", CellKind::Text), "é");
}

#[test]
fn the_decimal_mark_comes_from_the_whole_table() {
    assert_eq!(csv("name;hp\na;1.234\nb;0,5", &team()), "a 1234; b 1/2");
    assert_eq!(csv("name;hp\na;1,234\nb;0.5", &team()), "a 1234; b 1/2");
    assert_eq!(csv("name,hp\na,\"1,234\"\nb,1.125", &team()), "a 1234; b 9/8");
    assert_refused(csv("name;hp\na;1.234", &team()), &["row 2, column B", "1.234 or 1234", "#decimal="]);
    assert_refused(csv("name\thp\na\t1,234", &team()), &["1234 or 1.234"]);
    assert_refused(csv("name;hp\na;0.5\nb;0,5", &team()), &["row 3", "row 2"]);
    assert_eq!(csv("name;hp\na;1.234", &Request { decimal: Some(','), ..team() }), "a 1234");
    let formulas = request(&[("hp", CellKind::Formula, true)]);
    assert_eq!(csv("x;hp\na;1.700\nb;0,5\nc;max(1,5) * 1.5", &formulas), "1700; 1/2; max(1,5) * 1.5");
    let lists = request(&[("a", CellKind::Number, true), ("b", CellKind::Numbers, true)]);
    assert_eq!(csv("a;b\n1,250;0,5|2", &lists), "5/4 [1/2&2]");
    assert_refused(csv("a;b\n0,5;1,5", &lists), &["could be part of a number"]);
}

#[test]
fn marked_text_and_utf8_need_no_guess() {
    let text = "name\n史莱姆";
    let big: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [big, format!("\u{feff}{text}").into_bytes(), text.into()] {
        let decoded = decode_text(&bytes, None).unwrap();
        assert_eq!((&*decoded.text, decoded.guess), (text, None));
    }
}

#[test]
fn any_other_encoding_is_guessed_with_a_note_or_is_named() {
    let texts = [
        (GBK, "name\n哥布林\n骷髅兵\n饕餮"),
        (WINDOWS_1252, "name\nRiesenkröte\nGroßer Bär"),
        (SHIFT_JIS, "スライムの王"),
        (WINDOWS_1251, "Огненный дракон"),
        (EUC_KR, "불꽃 드래곤 전사"),
    ];
    for (encoding, text) in texts {
        let (bytes, name) = (encoding.encode(text).0, encoding.name().to_lowercase());
        let [guessed, named] = [None, Some(&*name)].map(|name| decode_text(&bytes, name).unwrap());
        assert_eq!([&guessed.text, &named.text], [text, text]);
        assert!(guessed.note(true).unwrap().contains(&format!("#encoding={name}")));
        assert_eq!(named.note(true), None);
    }
    let damaged = ["史莱姆\n".as_bytes(), b"\xff"].concat();
    assert_eq!(decode_text(&damaged, Some("utf-8")).unwrap_err().message, "line 2 is not valid UTF-8 text");
}

#[test]
fn a_hash_before_the_extension_is_part_of_the_name() {
    for (path, file, sheet) in
        [("./#a.csv", "./#a.csv", None), ("v#2.xlsx#S", "v#2.xlsx", Some("S")), ("b#S", "b", Some("S"))]
    {
        let (found, request) = Request::of_path(path).unwrap();
        assert_eq!((found, request.sheet.as_deref()), (file, sheet));
    }
}
