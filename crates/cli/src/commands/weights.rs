//! `weights`: what a step in each stat or cell is worth.

use serde_json::Value as Json;
use turnwright::Result;
use turnwright::request::{Request, Sim, Start, Weights};

use super::sim::SizeFlags;
use crate::context::{Context, Exit};
use crate::flags::{GameFlags, ThinkFlags};
use crate::report::ReportFlags;

const FIGHTS_HELP: &str = "How many fights each step gets, or the most with --precision [default: 4000]";

#[derive(clap::Args)]
#[command(mut_arg("fights", |flag| flag.help(FIGHTS_HELP)))]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// Add to a stat, a param, a cell, or each of table.*.column; may repeat [default: each stat, by about a tenth]
    #[arg(long, value_name = "NAME[=AMOUNT]")]
    step: Vec<String>,
    /// The side whose stats are stepped, and which thinks [default: the first side]
    #[arg(long, value_name = "SIDE")]
    side: Option<String>,
    /// The figure to measure, such as mean.rounds [default: the side's win rate]
    #[arg(long, value_name = "FIGURE")]
    show: Option<String>,
    #[command(flatten)]
    size: SizeFlags,
    #[command(flatten)]
    think: ThinkFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (outputs, subject) = (args.report.open()?, args.game.subject()?);
    let Sim { fights, precision, .. } = args.size.sim(Start::default());
    let request = Request::Weights(Weights {
        step: args.step.iter().map(|text| step(text)).collect(),
        side: args.side,
        show: args.show,
        fights,
        precision,
        thinking: args.think.thinking()?,
        seed: context.seed(),
    });
    let answer = outputs.ask(subject, &request, context)?;
    outputs.write(&answer, context)
}

/// A name, and the text of its amount if it has one.
fn step(text: &str) -> (&str, Option<Json>) {
    text.rsplit_once('=').map_or((text.trim(), None), |(name, amount)| (name.trim(), Some(amount.into())))
}
