//! Running a machine from one position to the next.

use turnwright_ir::Pause;
use turnwright_machine::{Machine, Place, Stop};
use turnwright_search::Halt;

use super::arena::Arena;
use crate::policy::{MenuReader, Reader, Trail};

/// What the program's choices are like.
#[derive(Clone)]
pub(crate) enum Choices<'a> {
    /// It pauses before each, and shows nothing.
    Paused,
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
}

impl<'a> Stepper<'a> {
    pub fn new(arena: &'a Arena, choices: Choices<'a>) -> Stepper<'a> {
        Stepper { arena, machine: Machine::new(&arena.executable), choices, menu: 0 }
    }

    /// Runs to the next position, or gives `false` at an ending.
    #[inline]
    pub fn advance(&mut self) -> Result<bool, Halt> {
        loop {
            let stop = self.arena.run(&mut self.machine)?;
            let arrived = match self.choices {
                Choices::Paused => matches!(stop, Stop::Roll | Stop::Pause(Pause::Offer)),
                _ => self.read_shown(&stop)?,
            };
            if arrived || matches!(stop, Stop::Ended) {
                return Ok(arrived);
            }
        }
    }

    /// Takes in what the program has shown, and gives whether the stop is a position.
    fn read_shown(&mut self, stop: &Stop) -> Result<bool, Halt> {
        let (machine, is_choice) = (&mut self.machine, matches!(stop, Stop::Choice { .. }));
        match &mut self.choices {
            Choices::Paused => {}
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

    #[inline]
    pub fn capture(&mut self, words: &mut Vec<i64>) -> Place {
        let place = self.machine.capture(words);
        match self.choices {
            Choices::Paused => {}
            Choices::Shown(_) => words.push(self.menu.into()),
            Choices::Followed { trail, pick, .. } => words.extend([trail.0.into(), pick as i64]),
        }
        place
    }

    #[inline]
    pub fn restore(&mut self, place: Place, words: &[i64]) {
        let own = match (&mut self.choices, words) {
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

    /// The answers that can be given at a position, or `None` if it is a roll.
    #[inline]
    pub fn options(&mut self) -> Result<Option<std::ops::Range<usize>>, Halt> {
        let Stop::Choice { count } = self.arena.run(&mut self.machine)? else { return Ok(None) };
        Ok(Some(if let Choices::Followed { pick, .. } = self.choices { pick..pick + 1 } else { 0..count }))
    }

    /// The number of the menu at a choice that is shown.
    pub fn menu(&self) -> u32 {
        self.menu
    }
}
