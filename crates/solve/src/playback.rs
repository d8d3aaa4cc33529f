//! Plays what the search found through the ordinary engine.

use std::sync::Arc;

use turnwright_fight::words::{excerpt, list};
use turnwright_fight::{
    Budget, Build, CompiledGame, Control, Error, Fight, Named, Record, Result, Setup, Step, Wide, bug, fault_error,
    seed_machine,
};
use turnwright_ir::Dice;
use turnwright_machine::{Fuel, Machine, Stop};
use turnwright_number::Number;
use turnwright_rules::{Game, Options};
use turnwright_space::{MenuEvents, Rolled};

use crate::proof::Finding;
use crate::route::Route;
use crate::{Objective, Question, Solution, TieBreak, Verdict};

/// A whole fight, as the ordinary engine played it.
#[derive(Default)]
struct Played {
    plan: Vec<Step>,
    rolls: Vec<Rolled>,
    rounds: u64,
    winner: Option<String>,
    measures: Named<Number>,
}

/// The answer, once the plan has been seen to do what the search said.
pub fn confirm(game: &Game, setup: &Setup, question: &Question, found: Finding, control: &Control) -> Result<Solution> {
    if let Some((error, route)) = found.failure {
        return Err(explain(game, setup, &route.answers, control).unwrap_or(error));
    }
    let solution = Solution {
        assumes: found.assumes,
        assumed_bounds: found.assumed_bounds,
        lemmas: found.lemmas,
        states: found.states as u64,
        count: found.count.filter(|_| question.count),
        tie_break: question.tie_break.clone().map(|objective| TieBreak { objective, value: None }),
        bound: found.bound,
        budget: found.budget,
        seed: setup.dice().filter(|_| found.has_dice && question.luck.is_none()).map(|(seed, _)| Wide(seed)),
        luck: question.luck,
        ..Solution::without_a_plan(found.verdict.unwrap_or(Verdict::Limit), question, setup)
    };
    let Some(route) = found.route else { return Ok(solution) };
    match play_route(game, setup, question, &route, control) {
        Ok(played) => Ok(Solution {
            value: played.value(&question.objective),
            tie_break: solution.tie_break.clone().map(|it| TieBreak { value: played.value(&it.objective), ..it }),
            rounds: Some(played.rounds),
            plan: Some(played.plan),
            winner: played.winner,
            measures: played.measures,
            rolls: played.rolls,
            ..solution
        }),
        Err(Error::Budget(budget, _)) => {
            let bound = if found.verdict.is_some() { route.values.first().cloned() } else { solution.bound.clone() };
            Ok(Solution {
                status: Verdict::Limit,
                count: None,
                bound,
                budget: solution.budget.or(Some(budget)),
                ..solution
            })
        }
        Err(error) => Err(error),
    }
}

fn play_route(game: &Game, setup: &Setup, question: &Question, route: &Route, control: &Control) -> Result<Played> {
    let play = if question.luck.is_some() { play_with_rolls } else { play_seeded };
    let played = play(game, setup, &route.answers, control)?;
    let has_won = played.winner.as_ref().is_some_and(|winner| setup.sides.contains(winner));
    let values = question.objectives().map(|objective| played.value(objective));
    if !(has_won || question.goal.is_some()) || values.ne(route.values.iter().cloned().map(Some)) {
        return Err(bug("the solver's plan doesn't end as the search said"));
    }
    Ok(played)
}

impl Played {
    fn value(&self, objective: &Objective) -> Option<Number> {
        match objective.is_rounds() {
            true => i64::try_from(self.rounds).ok().map(Number::whole),
            false => self.measures.get(&objective.measure).cloned(),
        }
    }
}

/// A plan is usually shown next, and the program that logs it serves for both. The game keeps it.
pub fn compile(game: &Game, setup: &Setup, control: &Control) -> Result<Arc<CompiledGame>> {
    CompiledGame::new(game, &with_dice(setup), Record::Full, control)
}

/// A search with no seed has met no dice, though the fight may be compiled with some that are out of reach.
fn with_dice(setup: &Setup) -> Setup {
    if setup.dice().is_some() { setup.clone() } else { setup.clone().seeded(0) }
}

