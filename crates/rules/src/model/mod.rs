//! A game file as typed data. It is read once from the [`Node`] tree, whose shape has been checked already.

mod ending;
mod keys;
mod statuses;
mod tactics;
mod triggers;

use std::sync::Arc;

use turnwright_syntax::ast::Word;

use crate::file::{Formula, Node};
pub(crate) use ending::{Judge, LowerBound, Measure, Preference};
pub(crate) use keys::{Ambient, FormulaKey};
pub(crate) use statuses::{Stacking, Status};
pub(crate) use tactics::Tactics;
pub(crate) use triggers::{Hook, Trigger, Triggers};

/// A game file, with all that it extends.
pub(crate) struct Model {
    pub statuses: Vec<Status>,
    pub on: Triggers,
    /// The named tactics, then those written inside a side.
    pub tactics: Vec<Tactics>,
    /// The table that has a skill in each row.
    pub skills_from: Option<Word>,
    /// The game's own words for a skill's `target`.
    pub targets: Vec<NamedFormula>,
    pub round: Option<Arc<Formula>>,
    pub declarations: Option<Arc<Formula>>,
    pub dead_when: Option<Arc<Formula>>,
    pub ending: Option<Arc<Formula>>,
    pub tie: Option<Arc<Formula>>,
    pub max_rounds: Option<Arc<Formula>>,
    pub measures: Vec<Measure>,
    pub prefer: Vec<Preference>,
    pub lower_bounds: Vec<LowerBound>,
    pub judge: Option<Judge>,
}

impl Model {
    pub fn read(root: &Node) -> Model {
        let named = root.all("tactics").iter().map(|node| Tactics::read(node.name.clone(), node));
        let inline = root.all("sides").iter().filter_map(|side| {
            let tactics = side.get("tactics").filter(|tactics| tactics.as_text().is_none())?;
            Some(Tactics::read(format!("{}.tactics", side.text("name")?), tactics))
        });
        Model {
            statuses: each(root, "statuses", Status::read),
            on: Triggers::read(root),
            tactics: named.chain(inline).collect(),
            skills_from: root.get("every_skill").and_then(|common| word(common, "from")),
            targets: named_formulas(root, "targets"),
            round: formula(root, "round"),
            declarations: formula(root, "declarations"),
            dead_when: formula(root, "dead_when"),
            ending: formula(root, "ending"),
            tie: formula(root, "tie"),
            max_rounds: formula(root, "max_rounds"),
            measures: each(root, "measures", Measure::read),
            prefer: each(root, "prefer", Preference::read),
            lower_bounds: root.all("lower_bounds").iter().filter_map(LowerBound::read).collect(),
            judge: root.get("judge").and_then(|judge| Judge::read(judge)),
        }
    }
}

/// A formula under a name of the user's, such as a modifier under the name of its stat.
pub(crate) struct NamedFormula {
    pub name: Word,
    pub formula: Arc<Formula>,
}

fn each<T>(node: &Node, key: &str, read: impl Fn(&Arc<Node>) -> T) -> Vec<T> {
    node.all(key).iter().map(read).collect()
}

/// The key that an entry is under.
fn name(node: &Node) -> Word {
    Word { text: node.name.clone(), span: node.key_span.clone() }
}

fn as_word(node: &Node) -> Option<Word> {
    Some(Word { text: node.as_text()?.into(), span: node.span.clone() })
}

fn word(node: &Node, key: &str) -> Option<Word> {
    as_word(node.get(key)?)
}

fn words(node: &Node, key: &str) -> Vec<Word> {
    node.all(key).iter().filter_map(|item| as_word(item)).collect()
}

fn formula(node: &Node, key: &str) -> Option<Arc<Formula>> {
    node.formula(key).cloned()
}

fn named_formulas(node: &Node, key: &str) -> Vec<NamedFormula> {
    let named = |entry: &Arc<Node>| Some(NamedFormula { name: name(entry), formula: entry.as_formula()?.clone() });
    node.all(key).iter().filter_map(named).collect()
}
