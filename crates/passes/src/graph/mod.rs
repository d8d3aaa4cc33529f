//! The IR in a form that is easy to rewrite: every instruction is an operation, its arguments and a result.
//!
//! Arguments and results of calls travel through one-cell arrays, so no pass treats them apart.

mod flow;
mod import;
mod inline;

pub use flow::{Liveness, reverse_postorder};
use foldhash::HashMap;
pub use import::import;
use smallvec::SmallVec;
use turnwright_ir::{ArrayId, Cells, Dice, Domain, Pause, Pool, Reg, Role, Stream};
use turnwright_number::Number;

use crate::{Arith, Form, Units};

pub struct Module {
    pub functions: Vec<Function>,
    pub arrays: Vec<Array>,
    pub shapes: Vec<Shape>,
    pub constants: Constants,
    pub dice: Dice,
    pub units: Option<Units>,
    /// Whether fractions have been scaled away.
    pub whole: bool,
}

#[derive(Clone)]
pub struct Array {
    pub cells: Cells,
    /// What the caller may give its cells before a fight. `cells` are then zeros, which stand for those values.
    pub open: Option<Domain>,
    /// The size that its values are promised never to pass.
    pub magnitude: Option<i64>,
    pub role: Role,
    pub observed: bool,
    /// The function whose argument or result it carries. Its first contents then mean nothing.
    pub in_transit_for: Option<usize>,
    /// Whether restoring a position may move its values from unit to unit.
    pub shuffled: bool,
    /// Whether a position may forget a dead unit's cells.
    pub forgettable: bool,
    /// The array of the program that it is part of.
    pub source: ArrayId,
    /// What its cells are to be divided by, unless it has an array of `bottoms`.
    pub scale: i64,
    pub bottoms: Option<ArrayId>,
    /// Whether it is the `bottoms` of its source.
    pub is_bottoms: bool,
}

impl Array {
    /// An array that is no part of a position, and that the caller neither reads nor writes.
    pub fn new(id: ArrayId, cells: Cells) -> Array {
        Array {
            cells,
            open: None,
            magnitude: None,
            role: Role::Note,
            observed: false,
            in_transit_for: None,
            shuffled: false,
            forgettable: false,
            source: id,
            scale: 1,
            bottoms: None,
            is_bottoms: false,
        }
    }

    /// What a cell holds when the value is 0.
    pub fn zero(&self) -> Number {
        i64::from(self.is_bottoms).into()
    }
}

/// How the words of an event or a failure make up its arguments.
#[derive(Clone, Debug)]
pub struct Shape {
    /// The number of the event or the failure.
    pub id: u32,
    /// The form of each argument.
    pub forms: Vec<Form>,
}

/// After tidying, the blocks are in reverse postorder and nothing jumps to the first.
#[derive(Default)]
pub struct Function {
    pub regs: u32,
    pub blocks: Vec<Block>,
    /// The most that each counter of a loop can be.
    pub counters: HashMap<Reg, i64>,
}

#[derive(Clone, Default)]
pub struct Block {
    pub insts: Vec<Inst>,
    pub exit: Exit,
}

pub type Args = SmallVec<[Value; 3]>;

#[derive(Clone)]
pub struct Inst {
    pub op: Op,
    pub args: Args,
    pub to: Option<Reg>,
    /// For arithmetic, see [`crate::Op::Arith`]. For a load, whether it is from a constant table, by an index that is
    /// in range wherever it is defined.
    pub plain: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Copy,
    Floor,
    Sqrt,
    Arith(Arith),
    Select,
    Load(ArrayId),
    Store(ArrayId),
    Discard(ArrayId),
    /// `bare` is whether the program, as it was given, has no register live after it.
    Call {
        function: usize,
        bare: bool,
    },
    Dice(Stream),
    /// Its arguments are the top and the bottom of the chance.
    Chance(Stream),
    /// Its arguments are the count, and then those of a chance.
    Successes(Stream),
    Pool(Pool, Stream),
    Weighted(ArrayId, Stream),
    Choose,
    Pause {
        pause: Pause,
        bare: bool,
    },
    Emit(u32),
    Spend(u32),
    Repeats,
}

