//! Answering a fight's choices from a policy.

use std::sync::Arc;

use foldhash::HashMap;
use turnwright_fight::{Budget, Control, Error, Plan, Result, Setup, Step, bug, seed_machine};
use turnwright_ir::Dice;
use turnwright_machine::{Machine, Stop};
use turnwright_number::Number;
use turnwright_rules::{Game, Legend};

use super::menus::Listener;
use super::sight::{Sight, describe};
use super::{Move, Policy};
use crate::explore::{Arena, error_of};

/// The options taken so far in a round, as a policy numbers them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Trail(pub u32);

impl Trail {
    pub const START: Trail = Trail(0);
    /// One that no move comes after.
    const COLD: Trail = Trail(u32::MAX);
}

/// A policy, made ready for one program.
struct Table {
    policy: Policy,
    sights: Vec<Sight>,
    /// By the cells, then the menu and the trail.
    picks: HashMap<Box<[Number]>, u32>,
    /// Each trail that is one option longer than another.
    trails: HashMap<(Trail, u32), Trail>,
}

/// Looks up the choices of one machine.
#[derive(Clone)]
pub(crate) struct Reader {
    table: Arc<Table>,
    listener: Listener,
    /// The size of each menu that has been met, and its place in the policy if it has one.
    menus: HashMap<Vec<Number>, (usize, Option<usize>)>,
    key: Vec<Number>,
}

impl Reader {
    pub fn new(policy: &Policy, arena: &Arena) -> Result<Reader> {
        let (heading, name) = (&policy.file.heading, &policy.name);
        let all: HashMap<String, Sight> = Sight::all(arena).map(|sight| (sight.name.clone(), sight)).collect();
        let sight = |cell: &String| {
            let unfit = || format!("{name} goes by `{cell}`, which this game lacks: it was made for {}", heading.game);
            all.get(cell).cloned().ok_or_else(|| Error::BadInput(unfit()))
        };
        let sights: Vec<Sight> = heading.state.iter().map(sight).collect::<Result<_>>()?;
        let (mut picks, mut trails) = (HashMap::default(), HashMap::default());
        for (number, Move(state, menu, pick, after)) in (1..).zip(&policy.file.moves) {
            let trail = after.iter().fold(Trail::START, |trail, &option| {
                let next = Trail(trails.len() as u32 + 1);
                *trails.entry((trail, option)).or_insert(next)
            });
            let cells = sights.iter().zip(state).map(|(sight, value)| sight.cell_of(&arena.legend, value));
            let key: Option<Box<[Number]>> =
                cells.chain([*menu, trail.0].map(|id| Some(i64::from(id).into()))).collect();
            if key.and_then(|key| picks.insert(key, *pick)).is_some_and(|earlier| earlier != *pick) {
                return Err(Error::BadInput(format!("{name}: move {number} goes against an earlier one")));
            }
        }
        let table = Arc::new(Table { policy: policy.clone(), sights, picks, trails });
        Ok(Reader { table, listener: Listener::new(&arena.legend), menus: HashMap::default(), key: Vec::new() })
    }

    /// Takes the waiting events. It must hear every one.
    pub fn listen(&mut self, machine: &mut Machine) {
        self.listener.listen(machine);
    }

    /// The option to take at the choice that the machine is at, which it adds to the trail.
    pub fn pick(&mut self, arena: &Arena, machine: &Machine, trail: &mut Trail) -> Result<usize> {
        let Table { policy, sights, picks, trails } = &*self.table;
        let (options, menu) = self.menus.get(self.listener.key()).copied().unwrap_or_else(|| {
            let menu = self.listener.menu(&arena.legend);
            let found = (menu.len(), policy.file.menus.iter().position(|known| *known == menu));
            *self.menus.entry(self.listener.key().to_vec()).or_insert(found)
        });
        self.listener.clear();
        if options == 1 {
            return Ok(0);
        }
        self.key.clear();
        self.key.extend(sights.iter().map(|sight| machine.read(&sight.cell)));
        self.key.extend([menu.map_or(-1, |menu| menu as i64), trail.0.into()].map(Number::whole));
        let Some(&pick) = picks.get(self.key.as_slice()) else {
            let place = if menu.is_none() { "this menu".into() } else { describe(&arena.legend, sights, &self.key) };
            return Err(Error::BadInput(format!(
                "{} has no move for {place}\nhelp: a policy knows only the positions that it reached in the fight it \
                 was made for; make one for this fight with `odds --best --save-policy FILE`",
                policy.name
            )));
        };
        if policy.file.heading.remembers {
            *trail = trails.get(&(*trail, pick)).copied().unwrap_or(Trail::COLD);
        }
        Ok(pick as usize)
    }
}

