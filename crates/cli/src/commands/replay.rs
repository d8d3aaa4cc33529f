//! `replay`: a log's fight, from its events alone.

use std::path::PathBuf;

use turnwright::{Error, Outcome, Result};

use super::verify::print_verdict;
use crate::context::{Context, Exit};
use crate::flags::open_log;
use crate::story::{Story, StoryFlags};

#[derive(clap::Args)]
pub struct Args {
    /// The log, or - for standard input
    log: PathBuf,
    #[command(flatten)]
    story: StoryFlags,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    match replay(&args, context) {
        Ok(outcome) => context.answer(&outcome, |_| {}).map(|()| Exit::Answered),
        Err(rejected @ Error::Rejected(_)) => print_verdict(&args.log, Err(rejected), context),
        Err(error) => Err(error),
    }
}

fn replay(args: &Args, context: &Context) -> Result<Outcome> {
    let mut replay = open_log(&args.log, &context.flags.control())?.replay()?;
    if context.flags.json {
        return replay.finish();
    }
    let (mut story, mut screen) = (Story::new(replay.header(), args.story, context.flags.lang), context.screen());
    while story.wants_more(&screen) {
        let Some(event) = replay.next_event()? else { break };
        story.tell(&event, replay.board(), &mut screen);
    }
    let outcome = replay.finish()?;
    story.finish(&outcome, &mut screen);
    screen.finish().map(|()| outcome)
}
