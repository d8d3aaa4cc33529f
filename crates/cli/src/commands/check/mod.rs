//! `check`: looks for mistakes in a game, and runs its checks.

mod game_checks;
mod preferences;

use serde::Serialize;
use turnwright::solve::Hunt;
use turnwright::{Control, Error, Game, Mistake, Result};

use self::game_checks::Verdict;
use crate::context::{Context, Exit};
use crate::figures::exit;
use crate::flags::GameFlags;
use crate::terminal::Text;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
}

/// The answer of `check`.
#[derive(Default, Serialize)]
pub struct Findings {
    valid: bool,
    mistakes: Vec<Mistake>,
    checks: Vec<Verdict>,
    prefer: Hunt,
}

impl Findings {
    /// Runs a game's checks and tests its `prefer` declarations. A mistake in a script is an error.
    pub fn of(game: &Game, seed: Option<u64>, control: &Control) -> Result<Findings> {
        game.check()?;
        let checks = game_checks::run_all(&game.params(), seed, control)?;
        let prefer = game.hunt(seed.unwrap_or(0), control)?;
        let valid = prefer.counter_examples.is_empty() && checks.iter().all(|check| check.passed);
        Ok(Findings { valid, mistakes: Vec::new(), checks, prefer })
    }
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let found =
        args.game.load().and_then(|game| Ok((Findings::of(&game, context.flags.seed, context.control())?, game)));
    if let Err(Error::Mistakes(mistakes)) = &found {
        context.answer(&Findings { mistakes: mistakes.0.clone(), ..Findings::default() }, |_| {})?;
    }
    let (answer, game) = found?;
    context.answer(&answer, |screen| {
        screen.line(Text::from("ok").good().bold() + format!("  no mistakes: {}", game.title()));
        answer.checks.iter().for_each(|check| check.print(screen));
        preferences::print(&answer.prefer, screen);
    })?;
    let exit = exit(answer.checks.iter().find_map(|check| check.stopped), context);
    let is_refuted = !answer.prefer.counter_examples.is_empty();
    Ok(if is_refuted || answer.checks.iter().any(Verdict::failed) { Exit::Rejected } else { exit })
}
