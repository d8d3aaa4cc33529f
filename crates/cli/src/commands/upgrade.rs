//! `upgrade`: moves a game file to the latest format, in place.

use std::path::PathBuf;

use turnwright::{Result, Upgrade};

use crate::context::{Context, Exit};
use crate::output_file::rewrite;
use crate::terminal::{Screen, Text};

#[derive(clap::Args)]
pub struct Args {
    /// A game file, or the folder that holds one
    game: PathBuf,
    /// List what would change, and leave the file as it is
    #[arg(long)]
    dry_run: bool,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let upgrade = context.control().within(|| Upgrade::of(&args.game))?;
    if let Some(bytes) = upgrade.bytes.as_ref().filter(|_| !args.dry_run) {
        rewrite(&upgrade.file, bytes)?;
    }
    context.answer(&upgrade, |screen| show(&upgrade, args.dry_run, screen))?;
    Ok(Exit::Answered)
}

fn show(upgrade: &Upgrade, is_dry_run: bool, screen: &mut Screen) {
    let Upgrade { from, to, changes, .. } = upgrade;
    let file = upgrade.file.display();
    if from == to {
        return screen.line(format!("{file} is in format {to} already."));
    }
    let moves = if is_dry_run { "would move" } else { "has moved" };
    screen.line(Text::from(format!("{file} {moves} from format {from} to format {to}.")).bold());
    if changes.is_empty() {
        return screen.line("None of the rules that differ can affect it.");
    }
    screen.line("These rules differ, and can affect it:");
    for change in changes {
        screen.blank();
        screen.line(format!("  {}", change.rule));
        screen.line(format!("    look at {}", change.place));
        if let Some(setting) = change.setting {
            screen.line(format!("    `timing.{setting} = false` keeps the old rule"));
        }
    }
}
