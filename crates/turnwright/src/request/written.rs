//! The questions and checks that a game file holds, as an editor needs them: read, but not answered.

use serde_json::Value as Json;
use turnwright_rules::{Check, Condition, Question};

use super::command_line::quoted;
use super::{Ask, Environment, Subject, question};
use crate::words::as_text;
use crate::{Control, Error, Game, Mistake, Mistakes, Result, Wide};

/// Finds the mistakes in them that show without a fight.
pub(crate) fn read_questions(game: &Game, control: &Control) -> Result<()> {
    let params = game.params();
    let mut mistakes = match question::read_all(&params, params.rules.questions(), Wide(1), control) {
        Err(Error::Mistakes(found)) => found.0,
        other => other.map(|()| Vec::new())?,
    };
    for check in params.rules.checks() {
        let env = &mut Environment::new(Subject::Game(game.clone()), control);
        let asked = Ask::parse(&check.place, &check.ask).and_then(|ask| ask.question(None, env)).map(drop);
        let expected = Condition::parse("--expect", &check.expect).map(drop).map_err(Error::from);
        let set = params.values.clone().set_check(check).map_err(Error::from);
        for (key, result) in [("ask", asked), ("expect", expected), ("set", set)] {
            mistakes.extend(result.map(|()| Vec::new()).or_else(|error| placed(check, key, error))?);
        }
    }
    if mistakes.is_empty() { Ok(()) } else { Err(Error::Mistakes(Mistakes(mistakes))) }
}

/// A mistake that has no place in a file gets that of the check's key.
fn placed(check: &Check, key: &str, error: Error) -> Result<Vec<Mistake>> {
    let place = |found: Mistake| match found.file() {
        Some(file) if !file.starts_with("--") => found,
        _ => Mistake { help: found.help, ..check.mistake(key, found.message) },
    };
    match error {
        Error::Mistakes(found) => Ok(found.0.into_iter().map(place).collect()),
        Error::BadInput(why) => {
            let why = why.strip_prefix(&format!("{}: ", check.place)).unwrap_or(&why);
            let (cause, help) = why.split_once("\nhelp: ").map_or((why, None), |(cause, help)| (cause, Some(help)));
            Ok(vec![Mistake { help: help.map(String::from), ..check.mistake(key, cause.into()) }])
        }
        other => Err(other),
    }
}

/// A question as a command with its flags, however it was written.
pub(crate) fn question_line(question: Question<'_>) -> String {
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
