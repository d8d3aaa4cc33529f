//! Positions for searches: just the words that the future of a stopped fight depends on.

mod arrangement;
mod follow_ups;
mod fork;
mod layout;
mod numbering;
mod outline;
mod reduction;
mod traced;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

pub use arrangement::Arrangement;
use foldhash::HashMap;
pub use follow_ups::{FollowUpRole, FollowUps};
pub use fork::Fork;
use layout::PositionLayout;
use numbering::Numbering;
pub use outline::Outline;
pub use reduction::Reduction;
pub use traced::Landing;
use turnwright_ir::ArrayId;
use turnwright_number::Number;
use turnwright_passes::{Array, Code, FORGOTTEN, SENTINEL, splitmix};

use crate::memory::Memory;
use crate::{BuildError, Executable, Machine};

/// Where a program has stopped: the stop and the calls that led to it.
///
/// The number depends on the program alone, never on the engine or on thread timing. Few places are met in a search,
/// but their numbers may be far apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place(pub u64);

impl Place {
    #[inline]
    fn new(path: u64, has_bigs: bool) -> Place {
        Place(path << 1 | u64::from(has_bigs))
    }

    /// The place of the positions at the same stop that hold no number past 64 bits. Their words are in the same order.
    pub fn without_bigs(self) -> Place {
        Place::new(self.path(), false)
    }

    #[inline]
    fn path(self) -> u64 {
        self.0 >> 1
    }

    #[inline]
    fn has_bigs(self) -> bool {
        self.0 & 1 == 1
    }
}

/// The big integers of a position, each with the number of its word.
type Bigs = Arc<[(usize, Number)]>;

#[derive(Default)]
struct BigsTable {
    names: HashMap<Bigs, i64>,
    named: Vec<Bigs>,
    bytes: u64,
}

/// What an executable knows of its positions. Most of it is worked out when first needed.
pub(crate) struct Positions {
    pub reduction: Reduction,
    numbering: Arc<Numbering>,
    layouts: RwLock<HashMap<u64, Arc<PositionLayout>>>,
    bigs: Mutex<BigsTable>,
}

impl Positions {
    pub fn new(code: &Code) -> Result<Positions, BuildError> {
        let numbering = Numbering::of(code);
        if code.units.is_some() && numbering.has_overflowed() {
            return Err(BuildError::TooLarge("it has too many places to stop at for a search".into()));
        }
        let (reduction, layouts, bigs) = Default::default();
        Ok(Positions { reduction, numbering: Arc::new(numbering), layouts, bigs })
    }

    pub fn with(&self, reduction: Reduction) -> Positions {
        Positions { reduction, numbering: self.numbering.clone(), layouts: RwLock::default(), bigs: Mutex::default() }
    }

    pub fn may_forget(&self, array: &Array) -> bool {
        self.reduction.may_forget(array)
    }

    fn bigs(&self) -> MutexGuard<'_, BigsTable> {
        self.bigs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Executable {
    /// How many words a position has at this place.
    pub fn width(&self, place: Place) -> usize {
        self.layout(place.path()).slots.len() + usize::from(place.has_bigs())
    }

    /// About how many bytes it holds for the numbers past 64 bits in all the positions captured so far.
    pub fn big_number_bytes(&self) -> u64 {
        self.positions.bigs().bytes
    }

    /// No position has more words than this.
    pub fn max_width(&self) -> usize {
        self.code.frames.end
    }

    /// The word of a position that rises and falls with this cell, if there is one.
    pub fn word_of(&self, place: Place, array: ArrayId, index: usize) -> Option<usize> {
        let array = &self.code.arrays[array.index()];
        let base = array.base.filter(|_| index < array.len && array.bottoms.is_none() && !place.has_bigs())?;
        self.layout(place.path()).word_of(base + index as u32)
    }

    /// Whether a position at this place holds any cell of an array.
    pub fn holds(&self, place: Place, array: ArrayId) -> bool {
        let layout = self.layout(place.path());
        self.code.arrays[array.index()].slots().any(|slot| layout.word_of(slot).is_some())
    }

    #[cold]
    fn layout(&self, path: u64) -> Arc<PositionLayout> {
        let Positions { numbering, layouts, .. } = &self.positions;
        let known = layouts.read().unwrap_or_else(PoisonError::into_inner).get(&path).cloned();
        known.unwrap_or_else(|| {
            let layout = PositionLayout::new(self, path, &numbering.pcs(&self.code, path));
            layouts.write().unwrap_or_else(PoisonError::into_inner).entry(path).or_insert(Arc::new(layout)).clone()
        })
    }
}

/// A machine's own cache of layouts, which takes no lock.
#[derive(Default)]
pub(crate) struct RecentLayouts(Vec<Option<Arc<PositionLayout>>>);

impl RecentLayouts {
    const SIZE: usize = 512;

    #[inline(always)]
    fn get(&mut self, executable: &Executable, path: u64) -> &PositionLayout {
        let at = path as usize % Self::SIZE;
        if !matches!(self.0.get(at), Some(Some(layout)) if layout.path == path) {
            self.fetch(executable, path, at);
        }
        self.0[at].as_deref().expect("it has just been fetched")
    }

