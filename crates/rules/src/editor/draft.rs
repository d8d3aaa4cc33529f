//! As much of a game as can be loaded while it is being written.
//!
//! Open quotes and brackets are closed. Whatever still stops the loading is blanked out, and the game is loaded again.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use turnwright_syntax::scan::Scan;
use turnwright_syntax::{Datum, DatumKind, Mistakes, Source, Span};

use super::Project;
use crate::data::Table;
use crate::file::extends::split_folder;
use crate::file::{Folder, Recovery};
use crate::world::World;
use crate::{Files, Params, Rules};

/// How often a game is loaded before it is given up.
const MOST_LOADS: usize = 24;

/// What a game needs before its scripts can be checked. A name that starts with `_` is never shown.
const BARE_GAME: &str = "round = 'none'\nending = 'none'\nsides = [{ name = '_' }]";

#[derive(Default)]
pub(super) struct Draft {
    /// The params of the first load that gave any, since later ones may lack some.
    pub params: Option<Params>,
    pub world: Option<World>,
}

/// A project with other texts in place of some of its game files.
pub(super) struct Mended<'a> {
    project: Project<'a>,
    texts: HashMap<String, String>,
    /// A file, and an offset in it that moves with the text.
    mark: Option<(String, usize)>,
}

impl Draft {
    pub fn of(params: &Params) -> Draft {
        Draft { params: Some(params.clone()), world: World::bind_leniently(params).ok() }
    }
}

