//! A game file as a checked tree, which both Rust and the prelude read.

use std::sync::Arc;

use turnwright_syntax::{Datum, Span, canonical_tokens};

use super::Formula;
use super::formula::plain_text;

/// A part of a game file.
#[derive(Debug)]
pub(crate) struct Node {
    /// Its key.
    pub name: String,
    /// Its keys from the top, such as `statuses.thorns.on.damaged`.
    pub path: String,
    pub key_span: Span,
    pub span: Span,
    pub kind: NodeKind,
    /// Whether it was written, and is part of the rules.
    pub in_fingerprint: bool,
}

#[derive(Debug)]
pub(crate) enum NodeKind {
    Text(String),
    Flag(bool),
    Formula(Arc<Formula>),
    Data(Datum),
    /// Keys of the format.
    Record(Vec<Arc<Node>>),
    /// A map's entries or a list's items, whose order matters.
    Entries(Vec<Arc<Node>>),
}

impl Node {
    pub fn children(&self) -> &[Arc<Node>] {
        match &self.kind {
            NodeKind::Record(children) | NodeKind::Entries(children) => children,
            _ => &[],
        }
    }

    pub fn get(&self, key: &str) -> Option<&Arc<Node>> {
        self.children().iter().find(|child| child.name == key)
    }

    /// The entries under a key.
    pub fn all(&self, key: &str) -> &[Arc<Node>] {
        self.get(key).map_or(&[], |child| child.children())
    }

    pub fn as_text(&self) -> Option<&str> {
        if let NodeKind::Text(text) = &self.kind { Some(text) } else { None }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.as_text()
    }

    pub fn texts(&self, key: &str) -> impl Iterator<Item = &str> {
        self.all(key).iter().filter_map(|item| item.as_text())
    }

    /// The same for a key that one format has as a text, and another as a list.
    pub fn one_or_more_texts(&self, key: &str) -> impl Iterator<Item = &str> {
        self.text(key).into_iter().chain(self.texts(key))
    }

    pub fn flag(&self, key: &str) -> bool {
        self.get(key).is_some_and(|child| matches!(child.kind, NodeKind::Flag(true)))
    }

    pub fn as_formula(&self) -> Option<&Arc<Formula>> {
        if let NodeKind::Formula(formula) = &self.kind { Some(formula) } else { None }
    }

    pub fn formula(&self, key: &str) -> Option<&Arc<Formula>> {
        self.get(key)?.as_formula()
    }

    pub fn as_data(&self) -> Option<&Datum> {
        if let NodeKind::Data(datum) = &self.kind { Some(datum) } else { None }
    }

    pub fn data(&self, key: &str) -> Option<&Datum> {
        self.get(key)?.as_data()
    }

    /// Appends a form that only a change to the rules changes: not comments, layout, or keys added by later releases.
    pub fn write_canonical(&self, out: &mut String) {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match &self.kind {
            NodeKind::Text(text) => out.push_str(&quoted(text)),
            NodeKind::Flag(flag) => out.push_str(&flag.to_string()),
            NodeKind::Formula(formula) => out.push_str(&quoted(&canonical_tokens(&formula.text).join(" "))),
            NodeKind::Data(datum) => out.push_str(&plain_text(datum)),
            NodeKind::Record(children) | NodeKind::Entries(children) => {
                let mut children: Vec<_> = children.iter().filter(|child| child.in_fingerprint).collect();
                if matches!(self.kind, NodeKind::Record(_)) {
                    children.sort_by_key(|child| &child.name);
                }
                out.push('{');
                for child in children {
                    let name = if self.path == "functions" {
                        canonical_tokens(&child.name).join(" ")
                    } else {
                        child.name.clone()
                    };
                    out.push_str(&quoted(&name));
                    child.write_canonical(out);
                    out.push(',');
                }
                out.push('}');
            }
        }
    }
}
