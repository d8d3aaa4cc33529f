//! `solve`: the best plan for a fight, with a proof.

mod course;
mod lucky;
mod report;

use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;
use turnwright::solve::{Luck, Objective, Question, Solution, Verdict, Worth};
use turnwright::{Control, Error, Plan, Result};

use self::course::Course;
use crate::context::{Context, Exit};
use crate::flags::FightFlags;
use crate::html::HtmlFlag;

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
    /// With --luck worst, write the answer to every roll here, for --policy
    #[arg(long, value_name = "FILE")]
    save_policy: Option<PathBuf>,
    #[command(flatten)]
    html: HtmlFlag,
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
    /// Take the dice to fall this way, in place of a seed
    #[arg(long, value_enum, conflicts_with_all = ["count", "then_minimize", "then_maximize"])]
    luck: Option<LuckFlag>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum LuckFlag {
    /// The best win that is possible at all
    Best,
    /// A win that no dice can prevent, and its worst course
    Worst,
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
            luck: self.luck.map(|luck| if let LuckFlag::Best = luck { Luck::Best } else { Luck::Worst }),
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
    let page = args.html.open()?;
    let (game, mut setup) = args.fight.load(context)?;
    let (question, control, began) = (args.question.question(), context.control(), Instant::now());
    if args.save_policy.is_some() && question.luck != Some(Luck::Worst) {
        return Err(Error::bad_input("only --luck worst has a policy to save: any other plan needs its own rolls"));
    }
    let solution = game.solve(&setup, &question, control)?;
    setup.sides.clone_from(&solution.sides);
    let rest =
        Control { max_time: control.max_time.map(|time| time.saturating_sub(began.elapsed())), ..control.clone() };
    let to_weigh = solution.plan.as_ref().filter(|_| args.worth && solution.status == Verdict::Optimal);
    let worth = to_weigh.map(|plan| game.worth(&setup, &question, plan, &rest)).transpose()?;
    match &args.save_policy {
        Some(path) if solution.status == Verdict::Optimal => {
            super::odds::save_policy(path, &game.sure_policy(&setup, &question, &rest)?, context)?;
        }
        Some(_) => context.note("there is no policy to save"),
        None => {}
    }
    match solution.plan.as_ref().filter(|_| question.luck.is_none()) {
        Some(plan) => page.replay(&game, &setup, Some(&Plan::from_steps(plan.clone())), &control.unhurried())?,
        None => page.report(game.title(), solution.seed, |report| report.solution(&solution))?,
    }
    let to_show = solution.plan.as_ref().filter(|_| !context.flags.json && question.luck.is_none());
    let course = to_show.map(|plan| Course::of(&game, &setup, plan, control)).transpose()?;
    let is_cut_short = solution.budget.is_some() || worth.iter().flatten().any(|skill| skill.budget.is_some());
    let answer = Answer { solution, worth };
    context.answer(&answer, |screen| {
        match &course {
            Some(course) => course.print(args.full, screen),
            None => lucky::print(&answer.solution, args.full, screen),
        }
        report::verdict(&answer.solution, &question, screen);
        if let Some(worth) = &answer.worth {
            report::worth(&answer.solution, worth, screen);
        }
    })?;
    Ok(if is_cut_short { Exit::OutOfBudget } else { Exit::Answered })
}
