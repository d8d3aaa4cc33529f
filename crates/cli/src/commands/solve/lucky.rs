//! The course of a fight whose dice were chosen by luck.

use turnwright::solve::{Luck, Solution, lucky_course};

use crate::terminal::{Screen, Table, Text};

/// A longer course shows only its start.
const MOST_ROWS: usize = 60;

pub fn print(solution: &Solution, in_full: bool, screen: &mut Screen) {
    let Some(rounds) = lucky_course(solution) else { return };
    let shown = if in_full { rounds.len() } else { MOST_ROWS };
    let mut table = Table::new(["round", "moves", "rolls"]).right([0]);
    for (round, [moves, rolls]) in rounds.iter().take(shown) {
        table.row([round.to_string().into(), Text::from(moves).bold(), rolls.into()]);
    }
    screen.table(&table);
    if rounds.len() > shown {
        screen.line(Text::from("--full shows the rest.").dim());
    }
    if solution.luck == Some(Luck::Worst) {
        screen.line(Text::from("Other rolls may call for other moves: --save-policy writes them all.").dim());
    }
    screen.blank();
}
