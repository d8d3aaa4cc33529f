//! `check`: looks for mistakes in a game, and runs its checks.

use serde::Serialize;
use turnwright::solve::Hunt;
use turnwright::{Error, Mistake, Result};

use super::game_checks::{self, Verdict};
use super::preferences;
use crate::context::{Context, Exit};
use crate::figures::exit;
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
    checks: Vec<Verdict>,
    prefer: Hunt,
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
    let checks = game_checks::run_all(&game.params(), context)?;
    let prefer = game.hunt(context.flags.seed.unwrap_or(0), context.control())?;
    let is_refuted = !prefer.counter_examples.is_empty();
    let valid = !is_refuted && checks.iter().all(|check| check.passed);
    let answer = Answer { valid, mistakes: Vec::new(), checks, prefer };
    context.answer(&answer, |screen| {
        screen.line(Text::from("ok").good().bold() + format!("  {} has no mistakes", game.title()));
        answer.checks.iter().for_each(|check| check.print(screen));
        preferences::print(&answer.prefer, screen);
    })?;
    let exit = exit(answer.checks.iter().find_map(|check| check.stopped), context);
    Ok(if is_refuted || answer.checks.iter().any(Verdict::failed) { Exit::Rejected } else { exit })
}
