//! Every question, as data. The command, Python and the JSON protocol each build a [`Request`], and
//! [`Request::answer`] gives its [`Answer`].
//!
//! To add a question: give it a struct in `commands`, a variant here, a variant of [`Body`], and a report.

mod answer;
mod commands;
mod environment;
mod fields;
mod saved;
mod source;
mod start;
mod text;
mod think;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub use self::answer::{Answer, Body};
pub use self::commands::ask::Ask;
pub use self::commands::check::{Check, CheckResult, Findings};
pub use self::commands::compare::Compare;
pub use self::commands::levels::Levels;
pub use self::commands::logs::{Replay, Verdicts, Verify};
pub use self::commands::odds::Odds;
pub use self::commands::report::Report;
pub use self::commands::run::{Judge, LogKind, PlanText, Ran, Run, Staged};
pub use self::commands::sim::{Draw, Sim};
pub use self::commands::solve::{Luck, Solve, Solved};
pub use self::commands::sweep::Sweep;
pub use self::commands::teams::{Meta, Picking, Teams};
pub use self::commands::tune::Tune;
pub use self::commands::versus::Versus;
pub use self::commands::weights::Weights;
pub use self::environment::{Environment, Subject};
pub use self::fields::{Fields, Names};
pub(crate) use self::saved::{fields_and_settings, read_questions};
pub use self::source::Source;
pub use self::start::Start;
pub use self::text::command_line::command_line;
pub(crate) use self::text::command_line::question_line;
pub use self::text::quantities::{parse_count, parse_draw, parse_playouts, parse_quantity, saturated};
pub use self::think::{Play, Playouts, Thinking};
use crate::reports::Runs;
use crate::words::{list, suggest};
use crate::{Result, catch_panic};

/// A question. In JSON it is an object whose `do` names the question, and whose other fields are its options.
///
/// Read it with `try_from`. `Deserialize` only checks the types of the options, which is how flags are worked out.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Request {
    Run(Run),
    Solve(Solve),
    Odds(Odds),
    Versus(Versus),
    Sim(Sim),
    Compare(Compare),
    Sweep(Sweep),
    Tune(Tune),
    Weights(Weights),
    Levels(Levels),
    Teams(Teams),
    Meta(Meta),
    Report(Report),
    Check(Check),
    Verify(Verify),
    Replay(Replay),
    Judge(Judge),
}

impl Request {
    /// The name of each question.
    pub const NAMES: [&str; 17] = [
        "run", "solve", "odds", "versus", "sim", "compare", "sweep", "tune", "levels", "teams", "meta", "report",
        "check", "verify", "replay", "judge", "weights",
    ];

    /// Works out the answer. A panic on the way is an [`Error::Internal`](crate::Error::Internal).
    pub fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        let control = env.control;
        let answer = catch_panic(|| {
            control.within(|| match self {
                Request::Run(request) => request.answer(env),
                Request::Solve(request) => request.answer(env),
                Request::Odds(request) => request.answer(env),
                Request::Versus(request) => request.answer(env),
                Request::Sim(request) => request.answer(env),
                Request::Compare(request) => request.answer(env),
                Request::Sweep(request) => request.answer(env),
                Request::Tune(request) => request.answer(env),
                Request::Weights(request) => request.answer(env),
                Request::Levels(request) => request.answer(env),
                Request::Teams(request) => request.answer(env),
                Request::Meta(request) => request.answer(env),
                Request::Report(request) => request.answer(env),
                Request::Check(request) => request.answer(env),
                Request::Verify(request) => request.answer(env),
                Request::Replay(request) => request.answer(env),
                Request::Judge(request) => request.answer(env),
            })
        })?;
        Ok(Answer { runs: Runs::of(self, &env.subject).seeded(answer.seed()), ..answer })
    }

    /// Whether it names a log, whose game it can use if it is given no other.
    pub fn has_log(&self) -> bool {
        match self {
            Request::Run(Run { start, .. })
            | Request::Solve(Solve { start, .. })
            | Request::Odds(Odds { start, .. })
            | Request::Versus(Versus { start, .. })
            | Request::Sim(Sim { start, .. }) => start.from_log.is_some(),
            Request::Verify(_) | Request::Replay(_) => true,
            _ => false,
        }
    }
}

/// The error says which option is wrong, and why.
impl TryFrom<Json> for Request {
    type Error = String;

    fn try_from(json: Json) -> Result<Request, String> {
        let Json::Object(mut fields) = json else { return Err("a request is a JSON object".into()) };
        let Some(Json::String(name)) = fields.shift_remove("do") else {
            return Err(format!("`do` must name one of {}", list(Request::NAMES)));
        };
        Ok(match name.as_str() {
            "run" => Request::Run(Fields::read(fields)?),
            "solve" => Request::Solve(Fields::read(fields)?),
            "odds" => Request::Odds(Fields::read(fields)?),
            "versus" => Request::Versus(Fields::read(fields)?),
            "sim" => Request::Sim(Fields::read(fields)?),
            "compare" => Request::Compare(Fields::read(fields)?),
            "sweep" => Request::Sweep(Fields::read(fields)?),
            "tune" => Request::Tune(Fields::read(fields)?),
            "weights" => Request::Weights(Fields::read(fields)?),
            "levels" => Request::Levels(Fields::read(fields)?),
            "teams" => Request::Teams(Fields::read(fields)?),
            "meta" => Request::Meta(Fields::read(fields)?),
            "report" => Request::Report(Fields::read(fields)?),
            "check" => Request::Check(Fields::read(fields)?),
            "verify" => Request::Verify(Fields::read(fields)?),
            "replay" => Request::Replay(Fields::read(fields)?),
            "judge" => Request::Judge(Fields::read(fields)?),
            _ => return Err(format!("there is no question `{name}`: {}", suggest(&name, "questions", Request::NAMES))),
        })
    }
}
