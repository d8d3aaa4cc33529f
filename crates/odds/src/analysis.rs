//! From a question to its odds.

use std::mem::take;

use turnwright_explore::graph::{Components, START, Target};
use turnwright_explore::{Allowance, Explorer, FirstChoice, Meter, first_choice};
use turnwright_fight::words::count;
use turnwright_fight::{Advice, Budget, Control, Error, Result, Setup};
use turnwright_ir::Dice;
use turnwright_number::Number;
use turnwright_policy::Reader;
use turnwright_rules::Game;
use turnwright_space::{Abort, ROUNDS, Scope, Space, State};

use crate::best::{Criterion, ExactValues, FloatValues, NoBest, Optimum, Values, optimise};
use crate::chain::{Arithmetic, Chain, Exact, Float, distribution};
use crate::summary::{summarise, wins};
use crate::{Best, Bin, Distribution, Figure, Objective, Odds, Opening, OpeningMove, Question};

/// The bound that floats aim for. It is missed only by a fight that is both very large and very slow to end.
pub const PRECISION: f64 = 1e-9;

/// Fractions stand in for floats that miss their aim if no cycle has more positions than this.
const SMALL_CYCLE: usize = 2000;

/// A fight's length is quick to chart if its edges times its mean length are no more than this.
const QUICK: f64 = 3e7;

const MAY_NOT_END: &str =
    "with no `max_rounds`, positions never run out if a rule or a measure reads the round, or a number grows for ever";

