//! `verify`: checks logs by running their fights again.

use std::path::{Path, PathBuf};

use turnwright::request::{Answer, Body, Names, Request, Subject, Verdicts, Verify};
use turnwright::{Error, Outcome, Result, Wide};

use crate::context::{Context, Exit};
use crate::flags::{ParamFlags, log_source};
use crate::report::Outputs;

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

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    if args.against.is_none() && !args.params.is_empty() {
        return Err(Error::bad_input("--params and --set are for the game of --against, and there is none"));
    }
    let subject = args.against.map(|game| args.params.open(&game)).transpose()?.map_or(Subject::None, Subject::Params);
    let request = Request::Verify(Verify {
        logs: args.logs.iter().map(|path| log_source(path)).collect(),
        seed: context.seed(),
        seeds: args.seeds.into_iter().map(Wide).collect(),
        sides: Names(args.sides),
        without: Names(args.without),
        fight: args.fight.unwrap_or(0),
    });
    let outputs = Outputs::default();
    let answer = outputs.ask(subject, &request, context)?;
    match (outputs.write(&answer, context)?, &answer.body) {
        // No log was rejected, but some may have gone unchecked.
        (Exit::Answered, Body::Verify(verdicts)) => {
            verdicts.errors().min_by_key(|error| Exit::from(*error)).cloned().map_or(Ok(Exit::Answered), Err)
        }
        (exit, _) => Ok(exit),
    }
}

/// Prints that a log is valid, or is rejected.
pub fn print_verdict(path: &Path, result: Result<Outcome>, context: &Context) -> Result<Exit> {
    let verdicts = Verdicts(vec![(log_source(path).name("the log"), result)]);
    Outputs::default().write(&Answer::new("", Body::Verify(verdicts)), context)
}
