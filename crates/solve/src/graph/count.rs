//! Counting the optimal plans.
//!
//! A plan is a list of moves. With luck, many courses of the dice may go with one plan, and it counts once. So the
//! count runs over sets of positions: all the choices that the moves so far may have led to.

use foldhash::{HashMap, HashSet};
use turnwright_explore::graph::{Components, Leads, Node, Owner, START, Target};
use turnwright_explore::{Allowance, Explorer};
use turnwright_fight::Budget;
use turnwright_number::Number;
use turnwright_space::{Abort, State};

use super::Moves;
use crate::Count;
use crate::problem::Problem;

/// Where some moves may have led.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Reach {
    /// In order.
    choices: Vec<Node>,
    is_won: bool,
}

/// How many different lists of moves lead to a win, where every one of `moves` can.
pub fn count(problem: &Problem<'_>, explorer: &Explorer<'_>, moves: &Moves<'_>) -> Result<Count, Abort> {
    let mut allowance = explorer.allowance().holding(2 * moves.graph.edges() as u64)?;
    let mut names = problem.question.luck.map(|_| MoveNames::new(explorer));
    let first = reach(moves, vec![Target::node(START)], &mut allowance)?;
    let (mut sets, mut ids) = (vec![first.clone()], HashMap::from_iter([(first, 0)]));
    let (mut onward, mut bytes) = (Vec::<Box<[u32]>>::new(), 0);
    while let Some(set) = sets.get(onward.len()) {
        let mut named = Vec::new();
        for &node in &set.choices {
            let names = names.as_mut().map(|names| names.at(node)).transpose()?;
            named.extend(moves.numbered(node).map(|(option, edge)| (names.map_or(option, |it| it[option]), edge.0)));
        }
        named.sort_by_key(|&(name, _)| name);
        let mut next = Vec::new();
        for same in named.chunk_by(|a, b| a.0 == b.0) {
            let set = reach(moves, same.iter().map(|&(_, target)| target).collect(), &mut allowance)?;
            next.push(*ids.entry(set).or_insert_with_key(|set| {
                bytes += 250 + 2 * size_of_val(set.choices.as_slice());
                sets.push(set.clone());
                sets.len() as u32 - 1
            }));
        }
        bytes += size_of_val(next.as_slice());
        allowance.spend(named.len(), bytes)?;
        onward.push(next.into());
    }
    let components = Components::new(sets.len(), [0].into_iter(), |set| onward[set as usize].iter().copied());
    if !components.cycles().is_empty() {
        return Ok(Count::Infinite);
    }
    let mut plans = vec![Number::ZERO; sets.len()];
    for &set in components.order() {
        let (ended, next) = (Number::whole(sets[set as usize].is_won.into()), &onward[set as usize]);
        let total = next.iter().fold(ended, |total, &next| &total + &plans[next as usize]);
        bytes += if total.to_small().is_some() { 0 } else { 96 + total.bits() / 7 };
        allowance.spend(next.len(), bytes)?;
        plans[set as usize] = total;
    }
    Ok(Count::Finite(plans.swap_remove(0)))
}

/// Follows the rolls from some targets.
fn reach(moves: &Moves<'_>, mut targets: Vec<Target>, allowance: &mut Allowance) -> Result<Reach, Budget> {
    let (mut found, mut rolls) = (Reach::default(), HashSet::default());
    while let Some(target) = targets.pop() {
        allowance.spend(4, 0)?;
        match target.leads() {
            Leads::Ending(_) => found.is_won = true,
            Leads::To(node) if moves.graph.owner(node) != Owner::Chance => found.choices.push(node),
            Leads::To(node) if rolls.insert(node) => targets.extend(moves.of(node).map(|edge| edge.0)),
            Leads::To(_) => {}
        }
    }
    found.choices.sort_unstable();
    found.choices.dedup();
    Ok(found)
}

/// Numbers moves by what they are, since an option's index differs from one menu to the next.
struct MoveNames<'a> {
    explorer: &'a Explorer<'a>,
    state: State,
    by_menu: HashMap<Vec<Number>, Vec<usize>>,
    /// By an option's fields, and how many options before it in its menu have the same.
    by_option: HashMap<(String, usize), usize>,
}

impl<'a> MoveNames<'a> {
    fn new(explorer: &'a Explorer<'a>) -> MoveNames<'a> {
        let (by_menu, by_option) = Default::default();
        MoveNames { explorer, state: explorer.start().clone().with_menus(), by_menu, by_option }
    }

    /// The number of each option of a choice.
    fn at(&mut self, node: Node) -> Result<&[usize], Abort> {
        self.explorer.restore(&mut self.state, node);
        self.state.open()?;
        let (menu, mut repeats) = (self.state.menu(), HashMap::<String, usize>::default());
        Ok(self.by_menu.entry(menu.key().to_vec()).or_insert_with(|| {
            let number = |fields| {
                let text = serde_json::Value::Object(fields).to_string();
                let repeat = *repeats.entry(text.clone()).and_modify(|before| *before += 1).or_default();
                let next = self.by_option.len();
                *self.by_option.entry((text, repeat)).or_insert(next)
            };
            menu.fields(&self.explorer.space().legend).into_iter().map(number).collect()
        }))
    }
}
