//! Stat weights: the change in a figure for a step in each stat, param or cell, on the same dice.

use turnwright_fight::words::{list, suggest, thousands};
use turnwright_fight::{Control, Error, NonExhaustive, Result};
use turnwright_number::Number;
use turnwright_rules::{Game, NoFiles, NumberStat};

use super::rows::{row_keys, wildcard};
use super::{as_text, number};
use crate::batch::{compare_each, in_one_family};
use crate::significance::mark_clear;
use crate::tasks::Executor;
use crate::{Batch, Comparison, Weight, Weights, set_by};

const MAX_STEPS: usize = 1000;

/// What to step, and what to measure.
#[derive(Clone, Debug, Default)]
pub struct Steps {
    /// Each thing to step, with what to add to it, if not about a tenth of it. It is a param, a cell, a column as
    /// `table.*.column`, or a stat, which may be written as `SIDE.stat`. If there are none, the side's stats are stepped.
    pub steps: Vec<(String, Option<Number>)>,
    /// The side whose stats are stepped, if not the first.
    pub side: Option<String>,
    /// `win.SIDE`, `draw`, `mean.rounds` or `mean.MEASURE`, if not the side's win rate.
    pub figure: Option<String>,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

/// A step, and the game that has taken it.
struct Stepped {
    name: String,
    from: Number,
    step: Number,
    game: Game,
}

/// Runs each fight of the batch once as it is, and once with each step. All share one program.
pub fn weights(
    game: &Game,
    steps: &Steps,
    batch: &Batch,
    control: &Control,
    executor: Option<&dyn Executor>,
) -> Result<Weights> {
    if batch.setup.from.is_some() {
        return Err(Error::bad_input("weights step the stats that units start with, so a fight can't begin in a log"));
    }
    let side = steps.side.as_deref().map_or(Ok(0), |name| side_named(game, name))?;
    let mut skipped = Vec::new();
    let stepped = control.within(|| match &steps.steps[..] {
        [] => usual_steps(game, side, &mut skipped),
        named => named_steps(game, side, named),
    })?;
    let side = game.sides()[side].name.clone();
    let figure = steps.figure.clone().unwrap_or_else(|| format!("win.{side}"));
    let games = in_one_family([game].into_iter().chain(stepped.iter().map(|it| &it.game)).cloned().collect());
    if steps.figure.is_some() {
        // A wrong figure should show at once, and not after the work.
        let one_fight = Batch { fights: 0..1, precision: None, ..batch.clone() };
        let first = compare_each(&games[..2], &one_fight, control, None)?.remove(0);
        (!first.mean.is_empty()).then(|| first.shift(&figure)).transpose()?;
    }
    let comparisons = compare_each(&games, batch, control, executor)?;
    let weight = |(Stepped { name, from, step, .. }, comparison): (Stepped, &Comparison)| {
        let (shift, size) = (comparison.shift(&figure)?, step.to_f64());
        let [a, b] = shift.interval.map(|end| end / size);
        let (per_point, per_point_interval) = (shift.change / size, [a.min(b), a.max(b)]);
        Ok(Weight { name, from: from.to_f64(), step, shift, per_point, per_point_interval })
    };
    let mut weights = stepped.into_iter().zip(&comparisons).map(weight).collect::<Result<Vec<_>>>()?;
    mark_clear(weights.iter_mut().map(|weight| &mut weight.shift));
    weights.sort_by(|a, b| b.shift.change.total_cmp(&a.shift.change));
    let Comparison { fights, partial, stopped, .. } = comparisons[0];
    let seed = comparisons.iter().find_map(|comparison| comparison.seed);
    Ok(Weights { figure, side, fights, weights, skipped: skipped.into_iter().collect(), seed, partial, stopped })
}

fn side_named(game: &Game, name: &str) -> Result<usize> {
    let sides = || game.sides().iter().map(|side| side.name.as_str());
    sides()
        .position(|side| side == name)
        .ok_or_else(|| Error::BadInput(format!("there is no side `{name}`\nhelp: {}", suggest(name, "sides", sides()))))
}

/// A step in each stat that sets units apart. One that the game refuses, such as HP above its `max`, is skipped.
fn usual_steps(game: &Game, side: usize, skipped: &mut Vec<(String, String)>) -> Result<Vec<Stepped>> {
    let mut all = Vec::new();
    let stats = game.number_stats(side);
    for stat in stats.iter().filter(|stat| stat.follows.is_none() && !stat.is_state).take(MAX_STEPS) {
        match step_stat(game, side, stat, &stat.name, None) {
            Ok(stepped) => all.push(stepped),
            Err(Error::Mistakes(why)) => {
                skipped.extend(why.0.first().map(|it| (stat.name.clone(), it.message.clone())))
            }
            Err(error) => return Err(error),
        }
    }
    if all.is_empty() {
        let side = &game.sides()[side].name;
        return Err(Error::BadInput(format!("`{side}` has no stat to weigh\nhelp: name a param or a cell to `step`")));
    }
    Ok(all)
}

fn named_steps(game: &Game, side: usize, named: &[(String, Option<Number>)]) -> Result<Vec<Stepped>> {
    let (params, mut names) = (game.params(), Vec::new());
    for (name, step) in named {
        if step.as_ref().is_some_and(Number::is_zero) {
            return Err(Error::BadInput(format!("the step of `{name}` is 0")));
        }
        match wildcard(name) {
            // An empty cell or a formula has nothing to add to.
            Some((table, column)) => {
                for cell in row_keys(params, table)?.iter().map(|row| format!("{table}.{row}.{column}")) {
                    if names.len() <= MAX_STEPS && number(&as_text(&params.get(&cell)?)).is_ok() {
                        names.push((cell, step));
                    }
                }
            }
            None => names.push((name.clone(), step)),
        }
    }
    match names.len() {
        0 => Err(Error::bad_input("no cell of that column holds a number")),
        1..=MAX_STEPS => names.iter().map(|(name, step)| step_named(game, side, name, step.as_ref())).collect(),
        _ => Err(Error::BadInput(format!("no more than {} steps can be weighed at once", thousands(MAX_STEPS as u64)))),
    }
}

/// A name that could be a param or a stat is the param.
fn step_named(game: &Game, side: usize, name: &str, step: Option<&Number>) -> Result<Stepped> {
    let value = game.params().get(name);
    if let Ok(from) = value.as_ref().map_or(Err(String::new()), |value| number(&as_text(value))) {
        let step = step.cloned().unwrap_or_else(|| usual_step(&from, from.is_whole()));
        let mut params = game.params().clone();
        set_by("--step", &mut params, name, &(&from + &step).to_string(), &NoFiles)?;
        return Ok(Stepped { name: name.into(), from, step, game: params.bind()? });
    }
    let of_side = name.split_once('.').and_then(|(side, stat)| Some((side_named(game, side).ok()?, stat)));
    let (side, stat) = of_side.unwrap_or((side, name));
    let stats = game.number_stats(side);
    match (stats.iter().find(|it| it.name == stat), value) {
        (Some(found), _) => {
            let base = base_of(found, &stats);
            step_stat(game, side, base, &format!("{}{}", &name[..name.len() - stat.len()], base.name), step)
        }
        (None, Ok(_)) => Err(Error::BadInput(format!("`{name}` holds no number, so it can't take a step"))),
        (None, Err(mistakes)) if stat.contains('.') => Err(mistakes.into()),
        (None, Err(_)) => {
            let known: Vec<String> = stats.into_iter().map(|stat| stat.name).chain(game.params().names()).collect();
            let help = suggest(stat, "stats and params", known.iter().map(String::as_str));
            Err(Error::BadInput(format!("there is no stat or param `{stat}`\nhelp: {help}")))
        }
    }
}

/// A stat that always follows a formula stands for the one stat in it that sets units apart, if there is just one. So
/// `speed`, which follows `base_speed * haste`, stands for `base_speed`.
fn base_of<'a>(stat: &'a NumberStat, all: &'a [NumberStat]) -> &'a NumberStat {
    let read = all.iter().filter(|other| stat.follows.iter().flatten().any(|name| *name == other.name));
    match read.filter(|other| other.follows.is_some() || !other.is_state).collect::<Vec<_>>()[..] {
        [only] if only.follows.is_none() => only,
        _ => stat,
    }
}

fn step_stat(game: &Game, side: usize, stat: &NumberStat, name: &str, step: Option<&Number>) -> Result<Stepped> {
    if let Some(others) = &stat.follows {
        let help = match &others[..] {
            [] => "step a param or a cell that the formula reads".into(),
            _ => format!("step a stat that the formula reads: {}", list(others)),
        };
        return Err(Error::BadInput(format!(
            "`{name}` always follows its formula, so it can't take a step\nhelp: {help}"
        )));
    }
    let step = step.cloned().unwrap_or_else(|| usual_step(&stat.mean, stat.is_whole));
    let game = game.params().with_bonus(side, &stat.name, step.clone()).bind()?;
    Ok(Stepped { name: name.into(), from: stat.mean.clone(), step, game })
}

/// The greatest round number that is no more than a tenth of a value. It is whole if the value is.
fn usual_step(value: &Number, is_whole: bool) -> Number {
    let tenth = value.to_f64().abs() / 10.0 * (1.0 + 1e-9);
    let powers = if is_whole { 0..18 } else { -6..18 };
    let round = powers.flat_map(|power| [1, 2, 5].map(|digit| number(&format!("{digit}e{power}")).unwrap_or_default()));
    round.reduce(|step, next| if next.to_f64() <= tenth { next } else { step }).unwrap_or(Number::ONE)
}

#[test]
fn a_usual_step_is_round_and_near_a_tenth() {
    use turnwright_fight::words::figure;
    let step = |text: &str| number(text).map(|value| figure(&usual_step(&value, value.is_whole()))).unwrap();
    assert_eq!(
        ["0", "3", "100", "299", "-5400", "0.25", "1.5"].map(step),
        ["1", "1", "10", "20", "500", "0.02", "0.1"]
    );
}
