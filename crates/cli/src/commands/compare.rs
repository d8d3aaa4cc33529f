//! `compare`: two versions of a game on the same seeds.

use std::path::PathBuf;

use clap::{ArgGroup, ValueHint};
use turnwright::Result;
use turnwright::request::{Compare, Names, Request, Sim, Start, Subject};

use super::sim::SizeFlags;
use crate::context::{Context, Exit};
use crate::flags::{GameFlags, ParamFlags, ThinkerFlags};
use crate::report::ReportFlags;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("change").required(true).multiple(true))]
#[command(override_usage = "turnwright compare [OPTIONS] <GAME> <AFTER | --with NAME=VALUE | --with-params FILE>")]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// The second version's game file; --params and --set apply to both [default: the same game]
    #[arg(value_hint = ValueHint::AnyPath, group = "change")]
    after: Option<String>,
    /// Set one param in the second version only; may repeat
    #[arg(long, value_name = "NAME=VALUE", group = "change")]
    with: Vec<String>,
    /// Set params from a file in the second version only
    #[arg(long, value_name = "FILE", group = "change")]
    with_params: Vec<PathBuf>,
    #[command(flatten)]
    size: SizeFlags,
    #[command(flatten)]
    thinkers: ThinkerFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let outputs = args.report.open()?;
    let before = args.game.open()?.bind()?;
    let mut after = args.after.map_or_else(|| Ok(before.params()), |game| args.game.params.open(&game))?;
    ParamFlags { params: args.with_params, set: args.with }.apply(&mut after)?;
    let start = Start { seed: context.seed(), sides: Names(args.thinkers.sides), ..Start::default() };
    let batch = Sim { thinking: args.thinkers.think.thinking()?, ..args.size.sim(start) };
    let request = Request::Compare(Compare { after: Some(after.bind()?), batch });
    let answer = outputs.ask(Subject::Game(before), &request, context)?;
    outputs.write(&answer, context)
}
