//! Reading from disk, which no crate below this one does.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use turnwright_budget::{Exhausted, Lease};
use turnwright_rules::{Files, Mistakes, decode_file};

use crate::{Error, Result};

/// The most bytes in a game file, a table, a file of params or a plan.
pub(crate) const MAX_FILE_BYTES: u64 = 512 << 20;

/// The least that is read between two looks at the budgets.
const MIN_CHUNK_BYTES: usize = 1 << 20;

/// The bytes of a file that a user named, if it is within the limit on size.
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>> {
    read(path.as_ref()).map_err(|error| unreadable(path.as_ref(), &error))
}

/// The same as text, with a note if its encoding had to be guessed.
pub fn read_text(path: impl AsRef<Path>) -> Result<(String, Option<String>)> {
    let bytes = read_file(&path)?;
    let (text, note) = decode_file(&path.as_ref().to_string_lossy(), &bytes).map_err(Mistakes::from)?;
    Ok((text.into_owned(), note))
}

type ReadHook = fn(&Path) -> io::Result<()>;

static READ_HOOK: OnceLock<ReadHook> = OnceLock::new();

/// Has `hook` see, and perhaps refuse, every file that this process goes on to read through the library. It is for a
/// program that must not write over its own input. Only the first hook counts.
pub fn on_each_read(hook: ReadHook) {
    READ_HOOK.get_or_init(|| hook);
}

pub(crate) fn before_reading(path: &Path) -> io::Result<()> {
    READ_HOOK.get().map_or(Ok(()), |hook| hook(path))
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Error {
    match error.get_ref().and_then(|cause| cause.downcast_ref::<Exhausted>()) {
        Some(&exhausted) => exhausted.into(),
        None => Error::bad_input(format!("can't read {}: {error}", path.display())),
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    before_reading(path)?;
    let file = File::open(path)?;
    read_all(&file, file.metadata()?.len())
}

pub(crate) fn too_large() -> io::Error {
    io::Error::other(format!("it is over the limit of {} MiB", MAX_FILE_BYTES >> 20))
}

/// All of `source`, which is likely to hold `size` bytes.
pub(crate) fn read_all(source: impl Read, size: u64) -> io::Result<Vec<u8>> {
    if size > MAX_FILE_BYTES {
        return Err(too_large());
    }
    let mut lease = Lease::new(size as usize).map_err(io::Error::other)?;
    let (mut bytes, mut source) = (Vec::with_capacity(size as usize + 1), source.take(MAX_FILE_BYTES + 1));
    loop {
        let chunk = MIN_CHUNK_BYTES.max(bytes.len() / 8);
        let read = source.by_ref().take(chunk as u64).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(too_large());
        }
        lease.grow(bytes.len().saturating_sub(lease.bytes())).map_err(io::Error::other)?;
        if read < chunk {
            return Ok(bytes);
        }
    }
}

/// The folder that holds `file`.
pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The only TOML file in a folder.
pub(crate) fn game_file_in(folder: &Path) -> Result<PathBuf> {
    let paths = folder.read_dir().map_err(|error| unreadable(folder, &error))?.flatten().map(|entry| entry.path());
    // On a foreign disk, macOS keeps the attributes of `game.toml` in `._game.toml`.
    let is_attributes = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    let is_game = |path: &PathBuf| path.is_file() && path.extension().is_some_and(|end| end == "toml");
    let games: Vec<_> = paths.filter(|path| is_game(path) && !is_attributes(path)).collect();
    match &games[..] {
        [only] => Ok(only.clone()),
        _ => Err(Error::BadInput(format!(
            "{} is a folder with {} TOML files\nhelp: name the game file",
            folder.display(),
            games.len()
        ))),
    }
}

/// The ordinary files inside a game's folder or a folder that the user allows, and no others, whatever links they hold.
pub(crate) struct Confined<'a> {
    folder: &'a Path,
    /// Each allowed folder as the user spelt it, and with its links followed.
    allowed: Vec<PathBuf>,
}

impl<'a> Confined<'a> {
    pub fn to(folder: &'a Path) -> Confined<'a> {
        Confined { folder, allowed: Vec::new() }
    }

    pub fn allow(&mut self, folder: &Path) -> Result<()> {
        let refused =
            |why: &dyn std::fmt::Display| Error::bad_input(format!("can't allow {}: {why}", folder.display()));
        let real = folder.canonicalize().map_err(|error| refused(&error))?;
        if !real.is_dir() {
            return Err(refused(&"it is not a folder"));
        }
        // After a link, `..` leads somewhere other than its text says.
        self.allowed.extend(without_dots(folder).filter(|spelt| spelt.canonicalize().is_ok_and(|it| it == real)));
        self.allowed.push(real);
        Ok(())
    }

    fn is_allowed(&self, file: &Path) -> bool {
        self.allowed.iter().any(|folder| file.starts_with(folder))
    }

    fn read_at(&self, path: &Path) -> Result<Vec<u8>, String> {
        let resolve = |path: &Path| path.canonicalize().map_err(|error| error.to_string());
        let (folder, file) = (resolve(self.folder)?, resolve(path)?);
        if !file.starts_with(folder) && !self.is_allowed(&file) {
            return Err("it leads out of the game's folder".into());
        }
        // A pipe or a device could be read for ever.
        if !file.is_file() {
            return Err("it is not an ordinary file".into());
        }
        read(&file).map_err(|error| error.to_string())
    }
}

impl Files for Confined<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.read_at(&self.folder.join(path))
    }

    /// The path is judged by its text first, so that a game can't learn whether a file exists elsewhere.
    fn read_outside(&self, path: &str) -> Option<Result<Vec<u8>, String>> {
        let folders = [self.folder.canonicalize().ok()?, self.folder.into()];
        let mut files = folders.iter().filter_map(|folder| without_dots(&folder.join(path)));
        files.find(|file| self.is_allowed(file)).map(|file| self.read_at(&file))
    }
}

/// An absolute path with no `..`, worked out from its text alone.
fn without_dots(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).ok()?.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    Some(plain)
}

/// Any file, with paths taken from this folder. It is for what the user names, never for what a game does.
pub(crate) struct Anywhere<'a>(pub &'a Path);

impl Files for Anywhere<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        read(&self.0.join(path)).map_err(|error| error.to_string())
    }
}
