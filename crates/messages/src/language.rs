//! A language, and its ways of joining text.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::str::FromStr;

use fluent_bundle::FluentArgs;
use serde::{Deserialize, Serialize};

use crate::locale::Locale;
use crate::{Argument, say};

/// The language of narration and reports. Parse it from its code, such as `zh`. The default is English.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Language(usize);

impl Language {
    /// The default.
    pub const ENGLISH: Language = Language(0);

    /// Every language, with English first.
    pub fn all() -> impl Iterator<Item = Language> {
        (0..Locale::all().len()).map(Language)
    }

    /// Its tag, such as `en`.
    pub fn code(self) -> &'static str {
        self.locale().code
    }

    pub(crate) fn locale(self) -> &'static Locale {
        &Locale::all()[self.0]
    }
}

#[doc(hidden)]
impl Language {
    /// What [`say!`] calls.
    pub fn format(self, id: &str, arguments: &[(&'static str, &dyn Argument)]) -> String {
        let arguments = arguments.iter().map(|&(name, argument)| (name, argument.value())).collect();
        let (text, errors) = self.locale().format(id, &arguments);
        debug_assert!(errors.is_empty(), "`{id}` in {self}: {errors:?}");
        text
    }

    /// A message that has no variables.
    pub fn text(self, id: &str) -> String {
        self.format(id, &[])
    }

    /// Each message whose id has this prefix, with `{$name}` for each variable, for a page's script to fill in.
    pub fn templates(self, prefix: &str) -> BTreeMap<&'static str, String> {
        let ids = self.locale().ids().filter(|id| id.starts_with(prefix));
        ids.map(|id| (id, self.locale().format(id, &FluentArgs::new()).0)).collect()
    }

    /// Names or figures, as in `a, b, c`.
    pub fn list(self, items: impl IntoIterator<Item = impl Display>) -> String {
        self.join("style-between-items", items)
    }

    /// As in `a and b and c`.
    pub fn all_of(self, items: impl IntoIterator<Item = impl Display>) -> String {
        let items = items.into_iter().map(|item| item.to_string());
        items.reduce(|first, second| say!(self, "style-and", first, second)).unwrap_or_default()
    }

    /// Short phrases, as in `100 fights, seed 7`.
    pub fn clauses(self, clauses: impl IntoIterator<Item = impl Display>) -> String {
        self.join("style-between-clauses", clauses)
    }

    /// Phrases that may hold lists, as in `gains a, b; loses c`.
    pub fn statements(self, statements: impl IntoIterator<Item = impl Display>) -> String {
        self.join("style-between-statements", statements)
    }

    /// Whole sentences, one after another. Empty ones are left out.
    pub fn sentences(self, sentences: impl IntoIterator<Item = String>) -> String {
        self.join("style-between-sentences", sentences.into_iter().filter(|sentence| !sentence.is_empty()))
    }

    /// An interval, as in `low to high`.
    pub fn between(self, [low, high]: [f64; 2], show: impl Fn(f64) -> String) -> String {
        say!(self, "style-range", low = show(low), high = show(high))
    }

    /// As in `text (aside)`.
    pub fn aside(self, text: &str, aside: &str) -> String {
        say!(self, "style-aside", text, aside)
    }

    /// As in `label: text`.
    pub fn labelled(self, label: &str, text: &str) -> String {
        say!(self, "style-labelled", label, text)
    }

    /// A sentence as the end of another.
    pub fn continuing(self, sentence: &str) -> String {
        let mut letters = sentence.chars();
        match letters.next().filter(|_| self.text("style-has-capitals") == "yes") {
            Some(first) => first.to_lowercase().chain(letters).collect(),
            None => sentence.into(),
        }
    }

    fn join(self, separator: &str, items: impl IntoIterator<Item = impl Display>) -> String {
        items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(&self.text(separator))
    }
}

/// The error names the languages that there are.
impl FromStr for Language {
    type Err = String;

    fn from_str(code: &str) -> Result<Language, String> {
        Language::all().find(|language| language.code() == code).ok_or_else(|| {
            let (code, known) = (code.chars().take(40).collect::<String>(), Language::ENGLISH.list(Language::all()));
            format!("there is no language `{code}`: the languages are {known}")
        })
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(code: String) -> Result<Language, String> {
        code.parse()
    }
}

impl From<Language> for String {
    fn from(language: Language) -> String {
        language.code().into()
    }
}

impl Display for Language {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.code())
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.code())
    }
}
