//! `sweep`: one question over a grid.

use std::path::PathBuf;

use turnwright::lab::{Axis, Grid, Point, Question, Sweep};
use turnwright::words::{field, shown};
use turnwright::{Error, Game, Result};

use crate::ask::question;
use crate::context::{Context, Exit};
use crate::figures::exit;
use crate::flags::GameFlags;
use crate::html::HtmlFlag;
use crate::output_file::OutputFile;
use crate::terminal::{Screen, Table, Text};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// Vary a param or a cell (table.ROW.column) over LO..HI, LO..HI:STEP or A,B,C; may repeat
    #[arg(long, value_name = "NAME=VALUES", required_unless_present = "matchups")]
    over: Vec<String>,
    /// Pit every one of these teams against every other: each a table's file, or a list of keys
    #[arg(long, value_name = "TEAM", num_args = 2..)]
    matchups: Vec<String>,
    /// The command to ask at each point, with its flags: run, solve, odds or sim
    #[arg(long, value_name = "COMMAND", default_value = "sim")]
    ask: String,
    /// A field of the answer, or an expression; may repeat. Two axes and one figure make a matrix
    #[arg(long, value_name = "FIGURE")]
    show: Vec<String>,
    /// Write the table here as CSV, or to standard output for `-`
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    html: HtmlFlag,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let page = args.html.open()?;
    let params = args.game.open()?;
    let mut axes = args.over.iter().map(|text| Axis::parse(text)).collect::<Result<Vec<_>>>()?;
    let question = question("--ask", &args.ask, context.flags.seed)?;
    let mut show = args.show;
    if !args.matchups.is_empty() {
        let (teams, figure) = matchups(&params.bind()?, &args.matchups, &question)?;
        axes.extend(teams);
        show.extend(show.is_empty().then_some(figure));
    }
    let csv_only = args.csv.as_ref().is_some_and(|path| path.as_os_str() == "-");
    let file = args.csv.as_deref().filter(|_| !csv_only).map(OutputFile::create).transpose()?;
    let answer = params.sweep(&Grid::new(axes, show)?, &question, context.control())?;
    if let Some(file) = file {
        // Without a byte-order mark, Excel takes UTF-8 for the local code page.
        let csv = answer.to_csv();
        file.fill([if csv.is_ascii() { "" } else { "\u{feff}" }, &csv].concat().as_bytes())?;
    }
    page.report(params.title(), answer.seed, |report| report.sweep(&answer))?;
    context.answer(&answer, |screen| match csv_only {
        true => screen.bytes(answer.to_csv().as_bytes()),
        false => print(&answer, screen),
    })?;
    if let (true, Some(seed), None) = (csv_only, answer.seed, context.flags.seed) {
        context.note(format!("the seed was {}", seed.0));
    }
    Ok(exit(answer.stopped, context))
}

/// An axis of teams for each of the first two sides, and the figure that says how a matchup went.
fn matchups(game: &Game, teams: &[String], question: &Question) -> Result<([Axis; 2], String)> {
    let [first, second, ..] = &game.sides()[..] else { return Err(Error::bad_input("a matchup needs two sides")) };
    let axis = |side| Axis::listed(game.roster_param(side)?, teams);
    let figure = match question {
        Question::Run(..) => "winner".into(),
        Question::Solve(..) => "value".into(),
        _ => format!("win.{first}"),
    };
    Ok(([axis(first)?, axis(second)?], figure))
}

fn print(answer: &Sweep, screen: &mut Screen) {
    match (&answer.axes[..], &answer.columns[..]) {
        ([down, across], [column]) => {
            screen.line(Text::from(column).bold() + format!(", by {} down and {} across", down.name, across.name));
            let headings = [String::new()].into_iter().chain(across.values.iter().map(shown));
            let mut table = Table::new(headings).right(1..=across.values.len());
            for (value, points) in down.values.iter().zip(answer.points.chunks(across.values.len())) {
                table.row([Text::from(shown(value)).dim()].into_iter().chain(points.iter().flat_map(figures)));
            }
            screen.table(&table);
        }
        (axes, columns) => {
            let mut table =
                Table::new(axes.iter().map(|axis| &axis.name).chain(columns)).right(0..axes.len() + columns.len());
            for point in &answer.points {
                table.row(point.at.iter().map(|(_, value)| Text::from(shown(value)).bold()).chain(figures(point)));
            }
            screen.table(&table);
        }
    }
    if answer.partial {
        screen.line(Text::from("partial: `?` marks a figure that was cut short").bad());
    }
    if let Some(seed) = answer.seed {
        screen.line(Text::from(format!("seed {} at every point", seed.0)).dim());
    }
}

fn figures(point: &Point) -> impl Iterator<Item = Text> {
    let doubt = if point.stopped.is_some() { "?" } else { "" };
    point.figures.iter().map(move |(path, value)| Text::from(field(path, value) + doubt))
}
