//! The course of a fight whose dice were chosen by luck.

use std::collections::BTreeMap;

use turnwright::solve::{Luck, Solution};
use turnwright::words::list;

use crate::terminal::{Screen, Table, Text};

/// A longer course shows only its start.
const MOST_ROWS: usize = 60;

pub fn print(solution: &Solution, in_full: bool, screen: &mut Screen) {
    let Some(plan) = &solution.plan else { return };
    let mut rounds: BTreeMap<u64, [Vec<String>; 2]> = BTreeMap::new();
    for step in plan {
        let target = step.target().map(|target| format!("@{target}")).unwrap_or_default();
        rounds.entry(step.round).or_default()[0].push(step.label() + &target);
    }
    for rolled in &solution.rolls {
        rounds.entry(rolled.round).or_default()[1].push(format!("{} = {}", rolled.roll, rolled.outcome));
    }
    let shown = if in_full { rounds.len() } else { MOST_ROWS };
    let mut table = Table::new(["round", "moves", "rolls"]).right([0]);
    for (round, [moves, rolls]) in rounds.iter().take(shown) {
        table.row([round.to_string().into(), Text::from(list(moves)).bold(), list(rolls).into()]);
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
