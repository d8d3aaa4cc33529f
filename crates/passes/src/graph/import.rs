//! Copies a program into a [`Module`].

use foldhash::{HashMap, HashSet};
use turnwright_ir::{self as ir, ArrayId, Cells, MAX_CELLS, Operand, Program, Reg, Role, Roll, Terminator, UnaryOp};
use turnwright_number::Number;

use super::{Args, Array, Block, Constants, Exit, ExitKind, Function, Inst, Liveness, Module, Op, Shape, Value, regs};
use crate::{Arith, TooLarge, Units, optimise};

pub fn import(program: Program) -> Result<Module, TooLarge> {
    if program.arrays.iter().fold(0, |cells, array| array.cells.len().saturating_add(cells)) > MAX_CELLS {
        return Err(TooLarge(format!("its data and its state have more than {MAX_CELLS} cells")));
    }
    let module = Module {
        functions: Vec::new(),
        arrays: Vec::new(),
        shapes: Vec::new(),
        constants: Constants::default(),
        dice: program.dice,
        units: None,
        whole: false,
    };
    let mut importer = Importer { module, transit: HashMap::default() };
    for array in program.arrays {
        importer.array(array.cells, array.role, array.observed);
    }
    for (array, magnitude) in program.magnitudes {
        importer.module.arrays[array.index()].magnitude = Some(magnitude);
    }
    // Whatever its role, a list's length steers the fight for as long as it may be read.
    for index in 0..importer.module.arrays.len() {
        if let Role::Scratch { used } = importer.module.arrays[index].role
            && let role @ Role::Note = &mut importer.module.arrays[used.index()].role
        {
            *role = Role::Clock;
        }
    }
    for (index, function) in program.functions.iter().enumerate() {
        let function = importer.function(index, function);
        importer.module.functions.push(function);
    }
    let mut module = importer.module;
    module.functions.iter_mut().for_each(optimise::tidy);
    super::inline::run(&mut module);
    if let Some(roster) = program.roster {
        add_roster(&mut module, roster);
    }
    Ok(module)
}

fn add_roster(module: &mut Module, roster: ir::Roster) {
    let shuffled = roster.unordered.iter().any(|set| set.len() > 1);
    for id in &roster.arrays {
        let array = &mut module.arrays[id.index()];
        array.forgettable = matches!(array.role, Role::State | Role::Clock);
        array.shuffled = shuffled;
    }
    let alive = &mut module.arrays[roster.alive.index()];
    (alive.observed, alive.shuffled) = (true, shuffled);
    let count = alive.cells.len();

    if shuffled {
        module.functions.iter_mut().for_each(mark_bare_stops);
    }
    let arrays = roster.arrays.iter().chain([&roster.alive]).map(|&id| (id, roster.read.contains(&id))).collect();
    module.units = Some(Units { count, alive: roster.alive, arrays, unordered: roster.unordered });
}

