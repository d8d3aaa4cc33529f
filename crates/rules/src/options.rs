//! What a game is being compiled for.

use turnwright_ir::{Cells, Dice};

/// How to lower a game. No option changes what the rules do.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// What the program is for.
    pub purpose: Purpose,
    /// Who answers a roll.
    pub dice: Dice,
    /// The sides whose every choice stops the program. The others follow their tactics. One that has none takes an
    /// only option, and fails with [`FailureKind::NeedsChoice`](crate::FailureKind::NeedsChoice) if it has more.
    pub free: Vec<usize>,
    /// Skills, by name or label, that the free sides may not use.
    pub without: Vec<String>,
    /// A condition on the ending, whose truth is left in [`Ending::goal`](crate::Ending::goal).
    pub goal: Option<String>,
    /// The measures to work out at the end, if not all. A search that leaves one out keeps nothing for its sake.
    pub measures: Option<Vec<String>>,
    /// Whether to pause before each round, and to keep all the state there, so that it can be saved in a [`Start`].
    pub pause_rounds: bool,
    /// Whether to keep all the state readable, though no rule reads it.
    pub observe_state: bool,
    /// Counters, such as `rounds` or `measure.spent`, to keep as state though no rule reads them.
    pub counters: Vec<String>,
    /// Whether a batch's program is for playouts. Each choice then has one more option, which leaves it to tactics, and
    /// [`Analysis::playout`](crate::Analysis) leaves them all. A free side that has no tactics moves at random.
    pub playouts: bool,
    /// Whether a batch also keeps [`BreakdownTallies`](crate::BreakdownTallies).
    pub breakdown: bool,
    /// Whether the free sides play against each other, so that a search must be told which choices are secret.
    pub rivals: bool,
    /// Where to begin, in place of the set-up.
    pub start: Option<Start>,
    /// Whether to share functions and keep loops even in a small game, as a large game must. Unless this is given,
    /// it does so for a fight that is likely to be brief.
    pub compact: Option<bool>,
    /// Whether compact code still gives each unit of a small roster code of its own. Unless this is set, it does in a
    /// batch or a search that has outgrown inlining.
    pub unrolls_units: Option<bool>,
}

/// What a program is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// One fight, whose units can be read at any stop. Its only events are the menu before each free choice, unless
    /// the game summons.
    #[default]
    Result,
    /// The same, with every event.
    Log,
    /// One fight, whose only events are what the game's judge layout prints.
    Judge,
    /// Many fights, with no events. It keeps [`Tallies`](crate::Tallies).
    Batch,
    /// A search, with a pause before each free choice. Its only events are menus, and only if the caller wants them.
    Search,
}

/// A fight's state between two rounds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Start {
    /// The contents of [`Legend::saved`](crate::Legend::saved), by the name of each array.
    pub arrays: Vec<(String, Cells)>,
}
