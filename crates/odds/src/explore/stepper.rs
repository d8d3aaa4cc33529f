//! Running a machine from one position to the next.

use turnwright_ir::Pause;
use turnwright_machine::{Fork, Machine, Place, Stop, Stretch};
use turnwright_search::Halt;

use super::arena::Arena;
use crate::policy::{MenuReader, Reader, Trail};

/// What the program's choices are like.
#[derive(Clone)]
pub(crate) enum Choices<'a> {
    /// It pauses before each, and shows nothing.
    Paused,
    /// The same, and it pauses between rounds too, where it sorts its interchangeable units. A position has one more
    /// word, which is whether it is there.
    Sorted { is_between_rounds: bool },
    /// It shows each one's menu. A position has one more word, which is the menu's number.
    Shown(MenuReader<'a>),
    /// A policy makes them. A position has two more words: the round's choices so far, and the pick.
    Followed { reader: Reader, trail: Trail, pick: usize },
}

/// A machine that can go to a position, and on from it.
#[derive(Clone)]
pub(crate) struct Stepper<'a> {
    pub arena: &'a Arena,
    pub machine: Machine,
    pub choices: Choices<'a>,
    menu: u32,
    /// The choice or the roll whose answers are being tried, and a policy's trail there.
    fork: (Fork, Trail),
}

impl<'a> Stepper<'a> {
    pub fn new(arena: &'a Arena, choices: Choices<'a>) -> Stepper<'a> {
        Stepper { arena, machine: Machine::new(&arena.executable), choices, menu: 0, fork: Default::default() }
    }

    /// Marks the choice or the roll that it is at, as the one to [`take`](Stepper::take) answers to.
    #[inline]
    pub fn fork(&mut self) {
        self.arena.refuel(&mut self.machine);
        self.machine.fork(&mut self.fork.0);
        if let Choices::Followed { trail, .. } = self.choices {
            self.fork.1 = trail;
        }
    }

    /// Runs from an answer at the fork to the next position, or gives `false` at an ending.
    #[inline(always)]
    pub fn take(&mut self, answer: i64) -> Result<bool, Halt> {
        let stop = self.machine.take(&self.fork.0, answer);
        if self.is_plain_arrival(&stop) { Ok(true) } else { self.finish_answer(stop) }
    }

    /// The same, for as many of `most` answers from this one up as make a [stretch](Machine::take_stretch).
    #[inline]
    pub fn take_stretch(
        &mut self,
        answers: (i64, usize),
        stretch: &mut Stretch,
        slopes: &mut Vec<i64>,
    ) -> Result<bool, Halt> {
        let stop = self.machine.take_stretch(&self.fork.0, answers, stretch, slopes);
        if self.is_plain_arrival(&stop) {
            return Ok(true);
        }
        // A stretch speaks only of the first stop, so it is no use if the fight must run on from there.
        match (&stop, &self.choices) {
            (Stop::Roll | Stop::Ended, _) | (Stop::Pause(_), Choices::Sorted { .. }) => {}
            _ => stretch.len = 1,
        }
        self.finish_answer(stop)
    }

    /// This is nearly every answer of a search.
    #[inline(always)]
    fn is_plain_arrival(&self, stop: &Stop) -> bool {
        matches!(self.choices, Choices::Paused) && matches!(stop, Stop::Roll | Stop::Pause(Pause::Offer))
    }

    fn finish_answer(&mut self, stop: Stop) -> Result<bool, Halt> {
        if let Choices::Followed { trail, .. } = &mut self.choices {
            *trail = self.fork.1;
        }
        self.run_on(stop, true)
    }

    /// Runs from the start, or from between rounds, to the next roll or choice, or gives `false` at an ending.
    pub fn advance(&mut self) -> Result<bool, Halt> {
        let stop = self.arena.run(&mut self.machine)?;
        self.run_on(stop, false)
    }

    /// Going back to a position restarts the watch for a stalemate, as an answer does. So the first pause after an
    /// answer is the only one between rounds that can be a position.
    fn run_on(&mut self, stop: Stop, is_answered: bool) -> Result<bool, Halt> {
        let mut stop = self.arena.run_on(&mut self.machine, stop)?;
        loop {
            let needs_answer = matches!(stop, Stop::Roll | Stop::Pause(Pause::Offer));
            let arrived = match &mut self.choices {
                Choices::Paused => needs_answer,
                Choices::Sorted { is_between_rounds } => {
                    *is_between_rounds = is_answered && matches!(stop, Stop::Pause(Pause::Round));
                    needs_answer || *is_between_rounds
                }
                _ => self.read_shown(&stop)?,
            };
            if arrived || matches!(stop, Stop::Ended) {
                return Ok(arrived);
            }
            stop = self.arena.run(&mut self.machine)?;
        }
    }

    #[inline]
    pub fn is_between_rounds(&self) -> bool {
        matches!(self.choices, Choices::Sorted { is_between_rounds: true })
    }

    /// Takes in what the program has shown, and gives whether the stop is a position.
    fn read_shown(&mut self, stop: &Stop) -> Result<bool, Halt> {
        let (machine, is_choice) = (&mut self.machine, matches!(stop, Stop::Choice { .. }));
        match &mut self.choices {
            Choices::Paused | Choices::Sorted { .. } => {}
            Choices::Shown(menus) => self.menu = menus.read(machine, is_choice),
            Choices::Followed { reader, trail, pick } => {
                if self.arena.rounds(machine) > 0 {
                    *trail = Trail::START;
                }
                reader.listen(machine);
                *pick = if is_choice { reader.pick(self.arena, machine, trail)? } else { 0 };
            }
        }
        Ok(is_choice || matches!(stop, Stop::Roll))
    }

    #[inline(always)]
    pub fn capture(&mut self, words: &mut Vec<i64>) -> Place {
        let place = self.machine.capture(words);
        match self.choices {
            Choices::Paused => {}
            Choices::Sorted { is_between_rounds } => words.push(is_between_rounds.into()),
            Choices::Shown(_) => words.push(self.menu.into()),
            Choices::Followed { trail, pick, .. } => words.extend([trail.0.into(), pick as i64]),
        }
        place
    }

    #[inline(always)]
    pub fn restore(&mut self, place: Place, words: &[i64]) {
        let own = match (&mut self.choices, words) {
            (Choices::Sorted { is_between_rounds }, [own @ .., flag]) => {
                *is_between_rounds = *flag == 1;
                own
            }
            (Choices::Shown(_), [own @ .., menu]) => {
                self.menu = *menu as u32;
                own
            }
            (Choices::Followed { trail, pick, .. }, [own @ .., kept_trail, kept_pick]) => {
                (*trail, *pick) = (Trail(*kept_trail as u32), *kept_pick as usize);
                own
            }
            _ => words,
        };
        self.machine.restore(place, own);
    }

    /// Goes on to the choice, and gives the answers that can be given. There are none at a roll.
    #[inline]
    pub fn options(&mut self) -> Result<std::ops::Range<usize>, Halt> {
        let Stop::Choice { count } = self.arena.run(&mut self.machine)? else { return Ok(0..0) };
        Ok(if let Choices::Followed { pick, .. } = self.choices { pick..pick + 1 } else { 0..count })
    }

    /// The number of the menu at a choice that is shown.
    pub fn menu(&self) -> u32 {
        self.menu
    }
}
