//! `tables`: each table as it was read, with what was left out and why.

use serde::Serialize;
use serde_json::Value as Json;
use turnwright::words::{excerpt, suggest};
use turnwright::{Error, Result, TableAsRead};

use crate::context::{Context, Exit};
use crate::flags::GameFlags;
use crate::terminal::{Screen, Table, Text};

/// The rows shown of each table, unless tables are named.
const FIRST_ROWS: usize = 10;
const WIDEST_CELL: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// Show only these tables, with all their rows
    #[arg(value_name = "TABLE")]
    names: Vec<String>,
}

#[derive(Serialize)]
struct Answer {
    tables: Vec<TableAsRead>,
    notes: Vec<String>,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let params = args.game.open()?;
    let mut tables = params.tables()?;
    if let Some(name) = args.names.iter().find(|name| tables.iter().all(|table| table.name != **name)) {
        let help = suggest(name, "tables", tables.iter().map(|table| table.name.as_str()));
        return Err(Error::BadInput(format!("there is no table `{name}` that has a value\nhelp: {help}")));
    }
    tables.retain(|table| args.names.is_empty() || args.names.contains(&table.name));
    let most_rows = if args.names.is_empty() { FIRST_ROWS } else { usize::MAX };
    let answer = Answer { tables, notes: params.notes() };
    context.answer(&answer, |screen| {
        if answer.tables.is_empty() {
            screen.line("The game has no tables.");
        }
        for (index, table) in answer.tables.iter().enumerate() {
            if index > 0 {
                screen.blank();
            }
            show(table, most_rows, screen);
        }
    })?;
    answer.notes.iter().for_each(|note| context.note(note));
    Ok(Exit::Answered)
}

fn show(table: &TableAsRead, most_rows: usize, screen: &mut Screen) {
    let rows = table.rows.len();
    let mut about = format!(": {rows} row{}", if rows == 1 { "" } else { "s" });
    about.extend(table.file.iter().map(|file| format!(" from {file}")));
    about.extend(table.sheet.iter().map(|sheet| format!(", sheet {sheet}")));
    about.extend(table.guessed_encoding.map(|encoding| format!(", read as {encoding}")));
    screen.line(Text::from(&table.name).bold() + about);

    let mut grid = Table::new([""].into_iter().chain(table.columns.iter().map(|column| column.name.as_str())));
    if table.file.is_some() && table.columns.iter().any(|column| column.heading.as_ref() != Some(&column.name)) {
        let headings = table.columns.iter().map(|column| column.heading.as_deref().unwrap_or("(not in the file)"));
        grid.row([""].into_iter().chain(headings).map(|heading| Text::from(heading).dim()));
    }
    for row in table.rows.iter().take(most_rows) {
        let cells = table.columns.iter().map(|column| excerpt(&cell(&row[&column.name]), WIDEST_CELL).to_string());
        grid.row([String::new()].into_iter().chain(cells));
    }
    screen.table(&grid);
    if rows > most_rows {
        screen.line(format!("  and {} more; put `{}` after the game to see them all", rows - most_rows, table.name));
    }
    for part in &table.left_out {
        let text = if part.text.is_empty() { String::new() } else { format!(" (`{}`)", part.text) };
        screen.line(format!("  left out {} {}{text}: {}", part.kind, part.at, part.why));
    }
    if table.unlisted > 0 {
        screen.line(format!("  left out {} more", table.unlisted));
    }
}

fn cell(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::String(text) => text.replace('\n', " "),
        Json::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" | "),
        other => other.to_string(),
    }
}
