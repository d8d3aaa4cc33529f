//! `tune`: the value that makes a fight right.

use clap::ArgGroup;
use serde_json::Value as Json;
use turnwright::Result;
use turnwright::request::{Ask, Body, Request, Tune};

use super::sweep::axis;
use crate::context::{Context, Exit};
use crate::flags::{GameFlags, ThinkerFlags};
use crate::report::Outputs;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("aim").required(true))]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// The param or cell (table.ROW.column) to vary, over LO..HI, LO..HI:STEP or A,B,C
    #[arg(long, value_name = "NAME=VALUES", value_parser = axis)]
    over: (String, Json),
    /// The command to ask of each value, with its flags: run, solve, odds, versus or sim
    #[arg(long, value_name = "COMMAND", default_value = "sim")]
    ask: String,
    #[command(flatten)]
    thinkers: ThinkerFlags,
    /// Find the least value whose answer meets this, such as 'winner == heroes'
    #[arg(long, value_name = "CONDITION", group = "aim")]
    first: Option<String>,
    /// Find the greatest value whose answer meets this
    #[arg(long, value_name = "CONDITION", group = "aim")]
    last: Option<String>,
    /// Find the value whose figure comes closest to a target, such as win.heroes=60%
    #[arg(long, value_name = "FIGURE=TARGET", value_parser = target, group = "aim")]
    closest: Option<(String, Json)>,
    /// With --closest, try every value of a long range
    #[arg(long)]
    exhaustive: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (mut outputs, subject) = (Outputs::default(), args.game.subject()?);
    let request = Request::Tune(Tune {
        over: [args.over].into_iter().collect(),
        ask: Ask::parse("--ask", &args.ask)?.thinking(args.thinkers.think.thinking()?, args.thinkers.sides)?,
        first: args.first,
        last: args.last,
        closest: args.closest.into_iter().collect(),
        exhaustive: args.exhaustive,
        seed: context.seed(),
    });
    let answer = outputs.ask(subject, &request, context)?;
    if matches!(&answer.body, Body::Tune { tuning, .. } if !tuning.exhaustive && !tuning.partial) {
        outputs.tip = Some("--exhaustive tries every value.");
    }
    outputs.write(&answer, context)
}

/// A figure, and the text of its target.
fn target(text: &str) -> Result<(String, Json), &'static str> {
    let (figure, target) = text.rsplit_once('=').ok_or("it gives no target; write it as win.heroes=60%")?;
    Ok((figure.trim_end_matches('=').trim().into(), target.into()))
}
