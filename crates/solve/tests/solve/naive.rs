//! The plainest search there is: it plays every plan through the ordinary engine, and merges nothing.

use turnwright_fight::{Control, Fight, Outcome, Record, Setup};
use turnwright_number::Number;
use turnwright_rules::Game;
use turnwright_solve::{Objective, Question};

/// How each plan ends. The game must have a limit on its rounds.
pub fn endings(game: &Game, setup: &Setup) -> Vec<Outcome> {
    let mut open = vec![Fight::new(game, setup, Record::Nothing, &Control::default()).unwrap()];
    let mut endings = Vec::new();
    while let Some(mut fight) = open.pop() {
        match fight.advance().unwrap().map(|menu| menu.options.len()) {
            None => endings.push(fight.outcome().unwrap()),
            Some(options) => open.extend((0..options).map(|option| {
                let mut next = fight.clone();
                next.choose(option).unwrap();
                next
            })),
        }
    }
    endings
}

/// The best value of each objective among the endings that `winner` wins, and how many plans reach them all.
pub fn best(endings: &[Outcome], winner: Option<&str>, question: &Question) -> (Vec<Option<Number>>, usize) {
    let mut left: Vec<_> = endings.iter().filter(|ending| ending.winner.as_deref() == winner).collect();
    let mut values = Vec::new();
    for objective in question.objectives() {
        let all = left.iter().map(|ending| value(ending, objective));
        let best = if objective.maximize { all.max() } else { all.min() };
        left.retain(|ending| Some(value(ending, objective)) == best);
        values.push(best);
    }
    (values, left.len())
}

fn value(ending: &Outcome, objective: &Objective) -> Number {
    ending.measures.get(&objective.measure).cloned().unwrap_or(Number::whole(ending.rounds as i64))
}
