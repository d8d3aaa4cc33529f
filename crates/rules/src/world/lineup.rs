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
    /// The tables that give the stats: the units' own, then each catalogue. The first with a value for a stat wins.
    pub layers: Vec<Layer>,
}

pub(super) struct Layer {
    pub sheet: DeclaredTable,
    /// The row of each unit, or `None` for every row in order.
    picked: Option<Vec<usize>>,
}

/// Stands in [`Layer::picked`] for a unit that comes from another catalogue.
const NO_ROW: usize = usize::MAX;

impl Layer {
    pub fn row(&self, unit: usize) -> Option<usize> {
        Some(self.picked.as_ref().map_or(unit, |rows| rows[unit])).filter(|&row| row != NO_ROW)
    }

    fn has_every_unit(&self) -> bool {
        self.picked.as_ref().is_none_or(|rows| !rows.contains(&NO_ROW))
    }

    fn has_any_unit(&self) -> bool {
        self.picked.as_ref().is_none_or(|rows| rows.is_empty() || rows.iter().any(|&row| row != NO_ROW))
    }
}

impl Lineup {
    /// The layer, column and row that give a unit's stat.
    pub fn source(&self, stat: &str, unit: usize) -> Option<(&DeclaredTable, usize, usize)> {
        self.cells(stat, unit).find(|&(sheet, at, row)| sheet.table.fields[at].is_given(row))
    }

    /// The layer, column and row of each cell that a unit has for a stat, empty or not.
    pub fn cells(&self, stat: &str, unit: usize) -> impl Iterator<Item = (&DeclaredTable, usize, usize)> {
        self.layers
            .iter()
            .filter_map(move |layer| Some((&layer.sheet, layer.sheet.spec.column(stat)?, layer.row(unit)?)))
    }

    pub fn place(&self, stat: &str, unit: usize) -> Span {
        let first = &self.layers[0];
        self.source(stat, unit)
            .map_or_else(|| first.sheet.place(first.row(unit).unwrap_or(0), 0), |(sheet, at, row)| sheet.place(row, at))
    }

    /// A stat's column, if one layer gives all of it as plain values.
    pub fn whole_column(&self, stat: &str) -> Result<Option<Column>, Mistake> {
        let mut layers = self.layers.iter().filter_map(|layer| Some((layer, layer.sheet.spec.column(stat)?)));
        let Some((layer, at)) = layers.find(|(layer, _)| layer.has_any_unit()) else { return Ok(None) };
        let field = &layer.sheet.table.fields[at];
        let plain = field.given.is_none() && !matches!(field.values, Column::Formulas { .. }) && layer.has_every_unit();
        let column =
            || layer.picked.as_ref().map_or_else(|| Ok(field.values.clone()), |rows| field.values.gather(rows));
        plain.then(column).transpose()
    }

    /// Whether some unit has a formula in its cell for a stat.
    pub fn has_formula(&self, stat: &str) -> bool {
        let is_formula =
            |(sheet, at, row): (&DeclaredTable, usize, usize)| sheet.table.fields[at].values.formula(row).is_some();
        let may_have = self.layers.iter().any(|layer| {
            let column = layer.sheet.spec.column(stat).map(|at| &layer.sheet.table.fields[at].values);
            matches!(column, Some(Column::Formulas { .. }))
        });
        may_have && (0..self.rows).any(|unit| self.source(stat, unit).is_some_and(is_formula))
    }

