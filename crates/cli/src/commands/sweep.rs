//! `sweep`: one question over a grid.

use serde_json::Value as Json;
use turnwright::request::{Ask, Names, Request, Sweep, parse_playouts};
use turnwright::{Error, Result};

use crate::context::{Context, Exit};
use crate::flags::{GameFlags, ThinkerFlags};
use crate::report::ReportFlags;

#[derive(clap::Args)]
#[command(after_help = "--think A,B asks the whole grid at each of those levels of skill, where 0 is tactics.")]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// Vary a param or a cell (table.ROW.column) over LO..HI, LO..HI:STEP or A,B,C; may repeat
    #[arg(long, value_name = "NAME=VALUES", value_parser = axis, required_unless_present = "matchups")]
    over: Vec<(String, Json)>,
    /// Pit every one of these teams against every other: each a table's file, or a list of keys
    #[arg(long, value_name = "TEAM", num_args = 2..)]
    matchups: Vec<String>,
    /// The command to ask at each point, with its flags: run, solve, odds, versus or sim
    #[arg(long, value_name = "COMMAND", default_value = "sim")]
    ask: String,
    #[command(flatten)]
    thinkers: ThinkerFlags,
    /// A field of the answer, or an expression; may repeat. Two axes and one figure make a matrix
    #[arg(long, value_name = "FIGURE")]
    show: Vec<String>,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (outputs, subject) = (args.report.open()?, args.game.subject()?);
    let mut thinkers = args.thinkers;
    let mut levels = Vec::new();
    if let [listed] = &mut thinkers.think.think[..]
        && listed.contains(',')
        && !listed.contains('=')
    {
        let parsed = listed.split(',').map(parse_playouts).collect::<Result<_, _>>();
        levels = parsed.map_err(|why| Error::bad_input(format!("--think: {why}")))?;
        // The question says who thinks and to what end, and each level replaces this number.
        *listed = "1".into();
    }
    let request = Request::Sweep(Sweep {
        over: args.over.into_iter().collect(),
        matchups: args.matchups.into_iter().map(Json::from).collect(),
        ask: Ask::parse("--ask", &args.ask)?.thinking(thinkers.think.thinking()?, thinkers.sides)?,
        think: levels,
        show: Names(args.show),
        seed: context.seed(),
    });
    let answer = outputs.ask(subject, &request, context)?;
    outputs.write(&answer, context)
}

/// A param's name, and the text of its values.
pub fn axis(text: &str) -> Result<(String, Json), &'static str> {
    let (name, values) = text.split_once('=').ok_or("it gives no values; write NAME=LO..HI or NAME=A,B,C")?;
    Ok((name.trim().into(), values.into()))
}
