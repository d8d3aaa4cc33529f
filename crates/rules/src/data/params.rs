//! The values of params, and setting them.

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use turnwright_budget::{Lease, charge, measure, poll};
use turnwright_syntax::{Datum, DatumKind, Member, Mistake, Mistakes, Source, Span};

use super::book::{read_sheets, sheets_of};
use super::document::compose_accents;
use super::table::Open;
use super::{Item, Names, ParamKind, ParamSpec, Table};
use crate::check::Checked;
use crate::file::{Folder, MAX_MISTAKES, Recovery, gather, text};
use crate::world::Bonus;
use crate::{Check, Files, Game, NoFiles, Rules};

/// The rules and a value for each param. Cheap to clone: tables are shared.
#[derive(Clone)]
pub struct Params {
    pub(crate) rules: Rules,
    pub(crate) values: Values,
}

#[derive(Clone)]
pub(crate) struct Values {
    pub names: Arc<Names>,
    /// `None` for a param with no default that hasn't been set.
    pub values: Vec<Option<Arc<Table>>>,
    /// About how many bytes each value takes, if it has been set. The defaults are counted with the rules.
    pub bytes: Vec<usize>,
    /// The check of the scripts, once it has passed. No number changes it, so the points of a sweep share one.
    pub checked: Arc<OnceLock<Checked>>,
    /// What [`Game::edition_with`] has built for these values. It is only a cache, which a panic can't leave half set.
    pub(super) earlier_edition: Arc<AssertUnwindSafe<OnceLock<Option<Game>>>>,
    /// The tables of workbooks, and their cells, that have been set on their own. Another workbook doesn't undo them.
    overrides: Vec<Override>,
    pub bonus: Option<Bonus>,
    /// The notes on files that are no tables. A table keeps its own.
    pub(super) notes: Arc<Vec<String>>,
}

#[derive(Clone)]
struct Override {
    param: usize,
    /// The name and the value of the cell that was set, or `None` for the whole table.
    cell: Option<Arc<Member>>,
}

impl Values {
    /// The defaults. Those of a game from a log are not read, since the log gives every param.
    pub fn defaults(
        params: &[ParamSpec],
        mut names: Names,
        folder: &mut Folder<'_>,
        recovery: &mut Recovery,
    ) -> Result<Values, Mistakes> {
        let is_from_log = folder.self_contained;
        let open: Open<'_> = &mut |path, span| folder.table(path, span);
        let mut values = gather(params.iter().map(|param| {
            let default = param.default.as_ref().filter(|_| !is_from_log);
            default.map(|default| Table::read(param, default, &mut names, open, recovery).map(Arc::new)).transpose()
        }))?;
        for (book, param) in params.iter().enumerate().filter(|(_, it)| it.kind == ParamKind::Book && !is_from_log) {
            let Some(path) = &param.default else { continue };
            let wanted: Vec<usize> = sheets_of(params, book).collect();
            for sheet in read_sheets(params, &wanted, path, &mut names, open, recovery)? {
                charge(sheet.bytes)?;
                values[sheet.param] = Some(Arc::new(sheet.table));
            }
        }
        Ok(Values {
            names: Arc::new(names),
            bytes: vec![0; values.len()],
            values,
            checked: Arc::default(),
            earlier_edition: Arc::default(),
            overrides: Vec::new(),
            bonus: None,
            notes: Arc::new(std::mem::take(&mut folder.notes)),
        })
    }

    pub(super) fn note(&mut self, note: Option<String>) {
        if let Some(note) = note.filter(|note| !self.notes.contains(note)) {
            Arc::make_mut(&mut self.notes).push(note);
        }
    }

    pub(super) fn replace(&mut self, index: usize, table: Table, bytes: usize) {
        self.values[index] = Some(Arc::new(table));
        self.bytes[index] = bytes;
        self.earlier_edition = Arc::default();
    }
}

fn opener(files: &dyn Files) -> impl FnMut(&str, &Span) -> Result<Vec<u8>, Mistake> {
    |path, span| files.read(path).map_err(|why| Mistake::at(span, format!("can't read {path}: {why}")))
}

