//! `list`: the built-in games and turn orders.

use serde::Serialize;
use turnwright::{Params, Result, builtin_games};

use crate::context::{Context, Exit};
use crate::terminal::{Table, Text};

#[derive(Default, Serialize)]
struct Answer {
    games: Vec<Entry>,
    turn_orders: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    title: String,
}

pub fn run(context: &Context) -> Result<Exit> {
    let mut answer = Answer::default();
    for builtin in builtin_games() {
        let entry = Entry { name: builtin.name, title: Params::builtin(builtin.name)?.title().into() };
        if builtin.is_turn_order { answer.turn_orders.push(entry) } else { answer.games.push(entry) }
    }
    context.answer(&answer, |screen| {
        for (heading, entries) in [("Games", &answer.games), ("Turn orders, for a game to extend", &answer.turn_orders)]
        {
            let mut table = Table::default();
            entries.iter().for_each(|entry| table.row(["", entry.name, &entry.title]));
            screen.line(Text::from(heading).bold());
            screen.table(&table);
            screen.blank();
        }
        screen.line("`turnwright show NAME` prints one, and `turnwright new FOLDER --from NAME` copies it.");
    })?;
    Ok(Exit::Answered)
}
