//! The `turnwright` command: flags and terminal output over the `turnwright` library.
//!
//! It is a library too, for the Python package alone: a game's checks are written as commands, so running them takes
//! the command's own flags.

mod advice;
mod ask;
mod commands;
mod context;
mod figures;
mod flags;
mod html;
mod output_file;
mod story;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
pub use crate::commands::Findings;
use crate::context::{Context, Exit};
use crate::flags::GlobalFlags;

/// Write a turn-based combat system once, as a small file, and ask it anything.
#[derive(Parser)]
#[command(name = "turnwright", version, after_help = "Start with `turnwright list`, or `turnwright solve boss`.")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    flags: GlobalFlags,
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let Cli { command, flags } = Cli::parse();
    let context = Context::new(flags);
    ExitCode::from(match turnwright::catch_panic(|| command.run(&context)) {
        Ok(exit) => exit as u8,
        Err(error) => {
            context.report(&error);
            Exit::from(&error) as u8
        }
    })
}