impl Params {
    /// `--set NAME=TEXT`. `NAME` may be a record's field, as `record.field`, or a table's cell, as `table.ROW.column`.
    /// `ROW` is a key, a name, or `#` and a row number from 1. A table is a path for `files`, with `#SHEET` after it to
    /// name a sheet.
    pub fn set_text(&mut self, name: &str, text: &str, files: &dyn Files) -> Result<(), Mistakes> {
        let _held = Lease::new(2 * text.len())?;
        let span = Source::whole(&format!("--set {name}"), text);
        let name_span = Source::whole("--set", name);
        let is_record = self.index_of(name, &name_span).is_ok_and(|index| self.rules.0.params[index].is_record());
        let parsed = || Datum::from_toml_value(&span).or_else(|_| Datum::from_json(&span));
        let (value, bytes) = measure(|| match text.trim_start().chars().next() {
            Some('[') => parsed().map_err(|_| {
                Mistake::at(&span, "this is not a list").help("write a,b,c or ['a', 'b'], with names in quotes")
            }),
            Some('{') if is_record => parsed().map_err(|_| {
                Mistake::at(&span, "this is not a record").help("write {hp = 12, kind = 'elf'}, with names in quotes")
            }),
            _ => Ok(Datum { kind: DatumKind::Text(text.into()), span: span.clone() }),
        })?;
        let _value = Lease::new(bytes)?;
        self.set(&Member { key: name.into(), span: name_span, value }, &mut opener(files))
    }

    /// `--params FILE`: a JSON or TOML object. `files` reads the tables that it names.
    pub fn set_file(&mut self, name: &str, bytes: &[u8], files: &dyn Files) -> Result<(), Mistakes> {
        let set = || {
            charge(bytes.len())?;
            let (text, note) = text::decode_file(name, bytes)?;
            let file = text::source(name, text)?;
            let is_json = name.to_lowercase().ends_with(".json") || file.text().trim_start().starts_with('{');
            let mut object = if is_json { Datum::from_json(&file) } else { Datum::from_toml(&file) }?;
            if let DatumKind::Record(members) = &mut object.kind {
                // Text that stands alone may be a path, which must keep its bytes.
                members.iter_mut().filter(|it| it.value.text().is_none()).for_each(|it| compose_accents(&mut it.value));
            }
            self.set_all(&object, files)?;
            self.values.note(note);
            Ok::<_, Mistakes>(())
        };
        measure(set).map(drop)
    }

    /// Sets what a check sets.
    pub fn set_check(&mut self, check: &Check) -> Result<(), Mistakes> {
        check.set.as_ref().map_or(Ok(()), |set| self.set_all(set, &NoFiles))
    }

    pub(crate) fn set_all(&mut self, object: &Datum, files: &dyn Files) -> Result<(), Mistakes> {
        let DatumKind::Record(members) = &object.kind else {
            return Err(object.expected("an object of params").into());
        };
        let mut mistakes = Vec::new();
        for member in members {
            mistakes.extend(self.set(member, &mut opener(files)).err().into_iter().flat_map(|found| found.0));
            poll()?;
            if mistakes.len() >= MAX_MISTAKES {
                break;
            }
        }
        if mistakes.is_empty() { Ok(()) } else { Err(Mistakes(mistakes)) }
    }

    /// About how many bytes the rules and the values take.
    pub(crate) fn bytes(&self) -> usize {
        self.rules.0.bytes + self.values.bytes.iter().sum::<usize>()
    }

    /// Sets the param, the cell or the field that the key of `setting` names. After a mistake, no value has changed.
    fn set(&mut self, setting: &Member, open: Open<'_>) -> Result<(), Mistakes> {
        let _held = Lease::new(self.bytes())?;
        let ((index, cell), value) = (self.locate(&setting.key, &setting.span)?, &setting.value);
        let rules = self.rules.clone();
        let (param, was_set) = (&rules.0.params[index], self.values.values[index].is_some());
        match (&param.kind, cell, &value.kind) {
            (ParamKind::Book, ..) => *self = self.with_book(index, value, open)?,
            (ParamKind::Record, None, DatumKind::Record(fields)) if was_set => {
                *self = self.with_fields(index, fields)?
            }
            (_, Some(cell), _) => self.set_cell(index, cell, value)?,
            _ => self.set_whole(index, value, open)?,
        }
        // The tables that a log gives are its game's defaults.
        if matches!(param.kind, ParamKind::Sheet { .. }) && (was_set || !rules.0.is_from_log) {
            let is_replaced = |earlier: &Override| {
                earlier.param == index
                    && (cell.is_none() || earlier.cell.as_ref().is_some_and(|it| it.key == setting.key))
            };
            self.values.overrides.retain(|earlier| !is_replaced(earlier));
            self.values.overrides.push(Override { param: index, cell: cell.map(|_| Arc::new(setting.clone())) });
        }
        Ok(())
    }

