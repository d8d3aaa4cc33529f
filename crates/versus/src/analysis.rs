//! From a question to the value of a fight.

use std::sync::Arc;

use turnwright_explore::{Explorer, Meter, first_choice};
use turnwright_fight::words::list;
use turnwright_fight::{Budget, Control, Error, Named, Result, Setup};
use turnwright_ir::Dice;
use turnwright_number::RBig;
use turnwright_odds::Figure;
use turnwright_policy::{Policy, Reader};
use turnwright_rules::Game;
use turnwright_space::{Abort, Scope, ShortCuts, Space, State};

use crate::picks::Picks;
use crate::solver::{Solver, Worth};
use crate::subgame::{Solve, Unsolved};
use crate::{BestReply, FIRST, OpeningMove, Question, SECOND, Versus, opening, partial};

/// A value that can't be proved to within this is refused.
const WORST_ERROR: f64 = 1e-4;

/// Finds best play for both sides of a fight. The sides of `setup` say only which of a policy's to check.
pub fn versus(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<Versus> {
    let sides = rivals(game)?;
    let checked = match &question.policy {
        Some(policy) => policy.setup(setup)?,
        None if setup.sides.is_empty() => setup.clone(),
        None => {
            return Err(Error::bad_input("both sides play their best, so a side is named only to check its policy"));
        }
    };
    let both = Setup { sides: sides.to_vec(), without: checked.without, ..setup.clone() };
    let mut short_cuts = ShortCuts::ALL.unless(question.plain);
    // A policy knows units by their slots.
    short_cuts.like_units &= !question.keep_policy;
    let scope = Scope { dice: Dice::Asked, measures: Some(&[]), rivals: true, short_cuts, ..Scope::default() };
    let analysis = Analysis { game, setup: &both, scope, question, sides, meter: Meter::new(control) };
    if question.exact { analysis.answer::<RBig>(&checked.sides) } else { analysis.answer::<f64>(&checked.sides) }
}

/// The names of the two sides, unless the game is of a kind that can't be solved.
fn rivals(game: &Game) -> Result<[String; 2]> {
    let sides: Vec<String> = game.sides().iter().map(|side| side.name.clone()).collect();
    let secrets: Vec<String> = ["stats", "vars"].iter().flat_map(|it| game.rules().flagged(it, "secret")).collect();
    if !secrets.is_empty() {
        return Err(Error::BadInput(format!(
            "best play for both sides can't be proved where values are secret: {}\n\
             help: without `secret`, it is proved for sides that see everything",
            list(secrets)
        )));
    }
    if game.hides_an_order() {
        return Err(Error::bad_input(
            "best play for both sides can't be proved where a side chooses without seeing the order of a shuffled list\n\
             help: `pick` each item when it is needed, which gives the same odds",
        ));
    }
    let count = sides.len();
    sides
        .try_into()
        .map_err(|_| Error::BadInput(format!("best play for both sides needs two sides, and this game has {count}")))
}

struct Analysis<'a> {
    game: &'a Game,
    /// With both sides free.
    setup: &'a Setup,
    scope: Scope<'a>,
    question: &'a Question,
    sides: [String; 2],
    meter: Meter<'a>,
}

