//! Choices: those on offer, and those made.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Value;

/// One choice: a step of a plan, an option of a menu, or a `choice` event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Fields")]
#[non_exhaustive]
pub struct Step {
    /// The round in which it is made, or 0 before the first.
    pub round: u64,
    /// The unit that it is made for, if there is one.
    pub unit: Option<usize>,
    /// What is chosen.
    #[serde(flatten)]
    pub action: Action,
}

/// What a step chooses.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Action {
    /// To use a skill.
    #[non_exhaustive]
    Skill {
        /// Its name.
        skill: String,
        /// What people call it.
        label: String,
        /// The unit that it is aimed at, if it has a single target.
        target: Option<usize>,
    },
    /// To answer any other question that the rules put.
    #[non_exhaustive]
    Answer {
        /// The question.
        prompt: String,
        /// The answer.
        option: Value,
        /// Whether the answer is the id of a unit.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        of_units: bool,
    },
}

/// A choice that a free side must make.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Menu {
    /// The legal options. There is at least one, and a choice is answered by its index here.
    pub options: Vec<Step>,
    /// The skills that the unit has but can't use now.
    pub unavailable: Vec<Unavailable>,
}

/// A skill that a menu lacks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Unavailable {
    /// Its name.
    pub skill: String,
    /// What people call it.
    pub label: String,
    /// Why it can't be used.
    pub why: String,
}

impl Step {
    /// The unit that it is aimed at, if there is one.
    pub fn target(&self) -> Option<usize> {
        match self.action {
            Action::Skill { target, .. } => target,
            Action::Answer { .. } => None,
        }
    }

    /// The question that it answers, unless it is a skill.
    pub fn prompt(&self) -> Option<&str> {
        match &self.action {
            Action::Skill { .. } => None,
            Action::Answer { prompt, .. } => Some(prompt),
        }
    }

    /// The unit that it gives as its answer, if the question was which unit.
    pub fn chosen_unit(&self) -> Option<usize> {
        match &self.action {
            Action::Answer { option, of_units: true, .. } => option.number()?.to_index(),
            _ => None,
        }
    }

    /// The skill's name, or the option.
    pub fn name(&self) -> String {
        match &self.action {
            Action::Skill { skill, .. } => skill.clone(),
            Action::Answer { option, .. } => option.to_string(),
        }
    }

    /// The skill's label, or the option.
    pub fn label(&self) -> String {
        match &self.action {
            Action::Skill { label, .. } => label.clone(),
            Action::Answer { .. } => self.name(),
        }
    }
}

/// The step as a plan's text gives it: `skill@target`, or the option.
impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name())?;
        self.target().map_or(Ok(()), |target| write!(out, "@{target}"))
    }
}

impl Menu {
    /// The round of the choice.
    pub fn round(&self) -> u64 {
        self.options.first().map_or(0, |step| step.round)
    }

    /// The shortest text that picks the option at `index` in a plan: it has a target only where there is a choice of one.
    #[doc(hidden)]
    pub fn word(&self, index: usize) -> String {
        let (step, name) = (&self.options[index], self.options[index].name());
        let has_rivals = self.options.iter().any(|other| other.target() != step.target() && other.name() == name);
        if has_rivals { step.to_string() } else { name }
    }
}

/// A step as JSON has it. Reading it flat is several times faster than trying each kind in turn.
#[derive(Deserialize)]
struct Fields {
    round: u64,
    unit: Option<usize>,
    skill: Option<String>,
    label: Option<String>,
    target: Option<usize>,
    prompt: Option<String>,
    #[serde(default)]
    option: Value,
    #[serde(default)]
    of_units: bool,
}

impl TryFrom<Fields> for Step {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Step, Self::Error> {
        let Fields { round, unit, skill, label, target, prompt, option, of_units } = fields;
        let action = match (skill, prompt) {
            (Some(skill), None) => Action::Skill { label: label.unwrap_or_else(|| skill.clone()), skill, target },
            (None, Some(prompt)) => Action::Answer { prompt, option, of_units },
            _ => return Err("a choice has either a `skill` or a `prompt`"),
        };
        Ok(Step { round, unit, action })
    }
}
