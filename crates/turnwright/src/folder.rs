//! Files that travel with a request, in place of a disk.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::words::{excerpt, suggest};
use crate::{Error, Files, Params, Result};

/// Files by their paths, with `/` between folders. It is cheap to clone.
///
/// In JSON it is an object, and each file is its text or `{"base64": …}`.
#[derive(Clone, Default)]
pub(crate) struct Folder(Arc<BTreeMap<String, Vec<u8>>>);

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a file's text, or an object with its `base64`")]
enum Contents {
    Text(String),
    Bytes { base64: String },
}

impl Folder {
    /// The file at a path, which may hold `.` and `..`.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(&plain(path)?).map(Vec::as_slice)
    }

    /// The same, for a file that must be there.
    pub fn require(&self, path: &str) -> Result<&[u8]> {
        self.get(path).ok_or_else(|| {
            let help = excerpt(&suggest(path, "files", self.0.keys().map(String::as_str)), 2000);
            Error::BadInput(format!("there is no file `{}` among `files`\nhelp: {help}", excerpt(path, 200)))
        })
    }

    /// What the game file at this path can read.
    pub fn beside<'a>(&'a self, game: &'a str) -> impl Files + 'a {
        Beside { folder: self, prefix: &game[..game.rfind('/').map_or(0, |at| at + 1)] }
    }

    pub fn load(&self, game: &str) -> Result<Params> {
        Params::load(game, self.require(game)?, &self.beside(game))
    }
}

/// The path without `.` and `..`, unless it leads out of the folder.
fn plain(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

impl Files for Folder {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.get(path).map(Vec::from).ok_or_else(|| "it is not among the files that were given".into())
    }
}

struct Beside<'a> {
    folder: &'a Folder,
    prefix: &'a str,
}

impl Files for Beside<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.folder.read(&format!("{}{path}", self.prefix))
    }
}

impl FromIterator<(String, Vec<u8>)> for Folder {
    fn from_iter<Files: IntoIterator<Item = (String, Vec<u8>)>>(files: Files) -> Folder {
        Folder(Arc::new(files.into_iter().map(|(path, bytes)| (path.replace('\\', "/"), bytes)).collect()))
    }
}

impl Serialize for Folder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let encoded = |bytes| Contents::Bytes { base64: BASE64_STANDARD.encode(bytes) };
        serializer.collect_map(self.0.iter().map(|(path, bytes)| (path, encoded(bytes))))
    }
}

impl<'de> Deserialize<'de> for Folder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Folder, D::Error> {
        let mut files = BTreeMap::new();
        for (path, contents) in BTreeMap::<String, Contents>::deserialize(deserializer)? {
            let wrong = |why: &dyn std::fmt::Display| D::Error::custom(format!("`{}`: {why}", excerpt(&path, 200)));
            let bytes = match contents {
                Contents::Text(text) => text.into_bytes(),
                Contents::Bytes { base64 } => BASE64_STANDARD.decode(base64).map_err(|why| wrong(&why))?,
            };
            if files.insert(plain(&path).ok_or_else(|| wrong(&"it leads out of the folder"))?, bytes).is_some() {
                return Err(wrong(&"another path names the same file"));
            }
        }
        Ok(Folder(Arc::new(files)))
    }
}
