//! The formats of a game file, and every difference between them that Rust code sees.
//!
//! A game's format picks its rules, as an edition does in Rust. The differences in timing are in `prelude/format-1.tw`.

use turnwright_syntax::{Datum, DatumKind, Mistake};

use crate::LOG_EVENTS;

/// The format of a game's main file, which covers all that the file extends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Format {
    /// The first release's.
    One = 1,
    /// Today's.
    Two = 2,
}

impl Format {
    /// The format that new games use.
    pub const LATEST: Format = Format::Two;

    /// The events of a log that have a meaning to the engine. A game of format 1 may have a `leave` event of its own.
    pub fn log_events(self) -> &'static [&'static str] {
        match self {
            Format::One => &LOG_EVENTS[..24],
            Format::Two => &LOG_EVENTS,
        }
    }

    /// Whether a log names the status behind a hit, the ids of a note's units, and the units that have no skills.
    pub fn logs_causes(self) -> bool {
        self >= Format::Two
    }

    /// Whether a unit may go without `hp` when others have it.
    pub(crate) fn allows_units_without_hp(self) -> bool {
        self >= Format::Two
    }

    /// Whether a stat's starting formula sees its unit's side, and every stat that needs no formula. In format 1 it
    /// sees only the earlier stats, and the columns that have no empty cell.
    pub(crate) fn starting_formulas_see_whole_unit(self) -> bool {
        self >= Format::Two
    }

    /// Whether `none.alive` is false, as it must be where a link to a dead summon can become none.
    pub(crate) fn counts_none_as_dead(self) -> bool {
        self >= Format::Two
    }

    /// Whether a slot is kept for a dead summon while its death triggers run, or anything links to it.
    pub(crate) fn keeps_dead_summons(self) -> bool {
        self >= Format::Two
    }

    /// Whether a status knows who applied it, and may go by that unit's turns.
    pub(crate) fn statuses_have_sources(self) -> bool {
        self >= Format::Two
    }

    /// Whether the stat `enters` gives the round in which a unit comes onto the field.
    pub(crate) fn has_latecomers(self) -> bool {
        self >= Format::Two
    }

    /// Whether a rule that no fight reaches is overlooked: a mistake in it is only a warning, and its reading the round
    /// doesn't stop the fight from looking for a stalemate.
    pub(crate) fn overlooks_unreached_rules(self) -> bool {
        self == Format::One
    }

    /// Whether what can only be a slip, since it has no effect, is a mistake. One such is a key of the whole game that
    /// stands below a section.
    pub(crate) fn refuses_what_has_no_effect(self) -> bool {
        self >= Format::Two
    }

    /// Whether a default such as `"15%"` or `"1/3"` is a number, and not a name.
    pub(crate) fn reads_quoted_fractions(self) -> bool {
        self >= Format::Two
    }

    /// Whether `extends` merges a declaration that one file writes as a plain value, and another as a table of keys.
    pub(crate) fn merges_short_forms(self) -> bool {
        self >= Format::Two
    }

    /// The format that a file says that it has.
    pub(crate) fn of(file: &Datum) -> Result<Format, Mistake> {
        let latest = Format::LATEST as i64;
        let Some(format) = file.get("format") else {
            let help = format!("start it with `format = {latest}`");
            return Err(Mistake::at(&file.span, "this doesn't say its format").help(help));
        };
        match &format.kind {
            DatumKind::Number(version) if version.to_i64() == Some(1) => Ok(Format::One),
            DatumKind::Number(version) if version.to_i64() == Some(2) => Ok(Format::Two),
            DatumKind::Number(version) if version.is_whole() && *version > latest.into() => {
                let message = format!("format {version} is newer than this release, which reads up to format {latest}");
                Err(Mistake::at(&format.span, message).help("upgrade Turnwright"))
            }
            _ => Err(Mistake::at(&format.span, "there is no such format").help(format!("write `format = {latest}`"))),
        }
    }
}
