//! Output files, which are replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;
use turnwright::{Error, Result};

/// A file being written. Its path keeps what it held until [`OutputFile::commit`].
pub struct OutputFile {
    path: PathBuf,
    file: File,
    /// Where the bytes wait. A device or a pipe can't be replaced, and takes them as they come.
    draft: Option<TempPath>,
    has_failed: bool,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<OutputFile> {
        OutputFile::open(path).map_err(|error| unwritable(path, &error))
    }

    /// Writes a whole file at once.
    pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
        OutputFile::create(path)?.fill(bytes)
    }

    /// Writes all of a file that was opened before long work, so that a wrong path showed at once.
    pub fn fill(mut self, bytes: &[u8]) -> Result<()> {
        self.write_all(bytes).map_err(|error| unwritable(&self.path, &error))?;
        self.commit()
    }

    /// Whether a write went wrong.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn commit(self) -> Result<()> {
        let OutputFile { path, file, draft, .. } = self;
        drop(file);
        draft.map_or(Ok(()), |draft| draft.persist(&path)).map_err(|failure| unwritable(&path, &failure.error))
    }

    fn open(path: &Path) -> io::Result<OutputFile> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Ok(OutputFile {
                path: path.into(),
                file: File::options().write(true).open(path)?,
                draft: None,
                has_failed: false,
            });
        }
        // A link stays a link, and what it points to is replaced.
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.into() };
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let draft = tempfile::Builder::new().prefix(".turnwright-").make_in(folder, |draft| File::create_new(draft))?;
        let (file, draft) = draft.into_parts();
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        Ok(OutputFile { path, file, draft: Some(draft), has_failed: false })
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect_err(|_| self.has_failed = true)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::bad_input(format!("can't write {}: {error}", path.display()))
}
