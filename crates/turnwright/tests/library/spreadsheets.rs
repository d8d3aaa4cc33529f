//! The built-in games' own tables, saved in every form that people use, give the same game.

use turnwright::{Files, Params};

use crate::books::{self, Rows};

type Form = fn(Rows) -> Vec<u8>;

/// A built-in game's files, with each table saved again.
struct Saved<'a>(&'a Params, Form);

impl Files for Saved<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let (_, bytes) = self.0.files().iter().find(|(name, _)| name.ends_with(path)).ok_or("no such file")?;
        let records = csv::ReaderBuilder::new().has_headers(false).from_reader(&bytes[..]).into_records();
        Ok(self.1(records.map(|record| record.unwrap().iter().map(String::from).collect()).collect()))
    }
}

fn text(rows: Rows, separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn numbers(rows: Rows, spell: fn(&str) -> String) -> Rows {
    let cell = |cell: String| if cell.parse::<f64>().is_ok() { spell(&cell) } else { cell };
    rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect()
}

/// With two decimals, and thousands set apart.
fn formatted(number: &str, thousands: char, mark: char) -> String {
    let mut text = format!("{:.2}", number.parse::<f64>().unwrap()).replace('.', &mark.to_string());
    if text.len() > 6 {
        text.insert(text.len() - 6, thousands);
    }
    text
}

fn with_notes(mut rows: Rows, note: &str) -> Rows {
    rows.insert(1, vec![format!("# {note}")]);
    rows.insert(3, vec![String::new(); 2]);
    rows.splice(0..0, [vec![note.to_owned()], vec![String::new(); 2]]);
    rows
}

fn is_grid(rows: &Rows) -> bool {
    rows[0][0] == "attacker" && rows[0][1] != "defender"
}

fn own_headers(mut rows: Rows) -> Rows {
    if !is_grid(&rows) {
        rows[0].iter_mut().for_each(|name| *name = format!("{} ", name.to_uppercase().replace('_', " ")));
        rows.iter_mut().for_each(|row| row.push("remarks".into()));
    }
    rows
}

fn luban(mut rows: Rows) -> Rows {
    if !is_grid(&rows) {
        rows.insert(1, vec!["string".into(); rows[0].len()]);
        let marks = ["##var", "##type"].into_iter().chain(std::iter::repeat(""));
        rows.iter_mut().zip(marks).for_each(|(row, mark)| row.insert(0, mark.into()));
    }
    rows
}

const FORMS: [(&str, Form); 14] = [
    ("marked UTF-8", |rows| format!("\u{feff}{}", text(rows, b',').replace('\n', "\r\n")).into()),
    ("old line ends", |rows| text(rows, b',').replace('\n', "\r").into()),
    ("UTF-16 with tabs", |rows| utf16(&text(rows, b'\t'))),
    ("GBK", |rows| encoding_rs::GBK.encode(&text(with_notes(rows, "怪物数值表"), b',')).0.into()),
    ("Windows-1252", |rows| encoding_rs::WINDOWS_1252.encode(&text(with_notes(rows, "Équipe révisée"), b';')).0.into()),
    ("decimal commas", |rows| text(numbers(rows, |it| formatted(it, '.', ',')), b';').into()),
    ("thousands commas", |rows| text(numbers(rows, |it| formatted(it, ',', '.')), b',').into()),
    ("percentages", |rows| text(numbers(rows, |it| format!("{}%", it.parse::<f64>().unwrap() * 100.0)), b',').into()),
    ("full-width digits", |rows| {
        let wide = |it: &str| it.chars().filter_map(|letter| char::from_u32(letter as u32 + 0xfee0)).collect();
        text(numbers(rows, wide), b',').into()
    }),
    ("own headers", |rows| text(own_headers(rows), b',').into()),
    ("Luban", |rows| books::xlsx(&[("S", books::xlsx_sheet(&luban(rows)))])),
    ("xlsx", |rows| books::xlsx(&[("S", books::xlsx_sheet(&with_notes(rows, "Draft")))])),
    ("ods", |rows| books::ods(&[("S", books::ods_sheet(&rows))])),
    ("xls", |rows| books::xls(&rows)),
];

#[test]
fn every_form_of_a_table_gives_the_same_game() {
    for name in ["duel", "jrpg"] {
        let clean = Params::builtin(name).unwrap();
        let (file, bytes) = &clean.files()[0];
        for (form, save) in FORMS {
            let game = Params::load(file, bytes, &Saved(&clean, save)).and_then(|params| params.bind());
            let game = game.unwrap_or_else(|error| panic!("{name} as {form}: {error}"));
            assert_eq!(game.fingerprint(), clean.bind().unwrap().fingerprint(), "{name} as {form}");
        }
    }
}

#[test]
fn a_game_file_may_be_saved_by_a_windows_editor() {
    for name in ["boss", "jrpg"] {
        let clean = Params::builtin(name).unwrap();
        let (file, bytes) = &clean.files()[0];
        let crlf = str::from_utf8(bytes).unwrap().replace('\n', "\r\n");
        for saved in [format!("\u{feff}{crlf}").into(), utf16(&crlf), encoding_rs::GBK.encode(&crlf).0.into()] {
            let game = Params::load(file, &saved, &Saved(&clean, |rows| text(rows, b',').into())).unwrap();
            assert_eq!(game.bind().unwrap().fingerprint(), clean.bind().unwrap().fingerprint(), "{name}");
        }
    }
}