/// Gives a policy's choices in a seeded fight, one after another. Clones are independent, and share the policy.
///
/// It plays the fight on a machine of its own, so the fight that it answers for may be compiled for any purpose.
#[derive(Clone)]
pub struct Follower {
    arena: Arc<Arena>,
    setup: Setup,
    reader: Reader,
    machine: Machine,
    trail: Trail,
    round: i64,
}

impl Follower {
    /// A follower for the fight of `setup`, which must have come from [`Policy::setup`].
    pub fn new(game: &Game, setup: &Setup, policy: &Policy, control: &Control) -> Result<Follower> {
        let arena = Arena::shown(game, setup, Arena::for_policies(Dice::Seeded, None), control)?;
        let (reader, mut machine) = (Reader::new(policy, &arena)?, Machine::new(&arena.executable));
        seed_machine(&mut machine, setup);
        Ok(Follower { arena: Arc::new(arena), setup: setup.clone(), reader, machine, trail: Trail::START, round: 0 })
    }

    /// Starts on one fight of a batch.
    pub fn start(&mut self, seed: u64, fight: u64) {
        (self.setup.seed, self.setup.fight, self.trail) = (Some(seed), fight, Trail::START);
        self.machine.reset();
        self.reader.listener.clear();
        seed_machine(&mut self.machine, &self.setup);
    }

    /// The index of the option to take at the fight's next choice, even one with a single option.
    pub fn choose(&mut self) -> Result<usize> {
        let ended = || bug("a policy was asked for a choice that its fight doesn't have");
        self.next_choice(|_, _| Ok(()))?.ok_or_else(ended)
    }

    /// Every choice of the fight.
    pub fn plan(mut self, control: &Control) -> Result<Plan> {
        // A rehearsal keeps no steps, so that a fight that never ends runs out of steps rather than memory.
        let (mut rehearsal, watch, mut taken, mut choices) = (self.clone(), control.watch(), 0, 0);
        while rehearsal.next_choice(|_, _| watch.check())?.is_some() {
            (taken, choices) = (taken + rehearsal.arena.steps_taken(&rehearsal.machine), choices + 1);
            if taken > control.max_steps {
                return Err(Budget::Steps.into());
            }
        }
        if choices * 4 * size_of::<Step>() as u64 > control.max_memory {
            return Err(Budget::Memory.into());
        }
        let (mut steps, mut menu) = (Vec::new(), Vec::new());
        while let Some(pick) = self.next_choice(|listener, legend| listener.steps(legend).map(|read| menu = read))? {
            steps.push(menu.swap_remove(pick));
        }
        Ok(Plan::from_steps(steps))
    }

    /// Makes the next choice, once `look` has seen its menu. There is none if the fight ends first.
    fn next_choice(&mut self, look: impl FnOnce(&Listener, &Legend) -> Result<()>) -> Result<Option<usize>> {
        loop {
            let stop = self.arena.run(&mut self.machine).map_err(error_of)?;
            self.reader.listen(&mut self.machine);
            match stop {
                Stop::Choice { .. } => break,
                Stop::Events | Stop::Pause(_) => {}
                _ => return Ok(None),
            }
        }
        let round = self.arena.rounds(&self.machine);
        if std::mem::replace(&mut self.round, round) != round {
            self.trail = Trail::START;
        }
        look(&self.reader.listener, &self.arena.legend)?;
        let pick = self.reader.pick(&self.arena, &self.machine, &mut self.trail)?;
        self.machine.answer(pick as i64);
        Ok(Some(pick))
    }
}
