//! `odds`: the true chances of a fight, and the best way to play it.

mod chart;
mod report;

use std::path::{Path, PathBuf};

use turnwright::odds::{Objective, PRECISION, Policy, Question, read_policy};
use turnwright::words::count;
use turnwright::{Game, Result};

use crate::context::{Context, Exit};
use crate::flags::FightFlags;
use crate::html::HtmlFlag;
use crate::output_file::OutputFile;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
    #[command(flatten)]
    question: OddsFlags,
    /// Write the best way to play here, for --policy
    #[arg(long, value_name = "FILE", requires = "aim")]
    save_policy: Option<PathBuf>,
    /// Have a saved policy play its sides, in place of their tactics
    #[arg(long, value_name = "FILE", conflicts_with = "aim")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    html: HtmlFlag,
}

/// The flags that shape the question.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("aim").multiple(true))]
pub struct OddsFlags {
    /// Give fractions
    #[arg(long)]
    exact: bool,
    /// Have the first side, or each --side, play to win most often
    #[arg(long, group = "aim")]
    best: bool,
    /// Have it play for the least mean of this measure, or of rounds
    #[arg(long, value_name = "MEASURE", group = "aim")]
    minimize: Option<String>,
    /// Have it play for the greatest mean of this measure, or of rounds
    #[arg(long, value_name = "MEASURE", group = "aim", conflicts_with = "minimize")]
    maximize: Option<String>,
    /// Work out only this measure, or with `rounds` none, which may need far fewer positions; may repeat
    #[arg(long = "measure", value_name = "MEASURE", value_delimiter = ',')]
    measures: Option<Vec<String>>,
    /// Give the distribution of this measure, or of rounds; may repeat
    #[arg(long = "distribution", value_name = "MEASURE", value_delimiter = ',')]
    distributions: Vec<String>,
}

impl OddsFlags {
    pub fn question(&self) -> Question {
        let measured =
            self.minimize.clone().map(Objective::Minimize).or(self.maximize.clone().map(Objective::Maximize));
        Question {
            exact: self.exact,
            best: measured.or(self.best.then_some(Objective::Win)),
            measures: self.measures.clone(),
            distributions: self.distributions.clone(),
            ..Question::default()
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let page = args.html.open()?;
    let (game, setup) = args.fight.load(context)?;
    let question = Question {
        keep_policy: args.save_policy.is_some(),
        policy: args.policy.map(|path| open_policy(&path, &game, context)).transpose()?,
        length_if_quick: !context.flags.json || page.is_wanted(),
        ..args.question.question()
    };
    let odds = game.odds(&setup, &question, context.control())?;
    if let Some((path, policy)) = args.save_policy.zip(odds.policy.as_ref()) {
        save_policy(&path, policy, context)?;
    }
    if odds.error > PRECISION {
        context.note(format!("floats prove these odds only to within {:.1e}; --exact gives them in full", odds.error));
    }
    page.report(game.title(), None, |report| report.odds(&odds))?;
    context.answer(&odds, |screen| report::print(game.title(), &odds, &question, screen))?;
    Ok(Exit::Answered)
}

/// Reads a policy, with a note if it was made for another game.
pub fn open_policy(path: &Path, game: &Game, context: &Context) -> Result<Policy> {
    let policy = read_policy(path)?;
    if policy.fingerprint() != game.fingerprint() {
        context.note(format!("{} was made for other rules or params, so it may not be the best here", path.display()));
    }
    Ok(policy)
}

pub fn save_policy(path: &Path, policy: &Policy, context: &Context) -> Result<()> {
    OutputFile::replace(path, policy.to_json().as_bytes())?;
    context.note(format!("saved a policy of {} to {}", count(policy.moves() as u64, "move"), path.display()));
    Ok(())
}
