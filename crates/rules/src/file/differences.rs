//! The rules that differ between two game files. As in a fingerprint, comments and layout don't count.

use std::collections::HashMap;

use super::{Node, NodeKind};

impl Node {
    /// The keys of each rule that differs, with its text in this file and in `other`.
    pub fn differences(&self, other: &Node) -> Vec<(String, [Option<String>; 2])> {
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
        paths.filter_map(difference).collect()
    }

    /// An item of a list goes by its `name`, or else by its number.
    fn gather_leaves<'a>(&'a self, path: &str, leaves: &mut Vec<(String, &'a Node)>) {
        if !matches!(self.kind, NodeKind::Record(_) | NodeKind::Entries(_)) {
            return leaves.push((path.into(), self));
        }
        for (index, child) in self.children().iter().enumerate().filter(|(_, child)| child.counts) {
            let key = match (&*child.name, child.text("name")) {
                ("", None) => (index + 1).to_string(),
                ("", Some(name)) | (name, _) => name.into(),
            };
            child.gather_leaves(&if path.is_empty() { key } else { format!("{path}.{key}") }, leaves);
        }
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
