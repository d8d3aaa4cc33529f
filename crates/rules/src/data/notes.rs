//! What the user should be told about how the files were read.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use turnwright_tables::{ReadReport, loose_name};

use super::{Item, ParamSpec, Params, Places, Spec, Table};
use crate::file::Node;
use crate::file::format::SKILL;
use crate::model::FormulaKey;

/// The most notes of one kind.
const MAX_LISTED: usize = 10;

/// A column of names.
struct NameColumn<'a> {
    param: &'a ParamSpec,
    table: &'a Table,
    at: usize,
}

impl Params {
    /// Whatever may not have been read as the user meant, each with its file.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.values.notes.to_vec();
        for (param, table) in self.tables() {
            let Some((file, report)) = table.places.report() else { continue };
            let sheet = report.sheet.as_ref().map_or(String::new(), |sheet| format!(", sheet {sheet}"));
            let missing = report.missing_note(|unknown| self.stands_beside(unknown, &report.missing));
            notes.extend(
                report
                    .notes
                    .iter()
                    .chain(&missing)
                    .chain(&shared_headings(param, report))
                    .chain(&self.undeclared_keys(param, report))
                    .map(|note| format!("{file}{sheet}, read as `{}`: {note}", param.name)),
            );
        }
        notes.extend(self.near_misses());
        notes
    }

    /// In a table of skills or statuses, a column such as `cooldown` gives that key, but only if it is declared.
    fn undeclared_keys(&self, param: &ParamSpec, report: &ReadReport) -> Vec<String> {
        let root = &self.rules.0.root;
        let reads_it = |entry: &Arc<Node>| entry.text("from") == Some(&param.name);
        let (of_skills, of_statuses) =
            (root.get("every_skill").is_some_and(reads_it), root.all("statuses").iter().any(reads_it));
        let is_key = |heading: &&String| {
            let name = heading.trim_matches('`').to_lowercase();
            of_skills && (name.starts_with("cost.") || SKILL.iter().any(|key| key.is_rule && key.name == name))
                || of_statuses && FormulaKey::of_status_column(&name).is_some()
        };
        let note =
            |heading| format!("did not read {heading}; to give that key, declare it among the table's `columns`");
        report.unknown.iter().filter(is_key).map(note).take(MAX_LISTED).collect()
    }

    /// Whether some table has this unknown column as well as all these `columns`, which shows that it is none of them.
    fn stands_beside(&self, unknown: &String, columns: &[String]) -> bool {
        self.tables().any(|(param, table)| {
            table.places.report().is_some_and(|(_, report)| {
                let has = |column: &String| param.column(column).is_some() && !report.missing.contains(column);
                columns.iter().all(has) && report.unknown.contains(unknown)
            })
        })
    }

    /// The tables that have a value.
    pub(super) fn tables(&self) -> impl Iterator<Item = (&ParamSpec, &Table)> {
        let all = self.rules.0.params.iter().zip(&self.values.values);
        all.filter(|(param, _)| param.has_rows()).filter_map(|(param, table)| Some((param, table.as_deref()?)))
    }

    /// A lookup by `Fire` finds no `fire`, and scripts take that for "no entry". Columns that are checked are left out.
    fn near_misses(&self) -> Vec<String> {
        let (keys, others): (Vec<_>, Vec<_>) = self.name_columns().partition(NameColumn::is_key);
        let is_unchecked = |it: &&NameColumn<'_>| {
            let spec = &it.param.columns[it.at];
            spec.within.is_none() && spec.options.is_empty() && !["name", "label"].contains(&&*spec.name)
        };
        let mut notes = Vec::new();
        self.compare(
            &others.iter().filter(is_unchecked).collect::<Vec<_>>(),
            &keys.iter().collect::<Vec<_>>(),
            &mut notes,
        );
        // A chart should spell each of its keys in one way, on both of its sides.
        for chart in keys.chunk_by(|a, b| std::ptr::eq(a.param, b.param)).filter(|columns| columns.len() > 1) {
            self.compare(&chart.iter().collect::<Vec<_>>(), &[], &mut notes);
        }
        notes
    }

    /// Judge input is left out, since it can be vast and no person types it.
    fn name_columns(&self) -> impl Iterator<Item = NameColumn<'_>> {
        self.tables().filter(|(_, table)| !matches!(table.places, Places::Counted(_))).flat_map(|(param, table)| {
            let of_names = (0..param.columns.len()).filter(|&at| param.columns[at].item == Item::Name);
            of_names.map(move |at| NameColumn { param, table, at })
        })
    }

    /// Notes each name in `columns` that is none of the `keys`, but would be one in another case, width or spacing.
    /// A column that is itself a key adds its other names to the keys.
    fn compare(&self, columns: &[&NameColumn<'_>], keys: &[&NameColumn<'_>], notes: &mut Vec<String>) {
        if columns.iter().all(|column| keys.is_empty() && !column.is_key()) {
            return;
        }
        let text = |name: i64| self.values.names.text(name);
        let folded = |name: i64| loose_name(text(name).trim_end_matches('.'));
        let (mut seen, mut loose) = (HashSet::<i64, foldhash::fast::RandomState>::default(), HashMap::new());
        for key in keys {
            for (_, name) in key.names().filter(|&(_, name)| seen.insert(name)) {
                loose.entry(folded(name)).or_insert((name, &key.param.name));
            }
        }
        for column in columns {
            for (row, name) in column.names().filter(|&(_, name)| seen.insert(name)) {
                let spelling = folded(name);
                let Some(&(key, table)) = loose.get(&spelling).filter(|_| notes.len() < MAX_LISTED) else {
                    loose.extend(column.is_key().then_some((spelling, (name, &column.param.name))));
                    continue;
                };
                let place = column.table.places.of(column.param, row, column.at);
                let (name, key) = (text(name), text(key));
                notes
                    .push(format!("{place}: `{name}` is not the `{key}` of `{table}`, since names must match exactly"));
            }
        }
    }
}

/// A heading is read for one column only, so another column that goes by it is left with its default.
fn shared_headings(param: &ParamSpec, report: &ReadReport) -> Vec<String> {
    let columns = || param.columns.iter().zip(&report.headings);
    let note = |unread: &Spec| {
        let names = unread.headers.iter().chain((!unread.only_headers).then_some(&unread.name));
        let names: Vec<String> = names.map(|name| loose_name(name)).collect();
        let mut read = columns().filter_map(|(column, heading)| Some((&column.name, heading.as_ref()?)));
        let (column, heading) = read.find(|(_, heading)| names.contains(&loose_name(heading)))?;
        Some(format!("read the heading `{heading}` for `{column}`, and so not for `{}`", unread.name))
    };
    columns().filter(|(_, heading)| heading.is_none()).filter_map(|(column, _)| note(column)).take(MAX_LISTED).collect()
}

impl NameColumn<'_> {
    fn is_key(&self) -> bool {
        self.param.key.contains(&self.at)
    }

    /// Each name, after its row.
    fn names(&self) -> impl Iterator<Item = (usize, i64)> {
        let of_row =
            |row| self.table.fields[self.at].values.numbers(row).filter_map(move |it| Some((row, it.to_i64()?)));
        (0..self.table.rows).flat_map(of_row).filter(|&(_, name)| name >= 0)
    }
}
