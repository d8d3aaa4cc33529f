//! Plays what the search found through the ordinary engine.

use turnwright_fight::words::{excerpt, list};
use turnwright_fight::{CompiledGame, Control, Error, Fight, Outcome, Record, Result, Setup, Step, Wide, bug};
use turnwright_number::Number;
use turnwright_rules::Game;

use crate::proof::Finding;
use crate::route::Route;
use crate::{Objective, Question, Solution, TieBreak, Verdict};

/// The answer, once the plan has been seen to do what the search said.
pub fn confirm(game: &Game, setup: &Setup, question: &Question, found: Finding, control: &Control) -> Result<Solution> {
    if let Some((error, choices)) = found.failure {
        return Err(explain(game, setup, &choices, control).unwrap_or(error));
    }
    let played = found.route.map(|route| play_route(game, setup, question, &route, control)).transpose()?;
    let (plan, outcome) = played.unzip();
    let value_of = |objective: &Objective| value(objective, outcome.as_ref()?);
    let tie_break = question.tie_break.clone().map(|objective| TieBreak { value: value_of(&objective), objective });
    Ok(Solution {
        value: value_of(&question.objective),
        rounds: outcome.as_ref().map(|outcome| outcome.rounds),
        plan,
        assumes: found.assumes,
        states: found.states as u64,
        count: found.count.filter(|_| question.count),
        tie_break,
        bound: found.bound,
        budget: found.budget,
        winner: outcome.as_ref().and_then(|outcome| outcome.winner.clone()),
        measures: outcome.map(|outcome| outcome.measures).unwrap_or_default(),
        seed: setup.dice().filter(|_| found.has_dice).map(|(seed, _)| Wide(seed)),
        ..Solution::without_a_plan(found.verdict.unwrap_or(Verdict::Limit), question, setup)
    })
}

/// Makes `choices`, and gives the fight just after the last, with their steps.
pub fn play(game: &Game, setup: &Setup, choices: &[usize], control: &Control) -> Result<(Fight, Vec<Step>)> {
    // A search with no seed has met no dice, though the fight may be compiled with some that are out of reach.
    let setup = if setup.dice().is_some() { setup.clone() } else { setup.clone().seeded(0) };
    // A plan is usually shown next, and the program that logs it serves for both.
    let control = &control.unhurried();
    let compiled = CompiledGame::new(game, &setup, Record::Full, control)?;
    let mut fight = Fight::begin(&compiled, setup.dice(), Record::Nothing, control)?;
    let mut steps = Vec::new();
    for &choice in choices {
        let step = fight.advance()?.and_then(|menu| menu.options.get(choice));
        steps.push(step.ok_or_else(|| bug("the solver's plan has a move that the fight doesn't offer"))?.clone());
        fight.choose(choice)?;
    }
    Ok((fight, steps))
}

fn play_route(
    game: &Game,
    setup: &Setup,
    question: &Question,
    route: &Route,
    control: &Control,
) -> Result<(Vec<Step>, Outcome)> {
    let (mut fight, steps) = play(game, setup, &route.choices, control)?;
    if fight.advance()?.is_some() {
        return Err(bug("the solver's plan doesn't finish the fight"));
    }
    let outcome = fight.outcome()?;
    let has_won = outcome.winner.as_ref().is_some_and(|winner| setup.sides.contains(winner));
    let values = question.objectives().map(|it| value(it, &outcome));
    if !(has_won || question.goal.is_some()) || values.ne(route.values.iter().cloned().map(Some)) {
        return Err(bug("the solver's plan doesn't end as the search said"));
    }
    Ok((steps, outcome))
}

fn value(objective: &Objective, outcome: &Outcome) -> Option<Number> {
    match objective.is_rounds() {
        true => i64::try_from(outcome.rounds).ok().map(Number::whole),
        false => outcome.measures.get(&objective.measure).cloned(),
    }
}

/// The failure that lies one move past `choices`, with the moves that lead to it. A stored position doesn't know its
/// round, so only a whole fight can put a failure into words.
fn explain(game: &Game, setup: &Setup, choices: &[usize], control: &Control) -> Option<Error> {
    let (mut fight, mut steps) = play(game, setup, choices, control).ok()?;
    let menu = fight.advance().ok()??.clone();
    let (step, message) = menu.options.into_iter().enumerate().find_map(|(option, step)| {
        let mut fight = fight.clone();
        match fight.choose(option).and_then(|()| fight.advance().map(drop)) {
            Err(Error::BadInput(message)) => Some((step, message)),
            _ => None,
        }
    })?;
    steps.push(step);
    let moves = excerpt(&list(&steps), 2000);
    Some(Error::BadInput(format!("{}\nnote: the search came to this by the moves {moves}", message.trim_end())))
}
