//! The protocol's questions. They open no file, so a stranger may be allowed to ask them.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::{Session, bad_request, to_json};
use crate::request::{Answer, Environment, Request, Subject};
use crate::words::excerpt;
use crate::{Control, Error, Params, Result};

/// A game, as a question gives it. Without `game` or `text`, it is a variant of another.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameFields {
    /// The name of a built-in game.
    game: Option<String>,
    /// The text of a game file.
    text: Option<String>,
    /// Kept as text, so that a decimal is read from its digits.
    params: Option<Box<RawValue>>,
}

/// Budgets for one question.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Limits {
    max_steps: Option<u64>,
    /// In bytes.
    max_memory: Option<u64>,
    /// In seconds.
    max_time: Option<f64>,
    max_positions: Option<u64>,
}

#[derive(Serialize)]
struct Reply<'a> {
    answer: &'a Answer,
    notes: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<std::borrow::Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    policy: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    html: Option<String>,
}

/// The fields of a line, of which those that are not taken are the request's own.
struct Line<'a>(BTreeMap<String, &'a RawValue>);

impl Line<'_> {
    fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        let Some(field) = self.0.remove(name) else { return Ok(None) };
        serde_json::from_str(field.get()).map_err(|error| bad_request(format!("`{name}`: {error}")))
    }

    fn into_request(self) -> Result<Request> {
        let fields = self.0.into_iter().map(|(name, field)| Ok((name, serde_json::from_str(field.get())?)));
        let fields = fields.collect::<Result<_, serde_json::Error>>().map_err(bad_request)?;
        Request::try_from(Json::Object(fields)).map_err(bad_request)
    }
}

impl Session {
    pub(super) fn ask(&self, text: &[u8]) -> Result<String> {
        let mut line = Line(serde_json::from_slice(text).map_err(bad_request)?);
        let game = GameFields { game: line.take("game")?, text: line.take("text")?, params: line.take("params")? };
        let (after, wants_page) = (line.take::<GameFields>("after")?, line.take("html")?.unwrap_or(false));
        let control = &line.take::<Limits>("limits")?.unwrap_or_default().under(&self.control)?.started();
        let mut request = line.into_request()?;

        let under_way = self.fight.as_ref().filter(|_| !request.has_log());
        let subject = control.within(|| game.open(under_way.map_or(Subject::None, |it| Subject::Game(it.game()))))?;
        match (&mut request, after) {
            (Request::Compare(compare), Some(after)) => {
                compare.after = Some(control.within(|| after.open(subject.clone())?.game())?)
            }
            (_, Some(_)) => return Err(bad_request("only `compare` takes `after`")),
            (_, None) => {}
        }
        let mut env = Environment::new(subject, control);
        env.is_for_report = wants_page;
        let answer = request.answer(&mut env)?;

        let page = || answer.page(&excerpt(String::from_utf8_lossy(text).trim(), 2000), control);
        to_json(&Reply {
            answer: &answer,
            notes: &answer.notes,
            log: answer.log().map(String::from_utf8_lossy),
            policy: answer.policy().map(|policy| policy.to_json()),
            html: wants_page.then(page).transpose()?,
        })
    }
}

impl GameFields {
    /// The game that it gives, or else `base`, with its params set.
    fn open(self, base: Subject) -> Result<Subject> {
        let mut params = match (self.game, self.text) {
            (Some(_), Some(_)) => return Err(bad_request("give `game` or `text`, and not both")),
            (Some(name), None) if !crate::builtin_games().any(|builtin| builtin.name == name) => {
                let help = "a question opens no file: send a game's `text`, or `start` it and then ask with no game";
                return Err(Error::BadInput(format!("`{}` is not a built-in game\nhelp: {help}", excerpt(&name, 80))));
            }
            (Some(name), None) => Params::builtin(&name)?,
            (None, Some(text)) => Params::from_text("game.toml", &text)?,
            (None, None) if self.params.is_none() => return Ok(base),
            (None, None) => base.params()?,
        };
        if let Some(values) = self.params {
            params.set_json(values.get())?;
        }
        Ok(Subject::Params(params))
    }
}

impl Limits {
    /// The session's budgets, lowered to these.
    fn under(self, session: &Control) -> Result<Control> {
        let seconds =
            |seconds| Duration::try_from_secs_f64(seconds).map_err(|why| bad_request(format!("`max_time`: {why}")));
        Ok(Control {
            max_steps: session.max_steps.min(self.max_steps.unwrap_or(u64::MAX)),
            max_memory: session.max_memory.min(self.max_memory.unwrap_or(u64::MAX)),
            max_time: self.max_time.map(seconds).transpose()?.into_iter().chain(session.max_time).min(),
            max_positions: self.max_positions.into_iter().chain(session.max_positions).min(),
            ..session.clone()
        })
    }
}
