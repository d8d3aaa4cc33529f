//! The requests of an editor of tables: an edit changes its cells, and nothing else.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use proptest::prelude::*;
use serde_json::{Value as Json, json};
use turnwright::{Control, Session};

use crate::books::{ods, ods_sheet, rows, xls, xlsx, xlsx_sheet, xlsx_with, zip};

const GAME: &str = r#"
format = 2
extends = "sides-alternate"
params.units = { default = "FILE", key = "name", columns = { name = "name", hp = { above = 0 } } }
sides = [{ name = "us", units = "units" }, { name = "them", units = "units" }]
"#;

/// A game, and the file of its table. `path` may have `#Sheet` after it.
struct Project {
    game: String,
    file: String,
    bytes: Vec<u8>,
}

impl Project {
    fn new(path: &str, bytes: impl Into<Vec<u8>>) -> Project {
        let file = format!("work/{}", path.split('#').next().unwrap());
        Project { game: GAME.replace("FILE", path), file, bytes: bytes.into() }
    }

    fn send(&self, mut request: Json) -> Json {
        request["game"] = "work/game.toml".into();
        request["files"] =
            json!({"work/game.toml": self.game, &self.file: {"base64": BASE64_STANDARD.encode(&self.bytes)}});
        serde_json::from_str(&Session::new(&Control::default()).send(request.to_string().as_bytes())).unwrap()
    }

    fn ask(&self, verb: &str) -> Json {
        self.send(if verb == "sheets" { json!({"do": verb, "file": self.file}) } else { json!({"do": verb}) })
    }

    fn edit(&mut self, sheet: Option<&str>, cells: Json) -> Json {
        let reply = self.send(json!({"do": "edit_cells", "file": self.file, "sheet": sheet, "cells": cells}));
        assert!(reply["error"].is_null(), "{reply}");
        if let Some(bytes) = reply["files"][&self.file]["base64"].as_str() {
            self.bytes = BASE64_STANDARD.decode(bytes).unwrap();
        }
        reply
    }

    fn parts(&self) -> BTreeMap<String, String> {
        let mut archive = zip::ZipArchive::new(Cursor::new(&self.bytes)).unwrap();
        let part = |index| {
            let (mut file, mut text) = (archive.by_index(index).unwrap(), String::new());
            file.read_to_string(&mut text).unwrap();
            (file.name().unwrap().into_owned(), text)
        };
        (0..zip::ZipArchive::new(Cursor::new(&self.bytes)).unwrap().len()).map(part).collect()
    }
}

fn edited_text(text: &str, cells: Json) -> String {
    let mut project = Project::new("units.csv", text);
    assert!(project.edit(None, cells)["refused"].is_null());
    String::from_utf8(project.bytes).unwrap()
}

#[test]
fn a_text_file_keeps_every_other_byte() {
    let old = "\u{feff}# My \"units\r\nname;hp ;note\r\n\"Imp\"; 7;\"two\r\nlines\"\r\nOgre;20\r\n";
    assert_eq!(edited_text(old, json!([[3, 2, "8"]])), old.replace("; 7;", ";8;"));
    assert_eq!(edited_text(old, json!([[3, 1, "Elf"]])), old.replace("Imp", "Elf"));
    assert_eq!(edited_text(old, json!([[5, 3, "a;\"b\""]])), old.replace("20", "20;\"a;\"\"b\"\"\""));
    assert_eq!(edited_text(old, json!([[7, 1, "Bat"]])), format!("{old}\r\nBat;;\r\n"));
    assert_eq!(edited_text("name,hp\rImp,7", json!([[2, 2, "-1/2"], [3, 1, "=A1"]])), "name,hp\rImp,-1/2\r'=A1,");
    assert_eq!(Project::new("units.csv", old).edit(None, json!([[4, 1, "x"]]))["refused"]["reason"], "covered");
}

#[test]
fn a_row_that_is_left_out_takes_all_its_lines_with_it() {
    let mut project = Project::new("units.csv", "name,note,hp\nImp,\"small\nElf\",7\nOgre,,20\n");
    project.edit(None, json!([[2, 1, "## Imp"]]));
    assert_eq!(project.ask("tables")["tables"][0]["rows"], json!([{"name": "Ogre", "hp": 20}]));
}

