//! `verify`: checks logs by running their fights again.

use std::path::{Path, PathBuf};

use serde::Serialize;
use turnwright::words::count;
use turnwright::{Budget, Control, Error, Outcome, Progress, Referee, Rejection, Result, Setup, Wide};

use crate::context::{Context, Exit};
use crate::flags::{ParamFlags, open_log};
use crate::story::verdict;
use crate::terminal::{Screen, Text};

#[derive(clap::Args)]
pub struct Args {
    /// The logs, or - for standard input
    #[arg(required = true, value_name = "LOG")]
    logs: Vec<PathBuf>,
    /// Trust this game, its params and --seed, and nothing in the log's header
    #[arg(long, value_name = "GAME", value_hint = clap::ValueHint::AnyPath)]
    against: Option<String>,
    #[command(flatten)]
    params: ParamFlags,
    /// Let this side choose freely, though it has tactics; may repeat
    #[arg(long = "side", value_name = "SIDE", requires = "against")]
    sides: Vec<String>,
    /// The skills that the free sides had to go without; may repeat
    #[arg(long, value_name = "SKILL", value_delimiter = ',', requires = "against")]
    without: Vec<String>,
    /// A seed for each log, in order, in place of one --seed for all
    #[arg(long, value_name = "N,N", value_delimiter = ',', conflicts_with = "seed")]
    seeds: Vec<u64>,
    /// The fight's index in its batch
    #[arg(long, value_name = "INDEX", requires = "against")]
    fight: Option<u64>,
}

/// The answer for one log.
#[derive(Serialize)]
struct Verdict<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<String>,
    valid: bool,
    #[serde(flatten)]
    outcome: Option<&'a Outcome>,
    #[serde(flatten)]
    rejection: Option<&'a Rejection>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Verdicts<'a> {
    valid: bool,
    logs: Vec<Verdict<'a>>,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    if args.against.is_none() && !args.params.is_empty() {
        return Err(Error::bad_input("--params and --set are for the game of --against, and there is none"));
    }
    if !args.seeds.is_empty() && args.seeds.len() != args.logs.len() {
        let (seeds, logs) = (count(args.seeds.len() as u64, "seed"), count(args.logs.len() as u64, "log"));
        return Err(Error::bad_input(format!("--seeds gives {seeds} for {logs}")));
    }
    let control = context.control();
    let setup = Setup { without: args.without, fight: args.fight.unwrap_or(0), ..Setup::choosing(args.sides) };
    let referee = args.against.map(|game| Referee::new(&args.params.open(&game)?.bind()?, &setup, control));
    let mut referee = referee.transpose()?;
    let mut results = Vec::new();
    for (index, path) in args.logs.iter().enumerate() {
        let seed = args.seeds.get(index).copied().or(context.flags.seed);
        match verify(path, referee.as_mut(), seed, control) {
            Err(error @ (Error::Budget(Budget::Cancelled, _) | Error::Internal(_))) => return Err(error),
            result if args.logs.len() == 1 => return print_verdict(path, result, context),
            result => results.push((path.as_path(), result)),
        }
        control.watch().check()?;
        control.report(Progress::new("logs", index as u64 + 1, Some(args.logs.len() as u64)));
    }
    print_verdicts(&results, context)
}

fn verify(path: &Path, referee: Option<&mut Referee>, seed: Option<u64>, control: &Control) -> Result<Outcome> {
    let log = open_log(path, control)?;
    match (referee, log.header().seed, seed.map(Wide)) {
        (Some(referee), ..) => referee.verify(log, seed),
        (None, Some(found), Some(expected)) if found != expected => {
            Err(Error::wrong_header("seed", &expected, &found, "the header's `seed` is wrong".into()))
        }
        (None, ..) => log.verify(control),
    }
}

/// Prints that one log is valid or is rejected. Any other error is passed on.
pub fn print_verdict(path: &Path, result: Result<Outcome>, context: &Context) -> Result<Exit> {
    let exit = match result {
        Ok(_) => Exit::Answered,
        Err(Error::Rejected(_)) => Exit::Rejected,
        Err(error) => return Err(error),
    };
    context.answer(&Verdict::new(None, &result), |screen| print(path, &result, screen)).map(|()| exit)
}

fn print_verdicts(results: &[(&Path, Result<Outcome>)], context: &Context) -> Result<Exit> {
    let errors = || results.iter().filter_map(|(_, result)| result.as_ref().err());
    let logs = results.iter().map(|(path, result)| Verdict::new(Some(path), result)).collect();
    context.answer(&Verdicts { valid: errors().count() == 0, logs }, |screen| {
        results.iter().for_each(|(path, result)| print(path, result, screen));
        screen.line(format!("{} of {} logs are valid.", results.len() - errors().count(), results.len()));
    })?;
    match errors().min_by_key(|error| Exit::from(*error)) {
        None => Ok(Exit::Answered),
        Some(Error::Rejected(_)) => Ok(Exit::Rejected),
        Some(error) => Err(error.clone()),
    }
}

impl<'a> Verdict<'a> {
    fn new(path: Option<&Path>, result: &'a Result<Outcome>) -> Verdict<'a> {
        let (rejection, error) = match result {
            Ok(_) => (None, None),
            Err(Error::Rejected(rejection)) => (Some(&**rejection), None),
            Err(error) => (None, Some(error.to_string())),
        };
        let log = path.map(|path| path.display().to_string());
        Verdict { log, valid: result.is_ok(), outcome: result.as_ref().ok(), rejection, error }
    }
}

fn print(path: &Path, result: &Result<Outcome>, screen: &mut Screen) {
    let name = format!("  {}: ", path.display());
    match result {
        Ok(outcome) => screen.line(Text::from("valid").good().bold() + name + verdict(outcome)),
        Err(error) => {
            let word = if let Error::Rejected(_) = error { "rejected" } else { "unchecked" };
            screen.text(Text::from(word).bad().bold() + name);
            error.to_string().lines().for_each(|line| screen.line(line));
        }
    }
}
