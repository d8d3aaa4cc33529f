//! Plans: the free sides' choices, given in advance.

use std::cell::LazyCell;

use serde::Deserialize;

use crate::log::{check_format, json_problem};
use crate::words::{count, excerpt, list, nearest};
use crate::{Action, Error, Fight, Menu, Result, Sink, Step, Unit, Wide};

/// The version of the plan format, which a plan's JSON may give as `format`.
const FORMAT: u64 = 1;

/// The choices of the free sides, in order. A choice with one option is a step too.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    moves: Vec<Move>,
    sides: Vec<String>,
    seed: Option<u64>,
}

#[derive(Clone, Debug)]
enum Move {
    /// A name or a label, perhaps with `@target`.
    Word(String),
    Step(Step),
}

/// What a plan takes from `solve`'s JSON.
#[derive(Deserialize)]
struct Solution {
    plan: Option<Vec<serde_json::Value>>,
    #[serde(default)]
    sides: Vec<String>,
    seed: Option<Wide>,
}

impl Plan {
    /// Reads names or labels between commas or line ends, a JSON list of those or of steps, or `solve`'s JSON.
    /// `name` is for messages.
    pub fn parse(name: &str, text: &str) -> Result<Plan> {
        let text = text.trim_start_matches('\u{feff}').trim();
        let malformed = |error: serde_json::Error| {
            let (line, column, problem) = (error.line(), error.column(), json_problem(&error));
            Error::BadInput(format!("{name}:{line}:{column}: this is not a plan: {problem}"))
        };
        if text.starts_with('{') {
            let whole: serde_json::Value = serde_json::from_str(text).map_err(malformed)?;
            check_format(name, "plan", whole["format"].as_u64().unwrap_or(FORMAT), FORMAT)?;
            let Solution { plan, sides, seed } = serde_json::from_str(text).map_err(malformed)?;
            let items = plan.ok_or_else(|| Error::BadInput(format!("{name} holds no `plan`")))?;
            return Ok(Plan { sides, seed: seed.map(|seed| seed.0), ..Plan::from_json(name, items)? });
        }
        match serde_json::from_str(text) {
            Ok(items) => Plan::from_json(name, items),
            Err(error) if text.starts_with('[') && (text.contains('{') || !text.ends_with(']')) => {
                Err(malformed(error))
            }
            Err(_) => {
                let inner = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
                let words =
                    inner.split([',', '，', '、', '\n', '\r']).map(|word| word.trim().trim_matches(['\'', '"']));
                Ok(Plan::from_words(words.filter(|word| !word.is_empty())))
            }
        }
    }

    /// A plan of names or labels, each with `@target` where there is a choice of target.
    pub fn from_words<T: Into<String>>(words: impl IntoIterator<Item = T>) -> Plan {
        Plan { moves: words.into_iter().map(|word| Move::Word(word.into())).collect(), ..Plan::default() }
    }

    /// A plan of whole steps.
    pub fn from_steps(steps: impl IntoIterator<Item = Step>) -> Plan {
        Plan { moves: steps.into_iter().map(Move::Step).collect(), ..Plan::default() }
    }

    /// The sides that it was made for, if it says.
    pub fn sides(&self) -> &[String] {
        &self.sides
    }

    /// The seed that it was made for, if it says.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The index of the option that the step at `index` picks from `menu`. `units` is called only to look a name up.
    #[doc(hidden)]
    pub fn pick(&self, index: usize, menu: &Menu, units: impl FnOnce() -> Vec<Unit>) -> Result<usize> {
        let round = menu.round();
        let option = match self.moves.get(index) {
            Some(Move::Word(word)) => menu.find(word, units),
            Some(Move::Step(step)) => menu.find_step(step),
            None => {
                let (steps, options) = (count(index as u64, "step"), menu.summary());
                return Err(Error::BadInput(format!("the plan runs out in round {round}, after {steps}\n{options}")));
            }
        };
        option
            .map_err(|problem| Error::BadInput(format!("step {} of the plan, in round {round}: {problem}", index + 1)))
    }

    fn from_json(name: &str, items: Vec<serde_json::Value>) -> Result<Plan> {
        let read = |(index, item): (usize, serde_json::Value)| match item {
            serde_json::Value::String(word) => Ok(Move::Word(word)),
            serde_json::Value::Object(_) => serde_json::from_value(item)
                .map(Move::Step)
                .map_err(|error| Error::BadInput(format!("{name}: step {}: {error}", index + 1))),
            other => Ok(Move::Word(other.to_string())),
        };
        Ok(Plan { moves: items.into_iter().enumerate().map(read).collect::<Result<_>>()?, ..Plan::default() })
    }
}

/// Is called at each choice, with the option that was taken at the one before. It gives a thinker's option, or `None` if
/// the choice is not a thinker's.
pub type Thought<'a> = &'a mut dyn FnMut(Option<usize>) -> Result<Option<usize>>;

