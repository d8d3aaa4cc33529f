//! Tables in JSON and TOML files, which other programs write and which hold more than the game needs.

use std::collections::HashMap;

use turnwright_budget::{charge, poll};
use turnwright_syntax::{Datum, DatumKind, Member, Mistake, Span};
use turnwright_tables::{ReadReport, composed, loose_name};

use super::ParamSpec;

/// The rows of a document, with only the param's columns, and those under their own names. `part` is what followed
/// `#` in its path, which is at `span`.
pub(super) fn rows(
    param: &ParamSpec,
    document: &Datum,
    part: Option<&str>,
    span: &Span,
    report: &mut ReadReport,
) -> Result<Vec<Datum>, Mistake> {
    if let (Some(_), Some(DatumKind::List(units))) = (document.get("winner"), document.get("units").map(|it| &it.kind))
    {
        charge(document.bytes())?;
        return survivors(param, units, part, span);
    }
    let table = find_table(param, document, part)?;
    let found: Vec<(Option<&Member>, &Datum)> = match &table.kind {
        DatumKind::List(rows) => rows.iter().map(|row| (None, row)).collect(),
        _ => table.members().iter().map(|member| (Some(member), &member.value)).collect(),
    };
    let (mut keys, mut rows) = (Keys::new(param), Vec::new());
    for (index, (id, row)) in found.into_iter().enumerate() {
        match row.kind {
            DatumKind::Null => report.leave_out("row", index + 1, "null", "it is null"),
            DatumKind::Record(_) => rows.push(keys.known_part(row, id)?),
            _ => return Err(row.expected(&format!("a row of `{}`, with its columns as keys", param.name))),
        }
    }
    if let Some(first) = rows.first() {
        keys.check_required(&first.span)?;
    }
    keys.report(report);
    Ok(rows)
}

fn find_table<'a>(param: &ParamSpec, document: &'a Datum, part: Option<&str>) -> Result<&'a Datum, Mistake> {
    let is_table = |datum: &&Datum| {
        let kinds = || datum.members().iter().map(|member| &member.value.kind);
        matches!(datum.kind, DatumKind::List(_))
            || kinds().any(|kind| matches!(kind, DatumKind::Record(_)))
                && kinds().all(|kind| matches!(kind, DatumKind::Record(_) | DatumKind::Null))
    };
    let key = part.unwrap_or(&param.name);
    let only = if let ([only], None) = (document.members(), part) { Some(&only.value) } else { None };
    let whole = (part.is_none() || document.members().is_empty()).then_some(document);
    [document.get(key), only, whole].into_iter().flatten().find(is_table).ok_or_else(|| {
        let wanted = format!("a list of rows or an object of rows by id, alone or under the key `{key}`");
        document.get(key).unwrap_or(document).expected(&wanted)
    })
}

/// What the keys of a table's rows have turned out to mean.
struct Keys<'a> {
    param: &'a ParamSpec,
    /// The column that takes a row's id, in an object of rows.
    id_column: Option<usize>,
    meanings: HashMap<&'a str, Meaning>,
    /// The first key that was found for each column.
    headings: Vec<Option<String>>,
    /// Each key that names no column, and whether each column has been in a row with it.
    unknown: Vec<(&'a str, Vec<bool>)>,
}

#[derive(Clone, Copy)]
enum Meaning {
    Column(usize),
    Unknown(usize),
}

