//! The data of a bound game as one list of columns, and comparing two games by it.

use std::sync::Arc;

use turnwright_ir::Cells;
use turnwright_number::Number;

use crate::data::{Column, Spec};
use crate::world::{DeclaredTable, Roster, Stat, World};

/// What a column is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Table(usize),
    Var,
    Roster,
}

impl Owner {
    pub fn is_table(self) -> bool {
        matches!(self, Owner::Table(_))
    }
}

/// A column of a table, a var or a stat.
pub(super) struct DataColumn<'a> {
    pub owner: Owner,
    pub spec: &'a Spec,
    pub values: &'a Column,
    /// The greatest length of a list that can change.
    pub most: Option<usize>,
    /// Whether binding has built something else from it, such as an index, so that it can't be open.
    pub is_indexed: bool,
}

impl DataColumn<'_> {
    pub fn rows(&self) -> usize {
        if let Column::Lists { lens, .. } = self.values { lens.len() } else { self.values.cells().len() }
    }

    /// The length of each row's list, if it holds lists.
    pub fn lengths(&self) -> Option<&Cells> {
        if let Column::Lists { lens, .. } = self.values { Some(lens) } else { None }
    }

    pub fn has_lengths_of(&self, other: &DataColumn<'_>) -> bool {
        self.lengths().zip(other.lengths()).is_none_or(|(own, other)| own.iter().eq(other.iter()))
    }
}

/// The columns of every table, then the vars, then the stats.
pub(super) fn columns(world: &World) -> impl Iterator<Item = DataColumn<'_>> {
    let tables = world.tables.iter().enumerate().flat_map(move |(index, sheet)| {
        sheet.spec.columns.iter().zip(&sheet.table.fields).enumerate().map(move |(at, (spec, field))| {
            // The tables that binding builds are indexed by their names and labels, and their scripts are checked.
            let is_built = index >= world.skills;
            let has_names_or_scripts = spec.item.is_text() || matches!(field.values, Column::Formulas { .. });
            let is_indexed = sheet.spec.key.contains(&at)
                || is_built && has_names_or_scripts
                || world.statuses.are_built_from(index, &spec.name);
            DataColumn { owner: Owner::Table(index), spec, values: &field.values, most: None, is_indexed }
        })
    });
    let stats =
        [(Owner::Var, &world.vars), (Owner::Roster, &world.roster.stats)].into_iter().flat_map(|(owner, all)| {
            all.iter().map(move |Stat { spec, values, most, .. }| DataColumn {
                owner,
                spec,
                values,
                most: *most,
                is_indexed: false,
            })
        });
    tables.chain(stats)
}

/// The same columns, in the same order, to be replaced.
pub(super) fn columns_mut(world: &mut World) -> impl Iterator<Item = &mut Column> {
    let fields = world.tables.iter_mut().flat_map(|sheet| &mut Arc::make_mut(&mut sheet.table).fields);
    let stats = world.vars.iter_mut().chain(&mut world.roster.stats);
    fields.map(|field| &mut field.values).chain(stats.map(|stat| &mut stat.values))
}

/// Two games to compare. Each numbers its names for itself, so names are compared by their text.
pub(super) struct Pair<'a> {
    first: &'a World,
    second: &'a World,
    pub numbers_names_alike: bool,
}

impl<'a> Pair<'a> {
    pub fn of(first: &'a World, second: &'a World) -> Pair<'a> {
        Pair { first, second, numbers_names_alike: first.names.texts() == second.names.texts() }
    }

    pub fn columns(&self) -> impl Iterator<Item = (DataColumn<'a>, DataColumn<'a>)> + use<'a> {
        columns(self.first).zip(columns(self.second))
    }

    /// Whether they agree in all that the lowering can see, but the contents of their columns.
    pub fn has_one_outline(&self) -> bool {
        // Every field is named, so that a new one can't be overlooked. Those that are ignored follow from the rules
        // and from indexed columns, or only save work.
        let World {
            params,
            tables,
            skills,
            words,
            vars,
            roster: Roster { starting, slots, side, stats, summons, .. },
            root: _,
            names: _,
            skill_of_name: _,
            tactics: _,
            statuses: _,
            work_left: _,
            first_lowering: _,
            repeats_skills: _,
            shuffles: _,
            starting_units: _,
        } = self.first;
        let (other, roster) = (self.second, &self.second.roster);
        let is_same_summon = |a: &(usize, i64), b: &(usize, i64)| a.0 == b.0 && self.is_same_name(a.1, b.1);
        (Arc::ptr_eq(&params.rules.0, &other.params.rules.0) || params.rules.0.texts == other.params.rules.0.texts)
            && (*skills, *starting, *slots) == (other.skills, roster.starting, roster.slots)
            && side.iter().eq(roster.side.iter())
            && are_alike(summons, &roster.summons, is_same_summon)
            && are_alike(vars, &other.vars, is_declared_alike)
            && are_alike(stats, &roster.stats, is_declared_alike)
            && are_alike(tables, &other.tables, |a, b| self.is_laid_out_alike(a, b))
            && self.columns().all(|(a, b)| self.is_of_one_kind(&a, &b))
            && *words == other.words
    }

    fn is_laid_out_alike(&self, a: &DeclaredTable, b: &DeclaredTable) -> bool {
        let has_same_gaps = || are_alike(&a.table.fields, &b.table.fields, |a, b| a.given == b.given);
        a.table.rows == b.table.rows
            && are_alike(&a.spec.columns, &b.spec.columns, is_typed_alike)
            && (has_same_gaps() || self.first.only_lists_units(&a.spec.name))
    }

    fn is_of_one_kind(&self, a: &DataColumn<'_>, b: &DataColumn<'_>) -> bool {
        std::mem::discriminant(a.values) == std::mem::discriminant(b.values)
            && a.rows() == b.rows()
            && (!a.is_indexed || self.is_same(a, b))
    }

    /// Whether two columns of one kind hold the same.
    pub fn is_same(&self, a: &DataColumn<'_>, b: &DataColumn<'_>) -> bool {
        let is_renumbered = a.spec.item.is_text() && !self.numbers_names_alike;
        let is_same_value = |(x, y): (Number, Number)| match x.to_i64().zip(y.to_i64()).filter(|_| is_renumbered) {
            Some((x, y)) => self.is_same_name(x, y),
            None => x == y,
        };
        let is_same_row = |row| a.values.numbers(row).zip(b.values.numbers(row)).all(is_same_value);
        match (a.values, b.values) {
            (Column::Formulas { which, distinct }, Column::Formulas { which: others, distinct: theirs }) => {
                which == others && are_alike(distinct, theirs, |a, b| a.text == b.text)
            }
            (Column::Plain(a), Column::Plain(b)) if !is_renumbered && a == b => true,
            _ => a.has_lengths_of(b) && (0..a.rows()).all(is_same_row),
        }
    }

    fn is_same_name(&self, first: i64, second: i64) -> bool {
        (first < 0) == (second < 0) && self.first.names.text(first) == self.second.names.text(second)
    }
}

fn are_alike<T>(a: &[T], b: &[T], is_alike: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_alike(a, b))
}

fn is_typed_alike(a: &Spec, b: &Spec) -> bool {
    (&a.name, a.item, a.list) == (&b.name, b.item, b.list)
}

fn is_declared_alike(a: &Stat, b: &Stat) -> bool {
    let Stat { spec, given, most, rolls, node: _, values: _ } = a;
    is_typed_alike(spec, &b.spec)
        && (given, most) == (&b.given, &b.most)
        && are_alike(rolls, &b.rolls, |a, b| a.text == b.text)
}
