//! Reading params from the plain text layout that a game declares.

use std::collections::HashMap;
use std::sync::Arc;

use turnwright_number::Number;
use turnwright_syntax::{Mistake, Mistakes, Source, Span};
use turnwright_tables::Cell;

use super::{ColumnBuilder, Item, Names, ParamSpec, Params, Places, Spec, Table};
use crate::file::Node;

impl Params {
    /// Sets the params from text in the game's judge layout.
    pub fn set_judge_input(&mut self, name: &str, bytes: &[u8]) -> Result<(), Mistakes> {
        let rules = self.rules.clone();
        let judge = rules.0.root.get("judge").ok_or_else(|| {
            Mistake::new("this game declares no text layout").help("add a `[judge]` section with `input` and `output`")
        })?;
        let mut words = Words { name, bytes: bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes), at: 0, start: 0 };
        let mut counts = HashMap::new();
        for part in judge.all("input") {
            let index_of = |word: &Arc<Node>| self.index_of(word.as_text().unwrap_or_default(), &word.span);
            let (index, rows) = match (part.get("value"), part.all("count"), part.get("rows")) {
                (Some(param), [], None) => (index_of(param)?, 1),
                (None, [], Some(param)) => match counts.get(&index_of(param)?) {
                    Some(&rows) => (index_of(param)?, rows),
                    None => return Err(Mistake::at(&param.span, "no `count` before this gives its length").into()),
                },
                (None, params @ [_, ..], None) => {
                    let count = words.count()?;
                    for param in params {
                        counts.insert(index_of(param)?, count);
                    }
                    continue;
                }
                _ => return Err(Mistake::at(&part.span, "this needs one of `value`, `count` and `rows`").into()),
            };
            let table =
                words.table(&rules.0.params[index], part, judge, rows, Arc::make_mut(&mut self.values.names))?;
            self.values.values[index] = Some(Arc::new(table));
        }
        match words.next() {
            [] => Ok(()),
            _ => Err(Mistake::at(&words.place(), "the input goes on after its last part")
                .help("check the counts")
                .into()),
        }
    }
}

struct Words<'a> {
    name: &'a str,
    bytes: &'a [u8],
    at: usize,
    /// Where the last word started.
    start: usize,
}

/// What lets most words be taken without building a cell.
struct Shortcut {
    /// The whole numbers that are allowed, and what to add to one to keep it.
    range: std::ops::RangeInclusive<i64>,
    shift: i64,
    known: Vec<(Vec<u8>, i64)>,
}

impl Shortcut {
    fn new(spec: &Spec, judge: &Node) -> Shortcut {
        let floor = |bound: &Number| {
            bound.floor().to_i64().unwrap_or(if *bound < Number::ZERO { i64::MIN + 1 } else { i64::MAX })
        };
        let unit = (spec.item == Item::Unit).then_some(1);
        let lows = [
            spec.min.as_ref().map(|min| -floor(&-min).max(-i64::MAX)),
            spec.above.as_ref().map(|it| floor(it).saturating_add(1)),
            unit,
        ];
        let high =
            if matches!(spec.item, Item::Number | Item::Unit) { spec.max.as_ref().map_or(i64::MAX, floor) } else { -1 };
        let flags = [("no", 0), ("yes", 1)].into_iter().filter(|_| spec.item == Item::Flag);
        Shortcut {
            range: lows.into_iter().flatten().fold(0, i64::max)..=high,
            shift: -unit.unwrap_or(0),
            known: flags.filter_map(|(key, value)| Some((judge.text(key)?.into(), value))).collect(),
        }
    }

    #[inline]
    fn value(&self, word: &[u8]) -> Option<i64> {
        if self.known.is_empty() {
            let digit = |sum: i64, byte: &u8| byte.is_ascii_digit().then(|| sum * 10 + i64::from(byte - b'0'));
            let whole = (1..=18).contains(&word.len()).then(|| word.iter().try_fold(0, digit))??;
            return self.range.contains(&whole).then_some(whole + self.shift);
        }
        self.known.iter().find(|(known, _)| known.len() == word.len() && known.iter().eq(word)).map(|&(_, value)| value)
    }
}

