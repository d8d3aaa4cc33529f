//! From the picks in a graph to a policy.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use turnwright_fight::{Error, Result, bug};
use turnwright_number::Number;

use super::menus::MenuReader;
use super::sight::{Sight, describe};
use super::{FORMAT, File, Heading, KIND, Move, Policy};
use crate::explore::{Choices, Explorer};
use crate::graph::Node;
use crate::guard::Guard;

/// A choice with more than one option, as play reaches it: its position, and the options taken before it in the round.
type Reached = (Node, Box<[u32]>);

/// The policy that takes these picks, for each position that it can then reach.
pub(crate) fn from_picks(explorer: &Explorer<'_>, picks: &[u32]) -> Result<Policy> {
    let Choices::Shown(menus) = &explorer.start.choices else { return Err(bug("a policy needs menus")) };
    let attempt = |remembers| {
        let mut guard = explorer.guard();
        let reached = reach(explorer, picks, remembers, &mut guard)?;
        tabulate(explorer, menus, picks, reached, remembers, &mut guard)
    };
    let file = match attempt(false)? {
        Ok(file) => file,
        Err(_) => attempt(true)?.map_err(|look| {
            Error::BadInput(format!(
                "the best play can't be saved: it differs between two positions that look the same ({look})\n\
                 help: a script holds what tells them apart in a local, such as a roll or an order of turns; \
                 keep that in a stat or a variable"
            ))
        })?,
    };
    Ok(Policy { name: "the policy".into(), file: Arc::new(file) })
}

/// Every real choice that play can reach, breadth first.
fn reach(explorer: &Explorer<'_>, picks: &[u32], remembers: bool, guard: &mut Guard) -> Result<Vec<Reached>> {
    let graph = explorer.graph();
    let mut met: Vec<Reached> = vec![(0, Box::default())];
    let mut seen: HashSet<Reached> = HashSet::default();
    let mut done = 0;
    while let Some((node, mut after)) = met.get(done).cloned() {
        done += 1;
        let (pick, step) = (picks[node as usize], graph.option(node, picks[node as usize] as usize));
        if remembers && graph.options(node) > 1 {
            after = [&after[..], &[pick]].concat().into();
        }
        for (target, &reward) in step.targets.iter().zip(&step.lottery.rewards) {
            let is_same_round = graph.rewards[reward as usize][0].is_zero();
            let next = target.as_node().map(|next| (next, if is_same_round { after.clone() } else { Box::default() }));
            met.extend(next.filter(|next| seen.insert(next.clone())));
        }
        guard.spend(step.targets.len(), met.len() * 5 * size_of::<Reached>())?;
    }
    met.retain(|&(node, _)| graph.options(node) > 1);
    Ok(met)
}

/// The file, or else the look of two positions that need different moves.
fn tabulate(
    explorer: &Explorer<'_>,
    menus: &MenuReader<'_>,
    picks: &[u32],
    reached: Vec<Reached>,
    remembers: bool,
    guard: &mut Guard,
) -> Result<Result<File, String>> {
    let (legend, mut stepper) = (&explorer.arena().legend, explorer.start.clone());
    let mut look = |node, sights: &[Sight]| {
        explorer.restore(&mut stepper, node);
        (sights.iter().map(|sight| stepper.machine.read(&sight.cell)).collect::<Box<[Number]>>(), stepper.menu())
    };
    let all: Vec<Sight> = Sight::all(explorer.arena()).collect();
    let (mut first, mut varies) = (None, vec![false; all.len()]);
    for &(node, _) in &reached {
        let cells = look(node, &all).0;
        let first = first.get_or_insert_with(|| cells.clone());
        varies.iter_mut().zip(first.iter().zip(&cells)).for_each(|(varies, (a, b))| *varies |= a != b);
        guard.spend(all.len(), 0)?;
    }
    let sights: Vec<Sight> =
        all.into_iter().zip(varies).filter_map(|(sight, varies)| varies.then_some(sight)).collect();
    let mut file = File { heading: heading(explorer, &sights, remembers), menus: Vec::new(), moves: Vec::new() };
    let (mut menu_places, mut taken) = (HashMap::default(), HashMap::default());
    for (node, after) in reached {
        let ((cells, menu), pick) = (look(node, &sights), picks[node as usize]);
        let menu = *menu_places.entry(menu).or_insert_with(|| {
            file.menus.push(menus.menu(menu));
            file.menus.len() as u32 - 1
        });
        match taken.entry((cells, menu, after)) {
            Entry::Occupied(entry) if *entry.get() == pick => {}
            Entry::Occupied(entry) => return Ok(Err(describe(legend, &sights, &entry.key().0))),
            Entry::Vacant(entry) => {
                let (cells, _, after) = entry.key();
                let state = sights.iter().zip(cells).map(|(sight, cell)| sight.value(legend, cell.clone()));
                file.moves.push(Move(state.collect(), menu, pick, after.clone()));
                entry.insert(pick);
            }
        }
        guard.spend(sights.len(), file.moves.len() * (300 + 64 * sights.len()))?;
    }
    Ok(Ok(file))
}

fn heading(explorer: &Explorer<'_>, sights: &[Sight], remembers: bool) -> Heading {
    Heading {
        kind: KIND.into(),
        format: FORMAT,
        game: explorer.game.rules().title().into(),
        fingerprint: explorer.game.fingerprint(),
        sides: explorer.setup.sides.clone(),
        without: explorer.setup.without.clone(),
        remembers,
        state: sights.iter().map(|sight| sight.name.clone()).collect(),
    }
}
