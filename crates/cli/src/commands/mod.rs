//! One module for each command.

mod check;
mod completions;
mod schema;

use clap::Subcommand;
use turnwright::Result;

use crate::context::{Context, Exit};

#[derive(Subcommand)]
pub enum Command {
    /// Look for mistakes in a game
    Check(check::Args),
    /// Print the JSON Schema of game files
    Schema,
    /// Print a shell's completion script
    Completions(completions::Args),
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit> {
        match self {
            Command::Check(args) => check::run(args, context),
            Command::Schema => schema::run(context),
            Command::Completions(args) => completions::run(args, context),
        }
    }
}