impl Analysis<'_> {
    /// `checked` are the sides of the policy to find the best replies to.
    fn answer<T: Solve>(&self, checked: &[String]) -> Result<Versus> {
        let space = Space::new(self.game, self.setup, self.scope, self.meter.control())?;
        if T::EXACT {
            space.require_whole_dice("an exact answer")?;
        }
        let (mut versus, worth) = space.search(|space| self.search::<T>(space))?;
        let (Some(policy), Some(worth)) = (&self.question.policy, worth) else { return Ok(versus) };
        let mut replies = Vec::new();
        for name in checked {
            let unknown = || Error::BadInput(format!("the policy plays `{name}`, which is no side of this game"));
            let side = self.sides.iter().position(|side| side == name).ok_or_else(unknown)?;
            match self.best_reply::<T>(policy, side) {
                Ok(reply) => {
                    let (gain, error) = (reply.shortfall(side, &worth), reply.score_error() + worth.score_error());
                    replies.push((name.as_str(), BestReply { value: reply.score(), gain, error }));
                }
                Err(Error::Budget(budget, _)) if is_partial(budget) => {
                    (versus.partial, versus.stopped) = (true, Some(budget));
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Versus { replies: replies.into_iter().collect(), ..versus })
    }

    /// The answer, and the worth of the fight unless a budget ran out.
    fn search<T: Solve>(&self, space: &Arc<Space>) -> Result<(Versus, Option<Worth<T>>), Abort> {
        let mut state = State::new(space, self.meter.limits());
        let arrival = state.begin()?;
        let mut explorer = Explorer::new((state, arrival), self.meter.clone());
        match explorer.breadth_first(usize::MAX).map_err(Abort::from).and_then(|()| self.solve::<T>(&explorer)) {
            Ok((versus, worth)) => Ok((versus, Some(worth))),
            Err(Abort::Error(Error::Budget(budget, _))) if is_partial(budget) => {
                let [low, high] = partial::bounds(&explorer)?;
                let worth = Worth { lead: low + high - 1.0, error: high - low };
                let bounds = [low, high].map(|value| Figure::Near { value, error: 0.0 });
                Ok((Versus { bounds, partial: true, stopped: Some(budget), ..self.valued(&explorer, &worth) }, None))
            }
            Err(abort) => Err(abort),
        }
    }

    fn solve<T: Solve>(&self, explorer: &Explorer<'_>) -> Result<(Versus, Worth<T>), Abort> {
        let first = first_choice(explorer)?;
        let (mut solver, worth) = solved::<T>(explorer, |solver| {
            solver.opening = first.as_ref().map(|first| (first.node, Default::default()));
            solver.picks = self.question.keep_policy.then(|| Picks::new(explorer.graph()));
        })?;
        let mut versus = self.valued(explorer, &worth);
        if let Some(first) = first {
            versus.moves = opening::moves(explorer, &first, &mut solver)?;
            let chances = |moves: &[OpeningMove]| moves.iter().map(|it| (&*it.words, it.chance.clone())).collect();
            versus.opening = versus.moves.iter().map(|(side, moves)| (side, chances(moves))).collect();
            versus.after = first.after;
        }
        let picks = solver.picks.take();
        drop(solver);
        match picks.map(|picks| save(explorer, &picks)).transpose() {
            Ok(policy) => versus.policy = policy,
            Err(Abort::Error(Error::Budget(budget, _))) if is_partial(budget) => {
                (versus.partial, versus.stopped) = (true, Some(budget));
            }
            Err(abort) => return Err(abort),
        }
        Ok((versus, worth))
    }

    /// The worth of the fight when `side` follows a policy, and its rival plays its best.
    fn best_reply<T: Solve>(&self, policy: &Policy, side: usize) -> Result<Worth<T>> {
        let space = policy.space(self.game, self.setup, self.scope, self.meter.control())?;
        let reader = Reader::new(policy, &space)?.against(1 - side);
        space.search(|space| {
            let mut state = reader.state(space, self.meter.limits());
            let arrival = state.begin()?;
            let mut explorer = Explorer::new((state, arrival), self.meter.clone());
            explorer.breadth_first_with(reader.clone(), usize::MAX)?;
            match solved(&explorer, |_| ()) {
                // A mix with tiny chances makes cycles that floats can't bound. Only one side chooses, so fractions can.
                Err(Error::Budget(Budget::Size, _)) if !T::EXACT => {
                    let exact = solved::<RBig>(&explorer, |_| ())?.1;
                    Ok(Worth { lead: T::unless_exact(exact.lead.to_f64().value()), error: f64::EPSILON })
                }
                solved => Ok(solved?.1),
            }
        })
    }

    /// An answer that has only the value.
    fn valued<T: Solve>(&self, explorer: &Explorer<'_>, worth: &Worth<T>) -> Versus {
        let (value, error) = (worth.score(), worth.score_error());
        let bound = |side: usize| match &value {
            Figure::Near { value, .. } => Figure::Near {
                value: (if side == FIRST { value - error } else { value + error }).clamp(0.0, 1.0),
                error: 0.0,
            },
            exact => exact.clone(),
        };
        Versus {
            sides: self.sides.clone(),
            bounds: [FIRST, SECOND].map(bound),
            value,
            error,
            opening: Named::default(),
            moves: Named::default(),
            after: Vec::new(),
            replies: Named::default(),
            explosions_cut: explorer.space().legend.analysis.cuts_explosions,
            states: explorer.positions() as u64,
            partial: false,
            stopped: None,
            policy: None,
        }
    }
}

/// Solves a graph that is complete. `prepare` says what the solver is to keep.
fn solved<'a, T: Solve>(
    explorer: &'a Explorer<'a>,
    prepare: impl FnOnce(&mut Solver<'a, T>),
) -> Result<(Solver<'a, T>, Worth<T>)> {
    let positions = explorer.graph().len();
    let allowance = explorer.allowance().holding(positions as u64 * Solver::<T>::BYTES_PER_NODE)?;
    let mut solver = Solver::new(explorer, positions, T::default());
    prepare(&mut solver);
    let worth = solver.solve(&allowance)?;
    if worth.score_error() > WORST_ERROR {
        let [low, high] = [-1.0, 1.0].map(|sign| (worth.score().to_f64() + sign * worth.score_error()).clamp(0.0, 1.0));
        let [low, high] = [(low * 1e7).floor() / 1e7, (high * 1e7).ceil() / 1e7];
        return Err(Error::Budget(
            Budget::Size,
            format!(
                "the value can't be proved to within {WORST_ERROR:e}, but only to lie from {low} to {high}\n\
                 note: best play goes round a cycle that it hardly ever leaves, or needs ever smaller chances\n\
                 help: give the game a `max_rounds`, or a small chance of a draw in each round; where sides take \
                 turns, exact fractions always give the value"
            ),
        ));
    }
    Ok((solver, worth))
}

fn save(explorer: &Explorer<'_>, picks: &Picks) -> Result<Policy, Abort> {
    if picks.needs_memory {
        return Err(Error::bad_input(
            "the best play can't be saved: a side declares by a value that has changed since the first declaration\n\
             help: change it before the first `declare`, or after the last",
        )
        .into());
    }
    turnwright_policy::save_rivals(explorer, &|node| picks.get(node), picks.bytes as u64)
}

/// Whether an answer is still given when this budget runs out.
fn is_partial(budget: Budget) -> bool {
    matches!(budget, Budget::Time | Budget::Cancelled | Budget::Memory | Budget::Positions)
}

impl From<Unsolved> for Error {
    fn from(unsolved: Unsolved) -> Error {
        match unsolved {
            Unsolved::Budget(budget) => budget.into(),
            Unsolved::NoFraction => Error::bad_input(
                "no fraction was found for the value, which may be irrational: the sides mix their moves in positions \
                 that come round again\nhelp: give the game a `max_rounds`, or ask for floats",
            ),
        }
    }
}
