//! A file that replaces another once it is complete, and that goes to the disk while it is still being written.

use std::io::{self, Write};
use std::path::Path;
use std::thread::{self, JoinHandle};

use atomic_write_file::AtomicWriteFile;

/// A long log takes about as long to reach the disk as to make. Syncing this much at a time lets the two overlap.
const BYTES_PER_SYNC: usize = 8 << 20;

pub struct Draft {
    file: AtomicWriteFile,
    unsynced: usize,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl Draft {
    pub fn open(path: &Path) -> io::Result<Draft> {
        Ok(Draft { file: AtomicWriteFile::open(path)?, unsynced: 0, syncing: None })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced >= BYTES_PER_SYNC && self.syncing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.finish_syncing()?;
            let file = self.file.as_file().try_clone()?;
            // Without a thread, it is all synced at the end.
            (self.syncing, self.unsynced) = (thread::Builder::new().spawn(move || file.sync_data()).ok(), 0);
        }
        self.file.write(bytes).inspect(|written| self.unsynced += written)
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.finish_syncing()?;
        self.file.commit()
    }

    /// The system reports a failure to sync only once, so none may be dropped.
    fn finish_syncing(&mut self) -> io::Result<()> {
        self.syncing.take().map_or(Ok(()), |thread| thread.join().expect("syncing doesn't panic"))
    }
}
