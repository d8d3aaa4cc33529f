//! The command's words for advice, and its exit statuses.

use turnwright::{Advice, Error};

/// How the command exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered = 0,
    Rejected = 1,
    BadInput = 2,
    OutOfBudget = 3,
    Internal = 4,
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Exit {
        match error {
            Error::Rejected(_) => Exit::Rejected,
            Error::Mistakes(_) | Error::BadInput(_) => Exit::BadInput,
            Error::Budget(..) => Exit::OutOfBudget,
            _ => Exit::Internal,
        }
    }
}

/// The advice, naming flags.
pub fn words(advice: Advice) -> &'static str {
    match advice {
        Advice::RaiseSteps => "raise --max-steps",
        Advice::RaiseMemory => "raise --max-memory",
        Advice::RaiseTime => "raise --max-time",
        Advice::RaisePositions => "raise --max-positions",
        Advice::GiveSeed => "give one with --seed",
        Advice::GiveSeedOrLuck => "fix the dice with --seed N, or plan for --luck best or --luck worst",
        Advice::ChooseMoves => {
            "give its moves with --plan, find them with `solve`, or make them with `play` (--side names the side)"
        }
        Advice::NameSides => "give a --plan, or name a --side to choose for (`odds` takes --best)",
        Advice::PlayBest => "for the odds with the best play, add --best",
        Advice::MakePolicy => "make a policy with `odds --best --save-policy FILE`",
        Advice::LeaveSidesToPolicy => "leave out --side and --without, which a policy brings with it",
        Advice::NameGame => "a compact log is read beside its game, as in `verify LOG --against GAME`",
        Advice::RunOneFight => "to see this fight, give `sim` that --seed and --fight",
        Advice::GiveSizeOrPool => "give a size, as in --draw SIDE=3, or the heroes to draw from with --pool",
        Advice::ReplayWithoutPage => "`turnwright replay LOG --full` tells a fight of any size",
    }
}
