//! `solve`: the best plan, with a proof.

use serde::{Deserialize, Serialize};

use crate::odds::Policy;
use crate::request::{Answer, Body, Environment, Fields, Staged, Start};
use crate::solve::{self, Objective, Question, Solution, Verdict, Worth};
use crate::{Budget, Control, Plan, Result, Setup};

/// The best plan. By default it is a win in the fewest rounds.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Solve {
    #[serde(flatten)]
    pub start: Start,
    pub minimize: Option<String>,
    pub maximize: Option<String>,
    pub then_minimize: Option<String>,
    pub then_maximize: Option<String>,
    /// A condition that the ending must meet, in place of a win.
    pub goal: Option<String>,
    /// Whether to count the optimal plans.
    pub count: bool,
    /// Whether to turn off all pruning but the merging of equal positions.
    pub exhaustive: bool,
    /// Whether to turn off every short cut.
    pub plain: bool,
    pub luck: Option<Luck>,
    /// Whether to solve again without each skill.
    pub worth: bool,
    /// Whether to keep the reply to every roll, with the worst luck.
    pub keep_policy: bool,
}

/// How the dice fall, in place of a seed.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Luck {
    Best,
    Worst,
}

/// The answer of `solve`.
#[derive(Serialize)]
pub struct Solved {
    #[serde(flatten)]
    pub solution: Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub worth: Option<Vec<Worth>>,
    #[serde(skip)]
    pub goal: Option<String>,
    /// The plan's fight, unless there is no plan or its dice fell by luck.
    #[serde(skip)]
    pub staged: Option<Staged>,
    #[serde(skip)]
    pub policy: Option<Policy>,
}

impl Fields for Solve {
    fn conflict(&self) -> Option<&'static str> {
        if self.minimize.is_some() && self.maximize.is_some() {
            Some("give `minimize` or `maximize`, and not both")
        } else if self.then_minimize.is_some() && self.then_maximize.is_some() {
            Some("give `then_minimize` or `then_maximize`, and not both")
        } else if self.keep_policy && self.luck != Some(Luck::Worst) {
            Some("only a search with the worst luck has a policy to keep: any other plan needs its own rolls")
        } else {
            self.start.conflict()
        }
    }
}

impl Solve {
    pub(crate) fn question(&self) -> Question {
        let objective = |least: &Option<String>, most: &Option<String>| {
            least.as_ref().map(Objective::minimize).or(most.as_ref().map(Objective::maximize))
        };
        Question {
            objective: objective(&self.minimize, &self.maximize).unwrap_or_default(),
            tie_break: objective(&self.then_minimize, &self.then_maximize),
            goal: self.goal.clone(),
            count: self.count,
            exhaustive: self.exhaustive,
            plain: self.plain,
            luck: self.luck.map(|luck| if luck == Luck::Best { solve::Luck::Best } else { solve::Luck::Worst }),
            ..Question::default()
        }
    }

    pub(crate) fn answer(&self, env: &mut Environment<'_>) -> Result<Answer> {
        self.validate()?;
        let (setup, question, control) = (self.start.setup(env)?, self.question(), env.control);
        let (game, watch) = (env.game()?, control.watch());
        let solution = game.solve(&setup, &question, control)?;
        let setup = Setup { sides: solution.sides.clone(), ..setup };

        // The searches that follow share the time budget with the first.
        let rest = || Control { max_time: watch.time_left(), ..control.clone() };
        let is_optimal = solution.status == Verdict::Optimal;
        let to_weigh = solution.plan.as_ref().filter(|_| self.worth && is_optimal);
        let worth = to_weigh.map(|plan| game.worth(&setup, &question, plan, &rest())).transpose()?;
        let policy =
            (self.keep_policy && is_optimal).then(|| game.sure_policy(&setup, &question, &rest())).transpose()?;

        let plan = solution.plan.clone().filter(|_| self.luck.is_none()).map(Plan::from_steps);
        let staged = plan.is_some().then_some(Staged { game, setup, plan });
        env.finish(Body::Solve(Box::new(Solved { solution, worth, goal: self.goal.clone(), staged, policy })))
    }
}

impl Solved {
    pub(crate) fn stopped(&self) -> Option<Budget> {
        self.solution.budget.or(self.worth.iter().flatten().find_map(|skill| skill.budget))
    }
}
