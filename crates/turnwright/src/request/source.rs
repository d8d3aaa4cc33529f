//! Where a request's logs and policies come from.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Environment;
use crate::files::{before_reading, unreadable};
use crate::odds::{Policy, read_policy};
use crate::{Error, Log, Result};

/// A log or a policy. In JSON it is the text itself, or `{"path": …}` where the environment may read files.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected the text of a file")]
pub enum Source {
    Text(String),
    File {
        path: PathBuf,
    },
    #[serde(skip)]
    Bytes(Vec<u8>),
    #[serde(skip)]
    StandardInput,
}

impl Source {
    /// What messages call it. `unnamed` is for one that is no file, as in `the log`.
    pub fn name(&self, unnamed: &str) -> String {
        match self {
            Source::File { path } => path.display().to_string(),
            Source::StandardInput => "standard input".into(),
            Source::Text(_) | Source::Bytes(_) => unnamed.into(),
        }
    }

    /// Its bytes, as a stream. It opens any file that it names.
    pub fn open(&self) -> Result<Box<dyn BufRead + '_>> {
        Ok(match self {
            Source::Text(text) => Box::new(text.as_bytes()),
            Source::Bytes(bytes) => Box::new(&bytes[..]),
            Source::StandardInput => Box::new(io::stdin().lock()),
            Source::File { path } => {
                let file = before_reading(path).and_then(|()| File::open(path));
                Box::new(BufReader::with_capacity(1 << 16, file.map_err(|error| unreadable(path, &error))?))
            }
        })
    }
}

impl Environment<'_> {
    pub(super) fn open_log<'s>(&self, source: &'s Source) -> Result<Log<'s>> {
        self.allow(source)?;
        Log::read(&source.name("the log"), source.open()?, self.control)
    }

    pub(super) fn open_policy(&self, source: &Source) -> Result<Policy> {
        self.allow(source)?;
        match source {
            Source::Text(text) => Policy::from_json("the policy", text.as_bytes()),
            Source::Bytes(bytes) => Policy::from_json("the policy", bytes),
            Source::File { path } => read_policy(path),
            Source::StandardInput => Err(Error::bad_input("a policy can't come from standard input")),
        }
    }

    fn allow(&self, source: &Source) -> Result<()> {
        match self.reads_files || matches!(source, Source::Text(_) | Source::Bytes(_)) {
            true => Ok(()),
            false => Err(Error::bad_input("a request can't name a file here\nhelp: send the file's text")),
        }
    }
}
