//! The JSON protocol of `play --json` and the C library. `docs/play.md` describes it.

mod play;
mod question;
mod unsent;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::request::Request;
use crate::{Advice, Control, Error, Fight, Result, catch_panic};

/// Takes requests and gives replies, each one line of JSON. A request that gets an error changes nothing.
pub struct Session {
    control: Control,
    fight: Option<Fight>,
    /// In a game with secrets, the side that the last reply was for.
    viewer: Option<String>,
    unsent: unsent::Unsent,
}

#[derive(Deserialize)]
struct Verb {
    #[serde(rename = "do")]
    name: String,
}

impl Session {
    /// A session with no fight yet.
    pub fn new(control: &Control) -> Session {
        Session { control: control.per_call(), fight: None, viewer: None, unsent: Default::default() }
    }

    /// The fight, once there is one.
    pub fn fight(&self) -> Option<&Fight> {
        self.fight.as_ref()
    }

    /// Answers one request. The reply has no line end.
    pub fn send(&mut self, request: &[u8]) -> String {
        catch_panic(|| self.answer(request)).unwrap_or_else(|error| refusal(&error).to_string())
    }

    fn answer(&mut self, request: &[u8]) -> Result<String> {
        let Verb { name } = serde_json::from_slice(request).map_err(bad_request)?;
        if Request::NAMES.contains(&name.as_str()) {
            self.ask(request)
        } else if play::VERBS.contains(&name.as_str()) {
            self.play(serde_json::from_slice(request).map_err(bad_request)?)
        } else {
            let help = crate::words::suggest(&name, "requests", play::VERBS.into_iter().chain(Request::NAMES));
            Err(bad_request(format!("there is no request `{}`: {help}", crate::words::excerpt(&name, 80))))
        }
    }
}

fn bad_request(why: impl std::fmt::Display) -> Error {
    Error::bad_input(format!("bad request: {why}"))
}

/// The reply that reports an error.
fn refusal(error: &Error) -> Json {
    let (kind, details) = match error {
        Error::Mistakes(mistakes) => ("bad_input", json!({"mistakes": mistakes.0})),
        Error::BadInput(_) => ("bad_input", json!({})),
        Error::Budget(budget, _) => ("budget", json!({"budget": budget})),
        Error::Rejected(rejection) => ("rejected", json!(rejection)),
        _ => ("internal", json!({})),
    };
    let mut reply = json!({"kind": kind, "message": error.worded(words), "advice": error.advice()});
    details.as_object().into_iter().flatten().for_each(|(key, value)| reply[key] = value.clone());
    json!({"error": reply})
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
