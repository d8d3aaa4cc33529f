//! Hunts for a counter-example to a game's `prefer` declarations.
//!
//! It works out how many more rounds a win takes from each position that the first side can reach, with no pruning. A
//! counter-example is a pair of positions in which the one that is declared no worse takes longer. In a fight too large
//! to cover, each position has a least and a most, and a pair counts only if those prove it.

use std::cmp::Reverse;

use serde::Serialize;
use turnwright_explore::graph::{Node, Target};
use turnwright_explore::{CheapestFirst, Explorer, Meter, Store};
use turnwright_fight::{Budget, Control, Result, Setup, Step};
use turnwright_rules::{Game, Preference};
use turnwright_space::{Abort, ROUNDS};

use crate::Question;
use crate::dominance::{Fronts, clock, declared};
use crate::graph::{Cost, Costs, Moves};
use crate::playback::play;
use crate::problem::{self, Problem};
use crate::proof::STEPS_PER_MOVE;
use crate::route::Route;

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
    let (meter, question) = (Meter::new(control), Question { exhaustive: true, ..Question::default() });
    problem::space(game, setup, &question, control)?.search(|space| {
        let preferences = &space.legend.preferences;
        let mut hunt = Hunt { declared: texts(preferences), complete: true, ..Hunt::default() };
        if preferences.is_empty() {
            return Ok(hunt);
        }
        let problem = Problem::new(space, &question, &meter)?.following_moves_for(STEPS_PER_MOVE[0]);
        let mut search = CheapestFirst::new(problem.explorer()?, ROUNDS, None);
        hunt.complete = visit_all(&mut search)?;
        hunt.states = search.explorer().positions() as u64 - 1;
        search.link()?;
        let least = rounds_left(search.explorer(), Cost::NOTHING)?;
        let most = rounds_left(search.explorer(), Cost::NoWin)?;
        let witness = |node: Node, rounds: &[u64]| -> Result<Witness, Abort> {
            let (_, plan) = play(game, setup, &Route::to(&problem, &search, node)?.answers, control)?;
            Ok(Witness { plan, rounds_left: Some(rounds[node as usize]).filter(|&rounds| rounds != NEVER) })
        };
        for (index, tested) in preferences.chunks(1).chain([&preferences[..]]).enumerate() {
            if index == preferences.len() && (index == 1 || !hunt.counter_examples.is_empty()) {
                break;
            }
            meter.watch().check()?;
            let fronts = Fronts::new(space, declared(tested).chain(clock(space)).collect());
            if let Some((preferred, other)) = find_pair(fronts, search.explorer().store(), &least, &most) {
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
fn visit_all(search: &mut CheapestFirst<'_>) -> Result<bool, Abort> {
    while search.bound().is_some() {
        match search.advance().map_err(Abort::from) {
            Err(abort) if matches!(abort.budget(), Some(Budget::Positions | Budget::Steps)) => return Ok(false),
            result => result?,
        }
    }
    Ok(true)
}

/// The rounds to a win from each position, if so many are left from one that is unexplored.
fn rounds_left(explorer: &Explorer<'_>, unexplored: Cost) -> Result<Vec<u64>, Budget> {
    let prices = explorer.graph().rewards.iter().map(|totals| totals[ROUNDS].clone()).collect();
    let costs = Costs::new(&Moves::all(explorer, None), prices, unexplored, &explorer.allowance())?;
    let rounds = |node| match costs.of(Target::node(node)) {
        Cost::Of(rounds) => rounds.to_i64().map_or(NEVER, i64::unsigned_abs),
        _ => NEVER,
    };
    Ok((0..explorer.positions() as Node).map(rounds).collect())
}

/// A position, and one that it covers which is surely nearer to a win. Of such pairs it takes one that is quick to reach.
fn find_pair(mut fronts: Fronts<'_>, store: &Store, least: &[u64], most: &[u64]) -> Option<(Node, Node)> {
    let by_falling = |rounds: &[u64]| {
        let mut nodes: Vec<Node> = (1..store.len() as Node).collect();
        nodes.sort_by_key(|&node| Reverse(rounds[node as usize]));
        nodes.into_iter()
    };
    let (mut point, mut slower, mut earliest) = (Vec::new(), by_falling(least).peekable(), None);
    let mut locate = |fronts: &mut Fronts<'_>, node: Node| {
        point.clear();
        (fronts.locate(store, store.key(node), &mut point), point.clone())
    };
    for other in by_falling(most) {
        while let Some(node) = slower.next_if(|&node| least[node as usize] > most[other as usize]) {
            let (group, point) = locate(&mut fronts, node);
            fronts.add(group, &point);
        }
        if earliest.is_none_or(|earliest| other < earliest) {
            let (group, point) = locate(&mut fronts, other);
            earliest = if fronts.covers(group, &point) { Some(other) } else { earliest };
        }
    }
    let other = earliest?;
    let (group, point) = locate(&mut fronts, other);
    let preferred =
        (1..store.len() as Node).filter(|&node| least[node as usize] > most[other as usize]).find(|&node| {
            let (its_group, its_point) = locate(&mut fronts, node);
            its_group == group && its_point.iter().zip(&point).all(|(theirs, ours)| theirs >= ours)
        })?;
    Some((preferred, other))
}
