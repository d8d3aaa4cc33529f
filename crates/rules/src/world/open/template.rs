//! Which variants an open program serves, and what each writes into it.

use std::sync::Arc;

use turnwright_ir::{ArrayId, Cells, Domain, OpenCells};
use turnwright_number::Number;

use super::columns::{DataColumn, Owner, Pair, columns, columns_mut};
use super::spread::{Opening, Spread};
use crate::data::{Column, Names};
use crate::world::{Game, World};
use crate::{Compiled, Legend};

/// The shape of an open program: the game that it was lowered from, and the columns in which others may differ.
pub struct Template {
    example: Game,
    legend: Legend,
    /// The names as the program numbers them.
    names: Names,
    /// One for each column of the game.
    columns: Vec<Option<OpenColumn>>,
    inputs: Vec<Input>,
    repeats_skills: bool,
}

/// What one variant writes into an open program.
pub struct Inputs {
    /// The contents of each open array.
    pub arrays: Vec<(ArrayId, Cells)>,
    /// How to read its fights.
    pub legend: Legend,
}

pub(super) struct OpenColumn {
    opening: Opening,
    values: Arc<OpenCells>,
    lengths: Option<Arc<OpenCells>>,
}

/// An open array, which holds the first `len` values or lengths of a column.
struct Input {
    array: ArrayId,
    len: usize,
    column: usize,
    holds_lengths: bool,
}

impl OpenColumn {
    /// Whether the lowering looked at a value, so that its program holds only where the column is the same.
    pub fn was_read(&self) -> bool {
        self.lengths.iter().chain([&self.values]).any(|cells| cells.was_read())
    }
}

/// Replaces the columns that vary with open cells.
pub(super) fn open(world: &mut World, spreads: &[Spread]) -> Vec<Option<OpenColumn>> {
    let opened: Vec<_> = columns(world).zip(spreads).map(|(it, spread)| open_column(&it, spread.opening()?)).collect();
    let replace = |(column, opened): (&mut Column, Option<(OpenColumn, Column)>)| {
        let (record, replacement) = opened?;
        *column = replacement;
        Some(record)
    };
    columns_mut(world).zip(opened).map(replace).collect()
}

fn open_column(column: &DataColumn<'_>, opening: Opening) -> Option<(OpenColumn, Column)> {
    let open = |domain: Domain, example: Cells| {
        let (len, source) = (example.len(), Arc::new(OpenCells::new(domain, example)));
        (source.clone(), Cells::Open { source, len })
    };
    let (values, cells) = open(opening.values, opening.lay_out(column, |value| value)?);
    let mut lengths = None;
    let replacement = match column.values {
        Column::Plain(_) => Column::Plain(cells),
        // Formulas are code, and the lowering reads them wherever it needs them. They stay open only if it never does.
        Column::Formulas { distinct, .. } => Column::Formulas { which: cells, distinct: distinct.clone() },
        Column::Lists { lens, .. } => {
            let starts: Vec<i64> = (0..column.rows()).map(|row| (row * opening.width) as i64).collect();
            let mut lens = lens.clone();
            if opening.lengths_vary {
                let (source, cells) = open(opening.lengths(), lens);
                (lengths, lens) = (Some(source), cells);
            }
            Column::Lists { starts: starts.into(), lens, items: cells }
        }
    };
    Some((OpenColumn { opening, values, lengths }, replacement))
}

impl Template {
    /// `world` is the game with its columns `opened`, and has been lowered to `compiled`.
    pub(super) fn new(game: &Game, world: &World, opened: Vec<Option<OpenColumn>>, compiled: &Compiled) -> Template {
        let input = |(index, array): (usize, &turnwright_ir::Array)| {
            let Cells::Open { source, len } = &array.cells else { return None };
            opened.iter().enumerate().find_map(|(column, open)| {
                let open = open.as_ref()?;
                let holds_lengths = open.lengths.as_ref().is_some_and(|lengths| Arc::ptr_eq(lengths, source));
                let input = Input { array: ArrayId(index as u32), len: *len, column, holds_lengths };
                (holds_lengths || Arc::ptr_eq(&open.values, source)).then_some(input)
            })
        };
        let inputs: Vec<Input> = compiled.program.arrays.iter().enumerate().filter_map(input).collect();
        let owners: Vec<Owner> = columns(world).map(|column| column.owner).collect();
        let per_unit = |input: &Input| {
            let width = if input.holds_lengths { 1 } else { opened[input.column].as_ref()?.opening.width };
            (owners[input.column] == Owner::Roster).then_some((input.array, width))
        };
        let legend = Legend { unit_inputs: inputs.iter().filter_map(per_unit).collect(), ..compiled.legend.clone() };
        let mut names = Names::clone(&world.names);
        legend.names[names.texts().len()..].iter().for_each(|text| _ = names.intern(text));
        let repeats_skills = world.may_repeat_skills();
        Template { example: game.closed(), legend, names, columns: opened, inputs, repeats_skills }
    }

    /// What a variant writes into the program, if it has the program's shape.
    pub fn inputs(&self, game: &Game) -> Option<Inputs> {
        let world = game.world();
        let pair = Pair::of(self.example.world(), world);
        if !pair.has_one_outline() || world.may_repeat_skills() && !self.repeats_skills {
            return None;
        }
        // A name that the program has never met gets the next free number.
        let mut names = std::borrow::Cow::Borrowed(&self.names);
        let mut renumber = |name: Number| match name.to_i64().filter(|&id| id >= 0 && !pair.numbers_names_alike) {
            Some(id) => {
                let text = world.names.text(id);
                names.find(text).unwrap_or_else(|| names.to_mut().intern(text)).into()
            }
            None => name,
        };
        let (mut given, mut starting_names) = (Vec::new(), None);
        for (open, (example, column)) in self.columns.iter().zip(pair.columns()) {
            let must_be_same = open.as_ref().is_none_or(OpenColumn::was_read);
            let must_be_as_long = open.as_ref().is_some_and(|open| open.lengths.is_none());
            if must_be_same && !pair.is_same(&example, &column) || must_be_as_long && !example.has_lengths_of(&column) {
                return None;
            }
            let values = match open {
                Some(open) if column.spec.item.is_text() => open.opening.lay_out(&column, &mut renumber)?,
                Some(open) => open.opening.lay_out(&column, |value| value)?,
                None => example.values.cells().clone(),
            };
            if column.owner == Owner::Roster && column.spec.name == "name" {
                starting_names = Some(values.clone());
            }
            given.push((values, column.lengths().cloned()));
        }
        let contents = |input: &Input| {
            let (values, lengths) = &given[input.column];
            let cells = lengths.as_ref().filter(|_| input.holds_lengths).unwrap_or(values);
            (input.array, cells.prefix(input.len))
        };
        let (names, sides) = (names.texts().clone(), game.sides().to_vec());
        Some(Inputs {
            arrays: self.inputs.iter().map(contents).collect(),
            legend: Legend { names, sides, starting_names, ..self.legend.clone() },
        })
    }
}
