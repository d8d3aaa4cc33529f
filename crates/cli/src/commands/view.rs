//! `view`: a log's replay, as a page.

use std::path::PathBuf;

use turnwright::{ReplayPage, Result};

use crate::context::{Context, Exit};
use crate::flags::log_source;
use crate::output_file::OutputFile;

#[derive(clap::Args)]
pub struct Args {
    /// The log, or - for standard input
    log: PathBuf,
    /// Write the page here
    #[arg(long, value_name = "FILE")]
    html: PathBuf,
}

pub fn run(Args { log, html }: Args, context: &Context) -> Result<Exit> {
    let (file, log) = (OutputFile::create(&html)?, log_source(&log));
    let page = ReplayPage::of_log(&log.name("the log"), log.open()?, context.control())?;
    file.fill(page.html.as_bytes())?;
    let Some(objection) = page.objection else { return Ok(Exit::Answered) };
    context.report(&objection);
    context.note(format!("{} was written, and says that the log did not verify", html.display()));
    Ok(Exit::Rejected)
}
