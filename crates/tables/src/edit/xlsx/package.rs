//! The parts of an xlsx file, and the links between them.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::xml::elements;
use crate::TableError;
use crate::formats::damaged;

/// Its size has been checked on opening the workbook.
pub struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

/// A link from one part to another.
pub struct Link {
    pub id: String,
    /// The last word of its type, such as `worksheet`.
    pub kind: String,
    pub part: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Package<'a>, TableError> {
        ZipArchive::new(Cursor::new(bytes)).map(Package).map_err(damaged)
    }

    pub fn text(&mut self, part: &str) -> Result<String, TableError> {
        let mut text = String::new();
        self.0.by_name(part).map_err(damaged)?.read_to_string(&mut text).map_err(damaged)?;
        Ok(text.trim_start_matches('\u{feff}').into())
    }

    /// The links from a part. Those from the package itself are under the empty name.
    pub fn links(&mut self, part: &str) -> Result<Vec<Link>, TableError> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let list = format!("{folder}_rels/{name}.rels");
        if self.0.index_for_name(&list).is_none() {
            return Ok(Vec::new());
        }
        let (xml, mut links) = (self.text(&list)?, Vec::new());
        for link in elements(&xml, "Relationship")? {
            let value = |name| link.attribute(name).map(Option::unwrap_or_default);
            let kind = value("Type")?.rsplit('/').next().unwrap_or_default().into();
            links.push(Link { id: value("Id")?, kind, part: resolve(folder, &value("Target")?) });
        }
        Ok(links)
    }

    /// The file with some parts replaced. The others are copied without being unpacked.
    pub fn with_parts(mut self, parts: &BTreeMap<String, String>) -> Result<Vec<u8>, TableError> {
        let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
        copy.set_raw_comment(self.0.comment().into()).map_err(damaged)?;
        for index in 0..self.0.len() {
            let file = self.0.by_index_raw(index).map_err(damaged)?;
            let name = file.name().map_err(damaged)?.into_owned();
            match parts.get(&name) {
                Some(text) => {
                    copy.start_file(name, SimpleFileOptions::default()).map_err(damaged)?;
                    copy.write_all(text.as_bytes()).map_err(damaged)?;
                }
                None => copy.raw_copy_file(file).map_err(damaged)?,
            }
        }
        Ok(copy.finish().map_err(damaged)?.into_inner())
    }
}

fn resolve(folder: &str, target: &str) -> String {
    let mut steps = Vec::new();
    for step in if target.starts_with('/') { "" } else { folder }.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
