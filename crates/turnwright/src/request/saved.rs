//! Reads the questions and checks that a game file holds. The file may be a stranger's, so none can name a file.

use serde_json::{Map, Value as Json};
use turnwright_rules::{Condition, NoFiles, Question};

use super::text::flag_types::OF_FILES;
use super::text::flags::CommandLine;
use super::{Ask, Environment, Request, Subject};
use crate::words::{as_text, excerpt, thousands};
use crate::{Control, Error, Game, Mistake, Mistakes, Params, Result, Wide};

const MAX_QUESTIONS: usize = 1000;

/// Commands that give no report about the game's params.
const UNASKED: [&str; 5] = ["report", "check", "verify", "replay", "judge"];
/// To these, a seed would mean that the rolls are known.
const EXACT: [&str; 3] = ["solve", "odds", "versus"];

/// A question that is ready to be answered.
pub(super) struct SavedRequest {
    pub request: Request,
    pub params: Params,
}

/// Reads every question, so that a slip in the last doesn't wait for the first. `seed` is for those that have none.
pub(super) fn read_all<'a>(
    params: &Params,
    questions: impl ExactSizeIterator<Item = Question<'a>>,
    seed: Wide,
    control: &Control,
) -> Result<()> {
    const MOST_MISTAKES: usize = 100;
    if questions.len() > MAX_QUESTIONS {
        let (has, most) = (thousands(questions.len() as u64), thousands(MAX_QUESTIONS as u64));
        return Err(Error::BadInput(format!("the game has {has} questions, and the limit is {most}")));
    }
    let mut mistakes = Vec::new();
    for question in questions {
        control.watch().check()?;
        if let Err(error) = control.within(|| SavedRequest::new(params, question, seed)?.check(control)) {
            mistakes.extend(mistakes_in(question, error)?);
        }
        if mistakes.len() >= MOST_MISTAKES {
            break;
        }
    }
    if mistakes.is_empty() { Ok(()) } else { Err(Error::Mistakes(Mistakes(mistakes))) }
}

/// Finds the mistakes in a game's questions and checks that show without a fight.
pub(crate) fn read_questions(game: &Game, control: &Control) -> Result<()> {
    let params = game.params();
    let mut mistakes = match read_all(&params, params.rules.questions(), Wide(1), control) {
        Err(Error::Mistakes(found)) => found.0,
        other => other.map(|()| Vec::new())?,
    };
    for check in params.rules.checks() {
        let env = &mut Environment::new(Subject::Game(game.clone()), control);
        let asked = Ask::parse(&check.place, &check.ask).and_then(|ask| ask.question(None, env)).map(drop);
        let expected = Condition::parse("--expect", &check.expect).map(drop).map_err(Error::from);
        let set = params.values.clone().set_check(check).map_err(Error::from);
        for (key, result) in [("ask", asked), ("expect", expected), ("set", set)] {
            let Err(error) = result else { continue };
            let own_place = format!("{}: ", check.place);
            mistakes.extend(placed(error, |why| check.mistake(key, why.trim_start_matches(&own_place).into()))?);
        }
    }
    if mistakes.is_empty() { Ok(()) } else { Err(Error::Mistakes(Mistakes(mistakes))) }
}

/// Bad input as mistakes. One that has no place in a file, such as in a flag's value, is made anew by `at`.
fn placed(error: Error, at: impl Fn(&str) -> Mistake) -> Result<Vec<Mistake>> {
    let place = |found: Mistake| match found.file() {
        Some(file) if !file.starts_with("--") => found,
        _ => Mistake { help: found.help, ..at(&found.message) },
    };
    match error {
        Error::Mistakes(found) => Ok(found.0.into_iter().map(place).collect()),
        Error::BadInput(why) => {
            let (cause, help) = why.split_once("\nhelp: ").map_or((&*why, None), |(cause, help)| (cause, Some(help)));
            Ok(vec![Mistake { help: help.map(String::from), ..at(cause) }])
        }
        other => Err(other),
    }
}

