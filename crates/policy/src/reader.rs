//! Looking up a fight's choices in a policy.

use std::sync::Arc;

use foldhash::HashMap;
use turnwright_explore::{Pick, Player};
use turnwright_fight::{Advice, Error, Result};
use turnwright_number::Number;
use turnwright_space::{Abort, Limits, NodeKind, Space, State};

use crate::column::{Column, describe};
use crate::{Move, Policy};

/// A number for the options taken so far in a round. It is 0 for none.
type Trail = i64;

/// A trail that no move comes after.
const UNKNOWN_TRAIL: Trail = -1;

/// A policy, made ready for one space.
struct Table {
    policy: Policy,
    columns: Vec<Column>,
    /// By the columns, then the menu and the trail.
    picks: HashMap<Box<[Option<Number>]>, Pick>,
    /// Each trail that is one option longer than another.
    trails: HashMap<(Trail, u32), Trail>,
}

/// Takes a policy's option at each choice. Clones share the policy.
#[derive(Clone)]
pub struct Reader {
    table: Arc<Table>,
    /// The place in the policy of each menu that has been met, if it has one.
    menus: HashMap<Vec<Number>, Option<usize>>,
    key: Vec<Option<Number>>,
    /// A free side that it leaves to choose for itself.
    opponent: Option<usize>,
}

impl Reader {
    /// For a space that came from [`Policy::space`].
    pub fn new(policy: &Policy, space: &Space) -> Result<Reader> {
        let columns = Column::of_policy(policy, space)?;
        let (mut picks, mut trails) = (HashMap::default(), HashMap::default());
        for (number, Move(state, menu, taken, after)) in (1..).zip(&policy.file.moves) {
            let trail = after.iter().fold(0, |trail, &option| {
                let next = trails.len() as Trail + 1;
                *trails.entry((trail, option)).or_insert(next)
            });
            let numbers = columns.iter().zip(state).map(|(column, value)| column.number(&space.legend, value));
            let key: Option<Box<[_]>> =
                numbers.chain([i64::from(*menu), trail].map(|id| Some(Some(id.into())))).collect();
            if key.and_then(|key| picks.insert(key, taken.pick())).is_some_and(|earlier| earlier != taken.pick()) {
                return Err(Error::BadInput(format!("{}: move {number} goes against an earlier one", policy.name)));
            }
        }
        let table = Arc::new(Table { policy: policy.clone(), columns, picks, trails });
        Ok(Reader { table, menus: HashMap::default(), key: Vec::new(), opponent: None })
    }

    /// The same, picking nothing for the side with this index.
    pub fn against(self, opponent: usize) -> Reader {
        Reader { opponent: Some(opponent), ..self }
    }

    /// A fight that it can answer, which has yet to begin.
    pub fn state(&self, space: &Arc<Space>, limits: Limits) -> State {
        let state = State::new(space, limits).with_menus();
        if self.table.policy.file.heading.remembers { state.with_memory() } else { state }
    }

    fn pick(&mut self, state: &mut State) -> Result<Pick, Abort> {
        let (Table { policy, columns, picks, trails }, legend) = (&*self.table, &state.space().legend);
        let menu = self.menus.get(state.menu().key()).copied().unwrap_or_else(|| {
            let fields = state.menu().fields(legend);
            let place = policy.file.menus.iter().position(|known| *known == fields);
            *self.menus.entry(state.menu().key().to_vec()).or_insert(place)
        });
        self.key.clear();
        for column in columns {
            self.key.push(column.read(state)?);
        }
        self.key.extend([menu.map_or(-1, |menu| menu as i64), state.memory()].map(|id| Some(id.into())));
        let Some(pick) = picks.get(self.key.as_slice()) else {
            let place = if menu.is_none() { "this menu".into() } else { describe(legend, columns, &self.key) };
            let error = Error::BadInput(format!("{} has no move for {place}", policy.name));
            let note = "a policy knows only the positions that it reached in the fight that it was made for";
            return Err(error.note(note).advise(Advice::MakePolicy).into());
        };
        if let Pick::Pure(option) = pick {
            state.remember(trails.get(&(state.memory(), *option as u32)).copied().unwrap_or(UNKNOWN_TRAIL));
        }
        Ok(pick.clone())
    }
}

impl Player for Reader {
    fn open(&mut self, state: &mut State) -> Result<(NodeKind, Option<Pick>), Abort> {
        let kind = state.open()?;
        let pick = match &kind {
            NodeKind::Choice(choice) if Some(choice.side) == self.opponent => None,
            NodeKind::Choice(choice) if choice.options > 1 => Some(self.pick(state)?),
            NodeKind::Choice(_) => Some(Pick::Pure(0)),
            NodeKind::Chance(_) => None,
        };
        Ok((kind, pick))
    }
}
