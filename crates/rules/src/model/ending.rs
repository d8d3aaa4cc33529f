//! What a game says of a finished fight: its measures, its preferences and its text layout.

use std::sync::Arc;

use turnwright_syntax::Span;
use turnwright_syntax::ast::Word;

use super::{formula, name, word};
use crate::file::{Formula, Node};

pub(crate) struct Measure {
    pub name: Word,
    pub formula: Option<Arc<Formula>>,
    /// Whether it is a running total, which has no formula.
    pub is_total: bool,
}

impl Measure {
    pub(super) fn read(node: &Arc<Node>) -> Measure {
        Measure { name: name(node), formula: formula(node, "formula"), is_total: node.flag("total") }
    }
}

/// An entry of `prefer`.
pub(crate) struct Preference {
    pub span: Span,
    pub more: Option<Word>,
    pub less: Option<Word>,
    /// The side whose units it speaks of.
    pub of: Option<Word>,
}

impl Preference {
    pub(super) fn read(node: &Arc<Node>) -> Preference {
        Preference { span: node.span.clone(), more: word(node, "more"), less: word(node, "less"), of: word(node, "of") }
    }
}

/// An entry of `lower_bounds`.
pub(crate) struct LowerBound {
    pub stat: Word,
    pub of: Word,
    pub per_round: Arc<Formula>,
}

impl LowerBound {
    pub(super) fn read(node: &Arc<Node>) -> Option<LowerBound> {
        Some(LowerBound { stat: word(node, "stat")?, of: word(node, "of")?, per_round: formula(node, "per_round")? })
    }
}

/// A contest's text layout.
pub(crate) struct Judge {
    pub output: Arc<Formula>,
}

impl Judge {
    pub(super) fn read(node: &Node) -> Option<Judge> {
        Some(Judge { output: formula(node, "output")? })
    }
}
