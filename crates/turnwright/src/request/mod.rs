//! Every question, as data. The command, Python and the JSON protocol each build a [`Request`], and
//! [`Request::answer`] gives its [`Answer`].
//!
//! To add a question: give it a struct with an `answer` method, a variant here, a variant of [`Body`], and a report.

mod answer;
mod ask;
mod batch;
mod check;
mod command_line;
mod compare;
mod environment;
mod fields;
mod flag_types;
mod flags;
mod levels;
mod logs;
mod odds;
mod question;
mod report;
mod run;
mod solve;
mod source;
mod teams;
mod think;
mod tune;
mod vary;
mod versus;
mod weights;
mod written;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub use self::answer::{Answer, Body};
pub use self::ask::Ask;
pub use self::batch::{Draw, Sim};
pub use self::check::{Check, CheckResult, Findings};
pub use self::command_line::command_line;
pub use self::compare::Compare;
pub use self::environment::{Environment, Start, Subject};
pub use self::fields::{Fields, Names};
pub use self::flags::{parse_count, parse_draw, parse_quantity, saturated};
pub use self::levels::Levels;
pub use self::logs::{Replay, Verdicts, Verify};
pub use self::odds::Odds;
pub(crate) use self::question::fields_and_settings;
pub use self::report::{Report, ReportShare};
pub use self::run::{Judge, LogKind, PlanText, Ran, Run, Staged};
pub use self::solve::{Luck, Solve, Solved};
pub(crate) use self::source::before_reading;
pub use self::source::{Source, on_each_read};
pub use self::teams::{Meta, Picking, Teams};
pub use self::think::{Play, Playouts, Thinking, parse_playouts};
pub use self::tune::Tune;
pub use self::vary::Sweep;
pub use self::versus::Versus;
pub use self::weights::Weights;
pub(crate) use self::written::{question_line, read_questions};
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
            Request::Compare(_) | Request::Sweep(_) | Request::Tune(_) | Request::Levels(_) => false,
            Request::Teams(_) | Request::Meta(_) | Request::Report(_) => false,
            Request::Check(_) | Request::Judge(_) => false,
            Request::Weights(_) => false,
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