impl<'a> Mended<'a> {
    pub fn new(project: Project<'a>) -> Mended<'a> {
        Mended { project, texts: HashMap::new(), mark: None }
    }

    /// The same, where one file has this text, and the value that starts at `offset` in it is marked.
    pub fn marking(project: Project<'a>, file: &str, text: String, offset: usize) -> Mended<'a> {
        Mended { project, texts: HashMap::from([(file.into(), text)]), mark: Some((file.into(), offset)) }
    }

    /// Where the marked value is now, unless it has been blanked out.
    pub fn marked(&self) -> Option<Span> {
        let (file, offset) = self.mark.as_ref()?;
        let text = self.texts.get(file)?;
        let leaf = Scan::of(text).leaves.into_iter().find(|leaf| leaf.range.start == *offset)?;
        Some(Source::whole(file, text).at(leaf.range))
    }

    pub fn draft(&mut self) -> Draft {
        let mut draft = Draft::default();
        for _ in 0..MOST_LOADS {
            let bound = self.load().and_then(|params| {
                draft.params.get_or_insert_with(|| params.clone());
                World::bind_leniently(&with_blanks(params)?)
            });
            match bound {
                Ok(world) => return Draft { world: Some(world), ..draft },
                Err(mistakes) if self.mend(&mistakes) => {}
                Err(_) => break,
            }
        }
        draft
    }

    fn load(&self) -> Result<Params, Mistakes> {
        let Project { name, bytes, .. } = self.project;
        let bytes = self.texts.get(name).map_or(bytes, String::as_bytes);
        let (folder, mut game) = Folder::open(name, bytes, self, false)?;
        let bare = Datum::from_toml(&Source::whole("", BARE_GAME))?;
        if let DatumKind::Record(members) = &mut game.kind {
            members.retain(|member| !matches!(&member.value.kind, DatumKind::List(items) if items.is_empty()));
            let has_sides = members.iter().any(|member| {
                member.key == "sides" && matches!(&member.value.kind, DatumKind::List(sides) if sides.len() > 1)
            });
            for needed in bare.members().iter().filter(|needed| needed.key != "ending" || !has_sides) {
                members.extend(members.iter().all(|member| member.key != needed.key).then(|| needed.clone()));
            }
        }
        Ok(Rules(Arc::new(Rules::parse(folder, game, &mut Recovery::lenient())?)).defaults())
    }

    /// Changes the files that these mistakes are in, and gives whether it could.
    fn mend(&mut self, mistakes: &Mistakes) -> bool {
        let mut places: HashMap<&str, Vec<&Span>> = HashMap::new();
        for span in mistakes.0.iter().filter_map(|mistake| mistake.span.as_ref()) {
            if span.source.name == self.project.name || span.source.name.ends_with(".toml") {
                places.entry(&span.source.name).or_default().push(span);
            }
        }
        let mut has_changed = false;
        for (file, spans) in places {
            let (old, scan) = (&spans[0].source.text, Scan::of(&spans[0].source.text));
            let mark = self.mark.as_mut().filter(|(marked, _)| marked == file).map(|(_, mark)| mark);
            let text = match scan.missing.is_empty() {
                true => {
                    let offsets = spans.iter().filter(|span| span.source.text == *old).map(|span| span.range().start);
                    blanked(old, &scan, offsets, mark.as_deref().copied())
                }
                false => closed(old, &scan, mark),
            };
            has_changed |= text != *old && self.texts.insert(file.into(), text.clone()) != Some(text);
        }
        has_changed
    }
}

/// The text with the quotes and brackets that it lacks. `mark` moves with it.
fn closed(text: &str, scan: &Scan, mark: Option<&mut usize>) -> String {
    let (mut whole, mut copied) = (String::new(), 0);
    for &(offset, closer) in &scan.missing {
        whole.extend([&text[copied..offset], closer]);
        copied = offset;
    }
    if let Some(mark) = mark {
        *mark += scan.missing.iter().filter(|(offset, _)| *offset <= *mark).map(|(_, it)| it.len()).sum::<usize>();
    }
    whole + &text[copied..]
}

/// The text with spaces in place of the part at each offset. Where a part holds the `mark`, only the marked entry goes
/// at first, since the value that is being typed is the likeliest cause.
fn blanked(text: &str, scan: &Scan, offsets: impl Iterator<Item = usize>, mark: Option<usize>) -> String {
    let (mut changed, mark) = (text.to_owned(), mark.filter(|&mark| !text[mark..].starts_with([' ', '\n'])));
    for part in offsets.map(|offset| part_at(text, scan, offset)) {
        let part = mark.filter(|mark| part.contains(mark)).map_or(part, |mark| part_at(text, scan, mark));
        let blanks: String = text[part.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        changed.replace_range(part, &blanks);
    }
    changed
}

/// The smallest entry that holds an offset. Inside a section, a line that is no entry goes alone.
fn part_at(text: &str, scan: &Scan, offset: usize) -> Range<usize> {
    let line = text[..offset].rfind('\n').map_or(0, |at| at + 1)
        ..text[offset..].find('\n').map_or(text.len(), |at| offset + at);
    let holders = scan
        .entries
        .iter()
        .filter(|entry| !entry.range.is_empty() && (entry.range.start..=entry.value.end).contains(&offset));
    holders.map(|entry| entry.range.clone()).min_by_key(Range::len).unwrap_or(line)
}

/// Gives an empty value to each param that has none.
fn with_blanks(mut params: Params) -> Result<Params, Mistakes> {
    let Params { rules, values } = &mut params;
    for (spec, value) in rules.0.params.iter().zip(&mut values.values).filter(|(_, value)| value.is_none()) {
        *value = Some(Arc::new(if spec.has_rows() {
            let (no_rows, names) = (
                Datum { kind: DatumKind::List(Vec::new()), span: spec.span.clone() },
                Arc::make_mut(&mut values.names),
            );
            Table::read(spec, &no_rows, names, &mut |_, _| Ok(Vec::new()), &mut Recovery::lenient())?
        } else {
            Table::unset(spec)?
        }));
    }
    Ok(params)
}

impl Files for Mended<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let mended = self.texts.get(&format!("{}{path}", split_folder(self.project.name).0));
        mended.map_or_else(|| self.project.folder.read(path), |text| Ok(text.clone().into_bytes()))
    }

    fn read_outside(&self, path: &str) -> Option<Result<Vec<u8>, String>> {
        self.project.folder.read_outside(path)
    }
}
