//! The odds of each option, at any choice of a real fight.

use turnwright_explore::graph::START;
use turnwright_explore::{Explorer, Meter};
use turnwright_fight::{Control, Result, Setup, bug};
use turnwright_ir::Dice;
use turnwright_rules::Game;
use turnwright_space::{Scope, Space, State};

use crate::best::{Criterion, FloatValues, NoBest, optimise};
use crate::summary::wins;

/// The chance of a win after each option of the choice that follows `choices`, with the best play from there on.
///
/// The seed of `setup` gives the rolls up to that choice, and says nothing of those to come.
pub fn chances_after(game: &Game, setup: &Setup, choices: &[usize], control: &Control) -> Result<Vec<f64>> {
    let meter = Meter::new(control);
    let scope = Scope { dice: Dice::Asked, measures: Some(&[]), only_chances: true, ..Scope::default() };
    Space::new(game, setup, scope, control)?.search(|space| {
        let mut state = State::new(space, meter.limits());
        let arrival = state.begin_after(choices)?;
        let mut explorer = Explorer::new((state, arrival), meter.clone());
        explorer.breadth_first(usize::MAX)?;
        let (graph, criterion) = (explorer.graph(), Criterion::Reach(wins(&explorer)));
        let choice = graph.targets(START)[0].as_node().ok_or_else(|| bug("a fight ended before its choice"))?;
        let mut optimum = match optimise::<FloatValues>(graph, &criterion, &explorer.allowance(), control.threads) {
            Ok(optimum) => optimum,
            Err(NoBest::Budget(budget)) => return Err(budget.into()),
            Err(_) => return Err(bug("a chance of winning has no best").into()),
        };
        Ok(graph.targets(choice).iter().map(|&target| optimum.value(target).map_or(0.0, |it| it.to_f64())).collect())
    })
}
