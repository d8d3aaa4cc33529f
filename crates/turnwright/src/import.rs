//! Games made from other tools' projects.
//!
//! An import works out the files of a game's folder, and the caller writes them. The user's own file is `game.toml`.
//! It extends the generated files, which are in the folder `imported`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use turnwright_rpgmaker::{FILES, GAME_FILE, LEFT_OUT_FILE, PLUGINS_FILE, Project};
pub use turnwright_rpgmaker::{Kind, LeftOut};

use crate::folder::Folder;
use crate::{Error, Result, read_file};

const OWN_FILE: &str = "game.toml";
const GENERATED: &str = "imported";
/// The hash of each file as it was last generated, which tells whether the user has edited it.
const CHECKSUMS: &str = "checksums.json";
/// Ends the one line of the user's file that an import replaces.
const TITLE_MARK: &str = "# Each import updates this line.";

/// What an import has to write, and to tell.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The game's title, which counts what was left out.
    pub title: String,
    /// `mv` or `mz`.
    pub version: &'static str,
    /// The game file.
    pub game: PathBuf,
    /// The files that are new or have changed, in the order to write them.
    pub files: Vec<(PathBuf, String)>,
    /// Generated files that the user has edited. They stay as they are.
    pub kept: Vec<PathBuf>,
    /// What the game doesn't have.
    pub left_out: Vec<LeftOut>,
    /// The file that lists those, and the notes.
    pub list: PathBuf,
    /// Settings that were read or missed, and formulas that give 0 in some fights.
    pub notes: Vec<String>,
}

/// Imports an RPG Maker MV or MZ project, or its `data` folder, as a game in `folder`.
pub fn rpgmaker(project: &Path, folder: &Path) -> Result<Import> {
    let on_disk = |path: &Path| path.is_file().then(|| read_file(path)).transpose();
    rpgmaker_from(translate(project, &on_disk)?, folder, &on_disk)
}

/// The same, where the project and the game's folder are given as their files.
pub(crate) fn rpgmaker_in_memory(project: &Folder, game: &Folder) -> Result<Import> {
    let read = |folder: &Folder, path: &Path| Ok(folder.get(&path.to_string_lossy()).map(Vec::from));
    rpgmaker_from(translate(Path::new("."), &|path| read(project, path))?, Path::new(""), &|path| read(game, path))
}

/// Reads a file, if there is one.
type Existing<'a> = &'a dyn Fn(&Path) -> Result<Option<Vec<u8>>>;

fn rpgmaker_from(project: Project, folder: &Path, existing: Existing<'_>) -> Result<Import> {
    let generated = folder.join(GENERATED);
    let (mut files, kept) = changed_files(&generated, project.files, existing)?;
    let game = folder.join(OWN_FILE);
    files.extend(own_file(&game, &project.title, existing)?.map(|text| (game.clone(), text)));
    let Project { title, version, left_out, notes, .. } = project;
    Ok(Import { title, version, game, files, kept, left_out, list: generated.join(LEFT_OUT_FILE), notes })
}

fn translate(project: &Path, existing: Existing<'_>) -> Result<Project> {
    for data in [project.into(), project.join("data"), project.join("www/data")] {
        let path = |name: &str| if name == PLUGINS_FILE { data.join("../js").join(name) } else { data.join(name) };
        let mut files = BTreeMap::new();
        for name in FILES {
            files.extend(existing(&path(name))?.map(|bytes| (name, bytes)));
        }
        if files.is_empty() {
            continue;
        }
        files.extend(existing(&path(PLUGINS_FILE))?.map(|bytes| (PLUGINS_FILE, bytes)));
        return turnwright_rpgmaker::import(&|name| files.get(name).map(Vec::as_slice)).map_err(|error| {
            Error::BadInput(path(error.file).with_file_name("").display().to_string() + &error.to_string())
        });
    }
    Err(Error::BadInput(format!(
        "there is no RPG Maker database in {}\nhelp: name an MV or MZ project's folder, or its `data` folder",
        project.display()
    )))
}

type Files = Vec<(PathBuf, String)>;

/// The generated files to write, and the edited ones to keep. An edited file that would also change is refused.
fn changed_files(
    folder: &Path,
    generated: Vec<(String, String)>,
    existing: Existing<'_>,
) -> Result<(Files, Vec<PathBuf>)> {
    let hash = |bytes: &[u8]| blake3::hash(bytes).to_hex().to_string();
    let last = existing(&folder.join(CHECKSUMS))?.and_then(|bytes| serde_json::from_slice(&bytes).ok());
    let last: BTreeMap<String, String> = last.unwrap_or_default();
    let (mut files, mut kept, mut checksums) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (name, text) in generated {
        let (path, new) = (folder.join(&name), hash(text.as_bytes()));
        match existing(&path)?.map(|bytes| hash(&bytes)) {
            Some(present) if present == new => {}
            Some(present) if last.get(&name) != Some(&present) => {
                if last.get(&name) != Some(&new) {
                    return Err(Error::BadInput(format!(
                        "{} has been edited, and the project has changed it too, so nothing was written\n\
                         help: move the file away, import again, and repeat your edits",
                        path.display()
                    )));
                }
                kept.push(path);
            }
            _ => files.push((path, text)),
        }
        checksums.insert(name, new);
    }
    if checksums != last {
        files.push((folder.join(CHECKSUMS), format!("{:#}\n", serde_json::json!(checksums))));
    }
    Ok((files, kept))
}

/// The text of the user's file, if it is new or its title has changed.
fn own_file(path: &Path, title: &str, existing: Existing<'_>) -> Result<Option<String>> {
    // A JSON string is a TOML string too.
    let (title, parent) =
        (format!("title = {} {TITLE_MARK}", serde_json::json!(title)), format!("{GENERATED}/{GAME_FILE}"));
    let Some(bytes) = existing(path)? else {
        return Ok(Some(format!(
            "# This file is yours. Importing again keeps what you put here.\n\
             format = 2\n{title}\nextends = \"{parent}\"\n\n[params]\n\n[questions]\n"
        )));
    };
    if !String::from_utf8_lossy(&bytes).contains(&parent) {
        let path = path.display();
        return Err(Error::BadInput(format!(
            "{path} is another game, so nothing was written\nhelp: name another folder"
        )));
    }
    let Ok(text) = String::from_utf8(bytes) else { return Ok(None) };
    let old = text.lines().find(|line| line.starts_with("title = ") && line.ends_with(TITLE_MARK));
    Ok(old.filter(|old| *old != title).map(|old| text.replacen(old, &title, 1)))
}