#[test]
fn a_text_file_keeps_its_encoding() {
    let gbk = |text: &str| encoding_rs::GBK.encode(text).0.into_owned();
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for (path, encode) in [("units.csv#encoding=gbk", &gbk as &dyn Fn(&str) -> Vec<u8>), ("units.txt", &utf16)] {
        let mut project = Project::new(path, encode("name\thp\n史莱姆\t7\n"));
        project.edit(None, json!([[2, 1, "哥布林"]]));
        assert_eq!(project.bytes, encode("name\thp\n哥布林\t7\n"));
    }
    let mut project = Project::new("units.csv#encoding=gbk", gbk("name,hp\n史莱姆,7\n"));
    assert_eq!(project.edit(None, json!([[2, 1, "🐉"]]))["refused"]["reason"], "encoding");
}

#[test]
fn a_workbook_keeps_every_other_part_and_cell() {
    let sheet = r#"<dimension ref="A1:B2"/><cols><col min="1" max="1" width="30"/></cols>"#.to_owned()
        + &xlsx_sheet(&rows("name,hp/Imp,7")).replace(r#"<c r="B2""#, r#"<c r="B2" s="0""#)
        + r#"<legacyDrawing r:id="notes"/>"#;
    let other = xlsx_sheet(&rows("a,b"));
    let mut project = Project::new("book.xlsx#Units", xlsx(&[("Units", sheet), ("Other", other)]));
    let mut expected = project.parts();
    project.edit(Some("Units"), json!([[2, 2, "8"], [3, 1, "=1<2"], [3, 2, "50%"]]));

    let added = r#"<row r="3"><c r="A3" t="inlineStr"><is><t xml:space="preserve">=1&lt;2</t></is></c>"#.to_owned()
        + r#"<c r="B3" s="0"><v>0.5</v></c></row></sheetData>"#;
    let xml = expected.get_mut("xl/worksheets/0.xml").unwrap();
    *xml = xml
        .replace("A1:B2\"/>", "A1:B3\"></dimension>")
        .replace("7.0000000000000000e0", "8")
        .replace("</sheetData>", &added);
    assert_eq!(project.parts(), expected);
    assert_eq!(
        project.ask("tables")["tables"][0]["rows"],
        json!([{"name": "Imp", "hp": 8}, {"name": "=1<2", "hp": "1/2"}])
    );
}

#[test]
fn cells_with_a_prefix_and_no_address_are_found() {
    let cell = |text| format!(r#"<x:c t="inlineStr"><x:is><x:t>{text}</x:t></x:is></x:c>"#);
    let sheet = format!("<x:sheetData><x:row>{}{}</x:row><x:row/></x:sheetData>", cell("name"), cell("life"));
    let mut project = Project::new("book.xlsx", xlsx(&[("Units", sheet)]));
    project.edit(Some("Units"), json!([[1, 2, "hp"], [2, 1, "007"], [2, 2, "3"]]));
    assert_eq!(project.ask("tables")["tables"][0]["rows"], json!([{"name": "007", "hp": 3}]));
}

fn formula(at: &str, text: &str) -> String {
    format!(r#"<c r="{at}"><f>{}</f><v>5</v></c>"#, text.replace('&', "&amp;"))
}

/// A workbook whose sheet `Units` has a table, and whose sheet `It's` has these cells in its first row.
fn with_formulas(hp: &str, cells: &str) -> Project {
    let units = vec![vec!["name".into(), "hp".into()], vec!["Imp".into(), "7".into()], vec!["Elf".into(), hp.into()]];
    let sheets =
        [("Units", xlsx_sheet(&units)), ("It's", format!(r#"<sheetData><row r="1">{cells}</row></sheetData>"#))];
    let names = [("Life", "Units!$B$2"), ("Title", "Units!$A$1"), ("Near", "Units!A1"), ("Loop", "Loop")];
    let names: String = names.map(|(name, to)| format!(r#"<definedName name="{name}">{to}</definedName>"#)).concat();
    let settings = format!(r#"<definedNames>{names}</definedNames><calcPr calcId="191029"/>"#);
    Project::new("book.xlsx#Units", xlsx_with(&sheets, &settings))
}

#[test]
fn a_formula_loses_its_result_if_it_may_read_the_edited_cell() {
    let may_read = [
        "Units!B2*2",
        "SUM('units'!$A$1:$C$9)",
        "SUM(Units!B:B)",
        "SUM(Units!2:2)",
        "life+1",
        "Near",
        "Loop",
        "INDIRECT(\"Units!B\"&2)",
        "OFFSET(Units!A1,1,1)",
        "SUM(Units!A1:INDEX(Units!C5:C6,1))",
        "SUM(Units:Other!B2)",
        "Table1[hp]",
        "SUMIF(Units!A1:A3,\"Imp\",Units!B1)",
    ];
    let does_not =
        ["B2", "Units!B3+Units!A2", "SUM(Units!C:D)", "\"Units!B2\"&Title", "IF(TRUE,LOG10(1.5E+3),'It''s'!B2)"];
    for (text, is_stale) in may_read.map(|it| (it, true)).into_iter().chain(does_not.map(|it| (it, false))) {
        let mut project = with_formulas("9", &formula("A1", text));
        let reply = project.edit(Some("Units"), json!([[2, 2, "8"]]));
        let stale = if is_stale { json!([{"sheet": "It's", "row": 1, "column": 1}]) } else { json!([]) };
        assert_eq!(reply["uncalculated"], stale, "{text}");
        let (result, kind) = if is_stale { ("", "uncalculated") } else { ("5", "number") };
        assert_eq!(project.ask("sheets")["sheets"][1]["cells"], json!([[1, 1, result, kind, text]]));
        assert_eq!(project.parts()["xl/workbook.xml"].contains("fullCalcOnLoad"), is_stale);
    }
}

#[test]
fn shared_and_array_formulas_are_followed() {
    let cells = r#"<c r="A1"><f t="shared" si="0" ref="A1:B1">Units!A2</f><v>5</v></c>
        <c r="B1"><f t="shared" si="0"/><v>5</v></c>
        <c r="C1"><f t="array" ref="C1:D1">B1*{1,2}</f><v>5</v></c><c r="D1"><v>10</v></c>"#;
    let mut project = with_formulas("9", cells);
    assert_eq!(project.edit(Some("It's"), json!([[1, 4, "1"]]))["refused"]["reason"], "formula");
    project.edit(Some("Units"), json!([[2, 2, "8"]]));
    let cells = project.ask("sheets")["sheets"][1]["cells"].clone();
    let kinds: Vec<_> = cells.as_array().unwrap().iter().map(|cell| &cell[3]).collect();
    assert_eq!(kinds, ["number", "uncalculated", "uncalculated", "error"]);
}

#[test]
fn an_edit_is_refused_if_the_game_reads_a_formula_that_depends_on_it() {
    let mut project = with_formulas(&formula("B3", "'It''s'!A1+1"), &formula("A1", "Units!B2"));
    for (row, reason) in [(2, "stale_result"), (3, "formula")] {
        let reply = project.edit(Some("Units"), json!([[2, 1, "Bat"], [row, 2, "8"]]));
        assert_eq!(reply["refused"]["reason"], reason);
        assert_eq!(reply["refused"]["cell"], json!({"sheet": "Units", "row": 3, "column": 2}));
        assert!(reply["files"].is_null());
    }
    assert_eq!(project.edit(Some("Units"), json!([[2, 1, "Bat"]]))["uncalculated"], json!([]));
}

#[test]
fn what_would_be_lost_is_refused() {
    let table = rows("name,hp/Imp,7");
    for (path, bytes) in [("old.xls", xls(&table)), ("free.ods", ods(&[("S", ods_sheet(&table))]))] {
        let mut project = Project::new(path, bytes);
        assert_eq!(project.ask("sheets")["read_only"]["reason"], "format");
        assert_eq!(project.edit(Some("S"), json!([[2, 2, "8"]]))["refused"]["reason"], "format");
    }
    let sheet = xlsx_sheet(&table) + r#"<mergeCells><mergeCell ref="C2:D3"/></mergeCells>"#;
    let mut parts = Project::new("book.xlsx", xlsx(&[("S", sheet)])).parts();
    let link = r#"<Relationships><Relationship Id="t" Type="x/table" Target="../tables/t.xml"/></Relationships>"#;
    parts.insert("xl/worksheets/_rels/0.xml.rels".into(), link.into());
    parts.insert("xl/tables/t.xml".into(), r#"<table ref="A1:B2"/>"#.into());
    let mut project = Project::new("book.xlsx", zip(&Vec::from_iter(parts)));
    let refused = [
        (json!([3, 4, "x"]), "covered"),
        (json!([1, 2, "life"]), "table_heading"),
        (json!([0, 1, "x"]), "outside"),
        (json!([2, 1, "\u{7}"]), "control_character"),
        (json!([2, 1, "x".repeat(40_000)]), "too_long"),
    ];
    for (cell, reason) in refused {
        assert_eq!(project.edit(Some("S"), json!([cell]))["refused"]["reason"], reason);
    }
    assert!(project.edit(Some("S"), json!([[2, 3, "x"]]))["refused"].is_null());
}

#[test]
fn a_game_that_fails_to_load_still_has_its_layout() {
    let sheet = xlsx_sheet(&rows("Units/note,hp,name/a,lots,Imp/## b,1,Bat/c,0,Elf"));
    let project = Project::new("book.xlsx", xlsx(&[("S", sheet)]));
    assert_eq!(project.ask("tables")["error"]["kind"], "bad_input");
    let reply = project.ask("table_layouts");
    let table = &reply["tables"][0];
    assert_eq!(table["area"], json!({"header": [2], "body": [3, 5], "columns": [[2, 1], [3, 0]]}));
    assert_eq!(table["left_out"].as_array().unwrap().iter().map(|it| &it["at"]).collect::<Vec<_>>(), ["1", "4", "A"]);
    let cell = |row| json!({"file": "work/book.xlsx", "sheet": "S", "row": row, "column": 2});
    let cells: Vec<_> = reply["mistakes"].as_array().unwrap().iter().map(|it| it["cell"].clone()).collect();
    assert_eq!(cells, [cell(3), cell(5)]);
}

#[test]
fn only_headers_leaves_out_a_heading_that_is_a_column_s_name() {
    let mut project = Project::new("units.csv", "name,hp,Total HP,spee\nImp,7,9,1\n");
    let columns = r#"{ name = { type = "name", headers = "name" }, hp.headers = "Total HP", speed.default = 4 }"#;
    project.game = project.game.replace(r#"{ name = "name", hp = { above = 0 } }"#, columns);
    assert_eq!(project.ask("tables")["error"]["kind"], "bad_input");
    project.game = project.game.replace("columns =", "only_headers = true, columns =");
    let reply = project.ask("tables");
    assert_eq!(reply["tables"][0]["rows"], json!([{"name": "Imp", "hp": 9, "speed": 4}]));
    assert_eq!(reply["notes"], json!([]));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_cells_read_back_as_they_were_typed(
        edits in prop::collection::btree_map((2..8u64, 1..6u64), "|[a-z伤]([ ,;\"'<&=]|_x0041_|[a-z]){0,5}z|[1-9][0-9]{0,3}", 1..8),
    ) {
        let table = "name,hp,note/Imp,7,/ , , /Elf,9,old";
        let files = [("units.csv", table.replace('/', "\n").into_bytes(), None), ("book.xlsx", xlsx(&[("S", xlsx_sheet(&rows(table)))]), Some("S"))];
        for (path, bytes, sheet) in files {
            let cells = |project: &Project| -> BTreeMap<(u64, u64), String> {
                let cells: Vec<(u64, u64, String, Json, Json)> = serde_json::from_value(project.ask("sheets")["sheets"][0]["cells"].clone()).unwrap();
                cells.into_iter().map(|(row, column, text, ..)| ((row, column), text)).collect()
            };
            let mut project = Project::new(path, bytes);
            let mut expected = cells(&project);
            expected.extend(edits.clone());
            expected.retain(|_, text| !text.is_empty());
            project.edit(sheet, edits.iter().map(|((row, column), text)| json!([row, column, text])).collect());
            prop_assert_eq!(cells(&project), expected);
        }
    }
}