/// Bad input as the mistakes of a question. Any other error is given back.
pub(super) fn mistakes_in(question: Question<'_>, error: Error) -> Result<Vec<Mistake>> {
    placed(error, |why| question.mistake(format!("can't ask `{}`: {why}", excerpt(question.name(), 80))))
}

impl SavedRequest {
    pub fn new(params: &Params, question: Question<'_>, seed: Wide) -> Result<SavedRequest> {
        let (mut fields, [set, with]) = fields_and_settings(question.ask()).map_err(Error::BadInput)?;
        let command = fields.get("do").map(as_text).unwrap_or_default();
        if UNASKED.contains(&command.as_str()) {
            return Err(Error::BadInput(format!("`{command}` can't be a part of a report")));
        }
        if let Some(option) = OF_FILES.into_iter().find(|option| fields.contains_key(*option)) {
            return Err(Error::BadInput(format!("a question reads and writes no file, so it can't have `{option}`")));
        }
        let inner = fields.get("ask").and_then(|ask| Ask::try_from(ask.clone()).ok());
        if !EXACT.contains(&command.as_str()) && matches!(inner, None | Some(Ask::Run(_) | Ask::Sim(_))) {
            fields.entry("seed").or_insert(seed.0.into());
        }
        let mut request = Request::try_from(Json::Object(fields)).map_err(Error::BadInput)?;

        let changed = |mut params: Params, settings: &[(String, String)]| -> Result<Params> {
            settings.iter().try_for_each(|(name, text)| params.values.set_text(name, text, &NoFiles))?;
            Ok(params)
        };
        let mut params = params.clone();
        question.apply(&mut params.values)?;
        let params = changed(params, &set)?;
        match (&mut request, with.is_empty()) {
            (Request::Compare(compare), false) => {
                (compare.after, compare.with) = (Some(changed(params.clone(), &with)?.bind()?), with)
            }
            (Request::Compare(_), true) => return Err(Error::bad_input("`compare` needs --with NAME=VALUE")),
            (_, false) => return Err(Error::bad_input("only `compare` takes --with")),
            (_, true) => {}
        }
        Ok(SavedRequest { request, params })
    }

    /// An environment that reads no file.
    pub fn environment<'a>(&self, control: &'a Control) -> Environment<'a> {
        Environment::new(Subject::Params(self.params.clone()), control)
    }

    /// Finds the mistakes that show without a fight.
    fn check(&self, control: &Control) -> Result<()> {
        let mut env = self.environment(control);
        match &self.request {
            Request::Sweep(sweep) => {
                let (grid, question) = sweep.grid(&mut env)?;
                self.params.study(&NoFiles, &question, control, |study| grid.check(study))
            }
            // Its axis may give a param that the game lacks.
            Request::Tune(_) => Ok(()),
            _ => env.game().map(drop),
        }
    }
}

type Settings = Vec<(String, String)>;

/// The fields of the request, and the params that its `set` and its `with` give.
pub(crate) fn fields_and_settings(ask: Json) -> Result<(Map<String, Json>, [Settings; 2]), String> {
    match ask {
        Json::String(text) => {
            let mut line = CommandLine::new(&text)?;
            let settings = [line.take_settings("--set")?, line.take_settings("--with")?];
            Ok((line.fields()?, settings))
        }
        Json::Object(mut fields) => {
            let mut take = |key| match fields.shift_remove(key) {
                None => Ok(Vec::new()),
                Some(Json::Object(set)) => Ok(set.into_iter().map(|(name, value)| (name, as_text(&value))).collect()),
                Some(_) => Err(format!("`{key}` is a table of params")),
            };
            let settings = [take("set")?, take("with")?];
            Ok((fields, settings))
        }
        _ => Err("expected a command as text, or a request as a table".into()),
    }
}
