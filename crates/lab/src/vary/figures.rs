//! Figures and conditions over the JSON of an answer.

use serde_json::Value;
use turnwright_fight::Result;
use turnwright_fight::words::list;
use turnwright_number::Number;
use turnwright_rules::{Condition, Game};

/// The statuses of `solve`, and the reasons for an ending that every game has.
const WORDS: [&str; 8] =
    ["optimal", "impossible", "unbounded", "limit", "last_side_standing", "tie", "stalemate", "max_rounds"];
/// What a table shows unless it is told otherwise, of the fields that an answer has.
const USUAL: [&str; 12] = [
    "winner",
    "reason",
    "status",
    "value",
    "count",
    "win",
    "draw",
    "endless",
    "unfinished",
    "rounds",
    "mean",
    "measures",
];
/// Shown only where they happen.
const RARE: [&str; 3] = ["draw", "endless", "unfinished"];

/// Whether `condition` holds of an answer about `game`. `origin` says where the condition came from.
pub fn holds(origin: &str, condition: &str, answer: &Value, game: &Game) -> Result<bool> {
    Ok(Condition::parse(origin, condition)?.holds(answer, &bare_words(game))?)
}

/// The words that stand for themselves in a condition.
pub fn bare_words(game: &Game) -> Vec<String> {
    game.sides().iter().map(|side| side.name.clone()).chain(WORDS.map(String::from)).collect()
}

/// A field of an answer, of any type, or else an expression that gives a number.
pub struct Figure {
    pub text: String,
    expression: Result<Condition>,
}

impl Figure {
    pub fn new(origin: &str, text: &str) -> Figure {
        Figure { text: text.trim().into(), expression: Condition::parse(origin, text).map_err(Into::into) }
    }

    pub fn of(&self, answer: &Value, words: &[String]) -> Result<Value> {
        match self.text.split('.').try_fold(answer, |part, key| part.get(key)) {
            Some(field) => Ok(field.clone()),
            None if answer.is_null() => Ok(Value::Null),
            None => Ok(self.number(answer, words)?.map_or(Value::Null, |number| match number.to_i64() {
                Some(whole) if whole.unsigned_abs() < 1 << 53 => whole.into(),
                _ => number.to_f64().into(),
            })),
        }
    }

    pub fn number(&self, answer: &Value, words: &[String]) -> Result<Option<Number>> {
        let expression = self.expression.as_ref().map_err(Clone::clone)?;
        expression.number(answer, words).map_err(|mut mistakes| {
            for mistake in &mut mistakes.0 {
                mistake.help = self.help(answer, mistake.help.take());
            }
            mistakes.into()
        })
    }

    /// A path such as `heroes` or `mean.rounds` may end as one of the answer's own figures does.
    fn help(&self, answer: &Value, given: Option<String>) -> Option<String> {
        let paths: Vec<String> = usual_figures(answer).into_iter().map(|(path, _)| path).collect();
        let is_path = self.text.chars().all(|letter| letter.is_alphanumeric() || "._".contains(letter));
        let ends_alike =
            |path: &&String| **path != self.text && path.rsplit('.').next() == self.text.rsplit('.').next();
        match paths.iter().find(ends_alike).filter(|_| is_path) {
            Some(path) => Some(format!("did you mean `{path}`?")),
            None => given.or((!paths.is_empty()).then(|| format!("the main figures are {}", list(&paths)))),
        }
    }
}

/// The paths of the usual figures that some of these answers have.
pub fn usual_columns<'a>(answers: impl Iterator<Item = &'a Value> + Clone) -> Vec<Vec<&'a str>> {
    let mut columns = Vec::new();
    for name in USUAL {
        for field in answers.clone().filter_map(|answer| answer.get(name)) {
            let paths = match field {
                Value::Object(parts) => parts.keys().map(|part| vec![name, part]).collect(),
                _ if field.is_null() && name != "winner" => Vec::new(),
                _ if RARE.contains(&name) && field.as_f64() == Some(0.0) => Vec::new(),
                _ => vec![vec![name]],
            };
            for path in paths {
                if !columns.contains(&path) {
                    columns.push(path);
                }
            }
        }
    }
    columns
}

/// The usual figures of one answer, each with its path.
pub fn usual_figures(answer: &Value) -> Vec<(String, Value)> {
    let columns = usual_columns(std::iter::once(answer)).into_iter();
    columns.map(|path| (path.join("."), field(answer, &path))).collect()
}

pub fn field(answer: &Value, path: &[&str]) -> Value {
    path.iter().fold(answer, |part, &key| &part[key]).clone()
}
