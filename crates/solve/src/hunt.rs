//! Hunts for a counter-example to a game's `prefer` declarations.
//!
//! It works out how many more rounds a win takes from each position that the first side can reach, with no pruning. A
//! counter-example is a pair of positions in which the one that is declared no worse takes longer. In a fight too large
//! to cover, each position has a least and a most, and a pair counts only if those prove it.

use std::cmp::Reverse;

use serde::Serialize;
use turnwright_fight::{Budget, Control, Error, Result, Setup, Step};
use turnwright_number::Number;
use turnwright_rules::{Game, Preference};
use turnwright_search::{Halt, Id, Meter, Scope, Store};

use crate::Question;
use crate::dominance::{Fronts, clock, declared};
use crate::explorer::Explorer;
use crate::graph::{Graph, Moves};
use crate::playback::play;
use crate::problem::Problem;
use crate::proof::PATIENCE;
use crate::stepper::{Arrival, Stepper};

/// How many positions a hunt looks at, unless it is given a budget of its own.
const POSITIONS: u64 = 250_000;

/// The rounds to a win from a position that has none.
const NEVER: u64 = u64::MAX;

/// What a hunt found.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Hunt {
    /// The declarations, in words.
    pub declared: Vec<String>,
    /// How many positions it looked at.
    pub states: u64,
    /// Whether those are all that the fight has.
    pub complete: bool,
    /// One for each declaration that is wrong, or else one if they are wrong only together.
    pub counter_examples: Vec<CounterExample>,
}

/// Two positions that show declarations to be wrong.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CounterExample {
    /// The declarations.
    pub refutes: Vec<String>,
    /// The position that they call no worse, with the least that a win takes from there.
    pub preferred: Witness,
    /// The other, with what a win is known to take from there, which is less.
    pub other: Witness,
}

/// A position, and how far it is from a win.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Witness {
    /// The choices that lead to it.
    pub plan: Vec<Step>,
    /// How many more rounds begin before a win, or `None` if there can be none.
    pub rounds_left: Option<u64>,
}

/// Tests the declarations on the fight of `setup`, whose one side should be the game's first.
pub fn hunt(game: &Game, setup: &Setup, control: &Control) -> Result<Hunt> {
    let control = &Control { max_positions: control.max_positions.or(Some(POSITIONS)), ..control.clone() };
    let (mut meter, question) = (Meter::new(control), Question { exhaustive: true, ..Question::default() });
    turnwright_search::explore(game, setup, Scope { measures: Some(&[]), ..Scope::default() }, control, |space| {
        let preferences = &space.legend.preferences;
        let mut hunt = Hunt { declared: texts(preferences), complete: true, ..Hunt::default() };
        if preferences.is_empty() {
            return Ok(hunt);
        }
        let problem = Problem::new(space, setup, &question, &meter)?.with_patience(PATIENCE[0]);
        let (start, Arrival::Position) = Stepper::begin(&problem)? else { return Ok(hunt) };
        let mut explorer = Explorer::new(&problem, start, None, control.threads);
        hunt.complete = visit_all(&mut explorer, &mut meter)?;
        hunt.states = explorer.store.len() as u64;
        let graph = Graph::build(&mut explorer, Moves::All, &mut meter).map_err(|snag| snag.halt)?;
        let (least, most) = (rounds_left(&graph, true, &meter)?, rounds_left(&graph, false, &meter)?);
        let witness = |id: Id, rounds: &[u64]| -> Result<Witness, Halt> {
            let (_, plan) = play(game, setup, &explorer.route_to(id)?.choices, control)?;
            Ok(Witness { plan, rounds_left: Some(rounds[id as usize]).filter(|&rounds| rounds != NEVER) })
        };
        for (index, tested) in preferences.chunks(1).chain([&preferences[..]]).enumerate() {
            if index == preferences.len() && (index == 1 || !hunt.counter_examples.is_empty()) {
                break;
            }
            meter.watch().check()?;
            let fronts = Fronts::new(space, declared(tested).chain(clock(space)).collect());
            if let Some((preferred, other)) = find_pair(fronts, &explorer.store, &least, &most) {
                let (preferred, other) = (witness(preferred, &least)?, witness(other, &most)?);
                hunt.counter_examples.push(CounterExample { refutes: texts(tested), preferred, other });
            }
        }
        Ok(hunt)
    })
}

fn texts(preferences: &[Preference]) -> Vec<String> {
    preferences.iter().map(|declared| declared.text.clone()).collect()
}

/// Whether the budgets let it visit every position.
fn visit_all(explorer: &mut Explorer<'_>, meter: &mut Meter<'_>) -> Result<bool, Halt> {
    while explorer.bound().is_some() {
        match explorer.advance(meter).map_err(|snag| snag.halt) {
            Err(Halt::Error(Error::Budget(Budget::Positions | Budget::Steps, _))) => return Ok(false),
            result => result?,
        }
    }
    Ok(true)
}

fn rounds_left(graph: &Graph, hopeful: bool, meter: &Meter<'_>) -> Result<Vec<u64>, Budget> {
    let rounds = |distance: Option<Number>| distance.and_then(|it| it.to_i64()).map_or(NEVER, i64::unsigned_abs);
    Ok(graph.distances(0, hopeful, meter)?.into_iter().flatten().map(rounds).collect())
}

/// A position, and one that it covers which is surely nearer to a win. Of such pairs it takes one that is quick to reach.
fn find_pair(mut fronts: Fronts<'_>, store: &Store, least: &[u64], most: &[u64]) -> Option<(Id, Id)> {
    let by_falling = |rounds: &[u64]| {
        let mut ids: Vec<Id> = (0..store.len() as Id).collect();
        ids.sort_by_key(|&id| Reverse(rounds[id as usize]));
        ids.into_iter()
    };
    let (mut point, mut slower, mut earliest) = (Vec::new(), by_falling(least).peekable(), None);
    let mut locate = |fronts: &mut Fronts<'_>, id: Id| {
        point.clear();
        (fronts.locate(store, store.key(id), &mut point), point.clone())
    };
    for other in by_falling(most) {
        while let Some(id) = slower.next_if(|&id| least[id as usize] > most[other as usize]) {
            let (group, point) = locate(&mut fronts, id);
            fronts.add(group, &point);
        }
        if earliest.is_none_or(|earliest| other < earliest) {
            let (group, point) = locate(&mut fronts, other);
            earliest = if fronts.covers(group, &point) { Some(other) } else { earliest };
        }
    }
    let other = earliest?;
    let (group, point) = locate(&mut fronts, other);
    let preferred = (0..store.len() as Id).filter(|&id| least[id as usize] > most[other as usize]).find(|&id| {
        let (its_group, its_point) = locate(&mut fronts, id);
        its_group == group && its_point.iter().zip(&point).all(|(theirs, ours)| theirs >= ours)
    })?;
    Some((preferred, other))
}
