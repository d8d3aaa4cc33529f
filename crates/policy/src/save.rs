//! From the picks in a graph to a policy.
//!
//! The search is the same whether or not a policy is saved, so its positions lack values that a policy must show. Play
//! is explored a second time, by the picks alone, in a space whose positions keep those values.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use turnwright_explore::graph::{Graph, Node, Owner, START};
use turnwright_explore::{Allowance, Explorer, Pick, Player, Store};
use turnwright_fight::{Budget, Error, bug};
use turnwright_ir::ArrayId;
use turnwright_number::Number;
use turnwright_space::{Abort, NodeKind, ROUNDS, Space, State};

use crate::column::{Column, describe};
use crate::{FORMAT, File, Heading, KIND, Menu, Move, Policy, Taken};

/// The policy that takes the option `picks[node]` at each choice, for all the positions that it can then reach.
///
/// The search must be complete, and must not have sorted like units.
pub fn save(search: &Explorer<'_>, picks: &[u32]) -> Result<Policy, Abort> {
    save_picks(search, &|node| Pick::Pure(picks[node as usize] as usize), size_of_val(picks) as u64)
}

/// The policy of sides that play against each other. It has every position, since either side may be followed alone,
/// against any play. `bytes` are held meanwhile.
pub fn save_rivals(search: &Explorer<'_>, picks: Picks<'_>, bytes: u64) -> Result<Policy, Abort> {
    save_picks(search, picks, bytes)
}

/// What to take at each choice of a search.
type Picks<'a> = &'a (dyn Fn(Node) -> Pick + Sync);

fn save_picks(search: &Explorer<'_>, picks: Picks<'_>, bytes: u64) -> Result<Policy, Abort> {
    let arrays = arrays_at_choices(search);
    let space = Arc::new(search.space().watching(arrays.iter().copied()));
    let meter = search.meter().holding(search.bytes_with(0) + bytes);
    let mut state = State::new(&space, meter.limits());
    let arrival = state.begin()?;
    let mut picker = Picker { store: search.store(), picks, twin: search.start().clone(), words: Vec::new() };
    let mut play = Explorer::new((state, arrival), meter);
    match space.has_rivals {
        true => play.breadth_first(usize::MAX)?,
        false => play.breadth_first_with(picker.clone(), usize::MAX)?,
    }

    let (mut names, mut allowance) = (HashSet::default(), play.allowance());
    let variables = space.legend.variables().filter(|it| arrays.contains(&it.array) && names.insert(it.name.clone()));
    let mut table = ChoiceTable::new(variables.filter_map(|variable| Column::new(variable, &space)).collect());
    table.drop_constant_columns(&play, &mut picker, &mut allowance)?;
    let allowance = table.fill(&play, &mut picker, allowance)?;
    let mut file = table.file(&play, false, allowance.clone())?;
    // The options taken earlier in a round may be a rival's secret, so rivals can't go by them.
    if file.is_err() && !space.has_rivals {
        file = table.file(&play, true, allowance)?;
    }
    let file = file.map_err(|look| {
        Error::BadInput(format!(
            "the best play can't be saved: it differs between two positions that look the same ({look})\n\
             help: a script holds what tells them apart in a local, such as a roll or an order of turns; \
             keep that in a stat or a variable"
        ))
    })?;
    Ok(Policy { name: "the policy".into(), file: Arc::new(file) })
}

/// The arrays that the search's positions hold at any choice.
fn arrays_at_choices(search: &Explorer<'_>) -> BTreeSet<ArrayId> {
    let (space, graph, mut words) = (search.space(), search.graph(), Vec::new());
    let choices = (0..graph.len() as Node).filter(|&node| graph.options(node) > 1);
    let places: HashSet<_> = choices.map(|node| search.store().get(node, &mut words)).collect();
    let mut arrays: BTreeSet<ArrayId> = space.legend.variables().map(|variable| variable.array).collect();
    let (units, is_held) =
        (&space.legend.units, |array| places.iter().any(|&place| space.executable.holds(place, array)));
    // A secret choice is stored as the roll before it. A summoned unit's name says which skills it has.
    arrays
        .retain(|&array| space.has_secrets() || is_held(array) || array == units.name && units.slots > units.starting);
    arrays
}

/// Takes the search's pick at each choice.
#[derive(Clone)]
struct Picker<'a> {
    store: &'a Store,
    picks: Picks<'a>,
    /// A state of the search's own space.
    twin: State,
    words: Vec<i64>,
}

impl Player for Picker<'_> {
    fn open(&mut self, state: &mut State) -> Result<(NodeKind, Option<Pick>), Abort> {
        self.twin.take_over(state);
        let kind = state.open()?;
        if matches!(kind, NodeKind::Chance(_)) {
            return Ok((kind, None));
        }
        let place = self.twin.capture(&mut self.words)?;
        let node = self.store.locate(place, &self.words).ok_or_else(|| bug("best play left the positions explored"))?;
        Ok((kind, Some((self.picks)(node))))
    }
}

/// The choices with more than one option that play reaches.
struct ChoiceTable {
    columns: Vec<Column>,
    menus: Vec<Menu>,
    rows: HashMap<Node, Row>,
}

struct Row {
    numbers: Box<[Option<Number>]>,
    menu: u32,
    pick: Pick,
}

impl ChoiceTable {
    fn new(columns: Vec<Column>) -> ChoiceTable {
        ChoiceTable { columns, menus: Vec::new(), rows: HashMap::default() }
    }

