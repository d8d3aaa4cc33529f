//! Units as a game gives them: written out, as rows of a table, or as keys of a catalogue.

use std::sync::Arc;

use turnwright_budget::{Lease, charge};
use turnwright_syntax::{Datum, DatumKind, Mistake, Span};
use turnwright_tables::Cell;

use super::{DeclaredTable, Stat, World};
use crate::data::{Column, ColumnBuilder, Field, Item, ParamSpec, Places, Spec, Table};
use crate::file::{Formula, Node};
use crate::lower::{Known, evaluate};

/// The most units that one entry's `count` or `each` may make.
const MAX_COPIES: i64 = 100_000;

/// Some units, with the stats that were given for them.
pub(super) struct Lineup {
    pub rows: usize,
    /// The tables that give the stats: the units' own, then the catalogue. The first with a value for a stat wins.
    pub layers: Vec<Layer>,
}

pub(super) struct Layer {
    pub sheet: DeclaredTable,
    /// The row of each unit, or `None` for every row in order.
    pub picked: Option<Vec<usize>>,
}

impl Layer {
    pub fn row(&self, unit: usize) -> usize {
        self.picked.as_ref().map_or(unit, |rows| rows[unit])
    }
}

impl Lineup {
    /// The layer, column and row that give a unit's stat.
    pub fn source(&self, stat: &str, unit: usize) -> Option<(&DeclaredTable, usize, usize)> {
        self.layers.iter().find_map(|layer| {
            let (at, row) = (layer.sheet.spec.column(stat)?, layer.row(unit));
            layer.sheet.table.fields[at].is_given(row).then_some((&layer.sheet, at, row))
        })
    }

    pub fn place(&self, stat: &str, unit: usize) -> Span {
        let first = &self.layers[0];
        self.source(stat, unit)
            .map_or_else(|| first.sheet.place(first.row(unit), 0), |(sheet, at, row)| sheet.place(row, at))
    }

    /// A stat's column, if one layer gives all of it as plain values.
    pub fn whole_column(&self, stat: &str) -> Result<Option<Column>, Mistake> {
        let Some((layer, at)) = self.layers.iter().find_map(|layer| Some((layer, layer.sheet.spec.column(stat)?)))
        else {
            return Ok(None);
        };
        let field = &layer.sheet.table.fields[at];
        let plain = field.given.is_none() && !matches!(field.values, Column::Formulas { .. });
        let column =
            || layer.picked.as_ref().map_or_else(|| Ok(field.values.clone()), |rows| field.values.gather(rows));
        plain.then(column).transpose()
    }

    pub fn gives(&self, stat: &str) -> bool {
        let gives = |field: &Field| field.given.as_ref().is_none_or(|given| given.contains(&true));
        self.layers
            .iter()
            .any(|layer| layer.sheet.spec.column(stat).is_some_and(|at| gives(&layer.sheet.table.fields[at])))
    }
}

/// What `it` stands for in each copy of a unit that is written out.
enum Copies {
    /// The numbers from 1 to this.
    Counted(usize),
    Listed(Vec<Known>),
    Rows {
        table: usize,
        rows: usize,
    },
}

impl Copies {
    fn len(&self) -> usize {
        match self {
            Copies::Counted(len) | Copies::Rows { rows: len, .. } => *len,
            Copies::Listed(items) => items.len(),
        }
    }

    fn get(&self, index: usize) -> Known {
        match self {
            Copies::Counted(_) => Known::Cell(Cell::Number((index as i64 + 1).into())),
            Copies::Listed(items) => items[index].clone(),
            Copies::Rows { table, .. } => Known::Row(*table, index),
        }
    }
}

