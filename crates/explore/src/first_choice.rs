//! Finding the first real choice of a fight.

use foldhash::HashSet;
use turnwright_fight::Step;
use turnwright_machine::Roll;
use turnwright_number::Number;
use turnwright_space::{Abort, NodeKind, ROUNDS, Rolled, State};

use crate::graph::{Node, Target};
use crate::{Branch, Explorer, Walk};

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

/// Takes the likeliest outcome of each roll that leads somewhere new, and starts again at a dead end.
pub fn first_choice(explorer: &Explorer<'_>) -> Result<Option<FirstChoice>, Abort> {
    if explorer.graph().shapes.iter().all(|shape| shape.moves.len() == 1) {
        return Ok(None);
    }
    let start = || Walk::new(explorer, explorer.meter().limits()).map(Walk::with_menus);
    let (mut walk, mut after, mut path, mut dead_ends) = (start()?, Vec::new(), Vec::new(), HashSet::default());
    for _ in 0..MAX_POSITIONS {
        let Some(node) = walk.at().as_node() else { break };
        let opened = walk.open()?;
        let answers = opened.outcomes.answers.len();
        if matches!(opened.kind, NodeKind::Choice(_)) && answers > 1 {
            let options = walk.state().menu().steps(&explorer.space().legend)?;
            return Ok(Some(FirstChoice { node, after, options, totals: opened.totals, state: walk.state().clone() }));
        }
        let branches = (0..answers).map(|nth| walk.branch(&opened, nth)?.ok_or(Abort::Reordered));
        let branches: Vec<Branch> = branches.collect::<Result<_, _>>()?;
        let is_new =
            |target: &Target| target.as_node().is_some() && !path.contains(target) && !dead_ends.contains(target);
        let open = branches.into_iter().filter(|branch| is_new(&branch.target));
        if let Some(likeliest) = open.rev().max_by(|a, b| a.weight.cmp(&b.weight)) {
            path.push(likeliest.target);
            walk.take(&likeliest)?;
            if let (NodeKind::Chance(roll), 2..) = (&opened.kind, answers) {
                let round = opened.totals[ROUNDS].to_i64().map_or(u64::MAX, i64::unsigned_abs);
                let mut rolled = Rolled::new(round, roll, likeliest.answer);
                // A weighted roll needs no other words, and it may stand for several rolls that were made in secret.
                if !matches!(roll, Roll::Weighted(_)) {
                    rolled.reword(&explorer.space().legend, walk.state().menu().each_event());
                }
                after.push(rolled);
            }
            continue;
        }
        let Some(dead_end) = path.pop() else { break };
        dead_ends.insert(dead_end);
        (walk, after, path) = (start()?, Vec::new(), Vec::new());
    }
    Ok(None)
}
