//! Finding the key or the value at a cursor, in a text that may be half written.

use std::cell::OnceCell;
use std::ops::Range;

use turnwright_syntax::scan::{Leaf, Role, Scan, opening_quotes, unquoted};
use turnwright_syntax::{Datum, Mistake, Source, Span};

use super::draft::Mended;
use super::project::format_of;
use super::{Cursor, Project};
use crate::Format;
use crate::world::World;

/// The key or the value that a cursor is in.
pub(super) struct Site<'a> {
    project: Project<'a>,
    pub file: &'a str,
    pub text: String,
    pub format: Format,
    pub offset: usize,
    pub leaf: Leaf,
    /// The other keys of its table.
    pub siblings: Vec<String>,
    /// The game, with the place of the leaf in it. It is loaded only if the format alone can't answer.
    game: OnceCell<(Option<World>, Option<Span>)>,
}

impl<'a> Site<'a> {
    pub fn at(project: Project<'a>, Cursor { file, line, column }: Cursor<'a>) -> Result<Option<Site<'a>>, Mistake> {
        let texts = project.texts();
        let format = texts.first().map_or(Format::LATEST, |main| format_of(&main.text));
        let text = texts.into_iter().find(|text| text.file == file).map(|text| text.text);
        let text = text.ok_or_else(|| {
            Mistake::new(format!("`{file}` is none of the game files that `{}` is made of", project.name))
        })?;
        let offset = offset_of(&text, line, column)
            .ok_or_else(|| Mistake::new(format!("{file} has no line {line}, column {column}")))?;
        // With a letter typed at the cursor, there is a leaf there even if nothing has been typed yet.
        let typed = format!("{}x{}", &text[..offset], &text[offset..]);
        let leaves = Scan::of(&typed).leaves;
        let Some(leaf) = leaves.iter().find(|leaf| leaf.range.contains(&offset)) else { return Ok(None) };
        let is_sibling =
            |other: &&Leaf| other.role == Role::Key && other.table == leaf.table && other.path == leaf.path;
        let siblings = leaves.iter().filter(is_sibling).filter(|other| other.range != leaf.range);
        let siblings = siblings.map(|other| unquoted(&typed[other.range.clone()]).to_owned()).collect();
        let leaf = Leaf { range: leaf.range.start..leaf.range.end - 1, ..leaf.clone() };
        let is_before_quotes = offset < leaf.range.start + opening_quotes(&text[leaf.range.clone()]).len();
        Ok((!is_before_quotes).then(|| Site {
            project,
            file,
            text,
            format,
            offset,
            leaf,
            siblings,
            game: OnceCell::new(),
        }))
    }

    pub fn column(&self, offset: usize) -> usize {
        self.text[..offset].rsplit('\n').next().unwrap_or_default().chars().count() + 1
    }

    pub fn quotes(&self) -> &'static str {
        opening_quotes(&self.text[self.leaf.range.clone()])
    }

    /// The leaf without its quotes, as far as it is on the cursor's line.
    pub fn content(&self) -> Range<usize> {
        let start = self.leaf.range.start + self.quotes().len();
        let end = (start + unquoted(&self.text[self.leaf.range.clone()]).len()).max(self.offset);
        let line_start = self.text[..self.offset].rfind('\n').map_or(0, |at| at + 1);
        start.max(line_start)..self.text[self.offset..end].find('\n').map_or(end, |at| self.offset + at)
    }

    pub fn game(&self) -> &(Option<World>, Option<Span>) {
        self.game.get_or_init(|| {
            let mut text = self.text.clone();
            // A long string that is left open runs on to the start of the next, and turns the rest inside out.
            let is_toml = |text: &str| Datum::from_toml(&Source::whole(self.file, text)).is_ok();
            if self.quotes().len() == 3 && !is_toml(&text) {
                let closed =
                    format!("{}\n{}{}", &text[..self.content().end], self.quotes(), &text[self.content().end..]);
                text = if is_toml(&closed) { closed } else { text };
            }
            let mut mended = Mended::marking(self.project, self.file, text, self.leaf.range.start);
            (mended.draft().world, mended.marked())
        })
    }

    pub fn world(&self) -> Option<&World> {
        self.game().0.as_ref()
    }
}

fn offset_of(text: &str, line: usize, column: usize) -> Option<usize> {
    let start = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).nth(line.checked_sub(1)?)?;
    let line = text[start..].split('\n').next()?;
    line.char_indices().map(|(at, _)| at).chain([line.len()]).nth(column.checked_sub(1)?).map(|at| start + at)
}
