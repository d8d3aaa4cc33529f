//! The named questions of a game file. What they ask is only data here.

use serde_json::Value as Json;
use turnwright_syntax::{Datum, DatumKind, Mistake, Mistakes};

use super::{NoFiles, Node, Rules};
use crate::Params;

/// An entry of a game file's `[questions]`.
#[derive(Clone, Copy)]
pub struct Question<'a>(&'a Node);

impl Rules {
    /// The questions that `report` answers, in the order written.
    pub fn questions(&self) -> impl ExactSizeIterator<Item = Question<'_>> {
        self.0.root.all("questions").iter().map(|node| Question(node))
    }
}

impl<'a> Question<'a> {
    /// Its key.
    pub fn name(self) -> &'a str {
        &self.0.name
    }

    /// What a reader should know about it.
    pub fn about(self) -> Option<&'a str> {
        self.0.text("about")
    }

    /// A command as text, or a request as an object.
    pub fn ask(self) -> Json {
        self.0.data("ask").map_or(Json::Null, json)
    }

    /// The params that it sets, to show. [`apply`](Question::apply) sets them exactly.
    pub fn set(self) -> Json {
        self.0.data("set").map_or(Json::Null, json)
    }

    /// Sets those params. It reads no file.
    pub fn apply(self, params: &mut Params) -> Result<(), Mistakes> {
        self.0.data("set").map_or(Ok(()), |set| params.set_all(set, &NoFiles))
    }

    /// `file:line:column`
    pub fn place(self) -> String {
        self.0.key_span.to_string()
    }

    /// A mistake in what it asks.
    pub fn mistake(self, message: String) -> Mistake {
        Mistake::at(self.0.data("ask").map_or(&self.0.span, |ask| &ask.span), message)
    }
}

fn json(datum: &Datum) -> Json {
    match &datum.kind {
        DatumKind::Null => Json::Null,
        DatumKind::Flag(flag) => (*flag).into(),
        DatumKind::Number(number) if !number.is_whole() => number.to_f64().into(),
        DatumKind::Number(number) => number.to_i64().map_or_else(|| number.to_string().into(), Json::from),
        DatumKind::Text(text) => text.as_str().into(),
        DatumKind::List(items) => items.iter().map(json).collect(),
        DatumKind::Record(members) => members.iter().map(|member| (member.key.clone(), json(&member.value))).collect(),
    }
}
