//! From a question to its odds.

use std::mem::take;

use turnwright_fight::words::count;
use turnwright_fight::{Budget, Control, Error, Result, Setup};
use turnwright_number::Number;
use turnwright_rules::Game;
use turnwright_search::Halt;

use crate::best::{Aim, ExactWorths, FloatWorths, NoBest, Optimum, Worths, optimise};
use crate::chain::{Chain, Exact, Float, Ledger, distribution};
use crate::explore::{Explorer, Purpose, with_explorer};
use crate::graph::{Components, Target};
use crate::guard::Guard;
use crate::opening::first_choice;
use crate::question::{column, columns};
use crate::summary::{summarise, wins};
use crate::{Best, Bin, Distribution, Figure, Objective, Odds, Opening, OpeningMove, Question};

/// The bound that floats aim for. It is missed only by a fight that is both very large and very slow to end.
pub const PRECISION: f64 = 1e-9;

/// Fractions stand in for floats that miss their aim if no cycle has more positions than this.
const SMALL_CYCLE: usize = 2000;

/// A fight's length is quick to chart if its edges times its mean length are no more than this.
const QUICK: f64 = 3e7;

/// Works out the odds of a fight. With [`Question::best`], the sides of `setup` are the ones chosen for.
pub fn odds(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<Odds> {
    let (purpose, setup) = match (&question.best, &question.policy) {
        (Some(_), Some(_)) => {
            return Err(Error::bad_input("a fight can follow a policy or find the best, but not both"));
        }
        (None, _) if question.keep_policy => return Err(Error::bad_input("only --best has a policy to save")),
        (None, Some(policy)) => (Purpose::Follow(policy), policy.setup(setup)?),
        (None, None) if !setup.sides.is_empty() => {
            return Err(Error::bad_input("--side names the sides that --best chooses for\nhelp: add --best"));
        }
        _ => (if question.keep_policy { Purpose::Save } else { Purpose::Search }, setup.clone()),
    };
    let wanted = question.wanted();
    let answer = with_explorer((game, &setup), purpose, (None, wanted.as_deref()), control, |explorer| {
        let analysis = Analysis::new(explorer, question)?;
        explorer.explore(usize::MAX).map_err(|halt| match halt {
            Halt::Error(Error::Budget(budget, message)) => {
                let met = count(explorer.positions() as u64, "position");
                Error::Budget(budget, format!("{message}\nnote: it had met {met} by then")).into()
            }
            other => other,
        })?;
        Ok(analysis.answer(explorer)?)
    });
    answer.map_err(|error| match error {
        Error::Budget(Budget::Cancelled, _) => error,
        Error::Budget(budget, message) => {
            Error::Budget(budget, format!("{message}\nhelp: `sim` samples a fight that is too large for exact odds"))
        }
        Error::BadInput(message) if message.contains("--plan") && question.best.is_none() => {
            Error::BadInput(format!("{message}\nhelp: for its odds with the best play, add --best"))
        }
        _ => error,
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
    fn new(explorer: &Explorer<'_>, question: &'a Question) -> Result<Analysis<'a>> {
        let legend = &explorer.arena().legend;
        let measure = match &question.best {
            Some(Objective::Minimize(name)) => Some((column(legend, name)?, Number::whole(-1))),
            Some(Objective::Maximize(name)) => Some((column(legend, name)?, Number::ONE)),
            Some(Objective::Win) | None => None,
        };
        let mut charted: Vec<_> =
            question.distributions.iter().map(|name| column(legend, name)).collect::<Result<_>>()?;
        question.measures.iter().flatten().try_for_each(|name| column(legend, name).map(drop))?;
        charted.sort_unstable();
        charted.dedup();
        Ok(Analysis { question, measure, charted })
    }

    fn answer(&self, explorer: &Explorer<'_>) -> Result<Odds> {
        let exactly = || self.work::<ExactWorths, Exact>(explorer);
        let mut working = if self.question.exact { exactly()? } else { self.work::<FloatWorths, Float>(explorer)? };
        if working.odds.error > PRECISION && (working.largest_cycle <= SMALL_CYCLE || working.odds.error >= 1.0) {
            working = exactly()?;
            working.odds.figures().for_each(|figure| *figure = figure.clone().rounded());
            working.odds.error = working.odds.figures().map(|figure| figure.error()).fold(0.0, f64::max);
        }
        if self.question.keep_policy {
            working.odds.policy = Some(crate::policy::from_picks(explorer, &working.picks)?);
        }
        Ok(working.odds)
    }

    fn work<W: Worths, L: Ledger>(&self, explorer: &Explorer<'_>) -> Result<Working> {
        let (graph, legend) = (explorer.graph(), &explorer.arena().legend);
        let guard = explorer.guard().holding(graph.len() as u64 * (Components::BYTES_PER_NODE + 16))?;
        let mut optimum = self.question.best.is_some().then(|| self.optimise::<W>(explorer)).transpose()?;
        let (picks, components) = optimum.as_mut().map(|it| (take(&mut it.picks), take(&mut it.components))).unzip();
        let picks = picks.unwrap_or_default();
        let chain = components.map_or_else(|| Chain::new(graph), |whole| Chain::picking(graph, &picks, whole));
        let opening = optimum.as_mut().map(|it| self.opening(explorer, it, &chain, &guard)).transpose()?.flatten();
        let ceiling = optimum.and_then(|optimum| optimum.ceiling());
        let settled = chain.settle::<L>(0, &guard)?;
        let mut odds = summarise(explorer, &settled, self.question.wanted().as_deref());
        let mut gap = 0.0;
        if let Some(objective) = self.question.best.clone() {
            let (value, sign) = match &self.measure {
                Some((column, sign)) => (settled.mean(graph, *column).unwrap_or(Figure::ZERO), sign.to_f64()),
                None => (settled.chance(&wins(explorer)), 1.0),
            };
            gap = ceiling.map_or(0.0, |ceiling| (ceiling - sign * value.to_f64()) / value.to_f64().abs().max(1.0));
            odds.best = Some(Best { sides: explorer.setup.sides.clone(), objective, value, opening });
        }
        let length = odds.mean.as_ref().and_then(|mean| mean.get("rounds")).map_or(100.0, Figure::to_f64);
        let is_quick = self.question.length_if_quick && !self.question.exact && graph.edges() as f64 * length <= QUICK;
        let unasked = (is_quick && !self.charted.contains(&0)).then_some((0, QUICK as usize));
        let chart = |(column, max_work)| {
            let spread = distribution::<L>(&chain, column, max_work, &guard)?;
            let bins = spread.chances.into_iter().map(|(value, chance)| Bin { value, chance }).collect();
            Ok((columns(legend).nth(column).unwrap_or_default(), Distribution { bins, tail: spread.tail }))
        };
        let charted = unasked.into_iter().chain(self.charted.iter().map(|&column| (column, usize::MAX)));
        odds.distributions = charted.map(chart).collect::<Result<_>>()?;
        odds.error = odds.figures().map(|figure| figure.error()).fold(gap, f64::max);
        let largest_cycle = chain.largest_cycle();
        Ok(Working { odds, picks, largest_cycle })
    }

    fn optimise<W: Worths>(&self, explorer: &Explorer<'_>) -> Result<Optimum<W>> {
        let graph = explorer.graph();
        let aim = match &self.measure {
            Some((column, sign)) => {
                Aim::Gain(graph.rewards.iter().map(|reward| (&reward[*column] * sign).to_big()).collect())
            }
            None => Aim::Reach(wins(explorer)),
        };
        let name = self.measure.as_ref().and_then(|(column, _)| columns(&explorer.arena().legend).nth(*column));
        let name = name.unwrap_or_default();
        optimise(graph, &aim, &explorer.guard(), explorer.control.threads).map_err(|why| match why {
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

    fn opening<W: Worths>(
        &self,
        explorer: &Explorer<'_>,
        optimum: &mut Optimum<W>,
        chain: &Chain<'_>,
        guard: &Guard,
    ) -> Result<Option<Opening>> {
        let Some(first) = first_choice(explorer)? else { return Ok(None) };
        let mut moves = Vec::new();
        for (step, target, totals) in first.options {
            let value = match (optimum.worth(target), &self.measure) {
                (Some(worth), Some((column, sign))) => Some(worth.scaled_and_shifted(sign, &totals[*column])),
                (Some(worth), None) => Some(as_chance(worth, explorer, chain, target, guard)?),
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
        Ok(Some(Opening { after: first.after, moves }))
    }
}

/// A float near 1 can't tell whether a win is certain, but the chain from there can.
fn as_chance(
    worth: Figure,
    explorer: &Explorer<'_>,
    chain: &Chain<'_>,
    target: Target,
    guard: &Guard,
) -> Result<Figure> {
    Ok(match (&worth, target.as_node()) {
        (Figure::Near { .. }, None) => Figure::Exact(Number::ONE),
        (Figure::Near { value, .. }, Some(node)) if *value > 1.0 - PRECISION => {
            chain.settle::<Float>(node, guard)?.chance(&wins(explorer))
        }
        _ => worth.uncertain(),
    })
}
