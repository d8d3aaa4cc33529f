//! A game file as a checked tree, which both Rust and the prelude read.

use std::sync::Arc;

use turnwright_budget::charge;
use turnwright_syntax::ast::{Expr, ExprKind};
use turnwright_syntax::{Datum, DatumKind, Member, Mistake, Mistakes, Script, Span, canonical_tokens, parse_script};

use super::format::GAME;
use super::shape::{Absent, Key, Mode, Shape};
use super::{Format, MAX_MISTAKES, Recovery};

/// About how many bytes of tokens and tree each byte of a script becomes.
const TREE_BYTES_PER_BYTE: usize = 64;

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
    pub(super) counts: bool,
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

/// A script, wherever it was written.
#[derive(Debug)]
pub(crate) struct Formula {
    pub body: Expr,
    pub text: String,
    pub mode: Mode,
    /// Whether it is the engine's own, and so means the prelude's names and not the game's.
    pub internal: bool,
}

impl Formula {
    pub fn parse(text: &str, span: &Span, mode: Mode) -> Result<Formula, Mistake> {
        charge(Formula::bytes_for(text))?;
        Ok(Formula { body: parse_script(Script { text, span })?, text: text.into(), mode, internal: false })
    }

    /// About how many bytes a formula with this text takes.
    pub fn bytes_for(text: &str) -> usize {
        size_of::<Formula>() + text.len() * TREE_BYTES_PER_BYTE
    }

    /// A string is a script. A number, a flag or a list of names stands for itself.
    pub fn from_datum(datum: &Datum, mode: Mode) -> Result<Formula, Mistake> {
        match &datum.kind {
            DatumKind::Text(text) => Formula::parse(text, &datum.span, mode),
            _ => {
                charge(size_of::<Formula>() + 2 * datum.bytes())?;
                Ok(Formula { body: literal(datum)?, text: plain_text(datum), mode, internal: false })
            }
        }
    }
}

/// Whether text is no word of a script, and has none of the marks that a formula which gives a name would need.
fn is_only_a_name(text: &str) -> bool {
    let is_word = !text.starts_with(|first: char| first.is_ascii_digit())
        && text.trim().chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    !is_word
        && !text.contains(['(', '[', '{', '.', '?', '+', '\'', '"', '#', ';', '\n'])
        && !text.starts_with("return ")
}

fn literal(datum: &Datum) -> Result<Expr, Mistake> {
    let kind = match &datum.kind {
        DatumKind::Number(number) => ExprKind::Number(number.clone()),
        DatumKind::Flag(flag) => ExprKind::Flag(*flag),
        DatumKind::Text(text) => ExprKind::Text(text.clone()),
        DatumKind::List(items) => ExprKind::List(items.iter().map(literal).collect::<Result<_, _>>()?),
        DatumKind::Null | DatumKind::Record(_) => return Err(datum.expected("a number, or a script in quotes")),
    };
    Ok(Expr { kind, span: datum.span.clone() })
}

fn plain_text(datum: &Datum) -> String {
    match &datum.kind {
        DatumKind::Null => "none".into(),
        DatumKind::Flag(flag) => flag.to_string(),
        DatumKind::Number(number) => number.to_string(),
        DatumKind::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
        DatumKind::List(items) => format!("[{}]", items.iter().map(plain_text).collect::<Vec<_>>().join(",")),
        DatumKind::Record(members) => {
            members.iter().map(|it| format!("{}={};", it.key, plain_text(&it.value))).collect()
        }
    }
}

impl Node {
    /// Reads a whole file. It goes on after a mistake, to report the others too.
    pub fn read(datum: &Datum, shape: &Shape, format: Format, recovery: &mut Recovery) -> Result<Arc<Node>, Mistakes> {
        let mut reader = Reader { format, mistakes: Vec::new(), stand_ins: Vec::new() };
        let node = reader.node(Place { parent: "", name: "", key_span: &datum.span, counts: true }, datum, shape);
        let Reader { mut mistakes, mut stand_ins, .. } = reader;
        match node {
            Some(node) if mistakes.is_empty() => recovery.note(Mistakes::in_order(stand_ins).0).map(|()| node),
            _ if recovery.is_lenient => Err(Mistakes(mistakes)),
            _ => {
                mistakes.append(&mut stand_ins);
                Err(Mistakes::in_order(mistakes))
            }
        }
    }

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
                let mut children: Vec<_> = children.iter().filter(|child| child.counts).collect();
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

#[derive(Clone, Copy)]
struct Place<'a> {
    parent: &'a str,
    name: &'a str,
    key_span: &'a Span,
    counts: bool,
}

