//! The protocol's requests that step a fight.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::{Session, bad_request, to_json};
use crate::{Control, Error, Fight, Game, Header, Log, Menu, Outcome, Params, Record, Result, Setup, Wide};

/// The version of the protocol.
const PROTOCOL: u32 = 1;

/// The name of each [`Verb`].
pub(super) const VERBS: [&str; 7] = ["start", "choose", "undo", "state", "hint", "save", "restore"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Action {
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
    /// Takes up a fight, and gives the reply that `start` would.
    pub fn start(&mut self, fight: Fight) -> Result<String> {
        self.move_to(fight, true)
    }

    /// A fight is changed as a copy, which takes its place only once all has gone well.
    pub(super) fn play(&mut self, action: Action) -> Result<String> {
        match action.verb {
            Verb::Start => self.start(begin(action, &self.control)?),
            Verb::Restore => self.start(self.restore(&action.log.ok_or_else(|| lacks("log"))?)?),
            Verb::State => self.move_to(self.current()?.clone(), true),
            Verb::Hint => Ok(json!({"hint": self.current()?.hint()?}).to_string()),
            Verb::Choose => {
                let mut fight = self.current()?.clone();
                match action.option.ok_or_else(|| lacks("option"))? {
                    Json::String(word) => fight.choose_word(&word)?,
                    index => fight.choose(index.as_u64().ok_or_else(|| lacks("option"))? as usize)?,
                }
                self.move_to(fight, false)
            }
            Verb::Undo => {
                let mut fight = self.current()?.clone();
                if fight.undo()? {
                    self.move_to(fight, true)
                } else {
                    Err(Error::bad_input("there is no choice to undo"))
                }
            }
            Verb::Save => {
                let mut log = Vec::new();
                self.current()?.save(if action.compact { Record::Compact } else { Record::Full }, &mut log)?;
                Ok(json!({"log": String::from_utf8_lossy(&log)}).to_string())
            }
        }
    }

    fn move_to(&mut self, mut fight: Fight, with_state: bool) -> Result<String> {
        let reply = reply(&mut fight, with_state)?;
        self.fight = Some(fight);
        Ok(reply)
    }

    fn current(&self) -> Result<&Fight> {
        self.fight.as_ref().ok_or_else(|| Error::bad_input("there is no fight yet: send `start` first"))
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

fn begin(action: Action, control: &Control) -> Result<Fight> {
    let game = control.within(|| load(action.game, action.text, action.params))?;
    let setup = action.sides.map_or_else(|| game.choosing(&Setup::default()), Setup::choosing);
    game.fight(&Setup { seed: action.seed.map(|seed| seed.0), ..setup }, control)
}

fn load(game: Option<String>, text: Option<String>, values: Option<Box<RawValue>>) -> Result<Game> {
    let mut params = match (game, text) {
        (Some(game), None) => Params::open(game)?,
        (None, Some(text)) => Params::from_text("game.toml", &text)?,
        _ => return Err(Error::bad_input("`start` needs either `game` (a name or a path) or `text` (a game file's)")),
    };
    if let Some(values) = values {
        params.set_json(values.get())?;
    }
    params.bind()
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
    let events = events.into_iter().collect::<Result<_, _>>().map_err(|error| crate::bug(&error.to_string()))?;
    to_json(&Progress { state, events, menu: fight.menu(), result: fight.outcome() })
}

fn lacks(field: &str) -> Error {
    bad_request(format!("it lacks a valid `{field}`"))
}
