//! Making the key of the position that a move has led to.

use std::ops::Range;

use foldhash::HashMap;
use turnwright_machine::Arrangement;
use turnwright_space::{Abort, Arrival, State};

use crate::Keys;
use crate::catalogue::{Halt, Tables};
use crate::store::{Packer, Source};

/// What an entry takes beside its packer's lists.
const ENTRY_BYTES: usize = 256;

/// What a packer is made for: an arrangement, and the [word of the declarations](State::declared).
type Kind = (Arrangement, Option<i64>);

/// One thread's packers, one for each arrangement that it has met. A position that none fits is captured and then
/// packed. The key is the same either way, so the packers decide only the speed.
#[derive(Clone)]
pub(crate) struct KeyMaker {
    packers: Vec<Option<Packer>>,
    indices: HashMap<Kind, usize>,
    /// Most moves lead to the arrangement that the one before did, so its packer is tried first.
    latest: Option<(Kind, usize)>,
    bytes_left: usize,
    words: Vec<i64>,
}

impl KeyMaker {
    /// It makes no more packers once they have taken `most_bytes`.
    pub fn holding(most_bytes: usize) -> KeyMaker {
        let (packers, indices, words) = Default::default();
        KeyMaker { packers, indices, latest: None, bytes_left: most_bytes, words }
    }

    /// Adds the key of the state's position to `keys`.
    #[inline(always)]
    pub fn add(&mut self, state: &mut State, tables: &mut Tables<'_>, keys: &mut Keys) -> Result<(), Halt> {
        if let Some(((arrangement, declared), index)) = self.latest
            && declared == state.declared()
            && let Some(memory) = state.machine().memory_at(arrangement)
            && self.packers[index].as_mut().is_some_and(|packer| packer.pack(memory, keys))
        {
            self.after_packing(index, state, tables, keys);
            return Ok(());
        }
        self.add_other(state, tables, keys)
    }

    /// Takes some answers to the open position in turn, and adds the key of each whose memory `is_usual` and fits the
    /// latest packer. Gives the first that has no key yet, and where it led.
    #[inline(always)]
    pub fn add_while(
        &mut self,
        (state, answers): (&mut State, Range<i64>),
        is_usual: impl Fn(&[i64]) -> bool,
        tables: &Tables<'_>,
        keys: &mut Keys,
    ) -> Result<Option<(i64, Arrival)>, Abort> {
        let latest = self.latest.and_then(|((at, _), index)| Some((at, index, self.packers[index].as_mut()?)));
        let Some((arrangement, index, packer)) = latest else {
            return Ok(Some((answers.start, state.take(answers.start)?)));
        };
        let other = state.take_while(answers, arrangement, |memory| is_usual(memory) && packer.pack(memory, keys))?;
        if other.is_none() {
            self.after_packing(index, state, tables, keys);
        }
        Ok(other)
    }

    #[inline(never)]
    fn add_other(&mut self, state: &mut State, tables: &mut Tables<'_>, keys: &mut Keys) -> Result<(), Halt> {
        let declared = state.declared();
        let Some((arrangement, memory)) = state.arrangement() else { return self.capture(state, tables, keys) };
        let kind = (arrangement, declared);
        self.latest = self.indices.get(&kind).map(|&index| (kind, index));
        if let Some((_, index)) = self.latest {
            let Some(packer) = &mut self.packers[index] else { return self.capture(state, tables, keys) };
            if packer.pack(memory, keys) {
                self.after_packing(index, state, tables, keys);
                return Ok(());
            }
        }
        self.capture(state, tables, keys).map(|()| self.learn(kind, state, tables))
    }

    #[inline(always)]
    fn after_packing(&mut self, index: usize, state: &mut State, tables: &Tables<'_>, keys: &Keys) {
        debug_assert!(self.agrees(state, tables, keys));
        if let Some(packer) = self.packers[index].as_mut().filter(|packer| packer.is_due()) {
            packer.compile(&state.space().executable, &mut self.bytes_left);
        }
    }

    #[inline(never)]
    fn capture(&mut self, state: &mut State, tables: &mut Tables<'_>, keys: &mut Keys) -> Result<(), Halt> {
        let place = state.capture(&mut self.words)?;
        tables.pack(place, &self.words, keys)
    }

    /// Makes a packer for the layout as it now stands, in place of any earlier one.
    #[cold]
    fn learn(&mut self, kind @ (arrangement, declared): Kind, state: &mut State, tables: &Tables<'_>) {
        if self.bytes_left == 0 {
            return;
        }
        let own = state.addresses(arrangement).into_iter().map(|word| word.map_or(Source::Value(0), Source::Address));
        let sources: Vec<Source> = own.chain(declared.map(Source::Value)).collect();
        let packer = Packer::new(tables.layout(), arrangement.place, &sources, state.machine().arranging_words());
        let bytes = |packer: &Option<Packer>| ENTRY_BYTES + packer.as_ref().map_or(0, Packer::bytes);
        let (taken, index) = (bytes(&packer), *self.indices.entry(kind).or_insert(self.packers.len()));
        match self.packers.get_mut(index) {
            Some(earlier) => self.bytes_left += bytes(&std::mem::replace(earlier, packer)),
            None => self.packers.push(packer),
        }
        self.bytes_left = self.bytes_left.saturating_sub(taken);
    }

    /// Whether the last of `keys` is what capturing the state's position gives.
    fn agrees(&mut self, state: &mut State, tables: &Tables<'_>, keys: &Keys) -> bool {
        let mut both = keys.slice(keys.len() - 1..keys.len());
        state.capture(&mut self.words).is_ok_and(|place| tables.layout().pack(place, &self.words, &mut both))
            && both.ends_in_a_repeat()
    }
}
