//! How one fight ended. The fight itself is told as a story, or as a replay.

use turnwright_report::Document;

use super::phrases::seed_fact;
use crate::words::figure;
use crate::{Language, Narrator, Outcome, Wide};

pub(super) fn document<Units>(lang: Language, outcome: &Outcome<Units>) -> Document {
    let measures = outcome.measures.iter().map(|(name, value)| format!("{name} {}", figure(value)));
    Document {
        headline: Narrator::verdict(lang, outcome.winner.as_deref(), &outcome.reason, outcome.rounds),
        facts: measures.chain(seed_fact(lang, outcome.seed.map(Wide))).collect(),
        ..Document::default()
    }
}