    fn set_whole(&mut self, index: usize, value: &Datum, open: Open<'_>) -> Result<(), Mistakes> {
        let (param, names) = (&self.rules.0.params[index], Arc::make_mut(&mut self.values.names));
        let (table, bytes) =
            measure(|| Recovery::strictly(|recovery| Table::read(param, value, names, open, recovery)))?;
        let was_or_is_unset = [Some(&table), self.values.values[index].as_deref()]
            .into_iter()
            .flatten()
            .any(|it| it.fields[0].given.is_some());
        if param.is_table || param.columns[0].item != Item::Number || was_or_is_unset {
            self.values.checked = Arc::default();
        }
        self.values.replace(index, table, bytes);
        Ok(())
    }

    fn set_cell(&mut self, index: usize, cell: (usize, usize), value: &Datum) -> Result<(), Mistake> {
        let (param, old) = (&self.rules.0.params[index], self.value(index)?.clone());
        let (table, bytes) = measure(|| old.with_cell(param, cell, value, Arc::make_mut(&mut self.values.names)))?;
        let was_or_is_empty = !old.fields[cell.1].is_given(cell.0) || !table.fields[cell.1].is_given(cell.0);
        if param.columns[cell.1].item != Item::Number || was_or_is_empty {
            self.values.checked = Arc::default();
        }
        // Setting one cell copies its column, and shares the others.
        self.values.replace(index, table, bytes.max(self.values.bytes[index]));
        Ok(())
    }

    /// A copy in which some fields of a record have new values. The other fields keep theirs.
    fn with_fields(&self, index: usize, fields: &[Member]) -> Result<Params, Mistakes> {
        let mut params = self.clone();
        gather(
            fields.iter().map(|field| {
                params.set_cell(index, (0, self.column_of(index, &field.key, &field.span)?), &field.value)
            }),
        )?;
        Ok(params)
    }

    /// A copy that has its tables from another workbook.
    fn with_book(&self, book: usize, path: &Datum, open: Open<'_>) -> Result<Params, Mistakes> {
        let (specs, overrides) = (&self.rules.0.params, &self.values.overrides);
        let is_set_apart = |param: usize| overrides.iter().any(|it| it.param == param && it.cell.is_none());
        let wanted: Vec<usize> = sheets_of(specs, book).filter(|&param| !is_set_apart(param)).collect();
        let mut params = self.clone();
        params.set_whole(book, path, open)?;
        let names = Arc::make_mut(&mut params.values.names);
        for sheet in Recovery::strictly(|recovery| read_sheets(specs, &wanted, path, names, open, recovery))? {
            params.values.replace(sheet.param, sheet.table, sheet.bytes);
        }
        for cell in overrides.iter().filter(|it| wanted.contains(&it.param)).filter_map(|it| it.cell.as_ref()) {
            params.set(cell, open)?;
        }
        Ok(params)
    }

    pub(crate) fn index_of(&self, name: &str, span: &Span) -> Result<usize, Mistake> {
        let names = self.rules.0.params.iter().map(|param| &param.name);
        names.clone().position(|other| other == name).ok_or_else(|| Mistake::unknown(span, "param", name, names))
    }

    pub(crate) fn value(&self, index: usize) -> Result<&Arc<Table>, Mistake> {
        let param = &self.rules.0.params[index];
        self.values.values[index].as_ref().ok_or_else(|| {
            let param = if let ParamKind::Sheet { book, .. } = param.kind { &self.rules.0.params[book] } else { param };
            Mistake::at(&param.span, format!("`{}` has no default, and hasn't been set", param.name))
                .help(format!("give `--set {}=…`", param.name))
        })
    }

    /// The params' names, in the order declared.
    pub fn names(&self) -> Vec<String> {
        self.rules.0.params.iter().map(|param| param.name.clone()).collect()
    }
}
