//! `sim`: many fights.

mod report;

use std::path::PathBuf;

use clap::ArgGroup;
use turnwright::lab::Batch;
use turnwright::{Game, Result};

use super::odds::open_policy;
use super::run::{self, OutputFlags};
use crate::ask::{DrawFlags, SizeFlags};
use crate::context::{Context, Exit};
use crate::figures::exit;
use crate::flags::FightFlags;
use crate::html::HtmlFlag;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("of_one_fight").args(["log", "full", "explain"]).multiple(true).requires("index"))]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
    #[command(flatten)]
    size: SizeFlags,
    /// Have a saved policy play its sides, in place of their tactics
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    draw: DrawFlags,
    /// The heroes to draw from: a list of keys, or a table's file [default: the side's catalogue]
    #[arg(long, value_name = "HEROES", requires = "draw")]
    pool: Option<String>,
    /// Run only this fight of the batch, counting from 0, and tell it as `run` does
    #[arg(long = "fight", value_name = "INDEX", requires = "seed")]
    index: Option<u64>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    html: HtmlFlag,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let page = args.html.open()?;
    let (game, setup) = args.fight.load(context)?;
    let policy = args.policy.map(|path| open_policy(&path, &game, context)).transpose()?;
    let mut batch = Batch { policy, ..args.size.batch(setup, args.draw.lineups()) };
    if let (Some(lineups), Some(pool)) = (&mut batch.lineups, &args.pool) {
        lineups.pool = Some(heroes(&game, &lineups.sides[0].0, pool)?);
    }
    if let Some(index) = args.index {
        let (game, setup) = game.fight_of(&batch, index)?;
        let followed = batch.policy.map(|policy| game.follow(&policy, &setup, context.control())).transpose()?;
        let (setup, plan) = followed.map_or((setup, None), |(setup, plan)| (setup, Some(plan)));
        return run::fight(game, &setup, plan, &args.output, page, context);
    }
    let answer = game.sim(&batch, context.control())?;
    page.report(game.title(), answer.seed, |report| report.simulation(&answer))?;
    context.answer(&answer, |screen| report::print(game.title(), &answer, screen))?;
    Ok(exit(answer.stopped, context))
}

/// Reads a pool just as the side's own units are read.
fn heroes(game: &Game, side: &str, pool: &str) -> Result<Vec<serde_json::Value>> {
    let (param, mut params) = (game.roster_param(side)?, game.params());
    params.set(param, pool)?;
    Ok(params.get(param)?.as_array().cloned().unwrap_or_default())
}
