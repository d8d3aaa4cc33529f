use turnwright_tables::{Request, read};

use crate::books::{ods, ods_sheet, rows, xls, xlsx, xlsx_sheet, xlsx_with, zip};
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

#[test]
fn a_merged_cell_holds_across_a_grid_and_a_merged_heading_gathers_a_list() {
    let merged = |cells: &str, ranges: &[&str]| {
        let ranges: String = ranges.iter().map(|range| format!(r#"<mergeCell ref="{range}"/>"#)).collect();
        xlsx(&[("S", format!("{}<mergeCells>{ranges}</mergeCells>", xlsx_sheet(&rows(cells))))])
    };
    let grid = merged(",a,b,c/a,2,,3/b/c,4", &["B2:C3"]);
    assert_eq!(show(read("b", &grid, &chart())), "a a 2; a b 2; a c 3; b a 2; b b 2; c a 4");
    let list = merged("name,skills,,,hp/a,x,y|z,w,1/b,,y,,2/c,,,,3", &["B1:D1"]);
    assert_eq!(show(read("b", &list, &team())), "a 1 [x&y&z&w]; b 2 [y]; c 3 _");
}

#[test]
fn a_placeholder_for_a_formula_is_no_result() {
    let with = |settings: &str, other: u8| {
        let mut rows = rows("name,hp/a/b");
        rows[1].push(r#"<c r="B2"><f>1-1</f><v>0</v></c>"#.into());
        rows[2].push(format!(r#"<c r="B3"><f>2*3</f><v>{other}</v></c>"#));
        show(read("b", &xlsx_with(&[("S", xlsx_sheet(&rows))], settings), &team()))
    };
    let uncalculated = r#"<calcPr fullCalcOnLoad="1"/>"#;
    assert_refused(with(uncalculated, 0), &["row 2, column B", "without its result"]);
    assert_eq!([with(uncalculated, 6), with("<calcPr/>", 0)], ["a 0; b 6", "a 0; b 0"]);
}

#[test]
fn a_hidden_sheet_of_an_ods_workbook_is_not_tried() {
    let style = r#"<style:style style:name="h"><style:table-properties table:display="false"/></style:style>"#;
    let sheets = [("Old", "h", "name,hp/a,1"), ("New", "v", "name,hp/a,2")].map(|(name, style, cells)| {
        let cells = ods_sheet(&rows(cells));
        format!(r#"<table:table table:name="{name}" table:style-name="{style}">{cells}</table:table>"#)
    });
    let book = zip(&[("content.xml".into(), format!("<all>{style}{}</all>", sheets.concat()))]);
    assert_eq!(show(read("b", &book, &team())), "a 2");
}