impl<'a> Words<'a> {
    /// The next word, which is empty at the end.
    #[inline]
    fn next(&mut self) -> &'a [u8] {
        let (bytes, mut at) = (self.bytes, self.at);
        while bytes.get(at).is_some_and(|&byte| byte <= b' ') {
            at += 1;
        }
        self.start = at;
        while bytes.get(at).is_some_and(|&byte| byte > b' ') {
            at += 1;
        }
        self.at = at;
        &bytes[self.start..at]
    }

    fn place(&self) -> Span {
        let before = String::from_utf8_lossy(&self.bytes[..self.start]);
        let text = format!("{before}{}", String::from_utf8_lossy(&self.bytes[self.start..self.at]));
        Source::whole(self.name, &text).at(before.len()..text.len())
    }

    fn count(&mut self) -> Result<usize, Mistake> {
        match self.next() {
            [] => Err(Mistake::at(&self.place(), "the input ends where a count should be")),
            word => (str::from_utf8(word).ok().and_then(|word| word.parse().ok()))
                .ok_or_else(|| Mistake::at(&self.place(), "expected a count, which is a whole number from 0")),
        }
    }

    fn table(
        &mut self,
        param: &ParamSpec,
        part: &Node,
        judge: &Node,
        rows: usize,
        names: &mut Names,
    ) -> Result<Table, Mistake> {
        let mut order = Vec::new();
        for word in part.all("columns") {
            let name = word.as_text().unwrap_or_default();
            let at = param.column(name).filter(|at| !order.contains(at));
            order.push(at.ok_or_else(|| Mistake::unknown(&word.span, "further column", name, param.column_names()))?);
        }
        if order.is_empty() {
            order.extend(0..param.columns.len());
        }
        let is_list = !param.is_table && param.columns[0].list;
        if param.is_table && order.iter().any(|&at| param.columns[at].list)
            || part.get("value").is_some() != (!param.is_table && !is_list)
        {
            return Err(Mistake::at(
                &part.span,
                "`value` reads a plain param, and `rows` a list or a table's plain columns",
            ));
        }
        let specs: Vec<Spec> =
            param.columns.iter().map(|spec| Spec { list: spec.list && !is_list, ..spec.clone() }).collect();
        let room = rows.min(self.bytes.len());
        let mut columns = specs.iter().map(|spec| ColumnBuilder::new(spec, room)).collect::<Result<Vec<_>, _>>()?;
        let mut shortcuts: Vec<Shortcut> = specs.iter().map(|spec| Shortcut::new(spec, judge)).collect();
        for row in 0..rows {
            for &at in &order {
                let word = self.next();
                match shortcuts[at].value(word) {
                    Some(value) => columns[at].push_checked(value),
                    None if word.is_empty() => {
                        let message = format!(
                            "the input ends in row {} of {rows} of `{}`, before `{}`",
                            row + 1,
                            param.name,
                            specs[at].name
                        );
                        return Err(Mistake::at(&self.place(), message));
                    }
                    None => self.unusual(word, &specs[at], &mut columns[at], &mut shortcuts[at], names)?,
                }
            }
        }
        for (_, column) in columns.iter_mut().enumerate().filter(|(at, _)| !order.contains(at)) {
            (0..rows).try_for_each(|_| column.push(&Cell::Empty, names, &|| part.span.clone()))?;
        }
        let mut fields: Vec<_> = columns.into_iter().map(ColumnBuilder::finish).collect();
        if is_list {
            let mut list = ColumnBuilder::new(&param.columns[0], 1)?;
            list.push_list(fields[0].values.cells().iter().collect());
            fields = vec![list.finish()];
        }
        Ok(Table { rows: if is_list { 1 } else { rows }, fields, places: Places::Counted(self.name.into()) })
    }

    fn unusual(
        &self,
        word: &[u8],
        spec: &Spec,
        column: &mut ColumnBuilder<'_>,
        shortcut: &mut Shortcut,
        names: &mut Names,
    ) -> Result<(), Mistake> {
        const MOST_KNOWN: usize = 8;
        let refuse = |why: String| Mistake::at(&self.place(), format!("`{}`: {why}", spec.name));
        let text = str::from_utf8(word).map_err(|_| refuse("this is not UTF-8 text".into()))?;
        let cell = match spec.item {
            Item::Number | Item::Unit => Cell::Number(text.parse().map_err(|why| refuse(format!("{why}")))?),
            Item::Flag => {
                let words: Vec<_> =
                    shortcut.known.iter().rev().map(|(word, _)| String::from_utf8_lossy(word)).collect();
                return Err(refuse(format!("expected {}", words.join(" or "))));
            }
            _ => Cell::Text(text.into()),
        };
        if spec.item.is_text() && shortcut.known.len() < MOST_KNOWN {
            shortcut.known.extend(column.value(&cell, names, &|| self.place())?.to_i64().map(|id| (word.to_vec(), id)));
        }
        column.push(&cell, names, &|| self.place())
    }
}
