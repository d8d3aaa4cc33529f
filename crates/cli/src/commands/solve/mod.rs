//! `solve`: the best plan for a fight, with a proof.

mod course;
mod report;

use std::time::Instant;

use serde::Serialize;
use turnwright::solve::{Objective, Question, Solution, Verdict, Worth};
use turnwright::{Control, Result};

use self::course::Course;
use crate::context::{Context, Exit};
use crate::flags::FightFlags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
    #[command(flatten)]
    question: QuestionFlags,
    /// Also solve without each skill, to show what it is worth
    #[arg(long)]
    worth: bool,
    /// Show every step of a long plan
    #[arg(long)]
    full: bool,
}

/// The flags that shape the question.
#[derive(clap::Args)]
pub struct QuestionFlags {
    /// Make this measure as small as can be [default: rounds]
    #[arg(long, value_name = "MEASURE")]
    minimize: Option<String>,
    /// Make this measure as large as can be
    #[arg(long, value_name = "MEASURE", conflicts_with = "minimize")]
    maximize: Option<String>,
    /// Break ties by the least of this measure
    #[arg(long, value_name = "MEASURE")]
    then_minimize: Option<String>,
    /// Break ties by the most of this measure
    #[arg(long, value_name = "MEASURE", conflicts_with = "then_minimize")]
    then_maximize: Option<String>,
    /// Look for an ending that meets this, in place of a win, such as "winner == boss"
    #[arg(long, value_name = "CONDITION")]
    goal: Option<String>,
    /// Count the optimal plans
    #[arg(long)]
    count: bool,
    /// Turn off all pruning but the merging of equal positions
    #[arg(long)]
    exhaustive: bool,
}

impl QuestionFlags {
    pub fn question(&self) -> Question {
        let objective = |least: &Option<String>, most: &Option<String>| {
            least.as_ref().map(Objective::minimize).or(most.as_ref().map(Objective::maximize))
        };
        Question {
            objective: objective(&self.minimize, &self.maximize).unwrap_or_default(),
            tie_break: objective(&self.then_minimize, &self.then_maximize),
            goal: self.goal.clone(),
            count: self.count,
            exhaustive: self.exhaustive,
            ..Question::default()
        }
    }
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    solution: Solution,
    #[serde(skip_serializing_if = "Option::is_none")]
    worth: Option<Vec<Worth>>,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (game, mut setup) = args.fight.load(context)?;
    let (question, control, began) = (args.question.question(), context.control(), Instant::now());
    let solution = game.solve(&setup, &question, control)?;
    setup.sides.clone_from(&solution.sides);
    let rest =
        Control { max_time: control.max_time.map(|time| time.saturating_sub(began.elapsed())), ..control.clone() };
    let to_weigh = solution.plan.as_ref().filter(|_| args.worth && solution.status == Verdict::Optimal);
    let worth = to_weigh.map(|plan| game.worth(&setup, &question, plan, &rest)).transpose()?;
    let to_show = solution.plan.as_ref().filter(|_| !context.flags.json);
    let course = to_show.map(|plan| Course::of(&game, &setup, plan, control)).transpose()?;
    let is_cut_short = solution.budget.is_some() || worth.iter().flatten().any(|skill| skill.budget.is_some());
    let answer = Answer { solution, worth };
    context.answer(&answer, |screen| {
        if let Some(course) = &course {
            course.print(args.full, screen);
        }
        report::verdict(&answer.solution, &question, screen);
        if let Some(worth) = &answer.worth {
            report::worth(&answer.solution, worth, screen);
        }
    })?;
    Ok(if is_cut_short { Exit::OutOfBudget } else { Exit::Answered })
}
