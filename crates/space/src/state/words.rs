//! A position as words: the machine's, and then those that the state adds.

use turnwright_machine::{Arrangement, Place};

use super::State;
use crate::Abort;
use crate::rivals::Declarations;
use crate::secrets::Secrets;

impl State {
    /// Replaces `words` with its position. States with the same place and words have the same future.
    #[inline(always)]
    pub fn capture(&mut self, words: &mut Vec<i64>) -> Result<Place, Abort> {
        let place = self.machine.capture(words)?;
        if self.space.dropped_clock.is_some() {
            self.set_clock(place, words, 0);
        }
        if self.has_own_words {
            words.extend(self.space.has_secrets.then(|| self.secrets.history()));
            words.extend(self.declarations.map(Declarations::word));
            words.extend(self.memory.map(|memory| memory.word));
        }
        Ok(place)
    }

    /// Gives the machine's memory and how the position is [arranged](Machine::arrangement) there, if it is all there
    /// but for the [word of its declarations](State::declared).
    #[inline(always)]
    pub fn arrangement(&mut self) -> Option<(Arrangement, &[i64])> {
        if self.space.has_secrets || self.memory.is_some() { None } else { self.machine.arrangement() }
    }

    /// The address of each of the machine's words of a position, or `None` for a word that is 0 whatever memory holds.
    pub fn addresses(&mut self, arrangement: Arrangement) -> Vec<Option<u32>> {
        let mut addresses = self.space.executable.addresses(arrangement);
        self.clock_word(arrangement.place).into_iter().for_each(|word| addresses[word] = None);
        addresses
    }

    /// Goes to a position that a state of the same space captured. The totals become 0.
    ///
    /// `rounds` gives the rounds begun by then. It is called only in a [race](crate::Scope::is_race).
    #[inline(always)]
    pub fn restore(&mut self, place: Place, words: &mut [i64], rounds: impl FnOnce() -> i64) {
        if self.space.dropped_clock.is_some() {
            self.set_clock(place, words, rounds());
        }
        let mut len = words.len();
        if let Some(memory) = &mut self.memory {
            len -= 1;
            memory.word = words[len];
        }
        if let Some(declarations) = &mut self.declarations {
            len -= 1;
            *declarations = Declarations::from_word(words[len]);
        }
        if self.space.has_secrets {
            len -= 1;
            self.secrets = Secrets::after(words[len]);
        }
        self.machine.restore(place, &words[..len]);
    }

    /// Goes to the position of a state whose space differs only in what it [watches](Space::watching).
    pub fn take_over(&mut self, other: &State) {
        self.machine.take_over(&other.machine);
        self.secrets = Secrets::after(other.secrets.history());
        self.declarations = other.declarations;
    }

    fn set_clock(&mut self, place: Place, words: &mut [i64], rounds: i64) {
        self.clock_word(place).into_iter().for_each(|word| words[word] = rounds);
    }

    fn clock_word(&mut self, place: Place) -> Option<usize> {
        let find = || self.space.executable.word_of(place, self.space.dropped_clock?, 0);
        *self.clock_words.entry(place).or_insert_with(find)
    }
}
