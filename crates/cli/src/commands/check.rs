//! `check`: looks for mistakes in a game.

use serde::Serialize;
use turnwright::{Error, Mistake, Result};

use crate::context::{Context, Exit};
use crate::flags::GameFlags;
use crate::terminal::Text;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
}

#[derive(Default, Serialize)]
struct Answer {
    valid: bool,
    mistakes: Vec<Mistake>,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let game = match args.game.load().and_then(|game| game.check().map(|()| game)) {
        Ok(game) => game,
        Err(Error::Mistakes(mistakes)) => {
            context.answer(&Answer { mistakes: mistakes.0.clone(), ..Answer::default() }, |_| {})?;
            return Err(mistakes.into());
        }
        Err(error) => return Err(error),
    };
    let answer = Answer { valid: true, mistakes: Vec::new() };
    context.answer(&answer, |screen| {
        screen.line(Text::from("ok").good().bold() + format!("  {} has no mistakes", game.title()));
    })?;
    Ok(if answer.valid { Exit::Answered } else { Exit::Rejected })
}
