//! Builds small workbooks.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

pub type Rows = Vec<Vec<String>>;

/// Splits `a,b/c,d` into rows and cells.
pub fn rows(text: &str) -> Rows {
    text.split('/').map(|row| row.split(',').map(String::from).collect()).collect()
}

pub fn zip(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name.as_str(), SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// A sheet's XML. Numbers have all 17 digits, as Excel stores them, and a cell that starts with `<` is taken as XML.
pub fn xlsx_sheet(rows: &Rows) -> String {
    let cell = |row: usize, column: usize, text: &String| {
        let at = format!("{}{}", char::from(b'A' + column as u8), row + 1);
        match text.parse::<f64>() {
            Ok(number) => format!(r#"<c r="{at}"><v>{number:.16e}</v></c>"#),
            _ if text.starts_with('<') => text.clone(),
            _ if text.is_empty() => String::new(),
            _ => format!(r#"<c r="{at}" t="inlineStr"><is><t>{}</t></is></c>"#, escape(text)),
        }
    };
    let rows = rows.iter().enumerate().map(|(row, cells)| {
        let cells: String = cells.iter().enumerate().map(|(column, text)| cell(row, column, text)).collect();
        format!(r#"<row r="{}">{cells}</row>"#, row + 1)
    });
    format!("<sheetData>{}</sheetData>", rows.collect::<String>())
}

/// Style 1 is a date.
pub fn xlsx(sheets: &[(&str, String)]) -> Vec<u8> {
    xlsx_with(sheets, "")
}

/// `settings` is XML for the workbook's own part.
pub fn xlsx_with(sheets: &[(&str, String)], settings: &str) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut linked, mut parts) = (String::new(), String::new(), Vec::new());
    for (index, (name, xml)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" sheetId="{index}" r:id="r{index}"/>"#);
        linked += &format!(r#"<Relationship Id="r{index}" Type="{TYPES}/worksheet" Target="worksheets/{index}.xml"/>"#);
        parts.push((format!("xl/worksheets/{index}.xml"), format!("<worksheet>{xml}</worksheet>")));
    }
    let root = format!(r#"<Relationship Id="r" Type="{TYPES}/officeDocument" Target="xl/workbook.xml"/>"#);
    let styles = r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#;
    parts.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{TYPES}"><sheets>{listed}</sheets>{settings}</workbook>"#),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{linked}</Relationships>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    zip(&parts)
}

/// Pads each row and the sheet with repeated empty cells, as LibreOffice does.
pub fn ods_sheet(rows: &Rows) -> String {
    let cell = |text: &String| match text.parse::<f64>() {
        Ok(number) => format!(r#"<table:table-cell office:value-type="float" office:value="{number}"/>"#),
        _ if text.starts_with('<') => text.clone(),
        _ => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>"#,
            escape(text)
        ),
    };
    let end = r#"<table:table-cell table:number-columns-repeated="16000"/></table:table-row>"#;
    let rows = rows.iter().map(|cells| format!("<table:table-row>{}{end}", cells.iter().map(cell).collect::<String>()));
    format!(r#"{}<table:table-row table:number-rows-repeated="1048000">{end}"#, rows.collect::<String>())
}

pub fn ods(sheets: &[(&str, String)]) -> Vec<u8> {
    let tables = sheets.iter().map(|(name, xml)| format!(r#"<table:table table:name="{name}">{xml}</table:table>"#));
    let content = format!("<office:document-content>{}</office:document-content>", tables.collect::<String>());
    zip(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("content.xml".into(), content),
    ])
}

/// One sheet in the format of Excel 97.
pub fn xls(rows: &Rows) -> Vec<u8> {
    let record = |kind: u16, body: &[u8]| [&kind.to_le_bytes(), &(body.len() as u16).to_le_bytes(), body].concat();
    let begin = |part: u8| record(0x809, &[0, 6, part, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let (mut strings, mut sheet) = (Vec::<&String>::new(), begin(0x10));
    for (row, cells) in rows.iter().enumerate() {
        for (column, text) in cells.iter().enumerate() {
            let at = [row as u16, column as u16, 0].map(u16::to_le_bytes).concat();
            if let Ok(number) = text.parse::<f64>() {
                sheet.extend(record(0x203, &[&at[..], &number.to_le_bytes()].concat()));
            } else if !text.is_empty() {
                let index = strings.iter().position(|&other| other == text).unwrap_or(strings.len());
                strings.extend((index == strings.len()).then_some(text));
                sheet.extend(record(0xfd, &[&at[..], &(index as u32).to_le_bytes()].concat()));
            }
        }
    }
    let mut shared = [strings.len() as u32; 2].map(u32::to_le_bytes).concat();
    for text in strings {
        shared.extend((text.encode_utf16().count() as u16).to_le_bytes());
        shared.push(1);
        shared.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    }
    let globals = |sheet_at: usize| {
        let listed = [&(sheet_at as u32).to_le_bytes()[..], b"\0\0\x01\0S"].concat();
        [begin(5), record(0x42, &1200u16.to_le_bytes()), record(0x85, &listed), record(0xfc, &shared), record(0xa, &[])]
            .concat()
    };
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    let stream = [globals(globals(0).len()), sheet, record(0xa, &[])].concat();
    file.create_stream("Workbook").unwrap().write_all(&stream).unwrap();
    file.into_inner().into_inner()
}
