//! Parts of a game file with keys that were given elsewhere, such as in the columns of a table.

use std::sync::Arc;

use turnwright_syntax::Span;

use super::{Formula, Node, NodeKind};

impl Node {
    /// A copy in which the key at `path` is this formula.
    pub fn with_formula(&self, path: &[&str], formula: Formula) -> Node {
        let span = formula.body.span.clone();
        self.amended(path, &span, |place| place.like(NodeKind::Formula(Arc::new(formula))))
    }

    /// A copy with one more trigger on a hook.
    pub fn with_trigger(&self, hook: &str, script: Formula) -> Node {
        let span = script.body.span.clone();
        self.amended(&["on", hook], &span, |triggers| {
            let keys = [("do", NodeKind::Formula(Arc::new(script))), ("chain", NodeKind::Flag(false))];
            let keys = keys.into_iter().map(|(key, kind)| Arc::new(triggers.child(key, &span).like(kind))).collect();
            let trigger = Node { span: span.clone(), ..triggers.like(NodeKind::Record(keys)) };
            triggers.like(NodeKind::Entries(triggers.children().iter().cloned().chain([Arc::new(trigger)]).collect()))
        })
    }

    fn amended(&self, path: &[&str], span: &Span, change: impl FnOnce(&Node) -> Node) -> Node {
        let Some((key, rest)) = path.split_first() else { return change(self) };
        let mut children = self.children().to_vec();
        match children.iter_mut().find(|child| child.name == *key) {
            Some(child) => *child = Arc::new(child.amended(rest, span, change)),
            None => children.push(Arc::new(self.child(key, span).amended(rest, span, change))),
        }
        let is_record = matches!(self.kind, NodeKind::Record(_));
        self.like(if is_record { NodeKind::Record(children) } else { NodeKind::Entries(children) })
    }

    fn child(&self, key: &str, span: &Span) -> Node {
        let (path, kind) = (format!("{}.{key}", self.path), NodeKind::Entries(Vec::new()));
        Node { name: key.into(), path, key_span: span.clone(), span: span.clone(), kind, in_fingerprint: false }
    }

    fn like(&self, kind: NodeKind) -> Node {
        let (key_span, span) = (self.key_span.clone(), self.span.clone());
        Node { name: self.name.clone(), path: self.path.clone(), key_span, span, kind, in_fingerprint: false }
    }
}
