//! `new`: copies a game and its tables, and never overwrites.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use turnwright::{Error, Params, Result};

use crate::context::{Context, Exit};
use crate::output_file::unwritable;

#[derive(clap::Args)]
pub struct Args {
    /// Where to put the copy
    folder: PathBuf,
    /// The game to copy: a game file, or the name of a built-in game
    #[arg(long, value_name = "GAME", value_hint = clap::ValueHint::AnyPath)]
    from: String,
}

pub fn run(args: Args, context: &Context) -> Result<Exit> {
    let params = Params::open(&args.from)?;
    let place = |(index, (name, _)): (usize, &(String, Vec<u8>))| match Path::new(name).file_name() {
        Some(game_file) if index == 0 => args.folder.join(game_file),
        _ => args.folder.join(name),
    };
    let paths: Vec<PathBuf> = params.files().iter().enumerate().map(place).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        let message = format!("{} is there already, so nothing was copied\nhelp: name another folder", taken.display());
        return Err(Error::BadInput(message));
    }
    for (written, (path, (_, bytes))) in paths.iter().zip(params.files()).enumerate() {
        if let Err(error) = create(path, bytes) {
            // Half a game is of no use, and would be in the way of the next try.
            paths[..written].iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(unwritable(path, &error));
        }
    }
    let names: Vec<String> = paths.iter().map(|path| path.display().to_string()).collect();
    context.answer(&json!({"game": names.first(), "files": names}), |screen| {
        names.iter().for_each(|name| screen.line(format!("wrote {name}")));
        names
            .iter()
            .take(1)
            .for_each(|game| screen.line(format!("Change it, and try it with `turnwright check {game}`.")));
    })?;
    Ok(Exit::Answered)
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::create_new(path)?;
    file.write_all(bytes).and_then(|()| file.sync_all()).inspect_err(|_| drop(fs::remove_file(path)))
}
