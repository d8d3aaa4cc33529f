//! What a caller can do about an error. The command, Python and the protocol each have their own words for it.

use serde::Serialize;

use crate::{Budget, Error};

/// A remedy that involves an option or a command, whose name differs from one interface to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Advice {
    /// Allow a fight more steps.
    RaiseSteps,
    /// Allow more memory.
    RaiseMemory,
    /// Allow more time.
    RaiseTime,
    /// Allow a search more positions.
    RaisePositions,
    /// Seed the dice.
    GiveSeed,
    /// Seed the dice, or plan for the best or the worst luck.
    GiveSeedOrLuck,
    /// Make the choices of a side that has no tactics.
    ChooseMoves,
    /// Name the sides that are chosen for.
    NameSides,
    /// Ask for the odds with best play.
    PlayBest,
    /// Make a policy for this fight.
    MakePolicy,
    /// Name no sides or missing skills, since a policy has its own.
    LeaveSidesToPolicy,
    /// Name the game that a compact log belongs to.
    NameGame,
    /// Run by itself the fight of a batch that the message names.
    RunOneFight,
    /// Say how many heroes to draw, or which to draw from.
    GiveSizeOrPool,
    /// Read a log without making a page of it.
    ReplayWithoutPage,
}

impl Advice {
    /// The advice that [`Error::advise`] can attach. That of a budget follows from the budget.
    const ATTACHED: [Advice; 11] = [
        Advice::GiveSeed,
        Advice::GiveSeedOrLuck,
        Advice::ChooseMoves,
        Advice::NameSides,
        Advice::PlayBest,
        Advice::MakePolicy,
        Advice::LeaveSidesToPolicy,
        Advice::NameGame,
        Advice::RunOneFight,
        Advice::GiveSizeOrPool,
        Advice::ReplayWithoutPage,
    ];

    /// The advice in the library's words, which name options as a request does.
    pub fn words(self) -> &'static str {
        match self {
            Advice::RaiseSteps => "raise `max_steps`",
            Advice::RaiseMemory => "raise `max_memory`",
            Advice::RaiseTime => "raise `max_time`",
            Advice::RaisePositions => "raise `max_positions`",
            Advice::GiveSeed => "give a `seed`",
            Advice::GiveSeedOrLuck => "fix the dice with a `seed`, or plan for the best or the worst `luck`",
            Advice::ChooseMoves => {
                "give its moves as a `plan`, find them with `solve`, or name it in a fight's `sides`"
            }
            Advice::NameSides => "give a `plan`, or name the `sides` to choose for",
            Advice::PlayBest => "for the odds with the best play, set `best`",
            Advice::MakePolicy => "make a policy with `odds`, setting `best` and `keep_policy`",
            Advice::LeaveSidesToPolicy => "leave out `sides` and `without`, which a policy brings with it",
            Advice::NameGame => "a compact log is read beside its game, so give the game too",
            Advice::RunOneFight => "to see this fight, `run` it with that `seed` and `fight`",
            Advice::GiveSizeOrPool => "give the side a size in `draw`, or the heroes to draw from as a `pool`",
            Advice::ReplayWithoutPage => "`replay` reads a fight of any size",
        }
    }

    fn of_line(line: &str) -> Option<Advice> {
        let words = line.strip_prefix("help: ")?;
        Advice::ATTACHED.into_iter().find(|advice| advice.words() == words)
    }
}

impl Budget {
    /// The advice to allow more of it, if the caller can.
    #[doc(hidden)]
    pub fn advice(self) -> Option<Advice> {
        match self {
            Budget::Steps => Some(Advice::RaiseSteps),
            Budget::Memory => Some(Advice::RaiseMemory),
            Budget::Time => Some(Advice::RaiseTime),
            Budget::Positions => Some(Advice::RaisePositions),
            Budget::Size | Budget::Cancelled => None,
        }
    }
}

// The public variants of `Error` hold one string, and can't gain a field. So advice is stored as a line of that
// string, in the library's words. Only this file reads those lines back.
#[doc(hidden)]
impl Error {
    /// The same error, with advice.
    pub fn advise(self, advice: Advice) -> Error {
        if self.advice().contains(&advice) { self } else { self.with_line(&format!("help: {}", advice.words())) }
    }

    /// What the caller can do about it.
    pub fn advice(&self) -> Vec<Advice> {
        let (message, raise) = match self {
            Error::BadInput(message) => (message, None),
            Error::Budget(budget, message) => (message, budget.advice()),
            _ => return Vec::new(),
        };
        raise.into_iter().chain(message.lines().filter_map(Advice::of_line)).collect()
    }

    /// The message without its advice.
    pub fn cause(&self) -> String {
        self.to_string()
            .trim_end()
            .lines()
            .filter(|line| Advice::of_line(line).is_none())
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// The whole message, with each piece of advice in these words.
    pub fn worded(&self, words: fn(Advice) -> &'static str) -> String {
        self.advice().into_iter().fold(self.cause(), |message, advice| message + "\nhelp: " + words(advice))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_survives_a_note_and_takes_the_words_of_its_reader() {
        for advice in Advice::ATTACHED {
            let error = Error::bad_input("no").advise(advice).note("in round 2");
            assert!(matches!(error, Error::BadInput(_)));
            assert_eq!(error.advice(), [advice]);
            assert_eq!(error.worded(|_| "try again"), "no\nnote: in round 2\nhelp: try again");
        }
        assert_eq!(Error::from(Budget::Time).worded(Advice::words), "the time budget ran out\nhelp: raise `max_time`");
    }
}
