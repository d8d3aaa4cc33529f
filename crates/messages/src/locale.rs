//! The files of one language, which are parsed when the first message is wanted.

use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentError, FluentResource, FluentValue};
use unic_langid::LanguageIdentifier;

use crate::spacing::Joiner;
use crate::thousands;

include!(concat!(env!("OUT_DIR"), "/locales.rs"));

pub(crate) struct Locale {
    pub code: &'static str,
    pub files: &'static [&'static str],
    parsed: OnceLock<Parsed>,
}

struct Parsed {
    bundle: FluentBundle<FluentResource>,
    spaces_scripts: bool,
}

impl Locale {
    const fn new(code: &'static str, files: &'static [&'static str]) -> Locale {
        Locale { code, files, parsed: OnceLock::new() }
    }

    pub fn all() -> &'static [Locale] {
        &LOCALES
    }

    /// A message, and what was wrong with its variables. One that is missing is written as `{$name}`.
    pub fn format(&self, id: &str, arguments: &FluentArgs<'_>) -> (String, Vec<FluentError>) {
        self.parsed.get_or_init(|| self.parse()).format(id, arguments)
    }

    /// The id of every message.
    pub fn ids(&self) -> impl Iterator<Item = &'static str> {
        let lines = self.files.iter().flat_map(|file| file.lines());
        let starts = lines.filter(|line| line.starts_with(|first: char| first.is_ascii_lowercase()));
        starts.filter_map(|line| Some(line.split_once('=')?.0.trim_end()))
    }

    /// The files are built in, and the tests parse them all, so nothing here fails in a release.
    fn parse(&self) -> Parsed {
        let language: LanguageIdentifier = self.code.parse().expect("a folder of `locales` is named by a language tag");
        let mut bundle = FluentBundle::new_concurrent(vec![language]);
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(count) => Some(thousands(count.value as u64)),
            _ => None,
        }));
        let resource = FluentResource::try_new(self.files.join("\n")).map_err(|(_, errors)| errors);
        bundle.add_resource(resource.expect("the messages are valid Fluent")).expect("no two messages share an id");
        let parsed = Parsed { bundle, spaces_scripts: false };
        Parsed { spaces_scripts: parsed.format("style-spaces-scripts", &FluentArgs::new()).0 == "yes", ..parsed }
    }
}

impl Parsed {
    fn format(&self, id: &str, arguments: &FluentArgs<'_>) -> (String, Vec<FluentError>) {
        let pattern = self.bundle.get_message(id).and_then(|message| message.value());
        let pattern = pattern.unwrap_or_else(|| panic!("there is no message `{id}`"));
        let mut joiner = Joiner { text: String::with_capacity(64), spaces_scripts: self.spaces_scripts };
        let mut errors = Vec::new();
        self.bundle.write_pattern(&mut joiner, pattern, Some(arguments), &mut errors).expect("a string takes any text");
        (joiner.text, errors)
    }
}