impl World {
    /// How many units there are under `units` of a side or of the roster, without building any. An entry with a
    /// mistake counts as none, and building it reports the mistake.
    pub(super) fn count_units(&self, owner: &Node) -> usize {
        match owner.formula("units").map(|formula| evaluate(self, formula, &[])) {
            Some(Ok(Known::Table(table))) => self.tables[table].table.rows,
            Some(Ok(Known::List(items))) => items.len(),
            Some(one) => one.map_or(0, |_| 1),
            None => owner.all("units").iter().map(|entry| self.copies(entry).map_or(0, |it| it.len())).sum(),
        }
    }

    /// The units under `key` of a side or of the roster.
    pub(super) fn lineups(&mut self, owner: &Node, key: &str, stats: &[Stat]) -> Result<Vec<Lineup>, Mistake> {
        let layers = match owner.formula(key) {
            Some(formula) => vec![self.rows(formula)?],
            None => owner.all(key).iter().map(|entry| self.written_out(entry, stats)).collect::<Result<_, _>>()?,
        };
        let lineup = |layer: Layer| {
            let rows = layer.picked.as_ref().map_or(layer.sheet.table.rows, Vec::len);
            let mut lineup = Lineup { rows, layers: vec![layer] };
            // A side's summons may come from a table of their own.
            if let Some(catalogue) = owner.get("catalogue").filter(|_| key == "units" || lineup.gives("key")) {
                lineup.layers.push(self.entries(&lineup, catalogue)?);
            }
            Ok(lineup)
        };
        layers
            .into_iter()
            .filter(|layer| layer.picked.as_ref().is_none_or(|rows| !rows.is_empty()))
            .map(lineup)
            .collect()
    }

    fn rows(&self, formula: &Formula) -> Result<Layer, Mistake> {
        let wrong = || Mistake::at(&formula.body.span, "this must give rows of one table, or keys of the catalogue");
        let items = match evaluate(self, formula, &[])? {
            Known::Table(table) => return Ok(Layer { sheet: self.tables[table].clone(), picked: None }),
            Known::List(items) => items,
            item => vec![item],
        };
        charge(2 * items.len() * size_of::<usize>())?;
        if let Some(&Known::Row(table, _)) = items.first() {
            let row = |item: &Known| if let Known::Row(of, row) = *item { (of == table).then_some(row) } else { None };
            let picked = items.iter().map(row).collect::<Option<_>>().ok_or_else(wrong)?;
            return Ok(Layer { sheet: self.tables[table].clone(), picked: Some(picked) });
        }
        let key = |item: &Known| if let Known::Cell(Cell::Text(key)) = item { self.names.find(key) } else { None };
        let keys: Vec<i64> = items.iter().map(key).collect::<Option<_>>().ok_or_else(wrong)?;
        let spec = Spec::plain("key", &formula.body.span, Item::Name, false);
        let (rows, field) = (keys.len(), Field { values: Column::Plain(keys.into()), given: None });
        Ok(Layer {
            sheet: anonymous_table(vec![(spec, field)], rows, &formula.body.span, None),
            picked: Some((0..rows).collect()),
        })
    }

    fn entries(&self, lineup: &Lineup, catalogue: &Node) -> Result<Layer, Mistake> {
        let sheet = &self.tables[self.table_named(catalogue.as_text().unwrap_or_default(), &catalogue.span)?];
        let Some(keys) = sheet.keys.as_ref().filter(|_| sheet.spec.key.len() == 1) else {
            return Err(Mistake::at(&sheet.spec.span, "a catalogue needs a `key` of one column"));
        };
        charge(lineup.rows * size_of::<usize>())?;
        let entry = |unit| {
            let place = || lineup.place("key", unit);
            let (own, at, row) = lineup
                .source("key", unit)
                .ok_or_else(|| Mistake::at(&place(), "this needs a `key` in the catalogue"))?;
            let key = Column::whole(own.table.fields[at].values.cells(), row);
            let what = || format!("`{}` entry", sheet.spec.name);
            keys.find(key)
                .ok_or_else(|| Mistake::unknown(&place(), &what(), self.names.text(key), sheet.row_names(&self.names)))
        };
        Ok(Layer { sheet: sheet.clone(), picked: Some((0..lineup.rows).map(entry).collect::<Result<_, _>>()?) })
    }