struct Reader {
    format: Format,
    /// The mistakes after which the tree lacks a part.
    mistakes: Vec<Mistake>,
    /// Those that the checker can go on after.
    stand_ins: Vec<Mistake>,
}

impl Reader {
    fn is_full(&self) -> bool {
        self.mistakes.len() + self.stand_ins.len() >= MAX_MISTAKES
    }

    fn node(&mut self, place: Place<'_>, datum: &Datum, shape: &Shape) -> Option<Arc<Node>> {
        if self.is_full() {
            return None;
        }
        let path = [place.parent, place.name].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".");
        let kind =
            self.kind(&path, place.key_span, datum, shape).map_err(|mistake| self.mistakes.push(mistake)).ok()?;
        let (key_span, span) = (place.key_span.clone(), datum.span.clone());
        Some(Arc::new(Node { name: place.name.into(), path, key_span, span, kind, counts: place.counts }))
    }

    fn kind(&mut self, path: &str, key_span: &Span, datum: &Datum, shape: &Shape) -> Result<NodeKind, Mistake> {
        charge(size_of::<Node>() + 2 * path.len() + if matches!(shape, Shape::Data) { datum.bytes() } else { 0 })?;
        Ok(match (shape, &datum.kind) {
            (Shape::Word(words), DatumKind::Text(text)) if !words.contains(&text.as_str()) => {
                return Err(Mistake::unknown(&datum.span, "setting", text, *words));
            }
            (Shape::Text | Shape::Word(_), DatumKind::Text(text)) => NodeKind::Text(text.clone()),
            (Shape::Text | Shape::Word(_), _) => return Err(datum.expected("text in quotes")),
            (Shape::Flag, DatumKind::Flag(flag)) => NodeKind::Flag(*flag),
            (Shape::Flag, _) => return Err(datum.expected("true or false")),
            (&Shape::NameOrFormula(mode), DatumKind::Text(text)) if is_only_a_name(text) => {
                NodeKind::Formula(Arc::new(Formula {
                    body: literal(datum)?,
                    text: text.clone(),
                    mode,
                    internal: false,
                }))
            }
            (Shape::Formula(mode) | Shape::NameOrFormula(mode), _) => {
                let formula = Formula::from_datum(datum, *mode).or_else(|mistake| self.stand_in(mistake, *mode))?;
                NodeKind::Formula(Arc::new(formula))
            }
            (Shape::Data, _) => NodeKind::Data(datum.clone()),
            (Shape::Either(shape, _), DatumKind::Text(_))
            | (Shape::Either(_, shape), _)
            | (Shape::Short(_, shape), DatumKind::Record(_)) => self.kind(path, key_span, datum, shape)?,
            (Shape::Short(key, record), _) => {
                let members = vec![Member { key: (*key).into(), span: key_span.clone(), value: datum.clone() }];
                self.kind(
                    path,
                    key_span,
                    &Datum { kind: DatumKind::Record(members), span: datum.span.clone() },
                    record,
                )?
            }
            (Shape::Many(shape), kind) => {
                let items = if let DatumKind::List(items) = kind { items } else { std::slice::from_ref(datum) };
                let item = |item| self.node(Place { parent: path, name: "", key_span, counts: true }, item, shape);
                NodeKind::Entries(items.iter().filter_map(item).collect())
            }
            (Shape::Map(shape), DatumKind::Record(members)) => {
                NodeKind::Entries(members.iter().filter_map(|member| self.member(path, member, shape, true)).collect())
            }
            (Shape::Record(keys), DatumKind::Record(_)) => self.record(path, datum, keys, false),
            (Shape::Open(keys), DatumKind::Record(_)) => self.record(path, datum, keys, true),
            (Shape::Map(_) | Shape::Record(_) | Shape::Open(_), _) => return Err(datum.expected("a table of keys")),
        })
    }

    /// An unknown name, at the place of the mistake. The checker gives it no type, and so blames none of its uses.
    fn stand_in(&mut self, mistake: Mistake, mode: Mode) -> Result<Formula, Mistake> {
        let Some(span) = mistake.span.clone() else { return Err(mistake) };
        self.stand_ins.push(mistake);
        Ok(Formula { body: Expr { kind: ExprKind::Name("?".into()), span }, text: "?".into(), mode, internal: false })
    }

    fn member(&mut self, parent: &str, member: &Member, shape: &Shape, counts: bool) -> Option<Arc<Node>> {
        self.node(Place { parent, name: &member.key, key_span: &member.span, counts }, &member.value, shape)
    }

    fn record(&mut self, path: &str, datum: &Datum, all_keys: &[Key], open: bool) -> NodeKind {
        let keys: Vec<&Key> = all_keys.iter().filter(|key| key.is_in(self.format)).collect();
        let mut children = Vec::new();
        for member in datum.members() {
            match keys.iter().find(|key| key.name == member.key) {
                Some(key) => children.extend(self.member(path, member, &key.shape, !key.aside)),
                None if open => children.extend(self.member(path, member, &Shape::Data, true)),
                None if self.is_full() => break,
                None if all_keys.iter().any(|key| key.name == member.key) => self.mistakes.push(
                    Mistake::at(&member.span, format!("`{}` needs format 2", member.key))
                        .help("`turnwright upgrade` moves a game to format 2"),
                ),
                // A table or a list may declare names, each use of which would be taken for another mistake.
                None if matches!(member.value.kind, DatumKind::Record(_) | DatumKind::List(_)) => {
                    self.mistakes.push(unknown_key(member, &keys))
                }
                None => self.stand_ins.push(unknown_key(member, &keys)),
            }
        }
        for key in keys.iter().filter(|key| datum.get(key.name).is_none()) {
            if key.absent == Absent::Mistake && !self.is_full() {
                self.mistakes
                    .push(Mistake::at(&datum.span, format!("this needs the key `{}`", key.name)).help(key.about));
            } else if let Some(kind) = absent_value(key) {
                let place = Place { parent: path, name: key.name, key_span: &datum.span, counts: false };
                children.extend(self.node(place, &Datum { kind, span: datum.span.clone() }, &key.shape));
            }
        }
        NodeKind::Record(children)
    }
}