    #[cold]
    fn fetch(&mut self, executable: &Executable, path: u64, at: usize) {
        self.0.resize(Self::SIZE, None);
        self.0[at] = Some(executable.layout(path));
    }
}

impl Machine {
    /// Replaces `words` with the position at a pause, a choice or a roll. Fights with the same place and words have
    /// the same future.
    ///
    /// A position that holds a number past 64 bits has a place of its own, and one more word, which names those
    /// numbers. That word alone may depend on thread timing: compare it only for equality.
    ///
    /// No position holds a forgotten cell. If a unit has come back to life with one, the error is that cell's array.
    ///
    /// # Panics
    /// At any other stop.
    #[inline(always)]
    pub fn capture(&mut self, words: &mut Vec<i64>) -> Result<Place, ArrayId> {
        assert!(self.interpreter.is_stopped, "a position is taken at a pause, a choice or a roll");
        let (path, memory) = (self.path(), &self.interpreter.memory);
        let (layout, source) = (self.layouts.get(&self.executable, path), memory.words.as_slice());
        if words.len() != layout.slots.len() {
            words.resize(layout.slots.len(), 0);
        }
        words.iter_mut().zip(&layout.slots).for_each(|(word, &slot)| *word = source[slot as usize]);
        layout.blank_the_dead(source, words);
        if !layout.units.is_empty() && words.iter().fold(false, |any, &word| any | (word == FORGOTTEN)) {
            forgotten_array(&self.executable, layout, words).map_or(Ok(()), Err)?;
        }
        let is_done = layout.is_plain && memory.bigs.is_empty();
        Ok(Place::new(path, !is_done && make_canonical(&self.executable, layout, memory, self.keys, words)))
    }

    /// The number of the stop, with the calls that led to it.
    #[inline(always)]
    fn path(&self) -> u64 {
        let (code, numbering, pc) = (&self.executable.code, &self.executable.positions.numbering, self.interpreter.pc);
        if pc < code.functions[0].ops.end {
            return numbering.share(pc);
        }
        self.interpreter
            .calls(code, pc)
            .fold(numbering.share(pc), |path, call| path.wrapping_add(numbering.share(call)))
    }

    /// Goes to a position that a machine of the same executable captured, stopped as that one was. Running totals
    /// become 0, state that was left out is forgotten, and notes are as the fight began. The fuel, the seed and the
    /// inputs stay.
    #[inline]
    pub fn restore(&mut self, place: Place, words: &[i64]) {
        let executable = &*self.executable;
        let layout = self.layouts.get(executable, place.path());
        assert_eq!(words.len(), layout.slots.len() + usize::from(place.has_bigs()));
        self.interpreter.go_to(layout.pc, true);
        let memory = &mut self.interpreter.memory;
        let target = &mut memory.words[..];
        layout.slots.iter().zip(words).for_each(|(&slot, &word)| target[slot as usize] = word);
        layout.fixed.iter().for_each(|&(slot, word)| target[slot as usize] = word);
        for (&draws, &stream) in words.iter().zip(&layout.streams) {
            memory.set_generator(stream, splitmix::advance(self.keys[stream as usize], draws as u64));
        }
        for unit in &layout.units {
            if memory.words[unit.alive as usize] == 0 {
                unit.words.iter().for_each(|&word| memory.words[layout.slots[word] as usize] = FORGOTTEN);
            }
        }
        if place.has_bigs() || !memory.bigs.is_empty() || !layout.fixed_bigs.is_empty() {
            restore_bigs(executable, layout, memory, words.get(layout.slots.len()).copied());
        }
    }
}

#[cold]
fn forgotten_array(executable: &Executable, layout: &PositionLayout, words: &[i64]) -> Option<ArrayId> {
    let slots = layout.slots.iter().zip(words).filter(|(_, word)| **word == FORGOTTEN);
    let mut arrays = slots.filter_map(|(&slot, _)| executable.code.array_at(slot));
    arrays.find(|array| executable.positions.may_forget(array)).map(|array| array.source)
}

/// Counts each stream's draws, cuts lists short, and names big integers or else sorts units. Gives whether there were
/// big integers.
fn make_canonical(
    executable: &Executable,
    layout: &PositionLayout,
    memory: &Memory,
    keys: [u64; 2],
    words: &mut Vec<i64>,
) -> bool {
    for (word, &stream) in words.iter_mut().zip(&layout.streams) {
        *word = splitmix::draws_between(keys[stream as usize], *word as u64) as i64;
    }
    layout.blank_list_ends(&executable.code, memory, words);
    let has_bigs = !memory.bigs.is_empty() && name_bigs(&executable.positions, layout, memory, words);
    if !has_bigs {
        layout.sort_units(words);
    }
    has_bigs
}

/// Moves a position's big integers into one more word. Gives whether there were any.
#[cold]
fn name_bigs(positions: &Positions, layout: &PositionLayout, memory: &Memory, words: &mut Vec<i64>) -> bool {
    let sentinels = words.iter().zip(&layout.slots).enumerate().filter(|(_, (word, _))| **word == SENTINEL);
    let bigs: Bigs = sentinels.filter_map(|(nth, (_, &slot))| Some((nth, memory.big(slot)?.clone()))).collect();
    if bigs.is_empty() {
        return false;
    }
    bigs.iter().for_each(|&(nth, _)| words[nth] = 0);
    let BigsTable { names, named, bytes } = &mut *positions.bigs();
    words.push(*names.entry(bigs).or_insert_with_key(|bigs| {
        named.push(bigs.clone());
        *bytes += 96 + bigs.iter().map(|(_, big)| 128 + big.bits() as u64 / 7).sum::<u64>();
        named.len() as i64 - 1
    }));
    true
}

#[cold]
fn restore_bigs(executable: &Executable, layout: &PositionLayout, memory: &mut Memory, name: Option<i64>) {
    memory.bigs.retain(|&slot, _| layout.word_of(slot).is_none());
    layout.fixed_bigs.iter().for_each(|(slot, big)| memory.set(*slot, big.clone()));
    if let Some(name) = name {
        let bigs = executable.positions.bigs().named[name as usize].clone();
        bigs.iter().for_each(|(nth, big)| memory.set(layout.slots[*nth], big.clone()));
    }
}
