//! A file that replaces another once it is complete, and that goes to the disk while it is still being made.
//!
//! A long log takes about as long to write as to make, and as long again to reach the disk. So the three overlap.

use std::fs::File;
use std::io::{self, Write};
use std::mem::replace;
use std::path::Path;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use atomic_write_file::AtomicWriteFile;

/// A draft that outgrows one block gets a thread, which is given a block at a time.
const BLOCK: usize = 1 << 20;
const BLOCKS_WAITING: usize = 4;
const BLOCKS_PER_SYNC: usize = 8;

type Job = JoinHandle<io::Result<()>>;

pub struct Draft {
    file: AtomicWriteFile,
    block: Vec<u8>,
    writer: Option<(SyncSender<Vec<u8>>, Job)>,
    /// Whether a block was lost, after which the draft must never be committed.
    is_broken: bool,
}

impl Draft {
    pub fn open(path: &Path) -> io::Result<Draft> {
        Ok(Draft { file: AtomicWriteFile::open(path)?, block: Vec::new(), writer: None, is_broken: false })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.block.len() == BLOCK {
            self.pass_on().inspect_err(|_| self.is_broken = true)?;
        }
        let taken = bytes.len().min(BLOCK - self.block.len());
        self.block.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    pub fn commit(mut self) -> io::Result<()> {
        if self.is_broken {
            return Err(io::Error::other("an earlier write failed"));
        }
        self.finish_writing()?;
        self.file.write_all(&self.block)?;
        self.file.commit()
    }

    fn pass_on(&mut self) -> io::Result<()> {
        if self.writer.is_none() {
            let (file, (sender, blocks)) = (self.file.as_file().try_clone()?, sync_channel(BLOCKS_WAITING));
            self.writer = thread::Builder::new().spawn(|| write_blocks(file, blocks)).ok().map(|job| (sender, job));
        }
        let block = replace(&mut self.block, Vec::with_capacity(BLOCK));
        match &self.writer {
            // The writer hangs up only when it has failed.
            Some((sender, _)) => sender.send(block).or_else(|_| self.finish_writing()),
            None => self.file.write_all(&block),
        }
    }

    fn finish_writing(&mut self) -> io::Result<()> {
        let job = self.writer.take().map(|(_, job)| job);
        finish(job)
    }
}

fn write_blocks(mut file: File, blocks: Receiver<Vec<u8>>) -> io::Result<()> {
    let (mut syncing, mut unsynced) = (None, 0);
    for block in blocks {
        file.write_all(&block)?;
        unsynced += 1;
        if unsynced >= BLOCKS_PER_SYNC && syncing.as_ref().is_none_or(Job::is_finished) {
            // The system reports a failure to sync only once, so none may be dropped.
            finish(syncing)?;
            let file = file.try_clone()?;
            (syncing, unsynced) = (thread::Builder::new().spawn(move || file.sync_data()).ok(), 0);
        }
    }
    finish(syncing)
}

fn finish(job: Option<Job>) -> io::Result<()> {
    job.map_or(Ok(()), |job| job.join().expect("writing doesn't panic"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_any_length_is_whole_and_in_order_once_committed() {
        let folder = tempfile::tempdir().unwrap();
        let (path, mut before) = (folder.path().join("log"), None);
        for len in [5, BLOCK, BLOCK + 1, (BLOCKS_PER_SYNC + BLOCKS_WAITING) * BLOCK + 7] {
            let bytes: Vec<u8> = (0..len).map(|at| (at % 251) as u8).collect();
            let (mut draft, mut rest) = (Draft::open(&path).unwrap(), bytes.as_slice());
            while !rest.is_empty() {
                rest = &rest[draft.write(&rest[..rest.len().min(70_001)]).unwrap()..];
            }
            assert!(std::fs::read(&path).ok() == before);
            draft.commit().unwrap();
            before = Some(bytes);
            assert!(std::fs::read(&path).ok() == before, "{len} bytes");
        }
    }

    #[test]
    fn a_failure_of_the_writer_is_reported() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        std::fs::write(&path, "old").unwrap();
        let (mut draft, (sender, blocks)) = (Draft::open(&path).unwrap(), sync_channel(BLOCKS_WAITING));
        let read_only = File::open(&path).unwrap();
        draft.writer = Some((sender, thread::spawn(|| write_blocks(read_only, blocks))));
        let failures = (0..4 * BLOCKS_WAITING).filter(|_| draft.write(&vec![0; BLOCK]).is_err()).count();
        assert!(failures > 0 && draft.commit().is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
    }
}
