//! `judge`: a contest's input and output, in the layout that the game declares.

use std::io;

use turnwright::request::{Body, Judge, Request, Subject};
use turnwright::{Params, Result, Wide};

use crate::context::{Context, Exit};
use crate::flags::GameFlags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    // The input is set here and not by the request, so that --set wins over it.
    let mut params = Params::open_allowing(&args.game.game, &args.game.params.allow)?;
    params.set_judge_input("standard input", io::stdin().lock())?;
    args.game.params.apply(&mut params)?;
    params.notes().iter().for_each(|note| context.note(note));
    let mut env = context.environment(Subject::Params(params));
    let answer = Request::Judge(Judge { input: None, seed: context.seed() }).answer(&mut env)?;
    let mut screen = context.screen();
    if let Body::Judge { output, .. } = &answer.body {
        screen.file(output.as_bytes());
    }
    screen.finish()?;
    if let (Some(Wide(seed)), None) = (answer.seed(), context.flags.seed) {
        context.note(format!("the seed was {seed}"));
    }
    // The process is about to end, which frees large tables faster.
    std::mem::forget(env);
    Ok(Exit::Answered)
}
