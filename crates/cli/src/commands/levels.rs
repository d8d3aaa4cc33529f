//! `levels`: one side's results at each level of skill.

use std::num::NonZeroU64;

use turnwright::Result;
use turnwright::request::{Levels, Request, parse_count, parse_playouts};

use crate::context::{Context, Exit};
use crate::flags::GameFlags;
use crate::report::ReportFlags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// The side whose skill varies [default: the first side]
    #[arg(long, value_name = "SIDE")]
    side: Option<String>,
    /// The playouts for a choice at each level, between commas; 0 is tactics [default: 0,10,100,1000]
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = parse_playouts)]
    think: Vec<u64>,
    /// Think for the least mean of `rounds` or of a measure, in place of a win
    #[arg(long, value_name = "MEASURE", conflicts_with = "maximize")]
    minimize: Option<String>,
    /// Think for the greatest mean of `rounds` or of a measure, in place of a win
    #[arg(long, value_name = "MEASURE")]
    maximize: Option<String>,
    /// How many fights each level gets [default: 200]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count)]
    fights: Option<u64>,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(Args { game, side, think, minimize, maximize, fights, report }: Args, context: &Context) -> Result<Exit> {
    let (outputs, fights) = (report.open()?, fights.and_then(NonZeroU64::new));
    let request = Request::Levels(Levels { side, think, minimize, maximize, fights, seed: context.seed() });
    let answer = outputs.ask(game.subject()?, &request, context)?;
    outputs.write(&answer, context)
}
