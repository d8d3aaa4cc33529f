use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use turnwright_tables::{CellKind, CsvWriter, read};

use crate::books::{ods, ods_sheet, rows, xls, xlsx, xlsx_sheet, zip};
use crate::{assert_refused, chart, csv, request, show, team};

#[test]
fn a_small_workbook_cannot_unpack_to_a_huge_one() {
    let repeated = r#"<table:table-row table:number-rows-repeated="1000000">
        <table:table-cell table:number-columns-repeated="16000"><text:p>TEXT</text:p></table:table-cell></table:table-row>"#;
    let books = [
        ods(&[("S", repeated.replace("TEXT", &"x".repeat(10_000)))]),
        zip(&[("xl/sharedStrings.xml".into(), " ".repeat(129 << 20))]),
        xls(&vec![vec!["x".repeat(30_000)]; 5000]),
    ];
    for book in books {
        assert_refused(show(read("b", &book, &team())), &["too large"]);
    }
}

#[test]
fn a_far_corner_costs_one_cell() {
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    let sheet = xlsx_sheet(&rows("name,hp/a,1")).replace("</sheetData>", far);
    assert_eq!(show(read("b", &xlsx(&[("S", sheet)]), &team())), "a 1");
}

#[test]
fn written_text_is_no_formula_and_reads_back() {
    let mut writer = CsvWriter::default();
    for row in [["name", "hp"], ["=cmd()", "-1.5"], ["a;@b \"c\"", "2"], ["-x", "3"]] {
        writer.row(row);
    }
    let text = writer.finish();
    assert_eq!(text, "name,hp\n'=cmd(),-1.5\n\"a;@b \"\"c\"\"\",2\n'-x,3\n");
    assert_eq!(csv(text, &team()), "=cmd() -3/2; a;@b \"c\" 2; -x 3");
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_full_columns_or_an_error(body in "[-0-2,,;\t\n\r\"'#./% eé，１x\\[\\]|]{0,30}") {
        let lists = request(&[("name", CellKind::Texts, true), ("hp", CellKind::Numbers, true)]);
        for (header, request) in [("name,hp\n", team()), ("name;hp\n", lists), ("", chart())] {
            if let Ok(table) = read("t.csv", format!("{header}{body}").as_bytes(), &request) {
                prop_assert!(table.columns.iter().flatten().all(|cells| cells.len() == table.rows));
            }
        }
    }

    #[test]
    fn a_damaged_workbook_gives_full_columns_or_an_error(format in 0..3, at: prop::sample::Index, byte: u8) {
        let rows = rows("name,hp/a,1");
        let mut book = match format {
            0 => xlsx(&[("S", xlsx_sheet(&rows))]),
            1 => ods(&[("S", ods_sheet(&rows))]),
            _ => xls(&rows),
        };
        *at.get_mut(&mut book) = byte;
        if let Ok(table) = read("b", &book, &team()) {
            prop_assert!(table.columns.iter().flatten().all(|cells| cells.len() == table.rows));
        }
    }
}
