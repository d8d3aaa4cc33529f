//! The JSON protocol of `play --json`, the C library and the npm package. `docs/protocol.md` describes it.

mod editor;
mod game;
mod limits;
mod line;
mod play;
mod projects;
mod question;
mod sheets;
mod story;
mod unsent;

use serde_json::{Value as Json, json};

use self::limits::Limits;
use self::line::Line;
use crate::lab::Executor;
use crate::request::Request;
use crate::words::{excerpt, suggest};
use crate::{Advice, Control, Error, Fight, Result, catch_panic};

/// Takes requests and gives replies, each one line of JSON. A request that gets an error changes nothing.
pub struct Session {
    control: Control,
    fight: Option<Fight>,
    /// In a game with secrets, the side that the last reply was for.
    viewer: Option<String>,
    unsent: unsent::Unsent,
    latest: game::Latest,
}

impl Session {
    /// A session with no fight yet.
    pub fn new(control: &Control) -> Session {
        let (fight, viewer, unsent, latest) = Default::default();
        Session { control: control.per_call(), fight, viewer, unsent, latest }
    }

    /// The fight, once there is one.
    pub fn fight(&self) -> Option<&Fight> {
        self.fight.as_ref()
    }

    /// Answers one request. The reply has no line end.
    pub fn send(&mut self, request: &[u8]) -> String {
        self.send_by(request, None)
    }

    /// The same, with the tasks of a question done by an executor.
    #[doc(hidden)]
    pub fn send_by(&mut self, request: &[u8], executor: Option<&dyn Executor>) -> String {
        let reply = catch_panic(|| self.answer(Line::read(request)?, executor));
        reply.unwrap_or_else(|error| json!({"error": failure(&error)}).to_string())
    }

    fn answer(&mut self, mut line: Line<'_>, executor: Option<&dyn Executor>) -> Result<String> {
        let verb = &*line.require::<String>("do")?;
        let control = Control { language: line.take("lang")?.unwrap_or(self.control.language), ..self.control.clone() };
        if play::VERBS.contains(&verb) {
            return self.play(verb, line, &control);
        }
        let control = &line.take::<Limits>("limits")?.unwrap_or_default().under(&control)?.started();
        if Request::NAMES.contains(&verb) || verb == question::COMMAND {
            self.ask(verb, line, control, executor)
        } else if projects::VERBS.contains(&verb) {
            control.within(|| projects::answer(verb, line, control))
        } else if editor::VERBS.contains(&verb) {
            control.within(|| editor::answer(self, verb, line, control))
        } else if sheets::VERBS.contains(&verb) {
            control.within(|| sheets::answer(self, verb, line))
        } else {
            let verbs = [
                &play::VERBS[..],
                &Request::NAMES,
                &[question::COMMAND],
                &projects::VERBS,
                &editor::VERBS,
                &sheets::VERBS,
            ];
            let help = suggest(verb, "requests", verbs.concat());
            Err(bad_request(format!("there is no request `{}`: {help}", excerpt(verb, 80))))
        }
    }
}

fn bad_request(why: impl std::fmt::Display) -> Error {
    Error::bad_input(format!("bad request: {why}"))
}

/// An error, as a reply gives it.
fn failure(error: &Error) -> Json {
    let (kind, details) = match error {
        Error::Mistakes(mistakes) => ("bad_input", json!({"mistakes": mistakes.0})),
        Error::BadInput(_) => ("bad_input", json!({})),
        Error::Budget(budget, _) => ("budget", json!({"budget": budget})),
        Error::Rejected(rejection) => ("rejected", json!(rejection)),
        _ => ("internal", json!({})),
    };
    let mut reply = json!({"kind": kind, "message": error.worded(words), "advice": error.advice()});
    details.as_object().into_iter().flatten().for_each(|(key, value)| reply[key] = value.clone());
    reply
}

/// A request can lower the session's budgets but not raise them, so the advice to raise one names no field.
fn words(advice: Advice) -> &'static str {
    match advice {
        Advice::RaiseSteps => "allow more steps, in `limits` or for the whole session",
        Advice::RaiseMemory => "allow more memory, in `limits` or for the whole session",
        Advice::RaiseTime => "allow more time, in `limits` or for the whole session",
        Advice::RaisePositions => "allow more positions, in `limits` or for the whole session",
        other => other.words(),
    }
}

fn to_json(reply: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(reply).map_err(|error| crate::bug(&format!("a reply can't be written: {error}")))
}
