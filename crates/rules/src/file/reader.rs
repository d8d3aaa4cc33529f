//! Reading a game file's TOML against the format, into a tree of [`Node`]s.

use std::sync::Arc;

use turnwright_budget::charge;
use turnwright_syntax::ast::{Expr, ExprKind};
use turnwright_syntax::{Datum, DatumKind, Member, Mistake, Mistakes, Span};
use turnwright_tables::{CellKind, parse_cell};

use super::format::GAME;
use super::misplaced::MOVE_IT;
use super::shape::{Absent, Key, Mode, Shape};
use super::{Format, Formula, MAX_MISTAKES, Node, NodeKind, Recovery};

impl Node {
    /// Reads a whole file. It goes on after a mistake, to report the others too.
    pub fn read(datum: &Datum, format: Format, recovery: &mut Recovery) -> Result<Arc<Node>, Mistakes> {
        let mut reader = Reader { format, mistakes: Vec::new(), stand_ins: Vec::new() };
        let node =
            reader.node(Place { parent: "", name: "", key_span: &datum.span, in_fingerprint: true }, datum, &GAME);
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
}

#[derive(Clone, Copy)]
struct Place<'a> {
    parent: &'a str,
    name: &'a str,
    key_span: &'a Span,
    in_fingerprint: bool,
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
        Some(Arc::new(Node {
            name: place.name.into(),
            path,
            key_span,
            span,
            kind,
            in_fingerprint: place.in_fingerprint,
        }))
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
            (&Shape::Formula(mode), _) => self.formula(Formula::from_datum(datum, mode), mode)?,
            (&Shape::NameOrFormula(mode), _) => self.formula(Formula::from_name_or_datum(datum, mode), mode)?,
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
                let item =
                    |item| self.node(Place { parent: path, name: "", key_span, in_fingerprint: true }, item, shape);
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

    fn formula(&mut self, parsed: Result<Formula, Mistake>, mode: Mode) -> Result<NodeKind, Mistake> {
        Ok(NodeKind::Formula(Arc::new(parsed.or_else(|mistake| self.stand_in(mistake, mode))?)))
    }

    /// An unknown name, at the place of the mistake. The checker gives it no type, and so blames none of its uses.
    fn stand_in(&mut self, mistake: Mistake, mode: Mode) -> Result<Formula, Mistake> {
        let Some(span) = mistake.span.clone() else { return Err(mistake) };
        self.stand_ins.push(mistake);
        Ok(Formula { body: Expr { kind: ExprKind::Name("?".into()), span }, text: "?".into(), mode, internal: false })
    }

    fn member(&mut self, parent: &str, member: &Member, shape: &Shape, in_fingerprint: bool) -> Option<Arc<Node>> {
        self.node(Place { parent, name: &member.key, key_span: &member.span, in_fingerprint }, &member.value, shape)
    }

    fn record(&mut self, path: &str, datum: &Datum, all_keys: &[Key], open: bool) -> NodeKind {
        let keys: Vec<&Key> = all_keys.iter().filter(|key| key.is_in(self.format)).collect();
        let mut children = Vec::new();
        for member in datum.members() {
            match keys.iter().find(|key| key.name == member.key) {
                Some(key) => children.extend(self.member(path, member, &key.shape, key.is_rule)),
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
            } else if let Some(kind) = absent_value(key).or_else(|| self.implied_type(key, datum)) {
                let place = Place { parent: path, name: key.name, key_span: &datum.span, in_fingerprint: false };
                children.extend(self.node(place, &Datum { kind, span: datum.span.clone() }, &key.shape));
            }
        }
        NodeKind::Record(children)
    }

    /// TOML has no fractions or percentages, so a default of that form is a number though it is in quotes.
    fn implied_type(&self, key: &Key, declaration: &Datum) -> Option<DatumKind> {
        let has = |key: &str| declaration.get(key).is_some();
        if key.name != "type"
            || !self.format.reads_quoted_fractions()
            || ["options", "in", "columns"].into_iter().any(has)
        {
            return None;
        }
        let default = declaration.get("default")?;
        let is_fraction = |datum: &Datum| datum.text().is_some_and(is_quoted_fraction);
        let is_number = |datum: &Datum| is_fraction(datum) || matches!(datum.kind, DatumKind::Number(_));
        match &default.kind {
            DatumKind::List(items) if items.first().is_some_and(is_fraction) && items.iter().all(is_number) => {
                Some(DatumKind::Text("numbers".into()))
            }
            _ => is_fraction(default).then(|| DatumKind::Text("number".into())),
        }
    }
}

/// Whether text is such as `15%` or `1/3`. Digits alone may be an ID, which is a name.
pub(crate) fn is_quoted_fraction(text: &str) -> bool {
    text.contains(['%', '/']) && parse_cell(text, CellKind::Number).is_ok()
}

fn unknown_key(member: &Member, keys: &[&Key]) -> Mistake {
    let names: Vec<&str> = keys.iter().map(|key| key.name).collect();
    let mistake = Mistake::unknown(&member.span, "key", &member.key, &names);
    match (GAME, &mistake.help) {
        (Shape::Record(top), _) if top.iter().any(|key| key.name == member.key) => {
            mistake.help(format!("if it is for the whole game, {MOVE_IT}"))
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