#[derive(Clone, Default)]
pub struct Exit {
    pub kind: ExitKind,
    pub args: Args,
    pub targets: SmallVec<[usize; 2]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExitKind {
    Jump,
    /// To the first target if the flag is 1.
    Branch,
    /// The last target is for any other index.
    Switch,
    Return,
    #[default]
    End,
    Fail(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Reg(Reg),
    Int(i64),
    /// One of the [`Constants`].
    Exact(u32),
}

/// The constants that are no machine integers.
#[derive(Default)]
pub struct Constants {
    numbers: Vec<Number>,
    indices: HashMap<Number, u32>,
}

impl Constants {
    pub fn value(&mut self, number: Number) -> Value {
        number.to_i64().map(Value::Int).unwrap_or_else(|| {
            Value::Exact(*self.indices.entry(number).or_insert_with_key(|number| {
                self.numbers.push(number.clone());
                self.numbers.len() as u32 - 1
            }))
        })
    }

    pub fn number(&self, value: Value) -> Option<Number> {
        match value {
            Value::Reg(_) => None,
            Value::Int(int) => Some(int.into()),
            Value::Exact(index) => Some(self.numbers[index as usize].clone()),
        }
    }
}

impl Value {
    pub fn reg(self) -> Option<Reg> {
        match self {
            Value::Reg(reg) => Some(reg),
            _ => None,
        }
    }
}

pub fn regs(args: &[Value]) -> impl Iterator<Item = Reg> + '_ {
    args.iter().filter_map(|arg| arg.reg())
}

impl Inst {
    pub fn new(op: Op, args: &[Value], to: Option<Reg>) -> Inst {
        Inst { op, args: Args::from_slice(args), to, plain: false }
    }

    pub fn copy(to: Reg, from: Value) -> Inst {
        Inst::new(Op::Copy, &[from], Some(to))
    }
}

impl Op {
    /// Whether all that it does is give a result.
    pub fn is_pure(self) -> bool {
        matches!(self, Op::Copy | Op::Floor | Op::Sqrt | Op::Arith(_) | Op::Select | Op::Load(_))
    }
}

impl Exit {
    pub fn new(kind: ExitKind, args: &[Value], targets: &[usize]) -> Exit {
        Exit { kind, args: Args::from_slice(args), targets: SmallVec::from_slice(targets) }
    }

    pub fn jump(target: usize) -> Exit {
        Exit::new(ExitKind::Jump, &[], &[target])
    }
}

impl Function {
    pub fn fresh(&mut self) -> Reg {
        self.regs += 1;
        Reg(self.regs - 1)
    }

    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts)
    }

    pub fn size(&self) -> usize {
        self.blocks.iter().map(|block| block.insts.len() + 1).sum()
    }

    pub fn callees(&self) -> impl Iterator<Item = usize> + '_ {
        self.insts().filter_map(|inst| match inst.op {
            Op::Call { function, .. } => Some(function),
            _ => None,
        })
    }
}

/// Which instructions may stop for the caller.
pub struct Stops {
    dice: Dice,
    functions: Vec<bool>,
}

impl Stops {
    pub fn at(&self, op: Op) -> bool {
        match op {
            Op::Choose | Op::Pause { .. } => true,
            Op::Dice(_) | Op::Chance(_) | Op::Successes(_) | Op::Pool(..) | Op::Weighted(..) => {
                self.dice == Dice::Asked
            }
            Op::Call { function, .. } => self.functions[function],
            _ => false,
        }
    }
}

impl Module {
    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.functions.iter().flat_map(Function::insts)
    }

    /// The functions that can run, each before those that it calls.
    pub fn call_order(&self) -> Vec<usize> {
        reverse_postorder(self.functions.len(), |function| self.functions[function].callees())
    }

    pub fn stops(&self) -> Stops {
        let mut stops = Stops { dice: self.dice, functions: vec![false; self.functions.len()] };
        for index in self.call_order().into_iter().rev() {
            stops.functions[index] = self.functions[index].insts().any(|inst| stops.at(inst.op));
        }
        stops
    }
}
