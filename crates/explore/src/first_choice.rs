//! Finding the first real choice of a fight.

use foldhash::HashSet;
use turnwright_fight::Step;
use turnwright_machine::Roll;
use turnwright_number::{Number, UBig};
use turnwright_space::{Abort, Arrival, NodeKind, ROUNDS, Rolled, State};

use crate::graph::{Node, Target};
use crate::{Explorer, Opened};

/// The most positions that are tried on the way to it.
const MAX_POSITIONS: usize = 2000;

/// The first choice with more than one option.
pub struct FirstChoice {
    pub node: Node,
    pub after: Vec<Rolled>,
    pub options: Vec<Step>,
    /// The rounds and the measures by then.
    pub totals: Vec<Number>,
    /// The fight, with that choice open.
    pub state: State,
}

/// Takes the likeliest outcome of each roll that leads somewhere new, and starts again at a dead end. It goes by a real
/// fight, since the graph lacks the rolls that are fused.
pub fn first_choice(explorer: &Explorer<'_>) -> Result<Option<FirstChoice>, Abort> {
    if explorer.graph().shapes.iter().all(|shape| shape.moves.len() == 1) {
        return Ok(None);
    }
    let mut start = explorer.start().clone().with_menus();
    start.set_limits(explorer.meter().limits());
    let (mut state, mut after, mut path, mut dead_ends) = (start.clone(), Vec::new(), Vec::new(), HashSet::default());
    for _ in 0..MAX_POSITIONS {
        let node = explorer.locate(&mut state, Arrival::Position)?.and_then(Target::as_node);
        let Opened { kind, totals, outcomes } = Opened::of(&mut state)?;
        if matches!(kind, NodeKind::Choice(_)) && outcomes.answers.len() > 1 {
            let (node, options) = (node.ok_or(Abort::Reordered)?, state.menu().steps(&explorer.space().legend)?);
            return Ok(Some(FirstChoice { node, after, options, totals, state }));
        }
        let mut likeliest = None::<(&UBig, _, _)>;
        for (&answer, weight) in outcomes.answers.iter().zip(&outcomes.weights) {
            explorer.meter().watch().check()?;
            if likeliest.as_ref().is_none_or(|&(most, ..)| weight > most) && state.take(answer)? == Arrival::Position {
                let mut words = Vec::new();
                let position = (state.capture(&mut words)?, words);
                if !path.contains(&position) && !dead_ends.contains(&position) {
                    likeliest = Some((weight, answer, position));
                }
            }
        }
        if let Some((_, answer, position)) = likeliest {
            path.push(position);
            state.take_and_listen(answer)?;
            if let (NodeKind::Chance(roll), 2..) = (&kind, outcomes.answers.len()) {
                let round = totals[ROUNDS].to_i64().map_or(u64::MAX, i64::unsigned_abs);
                let mut rolled = Rolled::new(round, roll, answer);
                // A weighted roll needs no other words, and it may stand for several rolls that were made in secret.
                if !matches!(roll, Roll::Weighted(_)) {
                    rolled.reword(&explorer.space().legend, state.menu().each_event());
                }
                after.push(rolled);
            }
            continue;
        }
        let Some(dead_end) = path.pop() else { break };
        dead_ends.insert(dead_end);
        (state, after, path) = (start.clone(), Vec::new(), Vec::new());
    }
    Ok(None)
}
