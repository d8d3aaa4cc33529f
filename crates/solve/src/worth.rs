//! What each skill is worth: the optimum with it taken away.

use std::collections::BTreeSet;

use serde::Serialize;
use turnwright_fight::{Action, Budget, Control, Result, Setup, Step};
use turnwright_number::Number;
use turnwright_rules::{Game, Labelled};

use crate::{Question, Verdict, solve};

/// The answer to a question without one skill.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Worth {
    /// The skill's name.
    pub skill: String,
    /// What people call it.
    pub label: String,
    /// How often the plan with every skill uses it.
    pub uses: usize,
    /// What was proved without it.
    pub status: Verdict,
    /// The objective's value without it.
    pub value: Option<Number>,
    /// At a limit, a value that no plan without it can beat.
    pub bound: Option<Number>,
    /// At a limit, the budget that ran out.
    pub budget: Option<Budget>,
    /// The declarations that the proof leaned on.
    pub assumes: Vec<String>,
}

/// Solves `question` again without each skill that the free sides start with. `plan` is the answer with them all.
/// The searches share the time budget.
///
/// A skill that the plan doesn't use is no exception: a unit that lacks it may be free to do nothing.
pub fn worth(game: &Game, setup: &Setup, question: &Question, plan: &[Step], control: &Control) -> Result<Vec<Worth>> {
    let control = &control.started();
    let question = Question { tie_break: None, count: false, opening: Vec::new(), ..question.clone() };
    let without = |Labelled { name: skill, label }| {
        let setup = Setup { without: [&setup.without[..], std::slice::from_ref(&skill)].concat(), ..setup.clone() };
        let found = solve(game, &setup, &question, control)?;
        let is_use = |step: &&Step| matches!(&step.action, Action::Skill { skill: used, .. } if *used == skill);
        let (uses, status, assumes) = (plan.iter().filter(is_use).count(), found.status, found.assumes);
        Ok(Worth { skill, label, uses, status, value: found.value, bound: found.bound, budget: found.budget, assumes })
    };
    skills(game, setup)?.into_iter().map(without).collect()
}

/// The skills that the free sides start with.
fn skills(game: &Game, setup: &Setup) -> Result<Vec<Labelled>> {
    let options = turnwright_fight::options(game, setup)?;
    let legend = game.compile(&options)?.legend;
    let known: BTreeSet<usize> = options.free.iter().flat_map(|&side| legend.sides[side].skills.clone()).collect();
    let is_left = |skill: &Labelled| !setup.without.contains(&skill.name) && !setup.without.contains(&skill.label);
    Ok(known.into_iter().map(|skill| legend.skills[skill].clone()).filter(is_left).collect())
}
