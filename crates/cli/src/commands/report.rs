//! `report`: the answers to all the questions of a game file.

use std::path::PathBuf;

use turnwright::request::{Body, Names, Report, Request};
use turnwright::{Error, Result};

use crate::context::{Context, Exit};
use crate::flags::GameFlags;
use crate::output_file::OutputFile;
use crate::report::ReportFlags;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// Answer only this question, by its name or its number from 1; may repeat
    #[arg(long, value_name = "QUESTION")]
    only: Vec<String>,
    #[command(flatten)]
    report: ReportFlags,
    /// Also write the answers here as a workbook, with a sheet for each question
    #[arg(long, value_name = "FILE")]
    xlsx: Option<PathBuf>,
    /// Show every row of a long table
    #[arg(long)]
    full: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let (mut outputs, workbook) = (args.report.open()?, args.xlsx.as_deref().map(OutputFile::create).transpose()?);
    outputs.in_full = args.full;
    let request = Request::Report(Report { only: Names(args.only), seed: context.seed() });
    let answer = outputs.ask(args.game.subject()?, &request, context)?;
    if let (Some(file), Body::Report(answers)) = (workbook, &answer.body) {
        file.fill(&answers.workbook()?)?;
    }
    let exit = outputs.write(&answer, context)?;
    let Body::Report(answers) = &answer.body else { return Ok(exit) };
    let errors: Vec<_> = answers.questions.iter().filter_map(|question| question.error.as_ref()).collect();
    errors.iter().for_each(|why| context.report(&Error::bad_input(why)));
    Ok(if errors.is_empty() { exit } else { Exit::BadInput })
}
