//! Tactics: an entry of `[tactics]`, or those written inside a side.

use std::sync::Arc;

use turnwright_syntax::Span;
use turnwright_syntax::ast::Word;

use super::{NamedFormula, formula, named_formulas, word};
use crate::file::{Formula, Node};

pub(crate) struct Tactics {
    /// It is `SIDE.tactics` for those written inside a side.
    pub name: String,
    pub span: Span,
    pub phases: Vec<Phase>,
    pub script: Option<Arc<Formula>>,
    pub repeat: Option<Arc<Formula>>,
    /// Whether the fight is a draw when the script runs out.
    pub draws_when_out: bool,
    pub priority: Vec<Rule>,
    pub score: Option<Arc<Formula>>,
    pub weight: Option<Arc<Formula>>,
    pub weights: Vec<NamedFormula>,
    pub aim: Option<Arc<Formula>>,
    /// Each is under the name of its prompt.
    pub answers: Vec<NamedFormula>,
}

pub(crate) struct Phase {
    pub when: Arc<Formula>,
    pub tactics: Word,
}

/// An entry of `priority`.
pub(crate) struct Rule {
    /// Its `use`.
    pub skills: Arc<Formula>,
    pub when: Arc<Formula>,
    pub aim: Option<Arc<Formula>>,
}

impl Tactics {
    pub(super) fn read(name: String, node: &Arc<Node>) -> Tactics {
        let phase = |node: &Arc<Node>| Some(Phase { when: formula(node, "when")?, tactics: word(node, "tactics")? });
        let rule = |node: &Arc<Node>| {
            Some(Rule { skills: formula(node, "use")?, when: formula(node, "when")?, aim: formula(node, "aim") })
        };
        Tactics {
            name,
            span: node.span.clone(),
            phases: node.all("phases").iter().filter_map(phase).collect(),
            script: formula(node, "script"),
            repeat: formula(node, "repeat"),
            draws_when_out: node.text("when_out") == Some("draw"),
            priority: node.all("priority").iter().filter_map(rule).collect(),
            score: formula(node, "score"),
            weight: formula(node, "weight"),
            weights: named_formulas(node, "weights"),
            aim: formula(node, "aim"),
            answers: named_formulas(node, "answers"),
        }
    }
}
