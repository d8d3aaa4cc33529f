//! A roll and its outcome, as the game writes them.

use serde::Serialize;
use turnwright_fight::words::list;
use turnwright_ir::{EventId, Pool};
use turnwright_machine::Roll;
use turnwright_number::Number;
use turnwright_rules::{Field, Legend, ROLL_EVENT};

/// A roll and its outcome.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rolled {
    /// The round in which it was made.
    pub round: u64,
    /// What was rolled: `2d8`, `between(5, 9)`, `chance(3/4)`, `pick of 3`, or `pick(1, 3)` with the weights.
    pub roll: String,
    /// The number that was rolled, 1 for a chance that came off and else 0, or the index that was picked.
    pub outcome: i64,
    /// The number that was rolled, if `outcome` can't hold it. `outcome` is then its rank among the outcomes, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Number>,
}

impl Rolled {
    #[doc(hidden)]
    pub fn new(round: u64, roll: &Roll, outcome: i64) -> Rolled {
        Rolled { round, roll: notation(roll), outcome, value: None }
    }

    /// Takes the game's own words for the roll, from the first [`ROLL_EVENT`] since its answer, if there is one.
    #[doc(hidden)]
    pub fn reword<'a>(&mut self, legend: &Legend, mut events: impl Iterator<Item = (EventId, &'a [Number])>) {
        let Some((event, arguments)) = events.find(|(event, _)| legend.events[event.index()].name == ROLL_EVENT) else {
            return;
        };
        let (Some((_, Field::Text(text))), [outcome, values @ ..]) =
            (legend.events[event.index()].fields.first(), arguments)
        else {
            return;
        };
        self.roll = values.iter().fold(text.clone(), |text, value| text.replacen("{}", &value.to_string(), 1));
        match outcome.to_i64() {
            Some(outcome) => self.outcome = outcome,
            None => self.value = Some(outcome.clone()),
        }
    }
}

/// Such as `2d8 = 9`.
impl std::fmt::Display for Rolled {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} = {}", self.roll, self.value.clone().unwrap_or(self.outcome.into()))
    }
}

/// A roll as a script would write it.
pub(crate) fn notation(roll: &Roll) -> String {
    match roll {
        Roll::Dice { count, sides } => format!("{count}d{sides}"),
        Roll::Chance(chance) => format!("chance({chance})"),
        Roll::Successes { count, chance } => format!("successes({count}, {chance})"),
        Roll::Pool(pool) => pool_notation(*pool),
        Roll::Weighted(weights) => format!("pick({})", list(weights)),
    }
}

fn pool_notation(Pool { count, sides, rerolled, kept, keeps_lowest }: Pool) -> String {
    let reroll = match rerolled {
        None => String::new(),
        Some((low, high)) if low == high => format!("ro{low}"),
        Some((1, high)) => format!("ro<={high}"),
        Some((low, _)) => format!("ro>={low}"),
    };
    let keep = if kept == count { String::new() } else { format!("k{}{kept}", if keeps_lowest { 'l' } else { 'h' }) };
    format!("{count}d{sides}{reroll}{keep}")
}