    fn copies(&self, entry: &Node) -> Result<Copies, Mistake> {
        Ok(match (entry.formula("count"), entry.formula("each")) {
            (Some(count), None) => Copies::Counted(self.whole(count, MAX_COPIES)?),
            (None, Some(each)) => match evaluate(self, each, &[])? {
                Known::List(items) if items.len() as i64 <= MAX_COPIES => Copies::Listed(items),
                Known::Table(table) => Copies::Rows { table, rows: self.tables[table].table.rows },
                _ => {
                    return Err(Mistake::at(
                        &each.body.span,
                        format!("`each` must be a table, or a list of at most {MAX_COPIES}"),
                    ));
                }
            },
            (None, None) => Copies::Counted(1),
            (Some(_), Some(_)) => return Err(Mistake::at(&entry.span, "give `count` or `each`, and not both")),
        })
    }

    fn written_out(&mut self, entry: &Node, stats: &[Stat]) -> Result<Layer, Mistake> {
        let copies = self.copies(entry)?;
        let _copies =
            Lease::new(if let Copies::Listed(items) = &copies { items.iter().map(Known::bytes).sum() } else { 0 })?;
        let (mut columns, mut members) = (Vec::new(), Vec::new());
        for (node, datum) in entry.children().iter().filter_map(|node| Some((node, node.as_data()?))) {
            let settable = stats.iter().filter(|stat| !stat.is_derived());
            let Some(stat) = settable.clone().find(|stat| stat.spec.name == node.name) else {
                let mistake =
                    Mistake::unknown(&node.key_span, "stat", &node.name, settable.map(|stat| &stat.spec.name));
                let is_near = mistake.help.as_ref().is_some_and(|help| help.starts_with("did"));
                return Err(if is_near {
                    mistake
                } else {
                    mistake.help(format!("declare it under `[stats]`, as `{} = 0`", node.name))
                });
            };
            let spec = Spec { default: None, ..stat.spec.clone() };
            let (written, mut column) = (self.written(&spec, datum)?, ColumnBuilder::new(&spec, copies.len())?);
            for index in 0..copies.len() {
                let cell = match self.cell(&written, &[("it", copies.get(index))])? {
                    Cell::Text(name) if spec.name == "name" && copies.len() > 1 && datum.text() == Some(&name) => {
                        Cell::Text(format!("{name} {}", index + 1))
                    }
                    cell => cell,
                };
                column.push(&cell, Arc::make_mut(&mut self.names), &|| datum.span.clone())?;
            }
            charge(
                size_of::<(Spec, Field)>() + datum.bytes() + spec.options.iter().map(String::capacity).sum::<usize>(),
            )?;
            let field = column.finish()?;
            columns.push((spec, field));
            members.push(turnwright_syntax::Member {
                key: node.name.clone(),
                span: node.key_span.clone(),
                value: datum.clone(),
            });
        }
        let written = Datum { kind: DatumKind::Record(members), span: entry.span.clone() };
        Ok(Layer { sheet: anonymous_table(columns, copies.len(), &entry.span, Some(written)), picked: None })
    }
}

/// A table that is not a param. If its rows are copies of a unit that is `written` out, mistakes point there.
pub(super) fn anonymous_table(
    columns: Vec<(Spec, Field)>,
    rows: usize,
    span: &Span,
    written: Option<Datum>,
) -> DeclaredTable {
    let (columns, fields) = columns.into_iter().unzip();
    let spec =
        ParamSpec { name: "units".into(), span: span.clone(), is_table: true, columns, key: Vec::new(), default: None };
    let places = written.map_or_else(|| Places::Written(Arc::default()), Places::Repeated);
    DeclaredTable { spec, table: Arc::new(Table { rows, fields, places }), keys: None }
}
