//! The questions that a game file holds, answered together.
//!
//! ```
//! use turnwright::{Control, Params};
//!
//! let text = r#"
//!     format = 2
//!     extends = "ogre"
//!     questions."Who wins?" = "sim -n 100"
//! "#;
//! let answers = Params::from_text("game.toml", text)?.report(&[], Some(1), &Control::default())?;
//! assert_eq!(answers.questions[0].answer["fights"], 100);
//! assert!(answers.page("").contains("Who wins?"));
//! # Ok::<(), turnwright::Error>(())
//! ```

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use turnwright_report::{Chapter, html, xlsx};

use crate::reports::questions::document;
use crate::request::{Environment, Names, Report, Subject};
use crate::{Budget, Control, Error, Params, Result, Wide, catch_panic};

/// The answer of `report`.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Answers {
    /// The title of the game.
    pub title: String,
    /// Each question, in the order of the game file.
    pub questions: Vec<Answered>,
    /// The seed of the questions that have none of their own, if any of those was random.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<Wide>,
    /// Whether some answer is partial or missing.
    pub partial: bool,
    /// What ran out last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
    #[serde(skip)]
    pub(crate) chapters: Vec<Chapter>,
}

/// One question, with its answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answered {
    /// Its name in the game file.
    pub name: String,
    /// What it asks, as written there.
    pub ask: Json,
    /// The JSON answer of its command, or null if there is none.
    pub answer: Json,
    /// The budget that cut it short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Budget>,
    /// The mistake that left it without an answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

impl Params {
    /// Answers the game's questions: those that `only` gives by name or by number from 1, or else all. Without a `seed`
    /// one is drawn. If the work is cancelled or a budget runs out, the answer is partial. No question reads a file.
    pub fn report(&self, only: &[&str], seed: Option<u64>, control: &Control) -> Result<Answers> {
        let request = Report { only: Names(only.iter().map(|name| name.to_string()).collect()), seed: seed.map(Wide) };
        let env = Environment::new(Subject::Params(self.clone()), control);
        catch_panic(|| control.within(|| request.answers(&env)))
    }
}

impl Answers {
    /// One HTML file that works offline. It ends with `command`: what gives the same answer again.
    pub fn page(&self, command: &str) -> String {
        html::render(&document(self), command)
    }

    /// The bytes of an `.xlsx` file, with a sheet for each question.
    pub fn workbook(&self) -> Result<Vec<u8>> {
        xlsx::render(&document(self)).map_err(|why| Error::bad_input(format!("the report won't fit a workbook: {why}")))
    }
}
