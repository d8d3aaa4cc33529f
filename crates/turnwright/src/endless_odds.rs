//! Refuses a question of odds whose positions can never run out.
//!
//! A measure that reads a total, such as `rounds`, makes that total a part of every position. If the fight has a cycle
//! that adds to it, each pass gives new positions. Without the measure the cycle closes, and so it can be found.

use std::sync::Arc;

use turnwright_explore::graph::{Components, Node};
use turnwright_explore::{Explorer, Meter};
use turnwright_ir::Dice;
use turnwright_odds::{Objective, Question};
use turnwright_rules::Game;
use turnwright_space::{Abort, Arrival, Limits, Scope, Space, State};

use crate::{Control, Error, Result, Setup};

/// A cycle is looked for among about this many of the first positions.
const POSITIONS: usize = 20_000;

/// Any other error is left for the odds themselves to meet.
pub(crate) fn refuse(game: &Game, setup: &Setup, question: &Question, control: &Control) -> Result<()> {
    // A policy may keep out of every cycle.
    if question.policy.is_some() {
        return Ok(());
    }
    let objective = question.best.as_ref().and_then(Objective::measure).map(String::from);
    let wanted: Option<Vec<String>> = question
        .measures
        .as_ref()
        .map(|named| named.iter().chain(&question.distributions).cloned().chain(objective).collect());
    let search = Search { game, setup, control: &Control { progress: None, ..control.clone() } };
    let Ok(Some((measure, total))) = search.cause(wanted.as_deref()) else { return Ok(()) };
    Err(Error::BadInput(format!(
        "the measure `{measure}` reads `{total}`, which has no greatest value, so the positions never run out\n\
         help: give the game a `max_rounds`, or leave that measure out and ask for the distribution of `{total}`"
    )))
}

struct Search<'a> {
    game: &'a Game,
    setup: &'a Setup,
    control: &'a Control,
}

impl Search<'_> {
    /// A measure, and the total without a bound that it reads.
    fn cause(&self, wanted: Option<&[String]>) -> Result<Option<(String, String)>> {
        let whole = self.space(wanted)?;
        if whole.legend.round_limit.is_some() || whole.legend.measures.is_empty() {
            return Ok(None);
        }
        let mut totals = self.totals_held(&whole)?;
        if totals.is_empty() {
            return Ok(None);
        }
        let bare = self.space(Some(&totals))?;
        let read_by_rules = self.totals_held(&bare)?;
        totals.retain(|total| !read_by_rules.contains(total));
        if totals.is_empty() {
            return Ok(None);
        }
        let Some(total) = bare.search(|space| self.unbounded(space, &totals))? else { return Ok(None) };
        let measures = whole.legend.measures.iter().map(|measure| &measure.name);
        for measure in measures.filter(|name| wanted.is_none_or(|wanted| wanted.contains(name))) {
            if self.totals_held(&self.space(Some(std::slice::from_ref(measure)))?)?.contains(&total) {
                return Ok(Some((measure.clone(), total)));
            }
        }
        Ok(None)
    }

    fn space(&self, measures: Option<&[String]>) -> Result<Space> {
        Space::new(self.game, self.setup, Scope { dice: Dice::Asked, measures, ..Scope::default() }, self.control)
    }

    /// The names of the totals that are a part of the first position.
    fn totals_held(&self, space: &Space) -> Result<Vec<String>> {
        let total =
            |name: String| if name == "rounds" { Some(name) } else { name.strip_prefix("measure.").map(String::from) };
        let totals: Vec<_> = space.legend.variables().filter_map(|it| Some((total(it.name?)?, it.array))).collect();
        if totals.is_empty() {
            return Ok(Vec::new());
        }
        space.clone().search(|space| {
            let mut state = State::new(space, Limits::of(self.control));
            let Arrival::Position = state.begin()? else { return Ok(Vec::new()) };
            let place = state.capture(&mut Vec::new())?;
            let held = totals.iter().filter(|(_, array)| space.executable.holds(place, *array));
            Ok(held.map(|(name, _)| name.clone()).collect())
        })
    }

    /// The first of these totals that some cycle adds to.
    fn unbounded(&self, space: &Arc<Space>, totals: &[String]) -> Result<Option<String>, Abort> {
        let meter = Meter::new(self.control);
        let mut state = State::new(space, meter.limits());
        let arrival = state.begin()?;
        let mut explorer = Explorer::new((state, arrival), meter);
        explorer.breadth_first(POSITIONS).map_err(|failure| failure.abort)?;
        let graph = explorer.graph();
        let is_explored = |node: &Node| (*node as usize) < graph.len();
        let onward = |node| graph.targets(node).iter().filter_map(|target| target.as_node()).filter(is_explored);
        let components = &Components::new(graph.len(), graph.backwards(), onward);
        let rises_in_a_cycle = |column: usize| {
            components.cycles().iter().any(|cycle| {
                let mut edges = components.members(cycle).iter().flat_map(|&node| graph.rewarded(node));
                edges.any(|(target, reward)| {
                    components.within(cycle, target).is_some() && !graph.rewards[reward as usize][column].is_zero()
                })
            })
        };
        Ok(totals.iter().find(|total| space.total_named(total).is_ok_and(rises_in_a_cycle)).cloned())
    }
}
