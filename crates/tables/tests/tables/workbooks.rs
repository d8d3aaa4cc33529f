use turnwright_tables::{Request, read};

use crate::books::{ods, ods_sheet, rows, xls, xlsx, xlsx_sheet};
use crate::{assert_refused, chart, show, team};

#[test]
fn a_cell_means_what_it_shows_in_every_format() {
    let rows = rows("Monsters//,Name,HP/,R&D,0.1/,史莱姆,0.30000000000000004/,7,9007199254740991");
    for book in [xlsx(&[("S", xlsx_sheet(&rows))]), ods(&[("S", ods_sheet(&rows))]), xls(&rows)] {
        let table = read("renamed.csv", &book, &team());
        assert_eq!(table.as_ref().unwrap().places.of(1, 1).to_string(), "sheet S, row 5, column C");
        assert_eq!(show(table), "R&D 1/10; 史莱姆 3/10; 7 9007199254740991");
    }
}

#[test]
fn the_sheet_is_the_one_named_or_the_only_one_that_fits() {
    let sheets = [("Notes", "hello"), ("Red", "name,hp/a,1"), ("Blue Team", "name,hp/b,2"), ("Chart", ",x/x,2")];
    let in_xlsx = xlsx(&sheets.map(|(name, cells)| (name, xlsx_sheet(&rows(cells)))));
    for book in [in_xlsx, ods(&sheets.map(|(name, cells)| (name, ods_sheet(&rows(cells)))))] {
        let sheet = |name: &str| show(read("b", &book, &Request { sheet: Some(name.into()), ..team() }));
        assert_eq!(sheet("blue team"), "b 2");
        assert_refused(sheet("Green"), &["no sheet called `Green`", "`Red`"]);
        assert_refused(show(read("b", &book, &team())), &["`Red`, `Blue Team`", "#Sheet"]);
        assert_eq!(show(read("b", &book, &chart())), "x x 2");
    }
}

#[test]
fn dates_errors_and_formulas_without_results_are_refused() {
    let with = |cell: &str| {
        let mut rows = rows("name,hp/a");
        rows[1].push(cell.into());
        show(read("b.xlsx", &xlsx(&[("S", xlsx_sheet(&rows))]), &team()))
    };
    assert_eq!(with(r#"<c r="B2"><f>2*3</f><v>6</v></c>"#), "a 6");
    assert_refused(with(r#"<c r="B2" s="1"><v>45293</v></c>"#), &["row 2, column B", "date"]);
    assert_refused(with(r#"<c r="B2" t="e"><v>#DIV/0!</v></c>"#), &["#DIV/0!"]);
    assert_refused(with(r#"<c r="B2"><f>2*3</f><v></v></c>"#), &["without its result"]);
}

#[test]
fn a_merged_cell_holds_for_all_its_rows() {
    let mut rows = rows("name,hp/a,5/b/c");
    let merges = r#"<mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
    assert_eq!(show(read("b", &xlsx(&[("S", xlsx_sheet(&rows) + merges)]), &team())), "a 5; b 5; c _");
    rows[1][1] = r#"<table:table-cell table:number-rows-spanned="2" office:value-type="float" office:value="5">
        <office:annotation><text:p>a note</text:p></office:annotation><text:p>5.00</text:p></table:table-cell>"#
        .into();
    assert_eq!(show(read("b", &ods(&[("S", ods_sheet(&rows))]), &team())), "a 5; b 5; c _");
}