/// Works out the odds of a fight. With [`Question::best`], the sides of `setup` are the ones chosen for.
pub fn odds(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<Odds> {
    let setup = match (&question.best, &question.policy) {
        (Some(_), Some(_)) => {
            return Err(Error::bad_input("a fight can follow a policy or find the best, but not both"));
        }
        (None, _) if question.keep_policy => {
            return Err(Error::bad_input("only the best play has a policy to save").advise(Advice::PlayBest));
        }
        (None, Some(policy)) => policy.setup(setup)?,
        (None, None) if !setup.sides.is_empty() => {
            return Err(
                Error::bad_input("sides are named only for the best play to choose for").advise(Advice::PlayBest)
            );
        }
        _ => setup.clone(),
    };
    search(game, &setup, question, control).map_err(|error| match error {
        Error::Budget(Budget::Cancelled, _) => error,
        Error::Budget(budget, message) => {
            Error::Budget(budget, format!("{message}\nhelp: `sim` samples a fight that is too large for exact odds"))
        }
        _ => error,
    })
}

fn search(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<Odds> {
    let (meter, wanted) = (Meter::new(control), question.wanted());
    let mut short_cuts = question.short_cuts.unless(question.plain);
    // A policy knows units by their slots.
    short_cuts.like_units &= !question.keep_policy;
    let measures = wanted.as_deref();
    let scope = Scope { dice: Dice::Asked, measures, only_chances: true, short_cuts, ..Scope::default() };
    let space = match &question.policy {
        Some(policy) => policy.space(game, setup, scope, control)?,
        None => Space::new(game, setup, scope, control)?,
    };
    if question.exact {
        space.require_whole_dice("an exact answer")?;
    }
    let analysis = Analysis::new(&space, question)?;
    let reader = question.policy.as_ref().map(|policy| Reader::new(policy, &space)).transpose()?;
    space.search(|space| {
        let limits = meter.limits();
        let mut state = match &reader {
            Some(reader) => reader.state(space, limits),
            None => State::new(space, limits),
        };
        let arrival = state.begin()?;
        let mut explorer = Explorer::new((state, arrival), meter.clone());
        let explored = match &reader {
            Some(reader) => explorer.breadth_first_with(reader.clone(), usize::MAX),
            None => explorer.breadth_first(usize::MAX),
        };
        explored.map_err(|failure| match failure.abort {
            Abort::Error(error @ Error::Budget(..)) => {
                let error =
                    error.note(&format!("it had met {} by then", count(explorer.positions() as u64, "position")));
                if space.legend.round_limit.is_none() { error.note(MAY_NOT_END) } else { error }.into()
            }
            other => other,
        })?;
        analysis.answer(&explorer)
    })
}

/// A question, with its names looked up.
struct Analysis<'a> {
    question: &'a Question,
    /// The column that best play is for, and 1 if more is better or else -1.
    measure: Option<(usize, Number)>,
    charted: Vec<usize>,
}

/// One working of the odds.
struct Working {
    odds: Odds,
    picks: Vec<u32>,
    largest_cycle: usize,
}

impl<'a> Analysis<'a> {
    fn new(space: &Space, question: &'a Question) -> Result<Analysis<'a>> {
        let measure = match &question.best {
            Some(Objective::Minimize(name)) => Some((space.total_named(name)?, Number::whole(-1))),
            Some(Objective::Maximize(name)) => Some((space.total_named(name)?, Number::ONE)),
            Some(Objective::Win) | None => None,
        };
        let mut charted: Vec<_> =
            question.distributions.iter().map(|name| space.total_named(name)).collect::<Result<_>>()?;
        question.measures.iter().flatten().try_for_each(|name| space.total_named(name).map(drop))?;
        charted.sort_unstable();
        charted.dedup();
        Ok(Analysis { question, measure, charted })
    }

    fn answer(&self, explorer: &Explorer<'_>) -> Result<Odds, Abort> {
        let first = if self.question.best.is_some() { first_choice(explorer)? } else { None };
        let exactly = || self.work::<ExactValues, Exact>(explorer, first.as_ref());
        let mut working =
            if self.question.exact { exactly()? } else { self.work::<FloatValues, Float>(explorer, first.as_ref())? };
        if working.odds.error > PRECISION && (working.largest_cycle <= SMALL_CYCLE || working.odds.error >= 1.0) {
            working = exactly()?;
            working.odds.figures().for_each(|figure| *figure = figure.clone().rounded());
            working.odds.error = working.odds.figures().map(|figure| figure.error()).fold(0.0, f64::max);
        }
        if self.question.keep_policy {
            working.odds.policy = Some(turnwright_policy::save(explorer, &working.picks)?);
        }
        Ok(working.odds)
    }

    fn work<W: Values, L: Arithmetic>(&self, explorer: &Explorer<'_>, first: Option<&FirstChoice>) -> Result<Working> {
        let (graph, space) = (explorer.graph(), explorer.space());
        let allowance = explorer.allowance().holding(graph.len() as u64 * (Components::BYTES_PER_NODE + 16))?;
        let mut optimum = self.question.best.is_some().then(|| self.optimise::<W>(explorer)).transpose()?;
        let (picks, components) = optimum.as_mut().map(|it| (take(&mut it.picks), take(&mut it.components))).unzip();
        let picks = picks.unwrap_or_default();
        let chain = components.map_or_else(|| Chain::new(graph), |whole| Chain::picking(graph, &picks, whole));
        let opening =
            first.zip(optimum.as_mut()).map(|(first, it)| self.opening(explorer, first, it, &chain, &allowance));
        let opening = opening.transpose()?;
        let ceiling = optimum.and_then(|optimum| optimum.ceiling());
        if !self.charted.is_empty() {
            chain.components();
        }
        let settled = chain.settle::<L>(START, explorer.meter().control().threads, &allowance)?;
        let mut odds = summarise(explorer, &settled, self.question.wanted().as_deref());
        let mut gap = 0.0;
        if let Some(objective) = self.question.best.clone() {
            let (value, sign) = match &self.measure {
                Some((column, sign)) => (settled.mean(graph, *column).unwrap_or(Figure::ZERO), sign.to_f64()),
                None => (settled.chance(&wins(explorer)), 1.0),
            };
            gap = ceiling.map_or(0.0, |ceiling| (ceiling - sign * value.to_f64()) / value.to_f64().abs().max(1.0));
            odds.best = Some(Best { sides: space.setup.sides.clone(), objective, value, opening });
        }
        let length = odds.mean.as_ref().and_then(|mean| mean.get("rounds")).map_or(100.0, Figure::to_f64);
        let is_quick = self.question.length_if_quick && !self.question.exact && graph.edges() as f64 * length <= QUICK;
        let unasked = (is_quick && !self.charted.contains(&ROUNDS)).then_some((ROUNDS, QUICK as usize));
        let chart = |(column, max_work)| {
            let spread = distribution::<L>(&chain, column, max_work, &allowance)?;
            let bins = spread.chances.into_iter().map(|(value, chance)| Bin { value, chance }).collect();
            Ok((space.total_names().nth(column).unwrap_or_default(), Distribution { bins, tail: spread.tail }))
        };
        let charted = unasked.into_iter().chain(self.charted.iter().map(|&column| (column, usize::MAX)));
        odds.distributions = charted.map(chart).collect::<Result<_>>()?;
        odds.error = odds.figures().map(|figure| figure.error()).fold(gap, f64::max);
        Ok(Working { odds, picks, largest_cycle: settled.largest_cycle })
    }

    fn optimise<W: Values>(&self, explorer: &Explorer<'_>) -> Result<Optimum<W>> {
        let graph = explorer.graph();
        let criterion = match &self.measure {
            Some((column, sign)) => {
                Criterion::Gain(graph.rewards.iter().map(|reward| (&reward[*column] * sign).to_big()).collect())
            }
            None => Criterion::Reach(wins(explorer)),
        };
        let name = self.measure.as_ref().and_then(|(column, _)| explorer.space().total_names().nth(*column));
        let name = name.unwrap_or_default();
        optimise(graph, &criterion, &explorer.allowance(), explorer.meter().control().threads).map_err(|why| match why {
            NoBest::Budget(budget) => budget.into(),
            NoBest::NeverSureToEnd => Error::BadInput(format!(
                "`{name}` has no mean, since no way of playing is sure to end the fight\nhelp: give the game a `max_rounds`"
            )),
            NoBest::Unbounded => Error::BadInput(format!(
                "`{name}` has no best mean, since drawing the fight out betters it without limit\n\
                 help: give the game a `max_rounds`"
            )),
        })
    }

    fn opening<W: Values>(
        &self,
        explorer: &Explorer<'_>,
        first: &FirstChoice,
        optimum: &mut Optimum<W>,
        chain: &Chain<'_>,
        allowance: &Allowance,
    ) -> Result<Opening> {
        let (graph, mut moves) = (explorer.graph(), Vec::new());
        for (step, (target, reward)) in first.options.iter().cloned().zip(graph.rewarded(first.node)) {
            let so_far = |column: usize| &first.totals[column] + &graph.rewards[reward as usize][column];
            let value = match (optimum.value(target), &self.measure) {
                (Some(worth), Some((column, sign))) => Some(worth.scaled_and_shifted(sign, &so_far(*column))),
                (Some(worth), None) => Some(as_chance(worth, explorer, chain, target, allowance)?),
                (None, _) => None,
            };
            moves.push(OpeningMove { step, value, best: false });
        }
        let is_least = self.measure.as_ref().is_some_and(|(_, sign)| *sign < Number::ZERO);
        let values: Vec<Figure> = moves.iter().filter_map(|opening| opening.value.clone()).collect();
        for OpeningMove { value, best, .. } in &mut moves {
            let beats =
                |other: &Figure, value: &Figure| if is_least { value.is_above(other) } else { other.is_above(value) };
            *best = value.as_ref().is_some_and(|value: &Figure| !values.iter().any(|other| beats(other, value)));
        }
        Ok(Opening { after: first.after.clone(), moves })
    }
}

/// A float near 1 can't tell whether a win is certain, but the chain from there can.
fn as_chance(
    worth: Figure,
    explorer: &Explorer<'_>,
    chain: &Chain<'_>,
    target: Target,
    allowance: &Allowance,
) -> Result<Figure> {
    Ok(match (&worth, target.as_node()) {
        (Figure::Near { .. }, None) => Figure::Exact(Number::ONE),
        (Figure::Near { value, .. }, Some(node)) if *value > 1.0 - PRECISION => {
            chain.settle::<Float>(node, 1, allowance)?.chance(&wins(explorer))
        }
        _ => worth.uncertain(),
    })
}
