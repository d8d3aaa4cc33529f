//! A document's tables, for a spreadsheet.

use turnwright_tables::CsvWriter;

use crate::{Document, Figure, Table};

/// Every row of every table. If there are several tables, each comes below its title, after an empty row.
pub fn render(document: &Document) -> String {
    let mut tables: Vec<_> = tables_of(document).map(|(title, table)| (title.to_owned(), table)).collect();
    for chapter in &document.chapters {
        let english = chapter.in_english.as_ref().unwrap_or(&chapter.document);
        tables.extend(tables_of(english).map(|(title, table)| (format!("{}: {title}", chapter.title), table)));
    }
    let mut csv = CsvWriter::default();
    for (index, (title, table)) in tables.iter().enumerate() {
        if index > 0 {
            csv.row([""]);
        }
        if tables.len() > 1 {
            csv.row([title]);
        }
        csv.row(table.columns.iter().map(|column| &column.head));
        for row in &table.rows {
            csv.row(row.cells.iter().map(|cell| cell.raw.as_ref().unwrap_or(&cell.text)));
        }
    }
    csv.finish()
}

fn tables_of(document: &Document) -> impl Iterator<Item = (&str, &Table)> {
    document.sections.iter().filter(|section| section.media.csv).filter_map(|section| match &section.figure {
        Figure::Table(table) => Some((section.title.as_str(), table)),
        _ => None,
    })
}
