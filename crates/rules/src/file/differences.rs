//! The rules that differ between two game files. As in a fingerprint, comments and layout don't count.

use std::collections::HashMap;

use super::{Node, NodeKind};

/// The keys of a rule, with its text in each file.
type Difference = (String, [Option<String>; 2]);

impl Node {
    /// Each rule that differs between this file and `other`.
    pub fn differences(&self, other: &Node) -> Vec<Difference> {
        let [old, new] = [self, other].map(|root| {
            let mut leaves = Vec::new();
            root.gather_leaves("", &mut leaves);
            leaves
        });
        let [in_old, in_new] =
            [&old, &new].map(|leaves| leaves.iter().map(|(path, node)| (path, *node)).collect::<HashMap<_, _>>());
        let paths = old.iter().chain(new.iter().filter(|(path, _)| !in_old.contains_key(path))).map(|(path, _)| path);
        let difference = |path: &String| {
            let both = [&in_old, &in_new].map(|leaves| leaves.get(path).copied());
            let [was, is] = both.map(|node| node.map(Node::canonical));
            (was != is).then(|| (path.clone(), both.map(|node| node.map(Node::written))))
        };
        let mut found = paths.filter_map(difference).collect();
        self.gather_orders(other, "", &mut found);
        found
    }

    fn gather_leaves<'a>(&'a self, path: &str, leaves: &mut Vec<(String, &'a Node)>) {
        if !matches!(self.kind, NodeKind::Record(_) | NodeKind::Entries(_)) {
            return leaves.push((path.into(), self));
        }
        for (key, child) in self.keyed_children() {
            child.gather_leaves(&joined(path, &key), leaves);
        }
    }

    /// Each map or list whose shared entries stand in another order in `other`, with both orders.
    fn gather_orders(&self, other: &Node, path: &str, found: &mut Vec<Difference>) {
        let (old, new) = (self.keyed_children(), other.keyed_children());
        let [in_old, in_new] =
            [&old, &new].map(|children| children.iter().map(|(key, node)| (&**key, *node)).collect::<HashMap<_, _>>());
        let is_shared = |key: &&str| in_old.contains_key(key) && in_new.contains_key(key);
        let [was, is] =
            [&old, &new].map(|children| children.iter().map(|it| &*it.0).filter(is_shared).collect::<Vec<_>>());
        if matches!(self.kind, NodeKind::Entries(_)) && was != is {
            found.push((path.into(), [Some(was.join(", ")), Some(is.join(", "))]));
        }
        for key in was {
            in_old[key].gather_orders(in_new[key], &joined(path, key), found);
        }
    }

    /// An item of a list goes by its `name`, or else by its number.
    fn keyed_children(&self) -> Vec<(String, &Node)> {
        let mut children = Vec::new();
        for (index, child) in self.children().iter().enumerate().filter(|(_, child)| child.in_fingerprint) {
            let key = match (&*child.name, child.text("name")) {
                ("", None) => (index + 1).to_string(),
                ("", Some(name)) | (name, _) => name.into(),
            };
            children.push((key, &**child));
        }
        children
    }

    fn canonical(&self) -> String {
        let mut text = String::new();
        self.write_canonical(&mut text);
        text
    }

    fn written(&self) -> String {
        match &self.kind {
            NodeKind::Text(text) => text.clone(),
            NodeKind::Formula(formula) => formula.text.trim().into(),
            NodeKind::Data(datum) => datum.text().map_or_else(|| self.canonical(), String::from),
            _ => self.canonical(),
        }
    }
}

fn joined(path: &str, key: &str) -> String {
    if path.is_empty() { key.into() } else { format!("{path}.{key}") }
}
