//! Keeping a derived stat in an array of its own, and working it out again only when what it is made from changes.
//!
//! A turn order reads every unit's speed in every round, and few rounds change any of them.

use std::collections::HashMap;

use turnwright_ir::{ArrayId, BinaryOp, Function, Inst, Operand, Reg, Role};

use crate::lower::Lowerer;
use crate::lower::value::{Among, Type, Value};
use crate::world::Stat;

/// A stat that takes fewer instructions is as quick to work out each time.
const MIN_INSTS: usize = 6;

/// One that takes more is too long to copy after each store.
const MAX_INSTS: usize = 64;

/// What has been decided for each stat, by its name.
#[derive(Default)]
pub(in crate::lower) struct KeptStats {
    decided: HashMap<String, Option<ArrayId>>,
    recipes: Vec<Recipe>,
    /// Whether a recipe is being lowered. It reads no kept stat, so the order of updates never matters.
    is_lowering: bool,
}

/// Straight-line code that reads only one unit's cells, and that can fail only at the limit on bits.
struct Recipe {
    array: ArrayId,
    /// The unit's slot. The other registers come after it.
    slot: Reg,
    insts: Vec<Inst>,
    result: Operand,
}

impl Lowerer<'_> {
    /// A stat with its modifiers, if it is kept. That is decided when it is first read for a known unit, which in
    /// compact code means that a loop over the units has been unrolled.
    pub(super) fn kept_stat(&mut self, unit: &Value, stat: &Stat) -> Option<Value> {
        if !self.unrolls_units() || !self.favours_speed() || !stat.is_number() || self.memory.kept.is_lowering {
            return None;
        }
        let array = match self.memory.kept.decided.get(&stat.spec.name) {
            Some(&array) => array,
            None => {
                unit.known()?;
                let recipe = self.recipe(stat);
                let array = recipe.as_ref().map(|recipe| recipe.array);
                self.memory.kept.decided.insert(stat.spec.name.clone(), array);
                self.memory.kept.recipes.extend(recipe);
                array
            }
        };
        let array = array?;
        // What is known of it on loading still decides the room of a list, or whether a power is a root.
        let own = self.trial(|this| this.work_out_stat(unit, stat, true))?;
        self.code.insts(own.first).clear();
        let Value::Scalar(Type::Number, own @ Operand::Reg(_)) = own.value else { return None };
        let (ceiling, cell) = (self.code.ceiling(&own), self.load(array, unit.part(), Among::ANY));
        Some(Value::number(self.code.capped(cell, ceiling)))
    }

    fn recipe(&mut self, stat: &Stat) -> Option<Recipe> {
        let (slot, context_reads) = (self.code.reg(), self.instances.context_reads);
        let unit = Value::Scalar(Type::Unit(Among { mask: u64::MAX, none: false }), slot.into());
        self.memory.kept.is_lowering = true;
        let trial = self.trial(|this| this.work_out_stat(&unit, stat, true));
        self.memory.kept.is_lowering = false;
        let trial = trial.filter(|trial| trial.first == trial.last && self.instances.context_reads == context_reads)?;
        let (Value::Scalar(Type::Number, result), insts) = (trial.value, self.code.insts(trial.first).clone()) else {
            return None;
        };
        let is_own = |operand: &Operand| !matches!(operand, Operand::Reg(reg) if *reg < slot);
        let is_plain = |inst: &Inst| match inst {
            Inst::Binary { op: BinaryOp::Div | BinaryOp::Mod, b: Operand::Reg(_), .. } => false,
            Inst::Binary { a, b, .. } => is_own(a) && is_own(b),
            Inst::Unary { op, a, .. } => *op == turnwright_ir::UnaryOp::Floor && is_own(a),
            Inst::Select { flag, a, b, .. } => [flag, a, b].into_iter().all(is_own),
            Inst::Load { array, index, .. } => *index == slot.into() && self.memory.notes[array.index()].per_unit == 1,
            _ => false,
        };
        if !(MIN_INSTS..=MAX_INSTS).contains(&insts.len()) || !insts.iter().all(is_plain) || !is_own(&result) {
            return None;
        }
        // Its first contents are never read, but the passes count them in its bounds. A divisor is seldom below 1.
        let name = format!("kept.{}", stat.spec.name);
        let array = self.state_array(&name, Role::Note, 0, self.world.roster.slots, 1.into());
        Some(Recipe { array, slot, insts, result })
    }

    /// Counts the code that [`update_kept_stats`](Self::update_kept_stats) will add, so that the budgets cover it.
    pub(in crate::lower) fn count_kept_updates(&mut self) {
        for recipe in &self.memory.kept.recipes {
            let read = self.memory.notes.iter().zip(0..).filter(|&(_, id)| recipe.reads(ArrayId(id)));
            let copies = self.world.roster.slots + read.map(|(notes, _)| notes.stores).sum::<usize>();
            self.code.size += copies * (recipe.insts.len() + 2);
        }
    }

    /// Works out each kept stat at the start of the fight, and after every store to a cell that it is made from.
    pub(in crate::lower) fn update_kept_stats(&self, functions: &mut [Function]) {
        let recipes = &self.memory.kept.recipes;
        if recipes.is_empty() {
            return;
        }
        for (nth, Function { blocks, regs, .. }) in functions.iter_mut().enumerate() {
            for (at, block) in blocks.iter_mut().enumerate() {
                let mut insts = Vec::with_capacity(block.insts.len());
                for slot in (0..self.world.roster.slots as i64).filter(|_| (nth, at) == (0, 0)) {
                    recipes.iter().for_each(|recipe| recipe.write(&slot.into(), regs, &mut insts));
                }
                for inst in std::mem::take(&mut block.insts) {
                    insts.push(inst.clone());
                    if let Inst::Store { array, index, .. } = inst {
                        let stale = recipes.iter().filter(|recipe| recipe.reads(array));
                        stale.for_each(|recipe| recipe.write(&index, regs, &mut insts));
                    }
                }
                block.insts = insts;
            }
        }
    }
}

impl Recipe {
    fn reads(&self, wanted: ArrayId) -> bool {
        self.insts.iter().any(|inst| matches!(inst, Inst::Load { array, .. } if *array == wanted))
    }

    /// Adds a copy of the code for one unit to a function that has `regs` registers so far.
    fn write(&self, slot: &Operand, regs: &mut u32, out: &mut Vec<Inst>) {
        let first = *regs;
        let mut reg = |old: &Reg| {
            let new = first + old.0 - self.slot.0;
            *regs = (new + 1).max(*regs);
            Reg(new)
        };
        let operand = |old: &Operand| match old {
            Operand::Reg(old) => Reg(first + old.0 - self.slot.0).into(),
            constant => constant.clone(),
        };
        out.push(Inst::Copy { to: reg(&self.slot), from: slot.clone() });
        out.extend(self.insts.iter().map(|inst| match inst {
            Inst::Binary { to, op, a, b } => Inst::Binary { to: reg(to), op: *op, a: operand(a), b: operand(b) },
            Inst::Unary { to, op, a } => Inst::Unary { to: reg(to), op: *op, a: operand(a) },
            Inst::Select { to, flag, a, b } => {
                Inst::Select { to: reg(to), flag: operand(flag), a: operand(a), b: operand(b) }
            }
            Inst::Load { to, array, index } => Inst::Load { to: reg(to), array: *array, index: operand(index) },
            _ => unreachable!("a recipe has only these instructions"),
        }));
        out.push(Inst::Store { array: self.array, index: slot.clone(), value: operand(&self.result) });
    }
}