impl<'a> Keys<'a> {
    fn new(param: &'a ParamSpec) -> Keys<'a> {
        let key = if let [key] = param.key[..] { Some(key) } else { None };
        let id_column = key.or_else(|| ["key", "id", "name"].into_iter().find_map(|name| param.column(name)));
        let headings = vec![None; param.columns.len()];
        Keys { param, id_column, meanings: HashMap::new(), headings, unknown: Vec::new() }
    }

    fn meaning(&mut self, key: &'a str) -> Result<Meaning, Mistake> {
        if let Some(&meaning) = self.meanings.get(key) {
            return Ok(meaning);
        }
        charge(8 * size_of::<&str>() + self.headings.len())?;
        let meaning = self.param.column_headed(key).map_or(Meaning::Unknown(self.unknown.len()), Meaning::Column);
        match meaning {
            Meaning::Column(at) => _ = self.headings[at].get_or_insert_with(|| key.into()),
            Meaning::Unknown(_) => self.unknown.push((key, vec![false; self.headings.len()])),
        }
        self.meanings.insert(key, meaning);
        Ok(meaning)
    }

    fn known_part(&mut self, row: &'a Datum, id: Option<&Member>) -> Result<Datum, Mistake> {
        poll()?;
        let columns = &self.param.columns;
        let (mut members, mut has, mut unknown) = (Vec::new(), vec![false; columns.len()], Vec::new());
        for Member { key, span, value } in row.members() {
            match self.meaning(key)? {
                Meaning::Column(at) if std::mem::replace(&mut has[at], true) => {
                    let mistake = Mistake::at(span, format!("this is a second key for `{}`", columns[at].name));
                    return Err(mistake.help("remove or rename the one to ignore"));
                }
                Meaning::Column(at) => {
                    members.push(Member { key: columns[at].name.clone(), span: span.clone(), value: value.clone() })
                }
                Meaning::Unknown(index) => unknown.push(index),
            }
        }
        if let Some((id, at)) = id.zip(self.id_column).filter(|&(_, at)| !has[at]) {
            let value = Datum { kind: DatumKind::Text(id.key.clone()), span: id.span.clone() };
            members.push(Member { key: columns[at].name.clone(), span: id.span.clone(), value });
            self.headings[at].get_or_insert_with(|| "(each row's id)".into());
            has[at] = true;
        }
        for index in unknown {
            self.unknown[index].1.iter_mut().zip(&has).for_each(|(seen, has)| *seen |= has);
        }
        let mut row = Datum { kind: DatumKind::Record(members), span: row.span.clone() };
        compose_accents(&mut row);
        charge(row.bytes())?;
        Ok(row)
    }

    fn check_required(&self, first_row: &Span) -> Result<(), Mistake> {
        let mut columns = self.param.columns.iter().zip(&self.headings);
        let Some((missing, _)) = columns.find(|(column, heading)| column.is_required() && heading.is_none()) else {
            return Ok(());
        };
        let unknown: Vec<String> = self.unknown.iter().take(24).map(|(key, _)| format!("`{key}`")).collect();
        let mend = "to use your own name for a column, add `headers = [\"…\"]` to it in the game file";
        let help = if unknown.is_empty() { mend.into() } else { format!("they have {}; {mend}", unknown.join(", ")) };
        Err(Mistake::at(first_row, format!("no row has the key `{}`", missing.name)).help(help))
    }

    /// An unknown key may be meant as any column that is never in a row with it.
    fn report(self, report: &mut ReadReport) {
        let (mut doubtful, mut is_missing) = (Vec::new(), vec![false; self.headings.len()]);
        for (key, seen) in &self.unknown {
            report.leave_out("key", key, "", "the game has no such column");
            if !key.starts_with('#') && seen.contains(&false) {
                doubtful.push(format!("`{}`", key.chars().take(40).collect::<String>()));
                is_missing.iter_mut().zip(seen).for_each(|(is_missing, seen)| *is_missing |= !seen);
            }
        }
        let missing = self.param.column_names().zip(is_missing).filter_map(|(name, is)| is.then_some(name));
        report.missing = missing.map(String::from).collect();
        report.unknown = doubtful;
        report.headings = self.headings;
    }
}

impl ParamSpec {
    /// The column with this name, or with this heading as a spreadsheet would match it.
    pub(super) fn column_headed(&self, heading: &str) -> Option<usize> {
        let find = |is_same: &dyn Fn(&str) -> bool| {
            self.columns.iter().position(|it| is_same(&it.name) || it.headers.iter().any(|header| is_same(header)))
        };
        self.column(heading).or_else(|| find(&|name| name == heading)).or_else(|| {
            let loose = loose_name(heading);
            find(&|name| loose_name(name) == loose)
        })
    }
}

/// Joins accents to their letters, as the reader of spreadsheets does, so that a name is the same in every file.
pub(super) fn compose_accents(datum: &mut Datum) {
    match &mut datum.kind {
        DatumKind::Text(text) if !text.is_ascii() => *text = composed(text).into_owned(),
        DatumKind::List(items) => items.iter_mut().for_each(compose_accents),
        DatumKind::Record(members) => members.iter_mut().for_each(|member| compose_accents(&mut member.value)),
        _ => {}
    }
}

/// The living units of one side at the ending of another fight, as rows.
fn survivors(param: &ParamSpec, units: &[Datum], side: Option<&str>, span: &Span) -> Result<Vec<Datum>, Mistake> {
    let side_of = |unit: &Datum| unit.get("side").and_then(Datum::text).map(String::from);
    let side = side.unwrap_or(&param.name);
    if !units.iter().any(|unit| side_of(unit).as_deref() == Some(side)) {
        return Err(Mistake::at(span, format!("that fight has no side `{side}`"))
            .help("name one after the path, as in `ending.json#heroes`"));
    }
    let lives = |unit: &&Datum| matches!(unit.get("alive").map(|alive| &alive.kind), Some(DatumKind::Flag(true)));
    let row = |unit: &Datum| {
        let all = unit.members().iter().chain(unit.get("stats").map_or(&[][..], Datum::members));
        let members = all.filter(|member| param.column(&member.key).is_some()).cloned().collect();
        Datum { kind: DatumKind::Record(members), span: unit.span.clone() }
    };
    Ok(units.iter().filter(lives).filter(|unit| side_of(unit).as_deref() == Some(side)).map(row).collect())
}
