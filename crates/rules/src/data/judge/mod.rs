//! Reading params from the plain text layout that a game declares.

mod fast_path;
mod lines;

use std::collections::HashMap;
use std::io::Read;
use std::sync::Arc;

use turnwright_budget::{Lease, charge, measure, poll};
use turnwright_number::Number;
use turnwright_syntax::{Mistake, Mistakes, Span};
use turnwright_tables::Cell;

use super::{ColumnBuilder, Item, Names, ParamKind, ParamSpec, Params, Places, Spec, Table};
use crate::file::Node;
use fast_path::FastPath;
use lines::Lines;

impl Params {
    /// Sets the params from text in the game's judge layout.
    pub fn set_judge_input(&mut self, name: &str, mut input: impl Read) -> Result<(), Mistakes> {
        self.read_judge_input(Lines::new(name, &mut input))
    }

    fn read_judge_input(&mut self, lines: Lines<'_>) -> Result<(), Mistakes> {
        let mut held = Lease::new(self.bytes())?;
        let rules = self.rules.clone();
        let judge = rules.0.root.get("judge").ok_or_else(|| {
            Mistake::new("this game declares no text layout").help("add a `[judge]` section with `input` and `output`")
        })?;
        let mut words = Words { lines, at: 0, start: 0 };
        self.values.checked = Arc::default();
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
            let names = Arc::make_mut(&mut self.values.names);
            let (table, bytes) = measure(|| words.table(&rules.0.params[index], part, judge, rows, names))?;
            held.grow(bytes)?;
            self.values.replace(index, table, bytes);
        }
        words.advance()?;
        self.values.note(words.lines.note.take());
        match words.word() {
            [] => Ok(()),
            _ => Err(Mistake::at(&words.place(), "the input goes on after its last part")
                .help("check the counts")
                .into()),
        }
    }
}

/// A row takes only nanoseconds to read, so most don't look at the budgets.
const ROWS_PER_POLL: usize = 256;
/// A count may be false, so room is made for no more rows than this before they are read.
const MAX_TRUSTED_ROWS: usize = 1 << 16;

struct Words<'a> {
    lines: Lines<'a>,
    at: usize,
    /// Where the last word started.
    start: usize,
}

impl Words<'_> {
    /// The word in hand, which is empty at the end.
    fn word(&self) -> &[u8] {
        &self.lines.text[self.start..self.at]
    }

    /// Where the next word starts, if that is among the lines in hand.
    #[inline(always)]
    fn next_start(&self) -> Option<usize> {
        Some(self.at + self.lines.text[self.at..].iter().position(|&byte| byte > b' ')?)
    }

    /// Moves to the next word.
    fn advance(&mut self) -> Result<(), Mistake> {
        while self.next_start().is_none() && self.lines.advance()? {
            self.at = 0;
        }
        self.start = self.next_start().unwrap_or(self.lines.text.len());
        self.at = self.start + self.lines.text[self.start..].iter().take_while(|&&byte| byte > b' ').count();
        Ok(())
    }

    /// Moves to the next word and gives its value, if it is a usual one.
    #[inline(always)]
    fn advance_quickly(&mut self, fast_path: &FastPath) -> Option<i64> {
        let start = self.next_start()?;
        let (len, value) = fast_path.read(&self.lines.text[start..])?;
        (self.start, self.at) = (start, start + len);
        Some(value)
    }

    fn place(&self) -> Span {
        self.lines.place(self.start..self.at)
    }

    fn count(&mut self) -> Result<usize, Mistake> {
        self.advance()?;
        match self.word() {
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
        if param.is_record() && (1..param.columns.len()).contains(&order.len()) {
            return Err(Mistake::at(&part.span, "the text must give every field of a record"));
        }
        if order.is_empty() {
            order.extend(0..param.columns.len());
        }
        let is_list = !param.is_table && param.columns[0].list;
        if param.kind == ParamKind::Book {
            return Err(Mistake::at(&part.span, "the text can't name a workbook").help("read its tables with `rows`"));
        }
        if param.is_table && order.iter().any(|&at| param.columns[at].list)
            || part.get("value").is_some() != (param.is_record() || !param.is_table && !is_list)
        {
            return Err(Mistake::at(
                &part.span,
                "`value` reads a plain param or a record, and `rows` a list or a table's plain columns",
            ));
        }
        let specs: Vec<Spec> =
            param.columns.iter().map(|spec| Spec { list: spec.list && !is_list, ..spec.clone() }).collect();
        let room = rows.min(MAX_TRUSTED_ROWS);
        let mut columns = specs.iter().map(|spec| ColumnBuilder::new(spec, room)).collect::<Result<Vec<_>, _>>()?;
        let mut fast_paths: Vec<FastPath> = specs.iter().map(FastPath::new).collect();
        for row in 0..rows {
            if row % ROWS_PER_POLL == 0 {
                if row < room { poll()? } else { charge(ROWS_PER_POLL * specs.len() * size_of::<i64>())? }
            }
            for &at in &order {
                if let Some(value) = self.advance_quickly(&fast_paths[at]) {
                    columns[at].push_checked(value);
                    continue;
                }
                self.advance()?;
                if self.word().is_empty() {
                    let (table, column) = (&param.name, &specs[at].name);
                    let message =
                        format!("the input ends in row {} of {rows} of `{table}`, before `{column}`", row + 1);
                    return Err(Mistake::at(&self.place(), message));
                }
                self.push_word(judge, &specs[at], &mut columns[at], &mut fast_paths[at], names)?;
            }
        }
        for (_, column) in columns.iter_mut().enumerate().filter(|(at, _)| !order.contains(at)) {
            (0..rows).try_for_each(|_| column.push(&Cell::Empty, names, &|| part.span.clone()))?;
        }
        let mut fields: Vec<_> = columns.into_iter().map(ColumnBuilder::finish).collect::<Result<_, _>>()?;
        if is_list {
            let mut list = ColumnBuilder::new(&param.columns[0], 1)?;
            let _items = Lease::new(rows * size_of::<Number>())?;
            list.push_allowed_list(fields[0].values.cells().iter().collect(), names, &|| self.place())?;
            fields = vec![list.finish()?];
        }
        Ok(Table { rows: if is_list { 1 } else { rows }, fields, places: Places::Counted(self.lines.name.into()) })
    }

    #[inline(never)]
    fn push_word(
        &self,
        judge: &Node,
        spec: &Spec,
        column: &mut ColumnBuilder<'_>,
        fast_path: &mut FastPath,
        names: &mut Names,
    ) -> Result<(), Mistake> {
        let refuse = |why: String| Mistake::at(&self.place(), format!("`{}`: {why}", spec.name));
        let text = str::from_utf8(self.word()).map_err(|_| refuse("this is not UTF-8 text".into()))?;
        let cell = match spec.item {
            Item::Number | Item::Unit => Cell::Number(text.parse().map_err(|why| refuse(format!("{why}")))?),
            Item::Flag => match ["no", "yes"].map(|key| judge.text(key).unwrap_or_default()) {
                [no, yes] if text == no || text == yes => Cell::Flag(text != no),
                [no, yes] => return Err(refuse(format!("expected {yes} or {no}"))),
            },
            _ => Cell::Text(text.into()),
        };
        if (spec.item.is_text() || spec.item == Item::Flag)
            && fast_path.has_room_for(self.word())
            && let Some(value) = column.value(&cell, names, &|| self.place())?.to_i64()
        {
            fast_path.learn(self.word(), value);
        }
        column.push(&cell, names, &|| self.place())
    }
}
