//! A question as a line for a terminal.

use std::borrow::Cow;

use serde_json::Value as Json;
use turnwright_rules::Question;

use crate::Wide;
use crate::words::as_text;

/// The command line, with the seed if it was drawn.
pub fn command_line(mut arguments: Vec<String>, seed: Option<Wide>) -> String {
    if let Some(Wide(seed)) = seed.filter(|_| !arguments.iter().any(|argument| argument.contains("--seed"))) {
        let end_of_flags = arguments.iter().position(|argument| argument == "--").unwrap_or(arguments.len());
        arguments.splice(end_of_flags..end_of_flags, ["--seed".into(), seed.to_string()]);
    }
    arguments.iter().fold("turnwright".into(), |line, argument| line + " " + &quoted(argument))
}

/// `shlex` alone would quote every `name=value`, which no shell needs.
pub fn quoted(argument: &str) -> Cow<'_, str> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_=.,:/@%+".contains(letter);
    match !argument.is_empty() && argument.chars().all(is_plain) {
        true => argument.into(),
        false => shlex::try_quote(argument).unwrap_or(argument.into()),
    }
}

/// A question of a game file as a command with its flags, however it was written.
pub fn question_line(question: Question<'_>) -> String {
    let line = match question.ask() {
        Json::Object(fields) => line_of(&fields),
        other => as_text(&other),
    };
    [line].into_iter().chain(flags("set", &question.set())).collect::<Vec<_>>().join(" ")
}

fn line_of(fields: &serde_json::Map<String, Json>) -> String {
    let options = fields.iter().filter(|(name, _)| *name != "do").flat_map(|(name, value)| flags(name, value));
    fields.get("do").map(as_text).into_iter().chain(options).collect::<Vec<_>>().join(" ")
}

fn flags(option: &str, value: &Json) -> Vec<String> {
    let name = format!("--{}", option.replace('_', "-"));
    let flag = |text: String| format!("{name} {}", quoted(&text));
    let listed = |value: &Json| match value {
        Json::Array(items) if !items.iter().any(Json::is_object) => {
            items.iter().map(as_text).collect::<Vec<_>>().join(",")
        }
        other => as_text(other),
    };
    match value {
        Json::Null | Json::Bool(false) => Vec::new(),
        Json::Bool(true) => vec![name],
        Json::Object(request) if option == "ask" => vec![flag(line_of(request))],
        Json::Object(pairs) => pairs.iter().map(|(key, value)| flag(format!("{key}={}", listed(value)))).collect(),
        Json::Array(items) => items.iter().map(|item| flag(listed(item))).collect(),
        plain => vec![flag(as_text(plain))],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_can_be_pasted_and_keeps_its_seed() {
        let line =
            |arguments: &[&str]| command_line(arguments.iter().map(|it| it.to_string()).collect(), Some(Wide(7)));
        assert_eq!(line(&["sim", "my $game", "--set", "hp=1/2"]), "turnwright sim 'my $game' --set hp=1/2 --seed 7");
        assert_eq!(line(&["sweep", "--ask", "sim --seed 7"]), "turnwright sweep --ask 'sim --seed 7'");
    }
}