impl Fight {
    /// Fights to the end by a plan, handing `sink` the lines recorded. It gives the number of steps left over.
    pub fn follow(&mut self, plan: &Plan, sink: Sink<'_>) -> Result<usize> {
        self.follow_with(plan, &mut |_| Ok(None), sink)
    }

    /// The same, but `thinker` is asked first at each choice.
    pub fn follow_with(&mut self, plan: &Plan, thinker: Thought<'_>, sink: Sink<'_>) -> Result<usize> {
        let (mut made, mut last) = (0, None);
        while self.advance_into(sink)?.is_some() {
            let Some(menu) = self.menu() else { break };
            let option = match thinker(last)? {
                Some(option) => option,
                None => {
                    made += 1;
                    plan.pick(made - 1, menu, || self.units())?
                }
            };
            self.choose(option)?;
            last = Some(option);
        }
        Ok(plan.moves.len() - made)
    }
}

impl Menu {
    /// The index of the option that a word of a plan picks, or why it picks none. A target is a unit's id or name.
    /// `units` is called only to look a name up.
    #[doc(hidden)]
    pub fn find(&self, word: &str, units: impl FnOnce() -> Vec<Unit>) -> Result<usize, String> {
        let (name, target) = match word.rsplit_once('@') {
            Some((name, target)) if self.called(word).is_empty() => (name.trim(), Some(target.trim())),
            _ => (word, None),
        };
        let mut found = self.called(name);
        let units = LazyCell::new(units);
        let bears = |unit: usize, name: &str| units.as_slice().get(unit).is_some_and(|unit| unit.name == name);
        if found.is_empty() {
            found.extend(
                (0..self.options.len())
                    .filter(|&index| self.options[index].chosen_unit().is_some_and(|unit| bears(unit, name))),
            );
        }
        if found.is_empty() {
            return Err(self.why_not(name));
        }
        if let Some(target) = target {
            let is_meant = |unit| target.parse().map_or_else(|_| bears(unit, target), |id: usize| id == unit);
            found.retain(|&index| self.options[index].target().is_some_and(is_meant));
        }
        match found[..] {
            [] => Err(format!("`{name}` can't be aimed at `{}`\n{}", target.unwrap_or_default(), self.summary())),
            [first, ..] if found.iter().all(|&other| self.options[other] == self.options[first]) => Ok(first),
            _ => Err(format!(
                "`{word}` could be any of {}",
                excerpt(&list(found.iter().map(|&index| &self.options[index])), 300)
            )),
        }
    }

    /// The index of the option that is this step, whatever its label, or why there is none.
    #[doc(hidden)]
    pub fn find_step(&self, step: &Step) -> Result<usize, String> {
        let is_same = |option: &Step| {
            let same_action = match (&option.action, &step.action) {
                (Action::Skill { skill: ours, .. }, Action::Skill { skill: theirs, .. }) => ours == theirs,
                (Action::Answer { option: ours, .. }, Action::Answer { option: theirs, .. }) => ours == theirs,
                _ => false,
            };
            same_action
                && (option.round, option.unit) == (step.round, step.unit)
                && (option.prompt(), option.target()) == (step.prompt(), step.target())
        };
        self.options.iter().position(is_same).ok_or_else(|| {
            let whose = |step: &Step| {
                step.unit.map(|unit| format!("unit {unit} in ")).unwrap_or_default() + &format!("round {}", step.round)
            };
            match self.options.first().filter(|option| whose(option) != whose(step)) {
                Some(option) => format!("it is for {}, but the choice is for {}", whose(step), whose(option)),
                None if self.called(&step.name()).is_empty() => self.why_not(&step.name()),
                None => format!("`{step}` is not a legal move\n{}", self.summary()),
            }
        })
    }

    /// The options with this name, or failing that, with this label.
    fn called(&self, name: &str) -> Vec<usize> {
        let by =
            |key: fn(&Step) -> String| (0..self.options.len()).filter(move |&index| key(&self.options[index]) == name);
        let named: Vec<usize> = by(Step::name).collect();
        if named.is_empty() { by(Step::label).collect() } else { named }
    }

    fn why_not(&self, name: &str) -> String {
        if let Some(skill) = self.unavailable.iter().find(|skill| skill.skill == name || skill.label == name) {
            return format!("`{name}` can't be used: {}\n{}", skill.why, self.summary());
        }
        let known: Vec<String> = self.options.iter().flat_map(|option| [option.name(), option.label()]).collect();
        let help = nearest(name, known.iter().map(String::as_str)).map(|near| format!("help: did you mean `{near}`?"));
        format!("`{}` is not a legal move\n{}", excerpt(name, 80), help.unwrap_or_else(|| self.summary()))
    }

    fn summary(&self) -> String {
        const MOST: usize = 24;
        let more = if self.options.len() > MOST { ", …" } else { "" };
        format!("help: the options are {}{more}", list((0..self.options.len().min(MOST)).map(|index| self.word(index))))
    }
}
