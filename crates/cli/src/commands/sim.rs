//! `sim`: many fights.

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::ArgGroup;
use turnwright::Result;
use turnwright::lab::number;
use turnwright::request::{Draw, Request, Run, Sim, Source, Start, parse_count, parse_draw};

use super::run::{self, OutputFlags};
use crate::context::{Context, Exit};
use crate::flags::{FightFlags, ThinkFlags};
use crate::report::ReportFlags;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("of_one_fight").args(["log", "explain"]).multiple(true).requires("index"))]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
    #[command(flatten)]
    size: SizeFlags,
    #[command(flatten)]
    think: ThinkFlags,
    /// Have a saved policy play its sides, in place of their tactics
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    /// Add each unit's damage taken, shields, uptimes and lost turns to --json; a report has them unasked
    #[arg(long, conflicts_with = "index")]
    breakdown: bool,
    #[command(flatten)]
    draw: DrawFlags,
    /// Run only this fight of the batch, counting from 0, and tell it as `run` does
    #[arg(long = "fight", value_name = "INDEX", requires = "seed", conflicts_with = "csv")]
    index: Option<u64>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlags,
}

/// How many fights to run.
#[derive(clap::Args)]
pub struct SizeFlags {
    /// How many fights to run, or the most with --precision [default: 10000, or 200 random line-ups]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count)]
    fights: Option<u64>,
    /// Run until every win rate is known to within this, such as 0.5%
    #[arg(long, value_name = "SHARE", value_parser = |text: &str| number(text).map(|share| share.to_f64()))]
    precision: Option<f64>,
}

/// Random line-ups.
#[derive(clap::Args)]
pub struct DrawFlags {
    /// Draw this side's units at random, and rank the heroes; may repeat [default size: as it is]
    #[arg(long, value_name = "SIDE[=SIZE]", value_parser = parse_draw)]
    draw: Vec<(String, Option<usize>)>,
    /// How many fights each random line-up gets [default: 20]
    #[arg(long, value_name = "N", value_parser = parse_count, requires = "draw")]
    each: Option<u64>,
    /// The heroes to draw from: a list of keys, or a file if the line-up is a table [default: the side's catalogue]
    #[arg(long, value_name = "HEROES", requires = "draw")]
    pool: Option<String>,
}

impl DrawFlags {
    pub fn lineups(self) -> Draw {
        let DrawFlags { draw, each, pool } = self;
        Draw { draw: draw.into_iter().collect(), pool: pool.map(Into::into), each: each.and_then(NonZeroU64::new) }
    }
}

impl SizeFlags {
    pub fn sim(&self, start: Start) -> Sim {
        Sim { start, fights: self.fights.and_then(NonZeroU64::new), precision: self.precision, ..Sim::default() }
    }
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (start, policy) = (args.fight.start(context), args.policy.map(|path| Source::File { path }));
    let thinking = args.think.thinking()?;
    let lineups = args.draw.lineups();
    if args.index.is_some() {
        let request = Run { start, policy, thinking, fight: args.index, lineups, ..Run::default() };
        return run::fight(&args.fight, request, &args.output, &args.report.html, context);
    }
    let request = Request::Sim(Sim { policy, breakdown: args.breakdown, thinking, lineups, ..args.size.sim(start) });
    let mut outputs = args.report.open()?;
    let answer = outputs.ask(args.fight.subject()?, &request, context)?;
    outputs.in_full = args.output.story.full;
    outputs.tip = answer.seed().map(|_| "sim-tip");
    outputs.write(&answer, context)
}
