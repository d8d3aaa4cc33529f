//! What each array may hold, at any time.

use foldhash::HashMap;
use turnwright_ir::{ArrayId, Cells, Role};

use super::range::Range;
use crate::graph::{Array, Module, Op, Value};

/// The cells of a longer array are not told apart.
const MAX_TRACKED: usize = 64;
/// The bounds of a longer array save less time than they take to find.
const MAX_SCANNED: usize = 1 << 16;

/// Bounds on what is stored in each cell of an array, or `None` for a cell that nothing is stored in.
#[derive(Clone, Debug)]
pub struct Stored(Vec<Option<Range>>);

impl Stored {
    /// For each array, which cells are stored to.
    pub(crate) fn of(module: &Module) -> Vec<Stored> {
        let mut stored: Vec<Stored> = module.arrays.iter().map(Stored::nothing).collect();
        for inst in module.insts() {
            if let Op::Store(array) = inst.op {
                let index = if let Value::Int(index) = inst.args[0] { Range::exactly(index) } else { Range::ANY };
                stored[array.index()].add(index, Range::ANY);
            }
        }
        stored
    }

    fn nothing(array: &Array) -> Stored {
        let len = array.cells.len();
        let by_the_caller = match array.role {
            Role::Total | Role::Tally => Some(Range::around(&array.zero())),
            Role::Input => Some(Range::ANY),
            _ => array.open.map(|domain| match (array.is_bottoms, array.bottoms) {
                (true, _) => Range { low: 1, high: domain.denominator.max(2) },
                (false, bottoms) => {
                    let scale = i128::from(if bottoms.is_some() { domain.denominator } else { array.scale });
                    Range::new(i128::from(domain.low) * scale, i128::from(domain.high) * scale)
                }
            }),
        };
        Stored(vec![by_the_caller; if len <= MAX_TRACKED && !array.shuffled { len.max(1) } else { 1 }])
    }

    /// The entries that an index in these bounds may fall in.
    fn span(&self, index: Range) -> std::ops::RangeInclusive<usize> {
        let last = self.0.len() as i64 - 1;
        index.low.clamp(0, last) as usize..=index.high.clamp(0, last) as usize
    }

    fn add(&mut self, index: Range, value: Range) {
        let span = self.span(index);
        self.0[span].iter_mut().for_each(|cell| *cell = Some(cell.map_or(value, |old| old.hull(value))));
    }

    fn within(&self, index: Range) -> Option<Range> {
        self.0[self.span(index)].iter().flatten().copied().reduce(Range::hull)
    }

    /// Whether anything is stored in this cell.
    pub fn at(&self, index: usize) -> bool {
        self.0[index.min(self.0.len() - 1)].is_some()
    }

    /// Whether anything is stored in any cell.
    pub fn any(&self) -> bool {
        self.0.iter().any(Option::is_some)
    }
}

pub struct Contents {
    /// Bounds on the first contents of each whole array, worked out when first needed.
    initial: Vec<Option<Range>>,
    known: Vec<Stored>,
    /// The stores met in this round, which are what the next round knows.
    met: Vec<Stored>,
    /// The tables that have been worked out, by their cells.
    pub tables: HashMap<Vec<i64>, ArrayId>,
}

impl Contents {
    pub fn of(module: &Module) -> Contents {
        let met = module.arrays.iter().map(Stored::nothing).collect();
        Contents {
            initial: vec![None; module.arrays.len()],
            known: Stored::of(module),
            met,
            tables: HashMap::default(),
        }
    }

    pub fn next_round(self, arrays: &[Array]) -> Contents {
        Contents { known: self.met, met: arrays.iter().map(Stored::nothing).collect(), ..self }
    }

    /// Takes in an array that has just been added to the module.
    pub fn add_table(&mut self, table: &Array, cells: Vec<i64>) {
        self.initial.push(None);
        self.known.push(Stored::nothing(table));
        self.met.push(Stored::nothing(table));
        self.tables.insert(cells, table.source);
    }

    pub fn meet_store(&mut self, array: ArrayId, index: Range, value: Range) {
        self.met[array.index()].add(index, value);
    }

    pub fn is_constant(&self, array: ArrayId, index: Range) -> bool {
        self.known[array.index()].within(index).is_none()
    }

    pub fn range(&mut self, arrays: &[Array], id: ArrayId, index: Range) -> Range {
        let (array, known) = (&arrays[id.index()], &self.known[id.index()]);
        let stored = known.within(index);
        let initial = match stored {
            Some(stored) if array.in_transit_for.is_some() => stored,
            _ if known.0.len() > 1 => bounds(known.span(index).filter_map(|cell| array.cells.get(cell))),
            _ => *self.initial[id.index()].get_or_insert_with(|| match &array.cells {
                Cells::Same { value, .. } => Range::around(value),
                cells if cells.len() > MAX_SCANNED => Range::ANY,
                Cells::Whole(cells) if !cells.is_empty() => {
                    let ends = cells.iter().fold((i64::MAX, i64::MIN), |ends, x| (ends.0.min(x), ends.1.max(x)));
                    Range::new(ends.0.into(), ends.1.into())
                }
                cells => bounds(cells.iter()),
            }),
        };
        let found = stored.map_or(initial, |stored| stored.hull(initial));
        let promised = array.magnitude.filter(|_| !array.is_bottoms).map(|it| i128::from(it) * i128::from(array.scale));
        match promised {
            Some(most) if array.bottoms.is_none() => found.meet(Range::new(-most, most)),
            _ => found,
        }
    }
}

fn bounds(numbers: impl Iterator<Item = turnwright_number::Number>) -> Range {
    numbers.map(|number| Range::around(&number)).reduce(Range::hull).unwrap_or(Range::ANY)
}
