//! `check`: looks for mistakes in a game, and runs its checks.

use turnwright::request::{Check, Findings, Request};
use turnwright::{Error, Result};

use crate::context::{Context, Exit};
use crate::flags::GameFlags;
use crate::report::Outputs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (outputs, request) = (Outputs::default(), Request::Check(Check { seed: context.seed() }));
    let answer = args.game.subject().and_then(|subject| outputs.ask(subject, &request, context));
    if let Err(Error::Mistakes(mistakes)) = &answer {
        context.answer(&Findings { mistakes: mistakes.0.clone(), ..Findings::default() }, |_| {})?;
    }
    outputs.write(&answer?, context)
}