fn mark_bare_stops(function: &mut Function) {
    let liveness = Liveness::of(function, &function.predecessors());
    for index in 0..function.blocks.len() {
        let mut live: HashSet<Reg> = liveness.after(function, index).collect();
        let block = &mut function.blocks[index];
        live.extend(regs(&block.exit.args));
        for inst in block.insts.iter_mut().rev() {
            if let Op::Pause { bare, .. } | Op::Call { bare, .. } = &mut inst.op {
                *bare = live.is_empty();
            }
            inst.to.map(|to| live.remove(&to));
            live.extend(regs(&inst.args));
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Transit {
    Argument,
    Result,
}

struct Importer {
    module: Module,
    transit: HashMap<(usize, Transit, usize), ArrayId>,
}

impl Importer {
    fn array(&mut self, cells: Cells, role: Role, observed: bool) -> ArrayId {
        let source = ArrayId(self.module.arrays.len() as u32);
        let open = cells.domain();
        let cells = if open.is_some() { Cells::Same { value: Number::ZERO, len: cells.len() } } else { cells };
        self.module.arrays.push(Array { open, role, observed, ..Array::new(source, cells) });
        source
    }

    /// The cell for a function's argument or result.
    fn transit(&mut self, function: usize, what: Transit, nth: usize) -> ArrayId {
        if let Some(&array) = self.transit.get(&(function, what, nth)) {
            return array;
        }
        let array = self.array(Cells::Same { value: Number::ZERO, len: 1 }, Role::Note, false);
        self.module.arrays[array.index()].in_transit_for = Some(function);
        self.transit.insert((function, what, nth), array);
        array
    }

    fn send(&mut self, function: usize, what: Transit, operands: &[Operand], out: &mut Vec<Inst>) {
        for (nth, operand) in operands.iter().enumerate() {
            let array = self.transit(function, what, nth);
            out.push(Inst::new(Op::Store(array), &self.values([&0.into(), operand]), None));
        }
    }

    fn receive(&mut self, function: usize, what: Transit, regs: impl Iterator<Item = Reg>, out: &mut Vec<Inst>) {
        for (nth, reg) in regs.enumerate() {
            out.push(Inst::new(Op::Load(self.transit(function, what, nth)), &[Value::Int(0)], Some(reg)));
        }
    }

    fn values<'a>(&mut self, operands: impl IntoIterator<Item = &'a Operand>) -> Args {
        let value = |operand: &Operand| match operand {
            Operand::Reg(reg) => Value::Reg(*reg),
            Operand::Const(number) => self.module.constants.value(number.clone()),
        };
        operands.into_iter().map(value).collect()
    }

    fn shape(&mut self, id: u32) -> u32 {
        self.module.shapes.push(Shape { id, forms: Vec::new() });
        self.module.shapes.len() as u32 - 1
    }

    /// A new first block takes the arguments, so each other block's number goes up by one.
    fn function(&mut self, index: usize, source: &ir::Function) -> Function {
        let mut start = Block { insts: Vec::new(), exit: Exit::jump(1) };
        self.receive(index, Transit::Argument, (0..source.params).map(Reg), &mut start.insts);
        let mut blocks = vec![start];
        for block in &source.blocks {
            let mut insts = Vec::with_capacity(block.insts.len());
            block.insts.iter().for_each(|inst| self.inst(inst, &mut insts));
            let exit = self.exit(index, &block.terminator, &mut insts);
            blocks.push(Block { insts, exit });
        }
        blocks.resize(blocks.len().max(2), Block::default());
        let mut function = Function { regs: source.regs, blocks, counters: source.counters.iter().copied().collect() };
        let unset = Liveness::of(&function, &function.predecessors()).0.swap_remove(0);
        function.blocks[0].insts.extend(unset.into_iter().map(|reg| Inst::copy(reg, Value::Int(0))));
        function
    }

    fn inst(&mut self, inst: &ir::Inst, out: &mut Vec<Inst>) {
        let (op, args, to) = match inst {
            ir::Inst::Copy { to, from } => (Op::Copy, self.values([from]), Some(*to)),
            ir::Inst::Unary { to, op: UnaryOp::Floor, a } => (Op::Floor, self.values([a]), Some(*to)),
            ir::Inst::Unary { to, op: UnaryOp::FloorSqrt, a } => (Op::Sqrt, self.values([a]), Some(*to)),
            ir::Inst::Binary { to, op, a, b } => (Op::Arith(Arith::from(*op)), self.values([a, b]), Some(*to)),
            ir::Inst::Select { to, flag, a, b } => (Op::Select, self.values([flag, a, b]), Some(*to)),
            ir::Inst::Load { to, array, index } => (Op::Load(*array), self.values([index]), Some(*to)),
            ir::Inst::Store { array, index, value } => (Op::Store(*array), self.values([index, value]), None),
            ir::Inst::Discard { array } => (Op::Discard(*array), Args::new(), None),
            ir::Inst::Call { function, args, results } => {
                let function = function.index();
                self.send(function, Transit::Argument, args, out);
                out.push(Inst::new(Op::Call { function, bare: false }, &[], None));
                return self.receive(function, Transit::Result, results.iter().copied(), out);
            }
            ir::Inst::Roll { to, roll, stream } => match roll {
                Roll::Dice { count, sides } => (Op::Dice(*stream), self.values([count, sides]), Some(*to)),
                Roll::Chance { chance } => (Op::Chance(*stream), self.values([chance, &1.into()]), Some(*to)),
                Roll::Successes { count, chance } => {
                    (Op::Successes(*stream), self.values([count, chance, &1.into()]), Some(*to))
                }
                Roll::Pool(pool) => (Op::Pool(*pool, *stream), Args::new(), Some(*to)),
                Roll::Weighted { weights, count } => (Op::Weighted(*weights, *stream), self.values([count]), Some(*to)),
            },
            ir::Inst::Choose { to, count } => (Op::Choose, self.values([count]), Some(*to)),
            ir::Inst::Pause(pause) => (Op::Pause { pause: *pause, bare: false }, Args::new(), None),
            ir::Inst::Emit { event, args } => (Op::Emit(self.shape(event.0)), self.values(args), None),
            ir::Inst::Spend(steps) => (Op::Spend(*steps), Args::new(), None),
            ir::Inst::Repeats { to } => (Op::Repeats, Args::new(), Some(*to)),
        };
        out.push(Inst { op, args, to, plain: false });
    }

    fn exit(&mut self, function: usize, terminator: &Terminator, out: &mut Vec<Inst>) -> Exit {
        let block = |id: &ir::BlockId| id.index() + 1;
        match terminator {
            Terminator::Jump(target) => Exit::jump(block(target)),
            Terminator::Branch { flag, yes, no } => {
                Exit::new(ExitKind::Branch, &self.values([flag]), &[block(yes), block(no)])
            }
            Terminator::Switch { index, cases, otherwise } => {
                let targets: Vec<usize> = cases.iter().chain([otherwise]).map(block).collect();
                Exit::new(ExitKind::Switch, &self.values([index]), &targets)
            }
            Terminator::Return(results) if function != 0 => {
                self.send(function, Transit::Result, results, out);
                Exit::new(ExitKind::Return, &[], &[])
            }
            Terminator::Return(_) | Terminator::End => Exit::default(),
            Terminator::Fail { failure, args } => {
                Exit::new(ExitKind::Fail(self.shape(failure.0)), &self.values(args), &[])
            }
        }
    }
}
