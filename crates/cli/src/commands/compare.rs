//! `compare`: two versions of a game on the same seeds.

use std::path::PathBuf;

use clap::{ArgGroup, ValueHint};
use serde_json::Value as Json;
use turnwright::Result;
use turnwright::request::{Compare, Names, Request, Sim, Start, Subject};

use super::sim::{DrawFlags, SizeFlags};
use super::sweep::axis;
use crate::context::{Context, Exit};
use crate::flags::{GameFlags, ThinkerFlags, set_each};
use crate::report::ReportFlags;

const FIGHTS_HELP: &str =
    "How many fights to run, or the most with --precision [default: 10000, 1000 at each point, or 20000 with --draw]";
const DRAW_HELP: &str = "Draw this side's units at random, and say which heroes moved; may repeat";

#[derive(clap::Args)]
#[command(group = ArgGroup::new("change").required(true).multiple(true))]
#[command(override_usage = "turnwright compare [OPTIONS] <GAME> <AFTER | --with NAME=VALUE | --with-params FILE>")]
#[command(mut_arg("fights", |flag| flag.help(FIGHTS_HELP)))]
#[command(mut_arg("draw", |flag| flag.help(DRAW_HELP)))]
#[command(mut_arg("each", |flag| flag.help("How many fights each random line-up gets [default: 1]")))]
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
    /// Compare at each value of a param or a cell, and say which moved; may repeat
    #[arg(long, value_name = "NAME=VALUES", value_parser = axis, conflicts_with = "draw")]
    over: Vec<(String, Json)>,
    /// The figure to compare at each value, such as mean.rounds [default: the first side's win rate]
    #[arg(long, value_name = "FIGURE", requires = "over")]
    show: Option<String>,
    #[command(flatten)]
    draw: DrawFlags,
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
    let setting = |text: &String| text.split_once('=').map(|(name, value)| (name.trim().into(), value.into()));
    let is_only_set = args.after.is_none() && args.with_params.is_empty();
    let with = args.with.iter().filter(|_| is_only_set).filter_map(setting).collect();
    let mut after = args.after.map_or_else(|| Ok(before.params()), |game| args.game.params.open(&game))?;
    args.with_params.iter().try_for_each(|path| after.set_from_file(path))?;
    set_each(&mut after, "--with", &args.with)?;
    let shared = before.params().notes();
    after.notes().iter().filter(|note| !shared.contains(note)).for_each(|note| context.note(note));
    let start = Start { seed: context.seed(), sides: Names(args.thinkers.sides), ..Start::default() };
    let batch = Sim { thinking: args.thinkers.think.thinking()?, lineups: args.draw.lineups(), ..args.size.sim(start) };
    let (over, show) = (args.over.into_iter().collect(), args.show);
    let request = Request::Compare(Compare { after: Some(after.bind()?), with, over, show, batch });
    let answer = outputs.ask(Subject::Game(before), &request, context)?;
    outputs.write(&answer, context)
}
