//! `solve`: the best plan for a fight, with a proof.

use std::path::PathBuf;

use turnwright::Result;
use turnwright::request::{Body, Luck, Request, Solve};

use super::odds::PolicyFile;
use crate::context::{Context, Exit};
use crate::flags::FightFlags;
use crate::report::ReportFlags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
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
    /// Turn off every short cut, to check the answer that they give
    #[arg(long)]
    plain: bool,
    /// Take the dice to fall this way, in place of a seed
    #[arg(long, value_enum)]
    luck: Option<LuckFlag>,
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
    report: ReportFlags,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum LuckFlag {
    /// The best win that is possible at all
    Best,
    /// A win that no dice can prevent, and its worst course
    Worst,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (mut outputs, policy_file) = (args.report.open()?, PolicyFile::open(args.save_policy.as_deref())?);
    outputs.in_full = args.full;
    let request = Request::Solve(Solve {
        start: args.fight.start(context),
        minimize: args.minimize,
        maximize: args.maximize,
        then_minimize: args.then_minimize,
        then_maximize: args.then_maximize,
        goal: args.goal,
        count: args.count,
        exhaustive: args.exhaustive,
        plain: args.plain,
        luck: args.luck.map(|luck| if luck == LuckFlag::Best { Luck::Best } else { Luck::Worst }),
        worth: args.worth,
        keep_policy: args.save_policy.is_some(),
    });
    let answer = outputs.ask(args.fight.subject()?, &request, context)?;
    policy_file.write(&answer, context)?;
    let has_plan = matches!(&answer.body, Body::Solve(solved) if solved.solution.plan.is_some());
    if has_plan && args.luck == Some(LuckFlag::Worst) && args.save_policy.is_none() {
        outputs.tip = Some("solve-tip");
    }
    outputs.write(&answer, context)
}
