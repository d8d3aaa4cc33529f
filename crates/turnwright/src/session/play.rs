//! The protocol's requests that step a fight.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::game::GameFields;
use super::line::Line;
use super::story::{self, Sentence};
use super::unsent::Unsent;
use super::{Session, bad_request, to_json};
use crate::odds::Policy;
use crate::request::{Playouts, Subject, Thinking};
use crate::words::{excerpt, list};
use crate::{
    Control, Error, Fight, Game, Header, Language, Log, Menu, Outcome, Params, Record, Result, Setup, View, Wide,
};

/// The version of the protocol.
const PROTOCOL: u32 = 1;

/// The name of each [`Verb`].
pub(super) const VERBS: [&str; 7] = ["start", "choose", "undo", "state", "hint", "save", "restore"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Action {
    sides: Option<Vec<String>>,
    side: Option<String>,
    seed: Option<Wide>,
    think: Option<Playouts>,
    minimize: Option<String>,
    maximize: Option<String>,
    policy: Option<String>,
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

/// What a reply holds.
#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Progress,
    /// The state as well.
    State,
    /// The same, for a fight that doesn't follow from the last reply.
    Afresh,
}

/// What every reply that moves the fight holds.
#[derive(Serialize)]
struct Progress<'a, Units> {
    #[serde(skip_serializing_if = "Option::is_none")]
    viewer: Option<&'a str>,
    #[serde(flatten)]
    state: Option<State<'a, Units>>,
    events: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    story: Option<Vec<Sentence>>,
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
        self.move_to(fight, Reply::Afresh, None, None)
    }

    /// A fight is changed as a copy, which takes its place only once all has gone well.
    pub(super) fn play(&mut self, verb: &str, mut line: Line<'_>, control: &Control) -> Result<String> {
        let verb = Verb::deserialize(Json::from(verb)).map_err(bad_request)?;
        let story = story::wanted(&mut line, control)?;
        let (game, action) = (GameFields::take(&mut line)?, line.rest::<Action>()?);
        if action.side.is_some() && !matches!(verb, Verb::State) {
            return Err(bad_request("only `state` takes `side`; `start` takes `sides`"));
        }
        let has_aim = action.minimize.is_some() || action.maximize.is_some();
        if !matches!(verb, Verb::Start) && (has_aim || action.think.is_some() && !matches!(verb, Verb::Hint)) {
            return Err(bad_request("only `start` and `hint` take `think`, and only `start` takes an aim"));
        }
        if action.policy.is_some() && !matches!(verb, Verb::Start) {
            return Err(bad_request("only `start` takes `policy`"));
        }
        match verb {
            Verb::Start => {
                let game = control.within(|| self.load(&game))?;
                self.move_to(begin(&game, action, control)?, Reply::Afresh, None, story)
            }
            Verb::Restore => {
                self.move_to(self.restore(&action.log.ok_or_else(|| lacks("log"))?)?, Reply::Afresh, None, story)
            }
            Verb::State => self.state(action.side, story),
            Verb::Hint => {
                let hint = match action.think {
                    None => self.current()?.hint()?,
                    Some(Playouts::Each(playouts)) => self.current()?.think(playouts)?,
                    Some(Playouts::BySide(_)) => return Err(bad_request("the `think` of a hint is one number")),
                };
                Ok(json!({"hint": hint}).to_string())
            }
            Verb::Choose => {
                let mut fight = self.current()?.clone();
                match action.option.ok_or_else(|| lacks("option"))? {
                    Json::String(word) => fight.choose_word(&word)?,
                    index => fight.choose(usize::deserialize(index).map_err(|_| lacks("option"))?)?,
                }
                self.move_to(fight, Reply::Progress, None, story)
            }
            Verb::Undo => {
                let mut fight = self.current()?.clone();
                if fight.undo()? {
                    self.move_to(fight, Reply::Afresh, None, story)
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

    /// Advances the fight, and tells what happened and what comes next. In a game with secrets the reply is for `side`,
    /// or else for the side that is to choose.
    fn move_to(
        &mut self,
        mut fight: Fight,
        reply: Reply,
        side: Option<String>,
        story: Option<Language>,
    ) -> Result<String> {
        fight.keep_secrets_in_errors();
        let new = Unsent::advance(&mut fight, story)?;
        if reply == Reply::Afresh {
            (self.viewer, self.unsent) = (None, Unsent::default());
        }
        self.unsent.append(new);
        let (header, chooser) = (fight.header(), fight.chooser());
        let viewer =
            side.or(chooser.map(Into::into)).or(self.viewer.take()).or(header.played().first().map(|&it| it.into()));
        let viewer = viewer.filter(|_| header.has_secrets());
        let view = View::new(header, viewer.as_deref());
        let seen = (reply != Reply::Progress).then(|| (view.header(header), view.board(fight.board())));
        let state = seen.as_ref().map(|(header, board)| State {
            protocol: PROTOCOL,
            header,
            round: fight.inner.round(),
            units: board.standings(),
        });
        let (events, told) = self.unsent.take(&viewer, &fight);
        let menu = fight.menu().map(|menu| story::menu(menu, story));
        let reply = to_json(&Progress {
            viewer: viewer.as_deref(),
            state,
            events,
            story: story.map(|_| told.into_iter().flatten().collect()),
            menu: menu
                .as_deref()
                .filter(|_| viewer.as_deref().zip(chooser).is_none_or(|(viewer, side)| viewer == side)),
            result: fight.outcome().map(|outcome| view.outcome(outcome)),
        })?;
        drop((seen, menu));
        (self.fight, self.viewer) = (Some(fight), viewer);
        Ok(reply)
    }

    fn state(&mut self, side: Option<String>, story: Option<Language>) -> Result<String> {
        let fight = self.current()?;
        let played = fight.header().played();
        if let Some(side) = side.as_deref().filter(|side| !played.contains(side)) {
            let (side, free) = (excerpt(side, 80), list(played));
            return Err(bad_request(format!("`{side}` is not one of the sides that are played here: {free}")));
        }
        self.move_to(fight.clone(), Reply::State, side, story)
    }

    fn current(&self) -> Result<&Fight> {
        self.fight.as_ref().ok_or_else(|| Error::bad_input("there is no fight yet: send `start` first"))
    }

    /// Alone among the requests, `start` may name a game on disk.
    fn load(&mut self, fields: &GameFields<'_>) -> Result<Game> {
        match (&fields.game, &fields.text) {
            (Some(path), None) if !fields.has_files() => fields.apply(Params::open(path)?, &Default::default())?.bind(),
            (Some(_), None) | (None, Some(_)) => self.open(fields, Subject::None)?.game(),
            _ => Err(Error::bad_input("`start` needs either `game` (a name or a path) or `text` (a game file's)")),
        }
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

fn begin(game: &Game, action: Action, control: &Control) -> Result<Fight> {
    let thinking = Thinking { think: action.think, minimize: action.minimize, maximize: action.maximize };
    let setup = action.sides.map_or_else(|| thinking.with_chooser(Setup::default(), game), Setup::choosing);
    let setup = Setup { seed: action.seed.map(|seed| seed.0), ..thinking.for_opponents(setup, game)? };
    match action.policy {
        Some(text) => game.fight_against(&Policy::from_json("the policy", text.as_bytes())?, &setup, control),
        None => game.fight(&setup, control),
    }
}

fn lacks(field: &str) -> Error {
    bad_request(format!("it lacks a valid `{field}`"))
}
