//! The requests that can be put to many variants of a game, by `sweep`, `tune` or a game's own checks.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::lab::{Batch, Question};
use crate::request::text::command_line::quoted;
use crate::request::text::flags;
use crate::request::{Environment, Fields, Odds, Run, Sim, Solve, Start, Thinking, Versus};
use crate::{Error, Result, Setup, Think};

/// A request about one game. In JSON it is an object like any request, or text such as `odds --best`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", try_from = "Json")]
pub enum Ask {
    Run(Run),
    Solve(Solve),
    Odds(Odds),
    Versus(Versus),
    Sim(Sim),
}

impl Default for Ask {
    fn default() -> Ask {
        Ask::Sim(Sim::default())
    }
}

impl TryFrom<Json> for Ask {
    type Error = String;

    fn try_from(json: Json) -> Result<Ask, String> {
        let mut fields = match json {
            Json::String(text) => flags::read(&text)?,
            Json::Object(fields) => fields,
            _ => return Err("expected a request, or a command as text".into()),
        };
        Ok(match fields.shift_remove("do").as_ref().and_then(Json::as_str) {
            Some("run") => Ask::Run(Fields::read(fields)?),
            Some("solve") => Ask::Solve(Fields::read(fields)?),
            Some("odds") => Ask::Odds(Fields::read(fields)?),
            Some("versus") => Ask::Versus(Fields::read(fields)?),
            Some("sim") => Ask::Sim(Fields::read(fields)?),
            _ => return Err("only run, solve, odds, versus and sim can be asked of each variant".into()),
        })
    }
}

impl Ask {
    /// Reads a command with its flags, such as `sim -n 5000`. `origin` says where the text came from.
    pub fn parse(origin: &str, text: &str) -> Result<Ask> {
        Ask::try_from(Json::from(text)).map_err(|why| {
            let help =
                "give `run`, `solve`, `odds`, `versus` or `sim`, with its flags but no game, as in \"sim -n 5000\"";
            Error::BadInput(format!("{origin}: can't ask `{text}`: {why}\nhelp: {help}"))
        })
    }

    /// How to give a flag of the question that was put beside `--ask`, if it is one. `next` is the word after it.
    pub fn help_with(flag: &str, next: Option<&str>) -> Option<String> {
        let with_value = next.map(|value| format!("{flag} {}", quoted(value)));
        let mut asks = ["sim", "odds", "solve", "versus", "run"].into_iter().flat_map(|command| {
            [flag].into_iter().chain(with_value.as_deref()).map(move |it| format!("{command} {it}"))
        });
        let ask = asks.find(|ask| flags::read(ask).is_ok())?;
        Some(format!("it is a flag of the question, so write --ask {}", quoted(&ask)))
    }

    /// The same, with `thinking` for `sides`, if it has any side think.
    pub fn thinking(mut self, thinking: Thinking, sides: Vec<String>) -> Result<Ask> {
        if thinking.think.is_none() {
            return Ok(self);
        }
        let (own, start): (_, &mut Start) = match &mut self {
            Ask::Run(Run { thinking, start, .. }) | Ask::Sim(Sim { thinking, start, .. }) => (thinking, start),
            Ask::Solve(_) | Ask::Odds(_) | Ask::Versus(_) => {
                return Err(Error::bad_input("sides think only in `run` and `sim`"));
            }
        };
        if std::mem::replace(own, thinking).think.is_some() {
            return Err(Error::bad_input("`think` is given twice: in the question, and beside it"));
        }
        start.sides.0.extend(sides);
        Ok(self)
    }

    /// The question, with its log and its policy read once for all variants. `seed` is for one that has none.
    pub(crate) fn question(&self, seed: Option<u64>, env: &mut Environment<'_>) -> Result<Question> {
        let seeded = |setup: Setup| Setup { seed: setup.seed.or(seed), ..setup };
        let refuse = |options: &str| Err(Error::bad_input(format!("{options} can't be asked of each variant")));
        match self {
            Ask::Run(run)
                if run.policy.is_some() || run.record.is_some() || run.explain || !run.lineups.draw.is_empty() =>
            {
                refuse("a `run` with `policy`, `record`, `explain` or `draw`")
            }
            Ask::Solve(solve) if solve.worth || solve.keep_policy => refuse("a `solve` with `worth` or `keep_policy`"),
            Ask::Versus(versus) if versus.keep_policy => refuse("a `versus` with `keep_policy`"),
            Ask::Run(run) => {
                let plan = run.plan()?;
                Ok(Question::Run(seeded(run.setup(plan.as_ref(), env)?), plan))
            }
            Ask::Solve(solve) => Ok(Question::Solve(seeded(solve.start.setup(env)?), solve.question())),
            Ask::Odds(odds) => Ok(Question::Odds(seeded(odds.start.setup(env)?), odds.question(env)?)),
            Ask::Versus(versus) => Ok(Question::Versus(seeded(versus.start.setup(env)?), versus.question(env)?)),
            Ask::Sim(sim) => {
                let mut batch = sim.batch(env)?;
                batch.setup = seeded(batch.setup);
                Ok(Question::Sim(batch))
            }
        }
    }
}

impl Question {
    /// The same, with this many playouts for the sides that think in it. If none does, they are for the sides that it
    /// names, or else for the first.
    pub(crate) fn thinking(&self, playouts: u64, game: &turnwright_rules::Game) -> Result<Question> {
        let mut question = self.clone();
        let (Question::Run(setup, None) | Question::Sim(Batch { setup, policy: None, .. })) = &mut question else {
            return Err(Error::bad_input("levels of skill are only for `run` and `sim`, with no plan or policy"));
        };
        if setup.think.is_empty() {
            let mut sides = std::mem::take(&mut setup.sides);
            sides.extend(game.sides().first().filter(|_| sides.is_empty()).map(|side| side.name.clone()));
            setup.think.extend(sides.into_iter().map(|side| Think::new(side, playouts)));
        }
        setup.think.iter_mut().for_each(|think| think.playouts = playouts);
        Ok(question)
    }
}