    /// Whether a unit of this line-up can have no cell for a stat, whichever entries of the catalogues it names.
    pub fn may_lack(&self, stat: &str) -> bool {
        let lacks = |layer: &Layer| layer.sheet.spec.column(stat).is_none();
        lacks(&self.layers[0]) && (self.layers.len() == 1 || self.layers[1..].iter().any(lacks))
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
            None => owner.all("units").iter().map(|entry| self.count_copies(entry)).sum(),
        }
    }

    pub(super) fn count_copies(&self, entry: &Node) -> usize {
        self.copies(entry).map_or(0, |copies| copies.len())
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
            if key == "units" || lineup.gives("key") {
                lineup.layers.extend(self.entries(&lineup, &catalogues(owner))?);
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

    /// A layer for each catalogue, with the rows that the units' keys name in it.
    fn entries(&self, lineup: &Lineup, catalogues: &[(&str, &Span)]) -> Result<Vec<Layer>, Mistake> {
        let sheets = catalogues.iter().map(|(name, span)| self.catalogue(name, span)).collect::<Result<Vec<_>, _>>()?;
        charge(sheets.len() * lineup.rows * size_of::<usize>())?;
        let mut picked: Vec<_> = sheets.iter().map(|_| vec![NO_ROW; lineup.rows]).collect();
        for unit in (0..lineup.rows).take_while(|_| !sheets.is_empty()) {
            let place = || lineup.place("key", unit);
            let (own, at, row) = lineup
                .source("key", unit)
                .ok_or_else(|| Mistake::at(&place(), "this needs a `key` in the catalogue"))?;
            let key = Column::whole(own.table.fields[at].values.cells(), row);
            let mut found =
                sheets.iter().enumerate().filter_map(|(at, sheet)| Some((at, sheet.keys.as_ref()?.find(key)?)));
            match (found.next(), found.next()) {
                (Some((at, row)), None) => picked[at][unit] = row,
                (Some((one, _)), Some((other, _))) => {
                    let (key, one, other) = (self.names.text(key), &sheets[one].spec.name, &sheets[other].spec.name);
                    return Err(Mistake::at(&place(), format!("`{key}` is a key of both `{one}` and `{other}`"))
                        .help("give the entries of the catalogues different keys"));
                }
                (None, _) => {
                    let tables: Vec<String> = sheets.iter().map(|sheet| format!("`{}`", sheet.spec.name)).collect();
                    let (what, keys) = (
                        format!("{} entry", tables.join(" or ")),
                        sheets.iter().flat_map(|it| it.row_names(&self.names)),
                    );
                    return Err(Mistake::unknown(&place(), &what, self.names.text(key), keys));
                }
            }
        }
        Ok(sheets
            .into_iter()
            .zip(picked)
            .map(|(sheet, rows)| Layer { sheet: sheet.clone(), picked: Some(rows) })
            .collect())
    }

    fn catalogue(&self, name: &str, span: &Span) -> Result<&DeclaredTable, Mistake> {
        let sheet = &self.tables[self.table_named(name, span)?];
        match sheet.spec.key[..] {
            [key] if sheet.spec.columns[key].item.is_text() => Ok(sheet),
            [_] => Err(Mistake::at(&sheet.spec.span, "the `key` of a catalogue must be a column of names")
                .help("give it the type \"name\", which takes a number such as 1001 too")),
            _ => Err(Mistake::at(&sheet.spec.span, "a catalogue needs a `key` of one column")),
        }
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
                        Cell::Text(format!("{name} {}", index + 1).into())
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

/// The name and the place of each table under the `catalogue` of a side or of the roster.
pub(super) fn catalogues(owner: &Node) -> Vec<(&str, &Span)> {
    let words = owner.get("catalogue").into_iter().chain(owner.all("catalogue"));
    words.filter_map(|word| Some((word.as_text()?, &word.span))).collect()
}

/// A table that is not a param. If its rows are copies of a unit that is `written` out, mistakes point there.
pub(super) fn anonymous_table(
    columns: Vec<(Spec, Field)>,
    rows: usize,
    span: &Span,
    written: Option<Datum>,
) -> DeclaredTable {
    let (columns, fields) = columns.into_iter().unzip();
    let spec = ParamSpec::table("units", span, columns, Vec::new());
    let places = written.map_or_else(|| Places::Written(Arc::default()), Places::Repeated);
    DeclaredTable { spec, table: Arc::new(Table { rows, fields, places }), keys: None }
}
