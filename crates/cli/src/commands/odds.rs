//! `odds`: the true chances of a fight, and the best way to play it.

use std::path::{Path, PathBuf};

use turnwright::Result;
use turnwright::odds::PRECISION;
use turnwright::request::{Answer, Body, Names, Odds, Request, Source};
use turnwright::words::count;

use crate::context::{Context, Exit};
use crate::flags::FightFlags;
use crate::output_file::OutputFile;
use crate::report::ReportFlags;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("aim").multiple(true))]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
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
    /// Turn off every short cut, to check the answer that they give
    #[arg(long)]
    plain: bool,
    /// Write the best way to play here, for --policy
    #[arg(long, value_name = "FILE", requires = "aim")]
    save_policy: Option<PathBuf>,
    /// Have a saved policy play its sides, in place of their tactics
    #[arg(long, value_name = "FILE", conflicts_with = "aim")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (mut outputs, policy_file) = (args.report.open()?, PolicyFile::open(args.save_policy.as_deref())?);
    outputs.tip = args.distributions.is_empty().then_some("odds-tip");
    let request = Request::Odds(Odds {
        start: args.fight.start(context),
        exact: args.exact,
        best: args.best,
        minimize: args.minimize,
        maximize: args.maximize,
        measures: args.measures.map(Names),
        distributions: Names(args.distributions),
        plain: args.plain,
        policy: args.policy.map(|path| Source::File { path }),
        keep_policy: args.save_policy.is_some(),
    });
    let answer = outputs.ask(args.fight.subject()?, &request, context)?;
    policy_file.write(&answer, context)?;
    if let Body::Odds { odds, .. } = &answer.body
        && odds.error > PRECISION
    {
        context.note(format!("floats prove these odds only to within {:.1e}; --exact gives them in full", odds.error));
    }
    outputs.write(&answer, context)
}

/// Where `--save-policy` writes, if it was given.
pub struct PolicyFile<'a>(Option<(&'a Path, OutputFile)>);

impl<'a> PolicyFile<'a> {
    pub fn open(path: Option<&'a Path>) -> Result<PolicyFile<'a>> {
        path.map(|path| Ok((path, OutputFile::create(path)?))).transpose().map(PolicyFile)
    }

    pub fn write(self, answer: &Answer, context: &Context) -> Result<()> {
        match (self.0, answer.policy()) {
            (Some((path, file)), Some(policy)) => {
                file.fill(policy.to_json().as_bytes())?;
                context.note(format!(
                    "saved a policy of {} to {}",
                    count(policy.moves() as u64, "move"),
                    path.display()
                ));
            }
            (Some(_), None) => context.note("there is no policy to save"),
            (None, _) => {}
        }
        Ok(())
    }
}
