//! Output files. Each is replaced whole or not at all, and none may be a file that the command reads.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;
use turnwright::{Error, Result};

use crate::draft::Draft;
use crate::terminal::Text;

/// A file being written. Its path keeps what it held until [`OutputFile::commit`].
pub struct OutputFile {
    path: PathBuf,
    sink: Sink,
    has_failed: bool,
}

enum Sink {
    /// An ordinary file, whose draft is made at the first write. On Linux a draft has no name until it is complete, so
    /// not even a killed process leaves one behind.
    File(Claim, Option<Draft>),
    /// A device, a pipe, or the file behind a standard stream. None can be replaced, so it takes bytes as they come.
    Stream(Box<dyn Write>),
    /// A terminal, which must not get control characters.
    Terminal(File),
}

impl OutputFile {
    /// Call it before long work, so that a path that can't be written wastes none.
    pub fn create(path: &Path) -> Result<OutputFile> {
        let sink = Sink::open(path).map_err(|error| unwritable(path, &error))?;
        Ok(OutputFile { path: path.into(), sink, has_failed: false })
    }

    /// Writes the whole file.
    pub fn fill(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(|error| unwritable(&self.path, &error))?;
        self.commit()
    }

    /// Whether a write went wrong.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Syncs what was written, and then puts it in the path's place.
    pub fn commit(self) -> Result<()> {
        let committed = match self.sink {
            Sink::File(_claim, Some(draft)) => draft.commit(),
            Sink::File(claim, None) => AtomicWriteFile::open(&claim.0).and_then(AtomicWriteFile::commit),
            Sink::Stream(mut stream) => stream.flush(),
            Sink::Terminal(_) => Ok(()),
        };
        committed.map_err(|error| unwritable(&self.path, &error))
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Sink> {
        if path.exists() && !path.is_file() {
            let device = File::options().write(true).open(path)?;
            return Ok(if device.is_terminal() { Sink::Terminal(device) } else { Sink::Stream(Box::new(device)) });
        }
        if is_behind(path, Handle::stdout()) {
            return Ok(Sink::Stream(Box::new(io::stdout())));
        }
        if is_behind(path, Handle::stderr()) {
            return Ok(Sink::Stream(Box::new(io::stderr())));
        }
        let claim = Claim::new(path)?;
        AtomicWriteFile::open(&claim.0)?.discard()?;
        Ok(Sink::File(claim, None))
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Sink::File(_, Some(draft)) => draft.write(bytes),
            Sink::File(claim, draft) => draft.insert(Draft::open(&claim.0)?).write(bytes),
            Sink::Stream(stream) => stream.write(bytes),
            Sink::Terminal(terminal) => {
                terminal.write_all(Text::spell_out_file(bytes).as_bytes()).map(|()| bytes.len())
            }
        }
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).inspect_err(|_| self.has_failed = true)
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Sink::Stream(stream) = &mut self.sink { stream.flush() } else { Ok(()) }
    }
}

/// Replaces a file that the command has read, whole or not at all. A link stays a link.
pub fn rewrite(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut draft = AtomicWriteFile::open(fs::canonicalize(path)?)?;
        draft.write_all(bytes)?;
        draft.commit()
    };
    write().map_err(|error| unwritable(path, &error))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::bad_input(format!("can't write {}: {error}", path.display()))
}

/// The files that the command has read, and those that it is writing.
struct Files {
    inputs: BTreeSet<PathBuf>,
    outputs: BTreeSet<PathBuf>,
}

fn files() -> MutexGuard<'static, Files> {
    static FILES: Mutex<Files> = Mutex::new(Files { inputs: BTreeSet::new(), outputs: BTreeSet::new() });
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes a file that is about to be read, and refuses it if it is also an output.
pub fn claim_input(path: &Path) -> io::Result<()> {
    let mut files = files();
    if files.outputs.iter().any(|output| is_same_file(output, path)) {
        return Err(io::Error::other("the command's output would replace it, so give the output another name"));
    }
    files.inputs.insert(path.into());
    Ok(())
}

/// The sole right to replace the file at this path, which has no links in it.
struct Claim(PathBuf);

impl Claim {
    fn new(path: &Path) -> io::Result<Claim> {
        // A link stays a link, and what it points to is replaced.
        let path = match (std::path::absolute(path)?, path.file_name()) {
            (whole, Some(name)) if !path.is_symlink() => fs::canonicalize(whole.with_file_name("."))?.join(name),
            _ => fs::canonicalize(path)?,
        };
        let mut files = files();
        if is_behind(&path, Handle::stdin()) || files.inputs.iter().any(|input| is_same_file(input, &path)) {
            return Err(io::Error::other("the command reads this file, so give the output another name"));
        }
        if !files.outputs.insert(path.clone()) {
            return Err(io::Error::other("it is named for two outputs"));
        }
        Ok(Claim(path))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        files().outputs.remove(&self.0);
    }
}

/// Comparing files opens them, which would block on a pipe. So only ordinary files are compared.
fn is_same_file(one: &Path, other: &Path) -> bool {
    other.is_file() && is_behind(one, Handle::from_path(other))
}

fn is_behind(path: &Path, stream: io::Result<Handle>) -> bool {
    path.is_file() && stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
}
