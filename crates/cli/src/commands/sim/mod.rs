//! `sim`: many fights.

mod report;

use turnwright::{Error, Result};

use crate::ask::SizeFlags;
use crate::context::{Context, Exit};
use crate::figures::exit;
use crate::flags::FightFlags;
use crate::html::HtmlFlag;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    fight: FightFlags,
    #[command(flatten)]
    size: SizeFlags,
    #[command(flatten)]
    html: HtmlFlag,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let page = args.html.open()?;
    let (game, setup) = args.fight.load(context)?;
    if !setup.sides.is_empty() {
        return Err(Error::bad_input("in `sim`, every side follows its tactics or a --policy, so --side has no use"));
    }
    let answer = game.sim(&args.size.batch(setup), context.control())?;
    page.report(game.title(), answer.seed, |report| report.simulation(&answer))?;
    context.answer(&answer, |screen| report::print(game.title(), &answer, screen))?;
    Ok(exit(answer.stopped, context))
}
