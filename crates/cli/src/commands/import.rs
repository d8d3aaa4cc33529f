//! `import`: makes a game from another tool's project.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use turnwright::{Game, Result, import};

use crate::context::{Context, Exit};
use crate::output_file::{OutputFile, rewrite, unwritable};

/// The most entries of a list that the terminal shows. The file has them all.
const MAX_SHOWN: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    source: Source,
}

#[derive(clap::Subcommand)]
enum Source {
    /// Import the turn-based battles of an RPG Maker MV or MZ project
    Rpgmaker {
        /// The project's folder, or its `data` folder
        project: PathBuf,
        /// Where to put the game. Name it again to bring it up to date
        folder: PathBuf,
    },
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let Source::Rpgmaker { project, folder } = args.source;
    let import = import::rpgmaker(&project, &folder)?;
    import.files.iter().try_for_each(|(path, text)| write(path, text))?;
    // The user's own file may name a row that the project no longer has.
    Game::open(&import.game)?;

    let shown = |path: &Path| path.display().to_string();
    let kept: Vec<String> = import.kept.iter().map(|path| shown(path)).collect();
    let json = json!({
        "game": shown(&import.game),
        "title": import.title,
        "version": import.version,
        "kept": kept,
        "left_out": import.left_out,
        "notes": import.notes,
    });
    context.answer(&json, |screen| {
        screen.line(format!("Imported {} as {}.", import.title, shown(&import.game)));
        kept.iter().for_each(|path| screen.line(format!("kept {path}, which you have edited")));
        import.left_out.iter().take(MAX_SHOWN).for_each(|entry| screen.line(format!("  {entry}")));
        import.notes.iter().take(MAX_SHOWN).for_each(|note| screen.line(format!("  note: {note}")));
        if import.left_out.len().max(import.notes.len()) > MAX_SHOWN {
            screen.line(format!("The whole list is in {}.", shown(&import.list)));
        }
        screen.line(format!("See every troop at each level with `turnwright report {}`.", shown(&folder)));
    })?;
    Ok(Exit::Answered)
}

fn write(path: &Path, text: &str) -> Result<()> {
    if path.is_file() {
        return rewrite(path, text.as_bytes());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| unwritable(path, &error))?;
    OutputFile::create(path)?.fill(text.as_bytes())
}
