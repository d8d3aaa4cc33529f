//! Taking a state to the position of a key.

use turnwright_machine::Place;
use turnwright_space::{Snapshot, State};

use crate::store::{KeyLayout, limb, unfold};

/// The most templates that are tried for one key.
const MOST_TEMPLATES: usize = 16;

/// How many positions at a place are restored in full before each template is made, which takes about as long.
const MISSES_PER_TEMPLATE: u32 = 16;

/// One thread's templates. A key that none fits is unpacked and then restored. The state is the same either way, so the
/// templates decide only the speed.
#[derive(Clone)]
pub(crate) struct Restorer {
    /// By the tag of the place.
    places: Vec<PlaceTemplates>,
    bytes_left: usize,
    words: Vec<i64>,
}

#[derive(Clone, Default)]
struct PlaceTemplates {
    templates: Vec<Template>,
    misses: u32,
}

/// A restored position, and how the bits of its key lead to its memory.
#[derive(Clone)]
struct Template {
    place: Place,
    snapshot: Snapshot,
    /// The [version](KeyLayout::version) of the layout that it was made from.
    version: u64,
    /// Each limb of its key, with the bits in which another key may differ.
    limbs: Vec<(u32, u32)>,
    runs: Vec<Run>,
}

#[derive(Clone)]
struct Run {
    limb: usize,
    address: u32,
    turn: u32,
    mask: u64,
}

impl Restorer {
    /// It makes no more templates once they have taken `most_bytes`.
    pub fn holding(most_bytes: usize) -> Restorer {
        Restorer { places: Vec::new(), bytes_left: most_bytes, words: Vec::new() }
    }

    /// As [`State::restore`]. Gives the position's place.
    #[inline(always)]
    pub fn restore(&mut self, state: &mut State, layout: &KeyLayout, key: &[u32], rounds: &dyn Fn() -> i64) -> Place {
        let tag = layout.tag_of(key);
        let Some(template) = self.places.get(tag).and_then(|place| place.templates.iter().find(|it| it.fits(key)))
        else {
            return self.restore_in_full(state, layout, key, rounds);
        };
        let flip = |run: &Run| {
            let changes = u64::from(key[run.limb] ^ template.limbs[run.limb].0);
            (run.address, unfold(changes.rotate_right(run.turn) & run.mask))
        };
        state.restore_near(&template.snapshot, template.runs.iter().map(flip));
        debug_assert!(state.capture(&mut self.words).is_ok_and(|place| {
            let mut expected = Vec::new();
            (layout.unpack(key, &mut expected), &expected) == (place, &self.words)
        }));
        template.place
    }

    #[inline(never)]
    fn restore_in_full(
        &mut self,
        state: &mut State,
        layout: &KeyLayout,
        key: &[u32],
        rounds: &dyn Fn() -> i64,
    ) -> Place {
        let (place, tag) = (layout.unpack(key, &mut self.words), layout.tag_of(key));
        state.restore(place, &mut self.words, rounds);
        self.places.resize_with(self.places.len().max(tag + 1), PlaceTemplates::default);
        let PlaceTemplates { templates, misses } = &mut self.places[tag];
        *misses = (*misses + 1) % MISSES_PER_TEMPLATE;
        if *misses == 0 {
            let is_stale = |it: &mut Template| it.version != layout.version() || it.limbs.len() != key.len();
            self.bytes_left += templates.extract_if(.., is_stale).map(|it| it.bytes()).sum::<usize>();
            let has_room = templates.len() < MOST_TEMPLATES && self.bytes_left > 0;
            if let Some(template) = has_room.then(|| Template::new(state, layout, (place, key))).flatten() {
                self.bytes_left = self.bytes_left.saturating_sub(template.bytes());
                templates.push(template);
            }
        }
        place
    }
}

impl Template {
    fn new(state: &mut State, layout: &KeyLayout, (place, key): (Place, &[u32])) -> Option<Template> {
        let (snapshot, written) = state.snapshot()?;
        let free = layout.mask_of(place, written.iter().map(|&(word, _)| word));
        let runs = written.iter().flat_map(|&(word, address)| {
            let runs = layout.runs_of(place, word).filter(|&(limb, _)| limb < key.len());
            runs.map(move |(limb, run)| Run { limb, address, turn: run.turn, mask: run.mask })
        });
        let limbs = key.iter().enumerate().map(|(at, &bits)| (bits, limb(&free, at))).collect();
        Some(Template { place, snapshot, version: layout.version(), limbs, runs: runs.collect() })
    }

    #[inline(always)]
    fn fits(&self, key: &[u32]) -> bool {
        key.len() == self.limbs.len()
            && key.iter().zip(&self.limbs).all(|(bits, (own, free))| (bits ^ own) & !free == 0)
    }

    fn bytes(&self) -> usize {
        self.snapshot.bytes() + 2 * (size_of_val(self.limbs.as_slice()) + size_of_val(self.runs.as_slice())) + 128
    }
}
