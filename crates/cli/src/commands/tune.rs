//! `tune`: the values that make a fight right.

use clap::{ArgGroup, ValueHint};
use serde_json::Value as Json;
use turnwright::Result;
use turnwright::request::{Ask, Body, Request, Tune};

use super::sweep::axis;
use crate::context::{Context, Exit};
use crate::flags::{GameFlags, ThinkerFlags};
use crate::report::ReportFlags;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("aim").required(true))]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// The param or cell (table.ROW.column) to vary, over LO..HI, LO..HI:STEP or A,B,C; may repeat
    #[arg(long, value_name = "NAME=VALUES", value_parser = axis, required = true)]
    over: Vec<(String, Json)>,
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
    /// Find the value whose figure comes closest to a target, such as win.heroes=60%; may repeat
    #[arg(long, value_name = "FIGURE=TARGET", value_parser = target, group = "aim")]
    closest: Vec<(String, Json)>,
    /// How near counts as reaching a figure's target; may repeat [default: 0.02 for a chance, or 2% of the target]
    #[arg(long, value_name = "FIGURE=TOLERANCE", value_parser = target, requires = "closest")]
    within: Vec<(String, Json)>,
    /// Tune each row of a table, a spreadsheet or NAME=LO..HI. A target may then be a column, and a cell table.*.column
    #[arg(long, value_name = "ROWS", value_hint = ValueHint::AnyPath, requires = "closest")]
    rows: Option<String>,
    /// The param to set to each row's key [default: each param that a column names]
    #[arg(long, value_name = "PARAM", requires = "rows")]
    pick: Option<String>,
    /// With --closest, try every value of a long range
    #[arg(long)]
    exhaustive: bool,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (mut outputs, subject) = (args.report.open()?, args.game.subject()?);
    let request = Request::Tune(Tune {
        over: args.over.into_iter().collect(),
        ask: Ask::parse("--ask", &args.ask)?.thinking(args.thinkers.think.thinking()?, args.thinkers.sides)?,
        first: args.first,
        last: args.last,
        closest: args.closest.into_iter().collect(),
        within: args.within.into_iter().collect(),
        rows: args.rows.map(Json::from),
        pick: args.pick,
        exhaustive: args.exhaustive,
        seed: context.seed(),
    });
    let answer = outputs.ask(subject, &request, context)?;
    outputs.tip = match &answer.body {
        Body::Tune { tuning, .. } if !tuning.exhaustive && !tuning.partial => Some("tune-tip-values"),
        Body::Fit(fit) if !fit.exhaustive && !fit.partial && !fit.reached => Some("tune-tip-combinations"),
        Body::TuneRows(_) => Some("tune-tip-table"),
        _ => None,
    };
    outputs.write(&answer, context)
}

/// A figure, and the text of its target.
fn target(text: &str) -> Result<(String, Json), &'static str> {
    let (figure, target) = text.rsplit_once('=').ok_or("it gives no target; write it as win.heroes=60%")?;
    Ok((figure.trim_end_matches('=').trim().into(), target.into()))
}
