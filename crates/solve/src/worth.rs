//! What each skill is worth: the optimum with it taken away.

use std::time::Instant;

use serde::Serialize;
use turnwright_fight::{Action, Budget, Control, Error, Fight, Record, Result, Setup, Step};
use turnwright_number::Number;
use turnwright_rules::Game;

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
    /// The `prefer` declarations that the proof leaned on.
    pub assumes: Vec<String>,
}

/// Solves `question` again without each skill that a unit has when it makes a choice of `plan`. The searches share the
/// time budget.
///
/// A skill that the plan doesn't use is no exception: a unit that lacks it may be free to do nothing.
pub fn worth(game: &Game, setup: &Setup, question: &Question, plan: &[Step], control: &Control) -> Result<Vec<Worth>> {
    let (began, objective) = (Instant::now(), question.objective.clone());
    let question =
        Question { objective, goal: question.goal.clone(), exhaustive: question.exhaustive, ..Question::default() };
    let without = |(skill, label): (String, String)| {
        let setup = Setup { without: [&setup.without[..], std::slice::from_ref(&skill)].concat(), ..setup.clone() };
        let max_time = control.max_time.map(|time| time.saturating_sub(began.elapsed()));
        let found = solve(game, &setup, &question, &Control { max_time, ..control.clone() })?;
        let is_use = |step: &&Step| matches!(&step.action, Action::Skill { skill: used, .. } if *used == skill);
        let (uses, status, assumes) = (plan.iter().filter(is_use).count(), found.status, found.assumes);
        Ok(Worth { skill, label, uses, status, value: found.value, bound: found.bound, budget: found.budget, assumes })
    };
    skills_on_offer(game, setup, plan, control)?.into_iter().map(without).collect()
}

/// The name and label of each skill in the plan's menus, usable or not, in the order met.
fn skills_on_offer(game: &Game, setup: &Setup, plan: &[Step], control: &Control) -> Result<Vec<(String, String)>> {
    let mut fight = Fight::new(game, setup, Record::Nothing, &control.unhurried())?;
    let mut skills = Vec::new();
    for step in plan {
        let Some(menu) = fight.advance()? else { break };
        let usable = menu.options.iter().filter(|step| matches!(step.action, Action::Skill { .. }));
        let unusable = menu.unavailable.iter().map(|skill| (skill.skill.clone(), skill.label.clone()));
        for skill in usable.map(|step| (step.name(), step.label())).chain(unusable) {
            if !skills.contains(&skill) && !setup.without.contains(&skill.0) && !setup.without.contains(&skill.1) {
                skills.push(skill);
            }
        }
        let option = menu.find_step(step).map_err(Error::BadInput)?;
        fight.choose(option)?;
    }
    Ok(skills)
}
