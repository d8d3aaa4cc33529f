//! Reading a game file with all that it extends, without leaving its folder.

use turnwright_budget::charge;
use turnwright_syntax::{Datum, DatumKind, Mistake, Span};

use super::overlay::overlay;
use super::{Format, text};
use crate::Files;

/// The largest game file, in bytes.
pub(crate) const MAX_GAME_FILE: usize = 4 << 20;
/// The most files that one game may extend, all told.
pub(crate) const MAX_EXTENDED: usize = 32;

/// Reads the files of one game, and keeps them.
pub(crate) struct Folder<'a> {
    pub files: &'a dyn Files,
    /// How messages spell the folder.
    pub prefix: String,
    /// Whether built-in files come from `files` too, as they do in a log, which must outlive changes to them.
    pub self_contained: bool,
    /// The files read from the folder, by their paths in it.
    pub read: Vec<(String, Vec<u8>)>,
    /// The text of every game file, built-in ones included, by its path or name.
    pub texts: Vec<(String, String)>,
    /// A note for each game file whose encoding was guessed.
    pub notes: Vec<String>,
    /// The format of the main file, once that has been read. It picks the edition of each built-in.
    pub format: Format,
}

impl<'a> Folder<'a> {
    /// The folder of the game file called `name`, and that file with all that it extends.
    pub fn open(
        name: &str,
        bytes: &[u8],
        files: &'a dyn Files,
        self_contained: bool,
    ) -> Result<(Self, Datum), Mistake> {
        charge(bytes.len())?;
        let (prefix, main) = split_folder(name);
        let mut folder = Folder {
            files,
            prefix: prefix.into(),
            self_contained,
            read: vec![(main.to_owned(), bytes.to_vec())],
            texts: Vec::new(),
            notes: Vec::new(),
            format: Format::LATEST,
        };
        let merged = folder.merged(main, bytes, &mut Vec::new())?;
        Ok((folder, merged))
    }

    /// The file with all that it extends beneath it. `chain` holds the files that led here.
    fn merged(&mut self, path: &str, bytes: &[u8], chain: &mut Vec<String>) -> Result<Datum, Mistake> {
        let shown = if is_path(path) { format!("{}{path}", self.prefix) } else { path.to_owned() };
        if bytes.len() > MAX_GAME_FILE {
            let mistake =
                Mistake::new(format!("{shown} is over the {} MiB that a game file may be", MAX_GAME_FILE >> 20));
            return Err(mistake.help("keep large tables in files of their own"));
        }
        let (text, note) = text::decode_file(&shown, bytes)?;
        self.notes.extend(note);
        let file = text::source(&shown, text)?;
        charge(file.text().len())?;
        self.texts.push((path.into(), file.text().into()));
        let own = Datum::from_toml(&file)?;
        let format = Format::of(&own)?;
        if chain.is_empty() {
            self.format = format;
        }
        chain.push(path.into());
        let mut whole = Datum { kind: DatumKind::Record(Vec::new()), span: own.span.clone() };
        let parents = own.get("extends").map_or(&[][..], |extends| match &extends.kind {
            DatumKind::List(items) => items,
            _ => std::slice::from_ref(extends),
        });
        for parent in parents {
            let (path, bytes) = self.parent(path, parent, chain)?;
            overlay(&mut whole, self.merged(&path, &bytes, chain)?, self.format, &mut Vec::new())?;
        }
        chain.pop();
        // A title describes its own file, and no game that extends it.
        if let DatumKind::Record(inherited) = &mut whole.kind {
            inherited.retain(|member| member.key != "title");
        }
        overlay(&mut whole, own, self.format, &mut Vec::new())?;
        Ok(whole)
    }

    fn parent(&mut self, child: &str, parent: &Datum, chain: &[String]) -> Result<(String, Vec<u8>), Mistake> {
        let name = parent.text().ok_or_else(|| parent.expected("a turn order's name or a file's path"))?;
        let path = if is_path(name) { beside(child, name) } else { Some(name.to_owned()) };
        let path = path.ok_or_else(|| outside(name, &parent.span))?;
        if chain.contains(&path) {
            return Err(Mistake::at(&parent.span, format!("these extend each other: {} → {path}", chain.join(" → "))));
        }
        if self.texts.len() > MAX_EXTENDED {
            return Err(Mistake::at(&parent.span, format!("a game may extend at most {MAX_EXTENDED} files")));
        }
        if is_path(name) || self.self_contained {
            return self.bytes(&path, &parent.span).map(|bytes| (path, bytes));
        }
        match self.format.builtin(name) {
            Some(builtin) => Ok((path, builtin.files[0].1.into())),
            None if Format::LATEST.builtin(name).is_some() => {
                Err(Mistake::at(&parent.span, format!("`{name}` needs format {}", Format::LATEST as u8))
                    .help("`turnwright upgrade` moves a game to it"))
            }
            None => {
                let known = self.format.builtins().iter().map(|builtin| builtin.name);
                Err(Mistake::unknown(&parent.span, "built-in turn order or game", name, known))
            }
        }
    }

    /// A table that the game file holding `span` names.
    pub fn table(&mut self, path: &str, span: &Span) -> Result<Vec<u8>, Mistake> {
        let owner = &span.source.name;
        let mut built_in = self.format.builtin(owner).into_iter().flat_map(|builtin| builtin.files);
        if let Some((_, bytes)) = built_in.find(|(name, _)| *name == path) {
            return Ok(bytes.to_vec());
        }
        let owner = owner.strip_prefix(&self.prefix).unwrap_or(owner);
        if let Some(inside) = beside(owner, path) {
            return self.bytes(&inside, span);
        }
        // Such a file is not kept with the game's own, so a copy of the game never writes outside its folder.
        let folder = &owner[..owner.rfind('/').filter(|_| !is_absolute(path)).map_or(0, |slash| slash + 1)];
        let read = self.files.read_outside(&format!("{folder}{}", path.replace('\\', "/"))).ok_or_else(|| {
            outside(path, span).help("move the file beside the game file, or allow its folder with `--allow FOLDER`")
        })?;
        read.map_err(|why| Mistake::at(span, format!("can't read {path}: {why}")))
    }

    fn bytes(&mut self, path: &str, span: &Span) -> Result<Vec<u8>, Mistake> {
        let bytes = self.files.read(path).map_err(|why| Mistake::at(span, format!("can't read {path}: {why}")))?;
        if self.read.iter().all(|(other, _)| other != path) {
            charge(bytes.len())?;
            self.read.push((path.into(), bytes.clone()));
        }
        Ok(bytes)
    }
}

/// A file's folder, with the sign that ends it, and its own name.
pub(crate) fn split_folder(name: &str) -> (&str, &str) {
    name.split_at(name.rfind(['/', '\\']).map_or(0, |at| at + 1))
}

pub(crate) fn is_path(name: &str) -> bool {
    name.contains(['.', '/', '\\'])
}

fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\']) || path.contains(':')
}

/// `path` as seen from the file `owner`, or `None` if it leaves the game's folder.
pub(crate) fn beside(owner: &str, path: &str) -> Option<String> {
    if is_absolute(path) {
        return None;
    }
    let mut parts: Vec<&str> = owner.split('/').collect();
    parts.pop();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn outside(path: &str, span: &Span) -> Mistake {
    Mistake::at(span, format!("`{path}` is outside the game's folder")).help("move the file beside the game file")
}
