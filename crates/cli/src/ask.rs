//! A command given as text, by `--ask` or by a game's check. It takes only the flags that shape a question, so that a
//! stranger's check can't read or write a file.

use clap::{Parser, Subcommand};
use turnwright::lab::{Batch, Lineups, Question, number};
use turnwright::{Error, Plan, Result, Setup};

use crate::commands::{OddsFlags, QuestionFlags};
use crate::flags::count;

/// How many fights to run.
#[derive(clap::Args)]
pub struct SizeFlags {
    /// How many fights to run, or the most with --precision [default: 10000, or 200 random line-ups]
    #[arg(short = 'n', long, value_name = "N", value_parser = count)]
    fights: Option<u64>,
    /// Run until every win rate is known to within this, such as 0.5%
    #[arg(long, value_name = "SHARE", value_parser = share)]
    precision: Option<f64>,
}

impl SizeFlags {
    pub fn batch(&self, setup: Setup, lineups: Option<Lineups>) -> Batch {
        let usual = Batch::usual(self.precision, lineups);
        Batch { fights: 0..self.fights.unwrap_or(usual.fights.end), setup, ..usual }
    }
}

/// Random line-ups.
#[derive(clap::Args)]
pub struct DrawFlags {
    /// Draw this side's units at random, and rank the heroes; may repeat [default size: as it is]
    #[arg(long, value_name = "SIDE[=SIZE]", value_parser = hand)]
    draw: Vec<(String, Option<usize>)>,
    /// How many fights each random line-up gets
    #[arg(long, value_name = "N", value_parser = count, requires = "draw", default_value_t = Lineups::default().each)]
    each: u64,
}

impl DrawFlags {
    pub fn lineups(self) -> Option<Lineups> {
        (!self.draw.is_empty()).then_some(Lineups { sides: self.draw, each: self.each, ..Lineups::default() })
    }
}

fn hand(text: &str) -> Result<(String, Option<usize>), String> {
    let Some((side, size)) = text.split_once('=') else { return Ok((text.into(), None)) };
    Ok((side.trim().into(), Some(size.trim().parse().map_err(|_| "expected a side and a size, such as heroes=3")?)))
}

fn share(text: &str) -> Result<f64, String> {
    number(text).map(|share| share.to_f64())
}

#[derive(Parser)]
#[command(name = "--ask", no_binary_name = true, disable_help_flag = true, disable_help_subcommand = true)]
struct Asked {
    #[command(subcommand)]
    command: Command,
    #[arg(long, global = true)]
    seed: Option<u64>,
    #[arg(long = "side", global = true)]
    sides: Vec<String>,
    #[arg(long, global = true, value_delimiter = ',')]
    without: Vec<String>,
}

#[derive(Subcommand)]
enum Command {
    Run {
        #[arg(long)]
        plan: Option<String>,
    },
    Sim {
        #[command(flatten)]
        size: SizeFlags,
        #[command(flatten)]
        draw: DrawFlags,
    },
    Solve(QuestionFlags),
    Odds(OddsFlags),
}

/// Reads a command. `origin` says where it came from, and `seed` is for one that gives none.
pub fn question(origin: &str, text: &str, seed: Option<u64>) -> Result<Question> {
    let wrong = |why: &str| {
        let help = "give `run`, `solve`, `odds` or `sim`, with its flags but no game, as in \"sim -n 5000\"";
        Error::BadInput(format!("{origin}: can't ask `{text}`: {why}\nhelp: {help}"))
    };
    let words = shlex::split(text).ok_or_else(|| wrong("a quote is not closed"))?;
    let asked = Asked::try_parse_from(words).map_err(|error| {
        let message = error.to_string();
        let cause = message.strip_prefix("error: ").and_then(|rest| rest.split("\n\n").next());
        wrong(&cause.unwrap_or("it names no command").split_whitespace().collect::<Vec<_>>().join(" "))
    })?;
    let setup = Setup { seed: asked.seed.or(seed), sides: asked.sides, without: asked.without, ..Setup::default() };
    Ok(match asked.command {
        Command::Run { plan } => Question::Run(setup, plan.map(|plan| Plan::parse(origin, &plan)).transpose()?),
        Command::Sim { size, draw } => Question::Sim(size.batch(setup, draw.lineups())),
        Command::Odds(flags) => Question::Odds(setup, flags.question()),
        Command::Solve(flags) => Question::Solve(setup, flags.question()),
    })
}
