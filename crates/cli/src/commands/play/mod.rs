//! `play`: a person, or another program, makes the choices.

mod log_file;
mod person;
mod program;

use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use turnwright::{Error, Fight, Record, Result};

use self::log_file::LogFile;
use crate::context::{Context, Exit};
use crate::flags::{FightFlags, ThinkFlags, open_log};
use crate::output_file::OutputFile;

#[derive(clap::Args)]
#[command(mut_arg("game", |game| game.required_unless_present_any(["resume", "json"])))]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
    #[command(flatten)]
    think: ThinkFlags,
    /// Play against a policy that `versus` saved
    #[arg(long, value_name = "FILE", conflicts_with_all = ["think", "resume"])]
    policy: Option<PathBuf>,
    /// Take up a saved fight
    #[arg(long, value_name = "LOG", conflicts_with_all = ["from", "sides", "without", "seed", "think"])]
    resume: Option<PathBuf>,
    /// Keep the log here, up to date after every move
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Make saved logs compact: only the line-ups, the seed, the free choices and the result
    #[arg(long)]
    compact: bool,
    /// Show how each figure of damage or healing came about
    #[arg(long)]
    explain: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    match context.flags.json {
        true if args.fight.game.is_none() && args.fight.from.is_none() && args.resume.is_none() => {
            let FightFlags { params, sides, without, .. } = &args.fight;
            let names_sides =
                !sides.is_empty() || !without.is_empty() || !args.think.think.is_empty() || args.policy.is_some();
            if !params.is_empty() || names_sides || context.flags.seed.is_some() {
                let help = "name a game, or give `params`, `sides`, `think` and `seed` in the `start` request";
                return Err(Error::bad_input(format!(
                    "these flags set up a fight, and there is no game\nhelp: {help}"
                )));
            }
            program::serve(None, &args, context)?
        }
        true => program::serve(Some(args.begin(context)?), &args, context)?,
        false => person::play(args.begin(context)?, &args, context)?,
    }
    Ok(Exit::Answered)
}

impl Args {
    fn begin(&self, context: &Context) -> Result<Fight> {
        let control = &context.flags.control().per_call();
        if let Some(path) = &self.resume {
            let log = open_log(path, control)?;
            return self.fight.game_of(&log)?.restore(log, control);
        }
        let (game, setup) = self.fight.load(context)?;
        game.params().notes().iter().for_each(|note| context.note(note));
        if let Some(path) = &self.policy {
            let policy = turnwright::odds::read_policy(path)?;
            if policy.fingerprint() != game.fingerprint() {
                context.note(format!(
                    "{} was made for other rules or params, so it may not be the best here",
                    path.display()
                ));
            }
            return game.fight_against(&policy, &setup, control);
        }
        let thinking = self.think.thinking()?;
        game.fight(&thinking.for_opponents(thinking.with_chooser(setup, &game), &game)?, control)
    }

    fn save(&self, fight: &Fight, path: &Path) -> Result<()> {
        let mut file = OutputFile::create(path)?;
        fight.save(self.record(), &mut file)?;
        file.commit()
    }

    fn log_file(&self) -> LogFile<'_> {
        LogFile::new(self.log.as_deref(), self.record())
    }

    fn record(&self) -> Record {
        if self.compact { Record::Compact } else { Record::Full }
    }
}

/// The next line of standard input, or `None` at its end. Past `longest` bytes, the rest of the line is dropped.
fn read_line(longest: u64) -> Result<Option<Vec<u8>>> {
    let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
    let unreadable = |error| Error::bad_input(format!("can't read standard input: {error}"));
    let size = input.by_ref().take(longest).read_until(b'\n', &mut line).map_err(unreadable)?;
    if size as u64 == longest && !line.ends_with(b"\n") {
        input.skip_until(b'\n').map_err(unreadable)?;
    }
    Ok((size > 0).then_some(line))
}
