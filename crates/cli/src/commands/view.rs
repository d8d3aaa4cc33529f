//! `view`: a log's replay, as a page.

use std::path::{Path, PathBuf};

use turnwright::{Error, ReplayPage, Result};

use crate::context::{Context, Exit};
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
    if log.canonicalize().is_ok_and(|log| html.canonicalize().is_ok_and(|html| html == log)) {
        return Err(Error::bad_input("the page would replace the log\nhelp: give --html another file"));
    }
    let page = match log == Path::new("-") {
        true => ReplayPage::of_log("standard input", std::io::stdin().lock(), context.control())?,
        false => ReplayPage::open(&log, context.control())?,
    };
    OutputFile::create(&html)?.fill(page.html.as_bytes())?;
    let Some(objection) = page.objection else { return Ok(Exit::Answered) };
    context.report(&objection);
    context.note(format!("{} was written, and says that the log did not verify", html.display()));
    Ok(Exit::Rejected)
}
