//! The words that the built-in rules put in a log or a menu. Those are always English, so they are translated here.

use crate::{Language, Unavailable};

/// Why a unit loses its turn.
pub(crate) const SKIPS: &[&str] =
    &["rules-nothing-declared", "rules-cannot-use", "rules-skipped", "rules-stunned", "rules-no-move"];
pub(crate) const NOTES: &[&str] = &["rules-readies"];
pub(crate) const PROMPTS: &[&str] = &["rules-replacement"];
/// Why a fight ends, where the verdict has no sentence of its own.
pub(crate) const REASONS: &[&str] = &["rules-out-of-script"];
const HINDRANCES: &[&str] = &[
    "rules-taken-away",
    "rules-cooling-down",
    "rules-no-charges",
    "rules-silenced",
    "rules-too-costly",
    "rules-no-target",
    "rules-condition-fails",
];

/// The one of these messages whose English is `text`. Any other text is the game's own, and stays as it is.
pub(crate) fn translated(lang: Language, ids: &[&str], text: &str) -> String {
    let id = ids.iter().find(|id| lang != Language::ENGLISH && Language::ENGLISH.text(id) == text);
    id.map_or_else(|| text.into(), |id| lang.text(id))
}

impl Unavailable {
    /// Why it can't be used, in a language.
    pub fn why_in(&self, language: Language) -> String {
        translated(language, HINDRANCES, &self.why)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rules_use_these_very_words() {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../rules/prelude")).unwrap();
        let prelude: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        for id in [SKIPS, NOTES, PROMPTS, REASONS, HINDRANCES].concat() {
            let quoted = format!("\"{}\"", Language::ENGLISH.text(id));
            assert!(prelude.contains(&quoted) || prelude.contains(&quoted.replace(' ', "_")), "{id}");
        }
    }
}
