//! The `turnwright` command: flags and terminal output over the `turnwright` library.

mod advice;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;
mod commands;
mod context;
mod draft;
mod flags;
mod output_file;
mod report;
mod story;
mod terminal;
mod usage;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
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

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::tune();
    let Cli { command, flags } = Cli::try_parse().unwrap_or_else(|error| usage::with_help(error).exit());
    turnwright::on_each_read(output_file::claim_input);
    let context = Context::new(flags);
    ExitCode::from(match turnwright::catch_panic(|| context.flags.control().within(|| command.run(&context))) {
        Ok(exit) => exit as u8,
        Err(error) => {
            context.report(&error);
            Exit::from(&error) as u8
        }
    })
}
