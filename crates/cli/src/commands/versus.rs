//! `versus`: proven best play for both sides.

use std::path::PathBuf;

use turnwright::Result;
use turnwright::request::{Request, Source, Versus};

use super::odds::PolicyFile;
use crate::context::{Context, Exit};
use crate::flags::FightFlags;
use crate::report::ReportFlags;

#[derive(clap::Args)]
#[command(mut_arg("sides", |arg| arg.help("Check only this side of --policy").requires("policy")))]
#[command(mut_arg("without", |arg| arg.help("Take a skill away from both sides; may repeat")))]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
    /// Give fractions
    #[arg(long)]
    exact: bool,
    /// Turn off every short cut, to check the answer that they give
    #[arg(long)]
    plain: bool,
    /// Write both sides' best play here, for --policy
    #[arg(long, value_name = "FILE")]
    save_policy: Option<PathBuf>,
    /// Check a saved policy, by finding the best reply to each of its sides
    #[arg(long, value_name = "FILE")]
    policy: Option<PathBuf>,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (outputs, policy_file) = (args.report.open()?, PolicyFile::open(args.save_policy.as_deref())?);
    let request = Request::Versus(Versus {
        start: args.fight.start(context),
        exact: args.exact,
        plain: args.plain,
        policy: args.policy.map(|path| Source::File { path }),
        keep_policy: args.save_policy.is_some(),
    });
    let answer = outputs.ask(args.fight.subject()?, &request, context)?;
    policy_file.write(&answer, context)?;
    outputs.write(&answer, context)
}
