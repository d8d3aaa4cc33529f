//! The JSON protocol of `play --json` and the C library. `docs/play.md` describes it.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use crate::{Control, Error, Fight, Header, Log, Menu, Outcome, Params, Record, Result, Setup, Wide};

/// The version of the protocol.
const PROTOCOL: u32 = 1;

/// Takes requests and gives replies, each one line of JSON. A bad request gets an error, and changes nothing.
pub struct Session {
    control: Control,
    fight: Option<Fight>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    #[serde(rename = "do")]
    verb: Verb,
    game: Option<String>,
    text: Option<String>,
    /// Kept as text, so that a decimal is read from its digits.
    params: Option<Box<RawValue>>,
    sides: Option<Vec<String>>,
    seed: Option<Wide>,
    option: Option<Json>,
    log: Option<String>,
    #[serde(default)]
    compact: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Verb {
    Start,
    Choose,
    Undo,
    State,
    Hint,
    Save,
    Restore,
}

/// What every reply that moves the fight holds.
#[derive(Serialize)]
struct Progress<'a, Units> {
    #[serde(flatten)]
    state: Option<State<'a, Units>>,
    events: Vec<Box<RawValue>>,
    menu: Option<&'a Menu>,
    result: Option<Outcome>,
}

/// All that a client needs to draw the fight afresh.
#[derive(Serialize)]
struct State<'a, Units> {
    protocol: u32,
    header: &'a Header,
    round: u64,
    units: Units,
}

impl Session {
    /// A session with no fight yet.
    pub fn new(control: &Control) -> Session {
        Session { control: control.clone(), fight: None }
    }

    /// Takes up a fight, and gives the reply that `start` would.
    pub fn start(&mut self, mut fight: Fight) -> Result<String> {
        let opening = reply(&mut fight, true)?;
        self.fight = Some(fight);
        Ok(opening)
    }

    /// The fight, once there is one.
    pub fn fight(&self) -> Option<&Fight> {
        self.fight.as_ref()
    }

    /// Answers one request. The reply has no line end.
    pub fn send(&mut self, request: &[u8]) -> String {
        crate::catch_panic(|| self.answer(request)).unwrap_or_else(|error| Session::refusal(&error))
    }

    /// The reply that reports an error.
    #[doc(hidden)]
    pub fn refusal(error: &Error) -> String {
        let kind = match error {
            Error::Budget(..) => "budget",
            Error::Rejected(_) => "rejected",
            Error::Internal(_) => "internal",
            _ => "bad_input",
        };
        json!({"error": {"kind": kind, "message": error.worded(crate::Advice::words)}}).to_string()
    }

    fn answer(&mut self, request: &[u8]) -> Result<String> {
        let request: Request =
            serde_json::from_slice(request).map_err(|error| Error::bad_input(format!("bad request: {error}")))?;
        match request.verb {
            Verb::Start => self.start(begin(request, &self.control)?),
            Verb::Restore => self.start(self.restore(&request.log.ok_or_else(|| lacks("log"))?)?),
            Verb::State => reply(self.current()?, true),
            Verb::Hint => Ok(json!({"hint": self.current()?.hint()?}).to_string()),
            Verb::Choose => {
                let fight = self.current()?;
                match request.option.ok_or_else(|| lacks("option"))? {
                    Json::String(word) => fight.choose_word(&word)?,
                    index => fight.choose(index.as_u64().ok_or_else(|| lacks("option"))? as usize)?,
                }
                reply(fight, false)
            }
            Verb::Undo => match self.current()?.undo()? {
                true => reply(self.current()?, true),
                false => Err(Error::bad_input("there is no choice to undo")),
            },
            Verb::Save => {
                let mut log = Vec::new();
                self.current()?.save(if request.compact { Record::Compact } else { Record::Full }, &mut log)?;
                Ok(json!({"log": String::from_utf8_lossy(&log)}).to_string())
            }
        }
    }

    fn current(&mut self) -> Result<&mut Fight> {
        self.fight.as_mut().ok_or_else(|| Error::bad_input("there is no fight yet: send `start` first"))
    }

    fn restore(&self, text: &str) -> Result<Fight> {
        let log = Log::read("the log", text.as_bytes(), &self.control)?;
        let game = match &self.fight {
            Some(fight) if log.header().compact => fight.game(),
            _ => log.game()?,
        };
        game.restore(log, &self.control)
    }
}

fn begin(request: Request, control: &Control) -> Result<Fight> {
    let mut params = match (request.game, request.text) {
        (Some(game), None) => Params::open(game)?,
        (None, Some(text)) => Params::from_text("game.toml", &text)?,
        _ => return Err(Error::bad_input("`start` needs either `game` (a name or a path) or `text` (a game file's)")),
    };
    if let Some(values) = request.params {
        params.set_json(values.get())?;
    }
    let game = params.bind()?;
    let setup = request.sides.map_or_else(|| game.choosing(&Setup::default()), Setup::choosing);
    game.fight(&Setup { seed: request.seed.map(|seed| seed.0), ..setup }, control)
}

/// Advances the fight, and tells what happened and what comes next.
fn reply(fight: &mut Fight, with_state: bool) -> Result<String> {
    let events = fight.collect(|moment| RawValue::from_string(moment.json.into()))?;
    let state = with_state.then(|| State {
        protocol: PROTOCOL,
        header: fight.header(),
        round: fight.inner.round(),
        units: fight.board().standings(),
    });
    let events = events.into_iter().collect::<Result<_, _>>().map_err(Error::bad_input)?;
    serde_json::to_string(&Progress { state, events, menu: fight.menu(), result: fight.outcome() })
        .map_err(Error::bad_input)
}

fn lacks(field: &str) -> Error {
    Error::bad_input(format!("bad request: it lacks a valid `{field}`"))
}
