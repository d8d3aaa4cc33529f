//! An entry of `[statuses]`.

use std::sync::Arc;

use turnwright_syntax::ast::Word;

use super::{NamedFormula, Triggers, formula, name, named_formulas, word, words};
use crate::file::{Formula, Node};

pub(crate) struct Status {
    pub name: Word,
    pub label: Option<Word>,
    /// A table, for each of whose rows this entry stands.
    pub from: Option<Word>,
    pub tags: Vec<Word>,
    pub lasts: Option<Arc<Formula>>,
    pub clock: Option<Word>,
    pub stacking: Stacking,
    pub max_stacks: Option<Arc<Formula>>,
    /// Those of `add`, `increase`, `multiply` and `set`, each under the name of its stat.
    pub modifiers: Vec<NamedFormula>,
    pub stuns: Option<Arc<Formula>>,
    pub taunts: Option<Arc<Formula>>,
    pub silences: Option<Arc<Formula>>,
    pub immune_to: Option<Arc<Formula>>,
    pub fields: Vec<Arc<Node>>,
    pub on: Triggers,
}

/// What applying a status again does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stacking {
    Refresh,
    Ignore,
    Extend,
    Stack,
    Replace,
}

impl Status {
    pub(super) fn read(node: &Arc<Node>) -> Status {
        let layers = ["add", "increase", "multiply", "set"];
        Status {
            name: name(node),
            label: word(node, "label"),
            from: word(node, "from"),
            tags: words(node, "tags"),
            lasts: formula(node, "lasts"),
            clock: word(node, "clock"),
            stacking: match node.text("stacking") {
                Some("ignore") => Stacking::Ignore,
                Some("extend") => Stacking::Extend,
                Some("stack") => Stacking::Stack,
                Some("replace") => Stacking::Replace,
                _ => Stacking::Refresh,
            },
            max_stacks: formula(node, "max_stacks"),
            modifiers: layers.into_iter().flat_map(|layer| named_formulas(node, layer)).collect(),
            stuns: formula(node, "stuns"),
            taunts: formula(node, "taunts"),
            silences: formula(node, "silences"),
            immune_to: formula(node, "immune_to"),
            fields: node.all("fields").to_vec(),
            on: Triggers::read(node),
        }
    }
}
