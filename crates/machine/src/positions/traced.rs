//! Making a move from a position while tracing its words.

use turnwright_ir::{ArrayId, Pause};
use turnwright_passes::Op;

use super::Place;
use crate::{Machine, Stop, Trace};

/// Where a traced move led.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// To a position at this place.
    At(Place),
    /// To the end of the fight. The trace says nothing of any cell there, until that is [read](Machine::read_traced).
    End,
}

impl Machine {
    /// Goes to a position, answers its choice or roll, and runs on. If that leads straight to another choice or roll,
    /// it puts the words in `landing`. It gives up on positions that aren't simply cells of memory, and the trace then
    /// tells of as much as was done.
    ///
    /// It is far slower than an ordinary move.
    pub fn trace(
        &mut self,
        (place, words): (Place, &[i64]),
        answer: i64,
        trace: &mut Trace,
        landing: &mut Vec<i64>,
    ) -> Option<Landing> {
        trace.begin(&self.executable.code, words);
        self.restore(place, words);
        let layout = self.layouts.get(&self.executable, place.path());
        if !layout.is_plain || words.len() > Trace::MOST_WORDS || !self.interpreter.memory.bigs.is_empty() {
            return None;
        }
        let mut origins: Vec<i64> = (0..words.len()).map(|word| 1 << word).collect();
        layout.blank_the_dead(&self.interpreter.memory.words, &mut origins);
        layout.slots.iter().zip(&origins).for_each(|(&slot, &origin)| trace.set_origin(slot, origin as u64));
        trace.read_all(layout.units.iter().map(|unit| unit.alive));

        self.interpreter.pc +=
            u32::from(matches!(self.executable.code.ops[self.interpreter.pc as usize], Op::Pause { .. }));
        let (Stop::Choice { .. } | Stop::Roll) = self.interpreter.follow_words(&self.executable, trace)? else {
            return None;
        };
        trace.set_origin(self.answer_slot(), 0);
        self.answer(answer);
        match self.interpreter.follow_words(&self.executable, trace)? {
            Stop::Roll | Stop::Pause(Pause::Offer) => {}
            stop => return (stop == Stop::Ended).then_some(Landing::End),
        }

        let place = self.capture(landing).ok()?;
        let layout = self.layouts.get(&self.executable, place.path());
        trace.read_all(layout.read_by_caller.iter().copied());
        origins = layout.slots.iter().map(|&slot| trace.origin(slot) as i64).collect();
        layout.blank_the_dead(&self.interpreter.memory.words, &mut origins);
        let followers = origins.into_iter().enumerate().filter(|&(_, origin)| origin != 0);
        trace.followers = followers.map(|(to, origin)| (to, origin.trailing_zeros() as usize)).collect();
        (layout.is_plain && !place.has_bigs()).then_some(Landing::At(place))
    }

    /// Notes that the caller turns on what the traced move left in an array.
    pub fn read_traced(&self, array: ArrayId, trace: &mut Trace) {
        let arrays = &self.executable.code.arrays;
        let parts = [array].into_iter().chain(arrays[array.index()].bottoms);
        trace.read_all(parts.flat_map(|part| arrays[part.index()].slots()));
    }
}