fn unknown_key(member: &Member, keys: &[&Key]) -> Mistake {
    let names: Vec<&str> = keys.iter().map(|key| key.name).collect();
    let mistake = Mistake::unknown(&member.span, "key", &member.key, &names);
    match (GAME, &mistake.help) {
        (Shape::Record(top), _) if top.iter().any(|key| key.name == member.key) => {
            mistake.help("if it is for the whole game, move it above the first `[section]`")
        }
        (_, None) => mistake.help(format!("expected one of: {}", names.join(", "))),
        _ => mistake,
    }
}

fn absent_value(key: &Key) -> Option<DatumKind> {
    let shape = if let Shape::Either(Shape::Formula(_), plain @ (Shape::Flag | Shape::Many(Shape::Text))) = key.shape {
        *plain
    } else {
        key.shape
    };
    Some(match (key.absent, shape) {
        (Absent::Text(text), _) => DatumKind::Text(text.into()),
        (Absent::True, _) => DatumKind::Flag(true),
        (Absent::Empty, Shape::Flag) => DatumKind::Flag(false),
        (Absent::Empty, Shape::Word(words)) => DatumKind::Text((*words.first()?).into()),
        (Absent::Empty, Shape::Many(_)) => DatumKind::List(Vec::new()),
        (Absent::Empty, Shape::Map(_)) => DatumKind::Record(Vec::new()),
        (Absent::Empty, Shape::Record(keys)) if keys.iter().all(|key| key.absent != Absent::Mistake) => {
            DatumKind::Record(Vec::new())
        }
        _ => return None,
    })
}
