//! Rows of tables: finding one by its key, and the types of their cells.

use turnwright_syntax::{Mistake, Span};

use super::Local;
use super::formulas::Subject;
use crate::check::types::{Rows, Type};
use crate::check::{Checker, HashMap};
use crate::data::{Column, Item};
use crate::file::Formula;

/// Whether a script may read this column of the skills.
pub(super) fn is_public_in_skills(column: &str) -> bool {
    !(column.starts_with('_') || column.contains('.') || column == "do")
}

impl<'a> Checker<'a> {
    pub(super) fn row_field(&mut self, table: usize, rows: &Rows, name: &str, span: &Span) -> Type {
        let (spec, is_skill) = (&self.world.tables[table].spec, table == self.world.skills);
        let is_public = |name: &str| !is_skill || is_public_in_skills(name);
        match spec.column(name).filter(|_| is_public(name)) {
            Some(column) => self.cell(table, column, rows),
            None => {
                self.refuse(|_| Mistake::unknown(span, "field", name, spec.column_names().filter(|it| is_public(it))))
            }
        }
    }

    /// The type of a column in these rows. Each of its formulas is checked with the ambient names here.
    pub(in crate::check) fn cell(&mut self, table: usize, column: usize, rows: &Rows) -> Type {
        let world = self.world;
        let (sheet, spec) = (&world.tables[table], &world.tables[table].spec.columns[column]);
        if !matches!(sheet.table.fields[column].values, Column::Formulas { .. }) {
            return match self.shared_name(table, column, rows) {
                Some(name) if spec.item == Item::Skill => {
                    Type::Row(world.skills, self.row_named(world.skills, name).map_or(Rows::Unsure, Rows::One))
                }
                Some(name) => Type::spelt(name),
                None => self.type_of(spec),
            };
        }
        let (own, mut frame) = (if table == world.skills { "skill" } else { "row" }, self.frame.ambient());
        frame.scope.locals.retain(|local| local.name != own);
        self.for_rows(rows, |this| {
            this.once(Subject::Cells(table, column, rows.clone()), frame, |this| {
                let mut arms = Vec::new();
                for (formula, rows) in this.formulas_of(table, column, rows) {
                    let frame = this.frame.clone().with(Local::fixed(own, Type::Row(table, rows)));
                    arms.push(formula.map_or(Type::Number, |formula| this.formula(formula, frame)));
                }
                match this.join(&arms) {
                    Type::Never => Type::Unknown,
                    Type::Nothing(_) if *rows == Rows::Unsure => Type::Unknown,
                    found => found,
                }
            })
        })
    }

    /// The distinct formulas of a column in these rows, each with the rows that have it. An empty cell has none.
    pub(in crate::check) fn formulas_of(
        &mut self,
        table: usize,
        column: usize,
        rows: &Rows,
    ) -> Vec<(Option<&'a Formula>, Rows)> {
        let table = &self.world.tables[table].table;
        let Column::Formulas { which, distinct } = &table.fields[column].values else { return Vec::new() };
        let mut rows_of: HashMap<i64, Vec<usize>> = HashMap::default();
        rows.iter(table.rows).for_each(|row| rows_of.entry(Column::whole(which, row)).or_default().push(row));
        let mut groups: Vec<(i64, Vec<usize>)> = rows_of.into_iter().take_while(|_| self.spend()).collect();
        groups.sort_unstable();
        let formula = |at: i64| usize::try_from(at).ok().map(|at| &*distinct[at]);
        groups.into_iter().map(|(at, rows)| (formula(at), Rows::of(rows))).collect()
    }

    /// The name that all these rows have in a column, if there is one.
    pub(in crate::check) fn shared_name(&self, table: usize, column: usize, rows: &Rows) -> Option<&'a str> {
        let sheet = &self.world.tables[table];
        let Column::Plain(cells) = &sheet.table.fields[column].values else { return None };
        let mut names = rows.iter(sheet.table.rows).map(|row| Column::whole(cells, row));
        let name = names.next().filter(|&first| first >= 0 && sheet.spec.columns[column].item.is_text())?;
        names.all(|other| other == name).then(|| self.world.names.text(name))
    }

    pub(super) fn has_empty_cell(&self, row: &Type, name: &str) -> bool {
        let &Type::Row(table, ref rows) = row else { return false };
        let sheet = &self.world.tables[table];
        let field = sheet.spec.column(name).map(|column| &sheet.table.fields[column]);
        let field = field.filter(|field| field.given.is_some() && *rows != Rows::Unsure);
        field.is_some_and(|field| rows.iter(sheet.table.rows).any(|row| !field.is_given(row)))
    }

    /// The row whose key is this name. A skill is found by its label too.
    pub(super) fn row_named(&self, table: usize, name: &str) -> Option<usize> {
        let (world, name) = (self.world, self.world.names.find(name)?);
        if table == world.skills { world.skill_named(name) } else { world.tables[table].keys.as_ref()?.find(name) }
    }

    /// The row that a name must mean.
    pub(super) fn named_row(&mut self, table: usize, name: &str, span: &Span) -> Type {
        if let Some(row) = self.row_named(table, name) {
            return Type::Row(table, Rows::One(row));
        }
        let (world, sheet) = (self.world, &self.world.tables[table]);
        let what = if table == world.skills { "skill".into() } else { format!("`{}` entry", sheet.spec.name) };
        self.refuse(|_| Mistake::unknown(span, &what, name, sheet.row_names(&world.names)))
    }

    /// `table[key]`. `varies` is whether the key depends on the fight.
    pub(super) fn keyed_row(&mut self, table: usize, key: &[Type], varies: bool, span: &Span) -> Type {
        let spec = &self.world.tables[table].spec;
        if key.len() != spec.key.len() {
            let columns: Vec<&str> = spec.key.iter().map(|&at| &*spec.columns[at].name).collect();
            let message = format!("a row of `{0}` is found by `{0}[{1}]`", spec.name, columns.join(", "));
            self.refuse(|_| Mistake::at(span, message));
            return Type::Row(table, Rows::Unsure);
        }
        let convert = |(found, &at): (&Type, &usize)| self.convert(found, &self.type_of(&spec.columns[at]), span);
        let rows = match &key.iter().zip(&spec.key).map(convert).collect::<Vec<Type>>()[..] {
            [Type::Name(Some(name))] => self.row_named(table, name).map_or(Rows::Unsure, Rows::One),
            _ if varies || key.contains(&Type::NAME) => Rows::All,
            _ => Rows::Unsure,
        };
        Type::Row(table, rows)
    }
}
