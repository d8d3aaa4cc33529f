//! `show`: a game file's text.

use turnwright::words::list;
use turnwright::{Params, Result};

use crate::context::{Context, Exit};

#[derive(clap::Args)]
pub struct Args {
    /// A game file, or the name of a built-in game or turn order
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    game: String,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let params = Params::open(&args.game)?;
    let mut files = params.files().iter();
    let mut screen = context.screen();
    screen.file(files.next().map_or(&[], |(_, text)| text));
    screen.finish()?;
    if files.len() > 0 {
        let (others, game) = (list(files.map(|(name, _)| name)), args.game);
        context.note(format!("it also reads {others}; `turnwright new FOLDER --from {game}` copies them all"));
    }
    Ok(Exit::Answered)
}
