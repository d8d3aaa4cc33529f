//! Strategy iteration, after Hoffman and Karp, with one more kind of improvement: to stall where that beats losing.
//!
//! A side's strategy is valued by its rival's best reply, which is found the same way in the game that is left. It
//! changes only for the better, so the values rise. Where sides take turns it ends at the best strategy. It solves
//! equations, so it is as quick on a cycle that is hardly ever left as on any other.

use turnwright_explore::Allowance;
use turnwright_explore::graph::Predecessors;
use turnwright_fight::Budget;
use turnwright_linear::System;

use super::stalling::{Stall, Stalling};
use super::{Profile, Subgame};
use crate::matrix::MatrixGame;
use crate::real::{Real, make_pure, only_move};

/// Floats that are this close are a tie.
const TIE: f64 = 1e-14;

/// How often a strategy is improved in floats, where rounding or mixing could keep it changing for ever.
const MOST_ROUNDS: usize = 100;

/// Improves the strategy of `side`, and gives the values that it secures. The other strategy becomes the best reply.
pub(super) fn improve<T: Real>(
    game: &Subgame<T>,
    side: usize,
    profile: &mut Profile<T>,
    allowance: &mut Allowance,
) -> Result<Vec<T>, Budget> {
    let (mut fixed, mut rounds) = (Subgame::default(), 0);
    loop {
        game.fix(side, &profile[side], &mut fixed);
        allowance.spend(game.cells.len(), fixed.bytes())?;
        let values = match fixed.cells.len() == fixed.len() {
            true => evaluate(&fixed, allowance)?,
            false => reply(&fixed, 1 - side, &mut profile[1 - side], allowance)?,
        };
        rounds += 1;
        if !T::EXACT && rounds == MOST_ROUNDS
            || !switch(game, side, &values, &mut profile[side], allowance)?
                && !stall(game, side, &values, &mut profile[side], allowance)?
        {
            return Ok(values);
        }
    }
}

/// The best strategy in a game where only `side` has a choice.
fn reply<T: Real>(
    game: &Subgame<T>,
    side: usize,
    strategy: &mut Vec<T>,
    allowance: &mut Allowance,
) -> Result<Vec<T>, Budget> {
    let mut profile = [0, 1].map(|_| vec![T::whole(1); game.len()]);
    std::mem::swap(&mut profile[side], strategy);
    let values = improve(game, side, &mut profile, allowance)?;
    std::mem::swap(&mut profile[side], strategy);
    Ok(values)
}

/// Takes each mix that is better than the one held, and gives whether there was any.
///
/// In fractions it takes only single moves. Mixes would get longer at each round, on their way to irrational chances.
fn switch<T: Real>(
    game: &Subgame<T>,
    side: usize,
    values: &[T],
    strategy: &mut [T],
    allowance: &mut Allowance,
) -> Result<bool, Budget> {
    let (mut matrix, mut has_changed) = (MatrixGame::default(), false);
    for (state, value) in game.states.iter().zip(values).filter(|(state, _)| state.moves(side) > 1) {
        game.fill(&mut matrix, state, values);
        allowance.spend(state.cells().len() * value.bytes() / 8, 0)?;
        let is_better = matrix.solve(allowance)?[side].minus(&value.for_side(side)) > T::unless_exact(TIE);
        let (held, best) = (&mut strategy[state.mix(side)], &matrix.mixes[side]);
        if is_better && held != best && (!T::EXACT || only_move(best).is_some()) {
            held.clone_from_slice(best);
            has_changed = true;
        }
    }
    Ok(has_changed)
}

/// Stalls wherever the rival's lead is false, and gives whether that is a change. No single move shows this gain.
fn stall<T: Real>(
    game: &Subgame<T>,
    side: usize,
    values: &[T],
    strategy: &mut [T],
    allowance: &mut Allowance,
) -> Result<bool, Budget> {
    let tie = T::unless_exact(TIE);
    let trap = Stalling { game, side, values, strategy, sacrifice: tie.clone(), tie }.find(allowance)?;
    let mut has_changed = false;
    for (at, stall) in trap {
        if let Stall::Move(taken) = stall {
            let mix = &mut strategy[game.states[at as usize].mix(side)];
            has_changed |= only_move(mix) != Some(taken);
            make_pure(mix, taken);
        }
    }
    Ok(has_changed)
}

/// The values of a game in which nobody has a choice. A state that can't be left is worth 0.
fn evaluate<T: Real>(chain: &Subgame<T>, allowance: &mut Allowance) -> Result<Vec<T>, Budget> {
    let mut predecessors = Predecessors::default();
    predecessors.fill(chain.len(), || {
        (0..).zip(&chain.cells).flat_map(|(from, cell)| chain.steps_of(cell).iter().map(move |(to, _)| (from, *to)))
    });
    let mut can_leave: Vec<bool> = chain.exits.iter().map(T::is_positive).collect();
    let mut found: Vec<u32> = (0..chain.len() as u32).filter(|&at| can_leave[at as usize]).collect();
    while let Some(at) = found.pop() {
        found.extend(
            predecessors.of(at).iter().filter(|&&from| !std::mem::replace(&mut can_leave[from as usize], true)),
        );
    }
    let (mut system, mut values) = (System::default(), Vec::new());
    system.reset(chain.len());
    for ((at, cell), exit) in (0..).zip(&chain.cells).zip(&chain.exits) {
        let steps = chain.steps_of(cell).iter().map(|(to, chance)| (Some(*to), chance.clone()));
        match can_leave[at as usize] {
            true => system.set_state(at, steps.chain(exit.is_positive().then(|| (None, exit.clone())))),
            false => system.set_state(at, [(None, T::whole(1))].into_iter()),
        }
        // The equations are solved without subtracting, which needs gains that are never negative. So each lead is
        // raised by 1.
        let mut gain = cell.gain.clone();
        gain += exit;
        values.push(if can_leave[at as usize] { gain } else { T::whole(1) });
    }
    system.values(&mut values, allowance)?;
    Ok(values.iter().map(|value| value.minus(&T::whole(1))).collect())
}
