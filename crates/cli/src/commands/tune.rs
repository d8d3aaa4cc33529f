//! `tune`: the value that makes a fight right.

use clap::ArgGroup;
use turnwright::lab::{Aim, Axis, Tuning, number};
use turnwright::words::{count, figure, shown, thousands};
use turnwright::{Error, Result};

use crate::ask::question;
use crate::context::{Context, Exit};
use crate::figures::{exit, gist};
use crate::flags::GameFlags;
use crate::terminal::{Screen, Text};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("aim").required(true))]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// The param or cell (table.ROW.column) to vary, over LO..HI, LO..HI:STEP or A,B,C
    #[arg(long, value_name = "NAME=VALUES")]
    over: String,
    /// The command to ask of each value, with its flags: run, solve, odds or sim
    #[arg(long, value_name = "COMMAND", default_value = "sim")]
    ask: String,
    /// Find the least value whose answer meets this, such as 'winner == heroes'
    #[arg(long, value_name = "CONDITION", group = "aim")]
    first: Option<String>,
    /// Find the greatest value whose answer meets this
    #[arg(long, value_name = "CONDITION", group = "aim")]
    last: Option<String>,
    /// Find the value whose figure comes closest to a target, such as win.heroes=60%
    #[arg(long, value_name = "FIGURE=TARGET", group = "aim")]
    closest: Option<String>,
    /// With --closest, try every value of a long range
    #[arg(long)]
    exhaustive: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (params, axis) = (args.game.open()?, Axis::parse(&args.over)?);
    let aim = match args.first.map(Aim::First).or(args.last.map(Aim::Last)) {
        Some(aim) => aim,
        None => closest(&args.closest.unwrap_or_default(), args.exhaustive)?,
    };
    let answer = params.tune(&axis, &aim, &question("--ask", &args.ask, context.flags.seed)?, context.control())?;
    context.answer(&answer, |screen| print(&answer, &axis, &aim, screen))?;
    Ok(exit(answer.stopped, context))
}

fn closest(text: &str, exhaustive: bool) -> Result<Aim> {
    let wrong = |why: &str| Error::BadInput(format!("--closest {text}: {why}\nhelp: write it as win.heroes=60%"));
    let (figure, target) = text.rsplit_once('=').ok_or_else(|| wrong("it gives no target"))?;
    let target = number(target).map_err(|why| wrong(&why))?;
    Ok(Aim::Closest { figure: figure.trim_end_matches('=').trim().into(), target, exhaustive })
}

fn print(answer: &Tuning, axis: &Axis, aim: &Aim, screen: &mut Screen) {
    let name = &answer.name;
    let (found, missed) = match aim {
        Aim::First(condition) => (format!("is the least for which {condition}"), format!("gives {condition}")),
        Aim::Last(condition) => (format!("is the greatest for which {condition}"), format!("gives {condition}")),
        Aim::Closest { figure: path, target, .. } => {
            let so_far = if answer.partial { " so far" } else { "" };
            (format!("brings {path} closest to {}{so_far}", figure(target)), format!("gives a figure for {path}"))
        }
        _ => ("is right".into(), "is right".into()),
    };
    match &answer.value {
        Some(value) => {
            screen.line(Text::from(format!("{name} = {}", shown(value))).good().bold() + format!(" {found}"));
            screen.line(format!("  {}", gist(&answer.result)));
        }
        None => screen.line(Text::from(format!("no value of {name} that was tried {missed}")).bad()),
    }
    let mut tried = format!("tried {} of {}", thousands(answer.tried), count(axis.count(), "value"));
    tried.extend(answer.seed.map(|seed| format!(", each with seed {}", seed.0)));
    match &answer.stopped_at {
        Some(value) => tried += &format!("; partial: stopped at {}", shown(value)),
        None if !answer.exhaustive => tried += "; --exhaustive tries them all",
        None => {}
    }
    screen.line(Text::from(tried).dim());
}
