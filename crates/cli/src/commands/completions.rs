//! `completions`: a shell's completion script.

use clap::CommandFactory;
use turnwright::Result;

use crate::context::{Context, Exit};

#[derive(clap::Args)]
pub struct Args {
    /// The shell
    shell: clap_complete::Shell,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "turnwright", &mut script);
    let mut screen = context.screen();
    screen.bytes(&script);
    screen.finish().map(|()| Exit::Answered)
}
