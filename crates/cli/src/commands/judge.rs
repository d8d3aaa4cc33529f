//! `judge`: a contest's input and output, in the layout that the game declares.

use std::io::{self, IsTerminal};

use turnwright::{Params, Result};

use crate::context::{Context, Exit};
use crate::flags::GameFlags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let mut params = Params::open(&args.game.game)?;
    params.set_judge_input("standard input", io::stdin().lock())?;
    args.game.params.apply(&mut params)?;
    let game = params.bind()?;
    let (printed, seed) = game.judge(context.flags.seed, &context.flags.control())?;
    let mut screen = context.screen();
    match io::stdout().is_terminal() {
        true => printed.lines().for_each(|line| screen.line(line)),
        false => screen.bytes(printed.as_bytes()),
    }
    screen.finish()?;
    if let (Some(seed), None) = (seed, context.flags.seed) {
        context.note(format!("the seed was {seed}"));
    }
    // The process is about to end, which frees large tables faster.
    std::mem::forget((params, game));
    Ok(Exit::Answered)
}
