//! The moves of the first real choice, with their chances and costs.

use turnwright_explore::Explorer;
use turnwright_explore::FirstChoice;
use turnwright_explore::graph::Owner;
use turnwright_fight::{Menu, Named, Step, bug};
use turnwright_space::{Abort, Arrival, NodeKind, Secrecy, State};

use crate::real::rounding;
use crate::solver::{Solver, Worth};
use crate::subgame::Solve;
use crate::{FIRST, OpeningMove, SECOND};

/// The words and the steps of one move.
type Spelling = (Vec<String>, Vec<Step>);

/// The moves of each side that takes part. The solver must have kept the mixes there.
pub(crate) fn moves<T: Solve>(
    explorer: &Explorer<'_>,
    first: &FirstChoice,
    solver: &mut Solver<'_, T>,
) -> Result<Named<Vec<OpeningMove>>, Abort> {
    let (Some((_, mixes)), Owner::Side { side: chooser, .. }) =
        (solver.opening.take(), explorer.graph().owner(first.node))
    else {
        return Err(bug("the first choice of a fight has no mixes").into());
    };
    let value = solver.worth(turnwright_explore::graph::Target::node(first.node)).clone();
    let (matrix, error) = solver.matrix_at(first.node)?;
    let (payoffs, mut sides) = (matrix.payoffs(), Vec::new());
    for side in [FIRST, SECOND] {
        let (spellings, others) = (spell(&first.state, chooser as usize, side)?, &mixes[1 - side]);
        if spellings.len() != mixes[side].len() {
            return Err(bug("a real fight has other opening moves than the search").into());
        }
        let describe = |(own, (words, steps)): (usize, Spelling)| {
            let worth = |lead: T| Worth { lead: lead.for_side(1 - side), error: error + rounding(others.len()) };
            let against = |other| worth(payoffs.lead(1 - side, other, own)).score();
            let reached = worth(payoffs.against(1 - side, others, own));
            OpeningMove {
                words: words.join(","),
                steps,
                chance: mixes[side][own].figure(0.0),
                value: reached.score(),
                cost: reached.shortfall(side, &value),
                against: (0..if others.len() > 1 { others.len() } else { 0 }).map(against).collect(),
            }
        };
        if !spellings[0].1.is_empty() {
            let moves = spellings.into_iter().enumerate().map(describe).collect();
            sides.push((explorer.space().legend.sides[side].name.clone(), moves));
        }
    }
    Ok(sides.into_iter().collect())
}

/// Each move of `side`, in the order of its menus, from a choice that `chooser` has open.
fn spell(opened: &State, chooser: usize, side: usize) -> Result<Vec<Spelling>, Abort> {
    let (mut spellings, mut waiting) = (Vec::new(), vec![(Some((opened.clone(), chooser)), Spelling::default())]);
    while let Some((choice, spelling)) = waiting.pop() {
        let Some((state, chooser)) = choice else {
            spellings.push(spelling);
            continue;
        };
        let mut menu = Menu::default();
        menu.options = state.menu().steps(&state.space().legend)?;
        // The side's menus are the same whatever its rival takes.
        for option in (0..if chooser == side { menu.options.len() } else { 1 }).rev() {
            let mut longer = spelling.clone();
            if chooser == side {
                longer.0.push(menu.word(option));
                longer.1.push(menu.options[option].clone());
            }
            waiting.push((next_declaration(state.clone(), option)?, longer));
        }
    }
    Ok(spellings)
}

/// Takes an option, and opens the choice that is made at the same time, if there is another. Gives its side too.
fn next_declaration(mut state: State, option: usize) -> Result<Option<(State, usize)>, Abort> {
    if state.take(option as i64)? != Arrival::Position {
        return Ok(None);
    }
    Ok(match (state.open()?, state.secrecy()) {
        (NodeKind::Choice(choice), Secrecy::Later { .. }) => Some((state, choice.side)),
        _ => None,
    })
}
