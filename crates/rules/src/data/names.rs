//! Names as small numbers. The numbers have no order that a rule can see.

use std::hash::BuildHasher;
use std::sync::Arc;

use compact_str::CompactString;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use turnwright_syntax::Mistake;

use crate::NameTexts;
use crate::file::Node;

/// The most sides, so that a set of them fits in a word.
const MAX_SIDES: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct Names {
    texts: NameTexts,
    index: HashTable<u32>,
    hasher: RandomState,
}

impl Names {
    /// The sides come first, so that a side's index is its name.
    pub fn of_sides(game: &Node) -> Result<Names, Mistake> {
        let mut names = Names::default();
        for (index, name) in game.all("sides").iter().filter_map(|side| side.get("name")).enumerate() {
            if index >= MAX_SIDES {
                return Err(Mistake::at(&name.span, format!("a game may have at most {MAX_SIDES} sides")));
            }
            if names.intern(name.as_text().unwrap_or_default()) != index as i64 {
                return Err(Mistake::at(&name.span, "two sides have this name"));
            }
        }
        Ok(names)
    }

    pub fn find(&self, text: &str) -> Option<i64> {
        self.index.find(self.hasher.hash_one(text), |&id| self.texts[id as usize] == text).map(|&id| id.into())
    }

    pub fn intern(&mut self, text: &str) -> i64 {
        self.find(text).unwrap_or_else(|| self.add(text))
    }

    fn add(&mut self, text: &str) -> i64 {
        let (texts, hasher) = (Arc::make_mut(&mut self.texts), &self.hasher);
        let id = texts.len() as u32;
        texts.push(text.into());
        self.index.insert_unique(hasher.hash_one(text), id, |&id| hasher.hash_one(texts[id as usize].as_str()));
        id.into()
    }

    /// The same for a name from the input, which the memory budget pays for if it is new.
    pub fn intern_charged(&mut self, text: &str) -> Result<i64, Mistake> {
        if let Some(id) = self.find(text) {
            return Ok(id);
        }
        turnwright_budget::charge(Names::bytes_of(text))?;
        Ok(self.add(text))
    }

    /// A name is held twice once a lowering has added names of its own to a copy of the list.
    fn bytes_of(text: &str) -> usize {
        2 * (2 * size_of::<String>() + text.len())
    }

    /// The text of a name, which is `none` for -1.
    pub fn text(&self, id: i64) -> &str {
        self.texts.get(id as usize).map_or("none", CompactString::as_str)
    }

    pub fn texts(&self) -> &NameTexts {
        &self.texts
    }
}