    /// Opens each such choice, and calls `visit` with the numbers of the columns and the pick.
    fn for_each_choice(
        &self,
        play: &Explorer<'_>,
        picker: &mut Picker<'_>,
        mut visit: impl FnMut(Node, &State, Box<[Option<Number>]>, Pick) -> Result<(), Budget>,
    ) -> Result<(), Abort> {
        let mut state = play.start().clone().with_menus();
        for node in (0..play.graph().len() as Node).filter(|&node| play.graph().owner(node) != Owner::Chance) {
            play.restore(&mut state, node);
            if let (NodeKind::Choice(choice), Some(pick)) = picker.open(&mut state)?
                && choice.options > 1
            {
                let numbers = self.columns.iter().map(|column| column.read(&state)).collect::<Result<_, _>>()?;
                visit(node, &state, numbers, pick)?;
            }
        }
        Ok(())
    }

    /// Drops each column that has only one value, nulls aside. Among them are the stats that no rule reads, which the
    /// search's program never writes.
    fn drop_constant_columns(
        &mut self,
        play: &Explorer<'_>,
        picker: &mut Picker<'_>,
        allowance: &mut Allowance,
    ) -> Result<(), Abort> {
        let (mut first, mut varies) = (vec![None; self.columns.len()], vec![false; self.columns.len()]);
        self.for_each_choice(play, picker, |_, _, numbers, _| {
            for ((varies, first), number) in varies.iter_mut().zip(&mut first).zip(&numbers) {
                *varies |= number.as_ref().is_some_and(|number| first.get_or_insert_with(|| number.clone()) != number);
            }
            allowance.spend(numbers.len() + 8, 0)
        })?;
        let mut varies = varies.into_iter();
        self.columns.retain(|_| varies.next() == Some(true));
        Ok(())
    }

    /// Adds the rows, and gives what is left of the allowance.
    fn fill(
        &mut self,
        play: &Explorer<'_>,
        picker: &mut Picker<'_>,
        mut allowance: Allowance,
    ) -> Result<Allowance, Abort> {
        let (mut rows, mut menus, mut places) = (HashMap::default(), Vec::new(), HashMap::default());
        let row_bytes = 300 + 96 * self.columns.len();
        self.for_each_choice(play, picker, |node, state, numbers, pick| {
            let menu = *places.entry(state.menu().key().to_vec()).or_insert_with(|| {
                menus.push(state.menu().fields(&play.space().legend));
                menus.len() as u32 - 1
            });
            rows.insert(node, Row { numbers, menu, pick });
            allowance.spend(row_bytes / 32, rows.len() * row_bytes)
        })?;
        (self.rows, self.menus) = (rows, menus);
        Ok(allowance.holding((self.rows.len() * row_bytes) as u64)?)
    }

    /// The file, or else the look of two positions that need different moves.
    fn file(
        &self,
        play: &Explorer<'_>,
        remembers: bool,
        mut allowance: Allowance,
    ) -> Result<Result<File, String>, Budget> {
        let (space, mut taken, mut moves) = (play.space(), HashMap::default(), Vec::new());
        for (node, after) in self.with_trails(play.graph(), remembers, &mut allowance)? {
            let Some(Row { numbers, menu, pick }) = self.rows.get(&node) else { continue };
            match taken.entry((numbers, menu, after.clone())) {
                Entry::Occupied(entry) if *entry.get() == pick => {}
                Entry::Occupied(_) => return Ok(Err(describe(&space.legend, &self.columns, numbers))),
                Entry::Vacant(entry) => {
                    let state =
                        self.columns.iter().zip(numbers).map(|(column, it)| column.value(&space.legend, it.clone()));
                    moves.push(Move(state.collect(), *menu, Taken::of(pick), after));
                    entry.insert(pick);
                }
            }
            allowance.spend(numbers.len() + 8, 0)?;
        }
        Ok(Ok(File { heading: self.heading(space, remembers), menus: self.menus.clone(), moves }))
    }

    /// Each position, breadth first. If the policy `remembers`, it comes once for each list of options that may have
    /// been taken before it in its round.
    fn with_trails(&self, graph: &Graph, remembers: bool, allowance: &mut Allowance) -> Result<Vec<Reached>, Budget> {
        let (mut met, mut seen, mut done) =
            (Vec::<Reached>::from([(START, Box::default())]), HashSet::<Reached>::default(), 0);
        let mut bytes = 0;
        while let Some((node, mut after)) = met.get(done).cloned() {
            done += 1;
            if let Some(Row { pick: Pick::Pure(option), .. }) = self.rows.get(&node).filter(|_| remembers) {
                after = [&after[..], &[*option as u32]].concat().into();
            }
            for (target, reward) in graph.rewarded(node) {
                let is_same_round = graph.rewards[reward as usize][ROUNDS].is_zero();
                let next =
                    target.as_node().map(|next| (next, if is_same_round { after.clone() } else { Box::default() }));
                met.extend(next.filter(|next| seen.insert(next.clone())));
                bytes += 2 * size_of_val(&*after);
            }
            allowance.spend(graph.targets(node).len(), bytes + met.len() * 5 * size_of::<Reached>())?;
        }
        Ok(met)
    }

    fn heading(&self, space: &Space, remembers: bool) -> Heading {
        Heading {
            kind: KIND.into(),
            format: FORMAT,
            game: space.game.rules().title().into(),
            fingerprint: space.game.fingerprint(),
            sides: space.setup.sides.clone(),
            rivals: space.has_rivals,
            without: space.setup.without.clone(),
            remembers,
            state: self.columns.iter().map(|column| column.name.clone()).collect(),
        }
    }
}

/// A position, and the options taken before it in its round.
type Reached = (Node, Box<[u32]>);