/// Takes `options`, and gives the fight just after the last, with their steps.
pub fn play(game: &Game, setup: &Setup, options: &[i64], control: &Control) -> Result<(Fight, Vec<Step>)> {
    let (watch, compiled) = (control.watch(), compile(game, setup, control)?);
    let mut fight = Fight::begin(&compiled, with_dice(setup).dice(), Record::Nothing, control)?;
    let mut steps = Vec::new();
    for &option in options {
        watch.check()?;
        let step = fight.advance()?.and_then(|menu| menu.options.get(option as usize));
        steps.push(step.ok_or_else(not_offered)?.clone());
        fight.choose(option as usize)?;
    }
    Ok((fight, steps))
}

fn play_seeded(game: &Game, setup: &Setup, options: &[i64], control: &Control) -> Result<Played> {
    let (mut fight, plan) = play(game, setup, options, control)?;
    if fight.advance()?.is_some() {
        return Err(unfinished());
    }
    let outcome = fight.outcome()?;
    Ok(Played { plan, rolls: Vec::new(), rounds: outcome.rounds, winner: outcome.winner, measures: outcome.measures })
}

/// Plays a fight whose every roll and choice is given, in order.
fn play_with_rolls(game: &Game, setup: &Setup, answers: &[i64], control: &Control) -> Result<Played> {
    let options = Options { dice: Dice::Asked, ..turnwright_fight::options(game, setup)? };
    // One fight doesn't repay native code.
    let Build { legend, executable, .. } =
        Build::cached(game, &options, &Control { engine: Default::default(), ..control.clone() })?;
    let (mut machine, mut menu, watch) = (Machine::new(&executable), MenuEvents::new(&legend), control.watch());
    seed_machine(&mut machine, setup);
    let (mut played, mut answers) = (Played::default(), answers.iter().copied());
    loop {
        watch.check()?;
        let stop = Fuel::start(&mut machine, control.max_steps, 0).run(&mut machine, |_| watch.check())?;
        menu.listen(&mut machine);
        played.rounds = machine.get(legend.ending.rounds, 0).to_i64().map_or(u64::MAX, i64::unsigned_abs);
        played.rolls.last_mut().into_iter().for_each(|rolled| rolled.reword(&legend, menu.each_event()));
        match stop {
            Stop::Ended if answers.len() == 0 => break,
            Stop::Ended => return Err(not_offered()),
            Stop::Failed(fault) => return Err(fault_error(&fault, &legend, &machine)),
            Stop::OutOfFuel => return Err(Budget::Steps.into()),
            Stop::Events | Stop::Pause(_) => {}
            Stop::Roll | Stop::Choice { .. } => {
                let answer = answers.next().ok_or_else(unfinished)?;
                match machine.roll() {
                    Some(roll) => played.rolls.push(Rolled::new(played.rounds, &roll, answer)),
                    None => {
                        played.plan.push(menu.steps(&legend)?.into_iter().nth(answer as usize).ok_or_else(not_offered)?)
                    }
                }
                menu.clear();
                machine.answer(answer);
            }
        }
    }
    played.winner = machine.get(legend.ending.winner, 0).to_index().map(|side| legend.sides[side].name.clone());
    played.measures = legend.measures.iter().map(|it| (it.name.as_str(), machine.get(it.cell, 0))).collect();
    Ok(played)
}

fn not_offered() -> Error {
    bug("the solver's plan has a move that the fight doesn't offer")
}

fn unfinished() -> Error {
    bug("the solver's plan doesn't finish the fight")
}

/// The failure that lies one move past `options`, with the moves that lead to it. A stored position doesn't know its
/// round, so only a whole fight can put a failure into words.
fn explain(game: &Game, setup: &Setup, options: &[i64], control: &Control) -> Option<Error> {
    let (mut fight, mut steps) = play(game, setup, options, control).ok()?;
    let menu = fight.advance().ok()??.clone();
    let (step, error) = menu.options.into_iter().enumerate().find_map(|(option, step)| {
        let mut fight = fight.clone();
        let error = fight.choose(option).and_then(|()| fight.advance().map(drop)).err();
        Some((step, error.filter(Error::is_bad_input)?))
    })?;
    steps.push(step);
    Some(error.note(&format!("the search came to this by the moves {}", excerpt(&list(&steps), 2000))))
}
