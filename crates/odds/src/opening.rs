//! Finding the first real choice of a fight.

use foldhash::HashSet;
use turnwright_fight::{Result, Step};
use turnwright_number::Number;
use turnwright_solve::Rolled;

use crate::explore::{Explorer, Witness};
use crate::graph::{Graph, Target};

/// The most stops that are tried on the way to it.
const MAX_STOPS: usize = 2000;

/// The first choice with more than one option.
pub(crate) struct FirstChoice {
    pub after: Vec<Rolled>,
    /// Each option, where it leads, and the rounds and measures by then.
    pub options: Vec<(Step, Target, Vec<Number>)>,
}

/// Takes the likeliest outcome of each roll that leads somewhere new, and starts again at a dead end.
pub(crate) fn first_choice(explorer: &Explorer<'_>) -> Result<Option<FirstChoice>> {
    if !has_choice(explorer.graph()) {
        return Ok(None);
    }
    let mut witness = Witness::new(explorer, None)?;
    let (mut after, mut path, mut dead_ends) = (Vec::new(), Vec::new(), HashSet::default());
    for _ in 0..MAX_STOPS {
        let branches = witness.branches()?;
        if let Some(menu) = witness.menu()?.filter(|menu| menu.len() > 1) {
            let options = menu.into_iter().zip(branches).map(|(step, branch)| (step, branch.target, branch.totals));
            return Ok(Some(FirstChoice { after, options: options.collect() }));
        }
        let is_new =
            |target: &Target| target.as_node().is_some() && !path.contains(target) && !dead_ends.contains(target);
        let open = branches.into_iter().filter(|branch| is_new(&branch.target));
        if let Some(likeliest) = open.rev().max_by(|a, b| a.weight.cmp(&b.weight)) {
            path.push(likeliest.target);
            after.extend(witness.answer(likeliest.answer)?);
            continue;
        }
        let Some(dead_end) = path.pop() else { break };
        dead_ends.insert(dead_end);
        (after, path) = Default::default();
        witness.restart()?;
    }
    Ok(None)
}

fn has_choice(graph: &Graph) -> bool {
    graph.shapes.iter().any(|options| options.len() > 1)
}
