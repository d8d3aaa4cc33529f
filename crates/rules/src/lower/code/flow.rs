//! Branches, and joining their values.

use std::collections::{BTreeMap, BTreeSet};

use turnwright_ir::{BinaryOp, BlockId, Inst, Operand, Reg, Terminator};

use super::whole;
use crate::lower::value::{Items, List, Run, Source, Type, Value};
use crate::lower::{Halt, Lowered, Lowerer};

/// The most instructions that are run for nothing to save a branch.
const MOST_SPECULATED: usize = 12;

/// A block that hasn't been ended, and the value that it gives.
pub(in crate::lower) struct Arm {
    pub block: BlockId,
    pub value: Value,
}

/// `None` where control never gets to the end.
pub(in crate::lower) fn reached<T>(lowered: Lowered<T>) -> Lowered<Option<T>> {
    match lowered {
        Err(Halt::Gone) => Ok(None),
        other => other.map(Some),
    }
}

type Body<'f, 'a> = &'f mut dyn FnMut(&mut Lowerer<'a>) -> Lowered<Value>;

impl<'a> Lowerer<'a> {
    pub(in crate::lower) fn arm(&self, value: Value) -> Arm {
        Arm { block: self.code.current, value }
    }

    /// Lowers `body` from the start of `block`.
    fn arm_from(&mut self, block: BlockId, body: Body<'_, 'a>) -> Lowered<Option<Arm>> {
        self.code.current = block;
        Ok(reached(body(self))?.map(|value| self.arm(value)))
    }

    pub(in crate::lower) fn branch(
        &mut self,
        flag: Operand,
        then: Body<'_, 'a>,
        otherwise: Body<'_, 'a>,
    ) -> Lowered<Value> {
        if let Some(flag) = whole(&flag) {
            return if flag == 0 { otherwise(self) } else { then(self) };
        }
        let (head, fresh, yes, no) = (self.code.current, self.code.next_reg(), self.code.block(), self.code.block());
        let (a, b) = (self.arm_from(yes, then)?, self.arm_from(no, otherwise)?);
        if let (Some(a), Some(b)) = (&a, &b)
            && (a.block, b.block) == (yes, no)
            && self.is_harmless(yes, fresh)
            && self.is_harmless(no, fresh)
            && !matches!((&a.value, &b.value), (Value::List(_), _) | (_, Value::List(_)))
        {
            self.splice(head, yes);
            self.splice(head, no);
            return self.select(flag, &a.value, &b.value);
        }
        self.code.end(head, Terminator::Branch { flag, yes, no });
        self.join(a.into_iter().chain(b).collect())
    }

    pub(in crate::lower) fn select(&mut self, flag: Operand, a: &Value, b: &Value) -> Lowered<Value> {
        let Some(both) = a.type_of().zip(b.type_of()).and_then(|(a, b)| a.unify(&b)) else {
            return Ok(self.mixed(&[a, b]));
        };
        let (a, b) = (self.parts_as(a, &both)?, self.parts_as(b, &both)?);
        Ok(both.assemble(&mut a.into_iter().zip(b).map(|(a, b)| self.code.select(flag.clone(), a, b))))
    }

    /// Runs `body` where `flag` is 1. Elsewhere its value is some value of the same shape, and must not be used.
    pub(in crate::lower) fn guarded(&mut self, flag: &Operand, body: Body<'_, 'a>) -> Lowered<Option<Value>> {
        match whole(flag) {
            Some(0) => return Ok(None),
            Some(_) => return body(self).map(Some),
            None => {}
        }
        let (head, fresh, arrays, yes) =
            (self.code.current, self.code.next_reg(), self.memory.arrays.len(), self.code.block());
        let arm = self.arm_from(yes, body)?;
        if arm.as_ref().is_some_and(|arm| arm.block == yes) && self.is_harmless(yes, fresh) {
            self.splice(head, yes);
            return Ok(arm.map(|arm| arm.value));
        }
        let after = self.code.block();
        self.code.end(head, Terminator::Branch { flag: flag.clone(), yes, no: after });
        if let Some(arm) = &arm {
            self.code.end(arm.block, Terminator::Jump(after));
            self.code.current = head;
            self.clear_for_skipping(&arm.value, fresh, arrays);
        }
        self.code.current = after;
        Ok(arm.map(|arm| arm.value))
    }

    /// Keeps what an earlier pass of a loop left in a skipped value out of every position.
    fn clear_for_skipping(&mut self, value: &Value, fresh: Reg, arrays: usize) {
        let parts = match value {
            Value::List(List { items: Items::Known(items), .. }) => {
                items.iter().flat_map(|(there, item)| item.parts().into_iter().chain([there.clone()])).collect()
            }
            Value::List(List { items: Items::Run(run), .. }) => {
                if let Source::Arrays(own) = &run.source {
                    own.iter().filter(|array| array.index() >= arrays).for_each(|&array| self.discard(array));
                }
                vec![run.start.clone(), run.len.clone()]
            }
            other => other.parts(),
        };
        for part in parts {
            if let Operand::Reg(reg) = part
                && reg >= fresh
            {
                self.code.assign(reg, 0.into());
            }
        }
    }

    /// Whether a block may run though its condition doesn't hold.
    fn is_harmless(&mut self, block: BlockId, fresh: Reg) -> bool {
        let insts = std::mem::take(self.code.insts(block));
        let harmless = insts.len() <= MOST_SPECULATED
            && insts.iter().all(|inst| match inst {
                Inst::Binary { op: BinaryOp::Div | BinaryOp::Mod, .. } => false,
                Inst::Copy { to, .. } | Inst::Binary { to, .. } | Inst::Select { to, .. } => *to >= fresh,
                Inst::Load { array, index, .. } => self.may_read_early(*array, index),
                _ => false,
            });
        *self.code.insts(block) = insts;
        harmless
    }

    fn splice(&mut self, head: BlockId, block: BlockId) {
        let insts = std::mem::take(self.code.insts(block));
        self.code.insts(head).extend(insts);
        self.code.current = head;
    }

    /// Goes to case `index`, of those that `body` lowers, where `cases` maps each index to its case.
    pub(in crate::lower) fn switch(
        &mut self,
        index: Operand,
        cases: &[Option<usize>],
        body: &mut dyn FnMut(&mut Self, usize) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let mut blocks: Vec<(usize, BlockId)> = cases.iter().flatten().map(|&case| (case, BlockId(0))).collect();
        blocks.sort_unstable();
        blocks.dedup();
        match blocks[..] {
            [] => return self.unreachable(),
            [(only, _)] => return body(self, only),
            _ => blocks.iter_mut().for_each(|(_, block)| *block = self.code.block()),
        }
        let block_of = |case: &Option<usize>| {
            blocks[case.and_then(|case| blocks.binary_search_by_key(&case, |it| it.0).ok()).unwrap_or(0)].1
        };
        self.code.end(
            self.code.current,
            Terminator::Switch { index, cases: cases.iter().map(block_of).collect(), otherwise: blocks[0].1 },
        );
        let mut arms = Vec::new();
        for (case, block) in blocks {
            arms.extend(self.arm_from(block, &mut |this| body(this, case))?);
        }
        self.join(arms)
    }

    /// Brings arms together. Values that can't be joined are a mistake only if the result is used.
    pub(in crate::lower) fn join(&mut self, mut arms: Vec<Arm>) -> Lowered<Value> {
        if arms.len() <= 1 {
            let only = arms.pop().ok_or(Halt::Gone)?;
            self.code.current = only.block;
            return Ok(only.value);
        }
        let lists = arms.iter().map(|arm| if let Value::List(list) = &arm.value { Some(list.clone()) } else { None });
        let mut types = arms.iter().map(|arm| arm.value.type_of());
        let all = types.next().flatten().and_then(|first| types.try_fold(first, |all, next| all.unify(&next?)));
        let value = match (all, lists.collect::<Option<Vec<List>>>()) {
            (Some(all), _) => self.join_parts(&mut arms, &all)?,
            (None, Some(lists)) if List::common_item(&lists).is_some() => self.join_lists(&mut arms, &lists)?,
            _ => self.mixed(&arms.iter().map(|arm| &arm.value).collect::<Vec<_>>()),
        };
        let after = self.code.block();
        arms.iter().for_each(|arm| self.code.end(arm.block, Terminator::Jump(after)));
        self.code.current = after;
        Ok(value)
    }

    fn join_parts(&mut self, arms: &mut [Arm], all: &Type) -> Lowered<Value> {
        let mut parts = Vec::new();
        for arm in arms.iter_mut() {
            self.code.current = arm.block;
            parts.push(self.parts_as(&arm.value, all)?);
            arm.block = self.code.current;
        }
        let joined = (0..all.width()).map(|at| {
            if parts.iter().all(|own| own[at] == parts[0][at]) {
                return parts[0][at].clone();
            }
            let to = self.code.reg();
            for (arm, own) in arms.iter().zip(&parts) {
                self.code.current = arm.block;
                self.code.assign(to, own[at].clone());
            }
            to.into()
        });
        Ok(all.assemble(&mut joined.collect::<Vec<_>>().into_iter()))
    }

    fn join_lists(&mut self, arms: &mut [Arm], lists: &[List]) -> Lowered<Value> {
        let item = List::common_item(lists).unwrap_or(Type::None);
        let order = lists.iter().fold(0, |order, list| order | list.order);
        if let Some(flags) =
            lists.iter().map(flags_by_slot).collect::<Option<Vec<_>>>().filter(|_| self.unrolls_units())
        {
            return Ok(Value::List(List { item, order, ..self.join_flags(arms, &flags) }));
        }
        if let Some(items) = self.ranked_units(lists) {
            return Ok(Value::List(self.join_ranks(arms, &items, item, order)));
        }
        let most = lists.iter().map(List::most).try_fold(0, |most, own| Some(most.max(own?)));
        let (scratch, len) = (self.scratch(&item, most), self.code.reg());
        for (arm, list) in arms.iter_mut().zip(lists) {
            self.code.current = arm.block;
            self.refill(&scratch, len, std::slice::from_ref(list))?;
            arm.block = self.code.current;
        }
        let run =
            Run { source: Source::Arrays(scratch.arrays), start: 0.into(), len: len.into(), most: Some(scratch.room) };
        Ok(Value::List(List { item, items: Items::Run(run.into()), order }))
    }

    /// Joins lists of units slot by slot, so that the result is still in registers.
    fn join_flags(&mut self, arms: &[Arm], flags: &[BTreeMap<usize, Operand>]) -> List {
        let slots: BTreeSet<usize> = flags.iter().flat_map(|own| own.keys().copied()).collect();
        let join = |slot: usize| {
            let there = self.code.reg();
            for (arm, own) in arms.iter().zip(flags) {
                self.code.current = arm.block;
                self.code.assign(there, own.get(&slot).cloned().unwrap_or(0.into()));
            }
            (there.into(), self.unit(slot))
        };
        List::of(slots.into_iter().map(join).collect())
    }

    /// The items of lists of units, if some are [by rank](Self::side_by_rank) and no item can be none.
    fn ranked_units<'l>(&self, lists: &'l [List]) -> Option<Vec<&'l [(Operand, Value)]>> {
        let known = |list: &'l List| if let Items::Known(items) = &list.items { Some(&**items) } else { None };
        let all: Vec<_> = lists.iter().map(known).collect::<Option<_>>()?;
        let is_ranked = |(_, item): &(Operand, Value)| match item {
            Value::Scalar(Type::Unit(_), slot) => self.code.is_slot(slot),
            _ => false,
        };
        let is_known = |(_, item): &(Operand, Value)| matches!(item, Value::Scalar(Type::Unit(_), slot) if whole(slot).is_some_and(|slot| slot >= 0));
        let mut items = all.iter().copied().flatten();
        (items.clone().any(is_ranked) && items.all(|item| is_ranked(item) || is_known(item))).then_some(all)
    }

    /// Joins lists of units place by place, so that the result is still in registers.
    fn join_ranks(&mut self, arms: &[Arm], lists: &[&[(Operand, Value)]], item: Type, order: u64) -> List {
        let join = |at: usize| {
            let (there, slot) = (self.code.reg(), self.code.slot());
            for (arm, items) in arms.iter().zip(lists) {
                let own = items.get(at).map_or((0.into(), 0.into()), |(there, unit)| (there.clone(), unit.part()));
                self.code.current = arm.block;
                self.code.assign(there, own.0);
                self.code.assign(slot, own.1);
            }
            (there.into(), Value::Scalar(item.clone(), slot.into()))
        };
        let items = (0..lists.iter().map(|items| items.len()).max().unwrap_or(0)).map(join).collect();
        List { item, items: Items::Known(items), order }
    }

    fn mixed(&self, values: &[&Value]) -> Value {
        if self.frame.internal && values.iter().any(|value| matches!(value, Value::Nothing(_))) {
            return Value::NOTHING;
        }
        let mut kinds: Vec<String> = values.iter().map(|value| self.describe(value)).collect();
        kinds.dedup();
        Value::Nothing(
            (kinds.len() > 1).then(|| format!("one branch gives {}, and another {}", kinds[0], kinds[1]).into()),
        )
    }
}

/// Whether each slot is in a list, if the list is of known units in the order of their slots.
fn flags_by_slot(list: &List) -> Option<BTreeMap<usize, Operand>> {
    let Items::Known(items) = &list.items else { return None };
    let flag = |(there, item): &(Operand, Value)| match item {
        Value::Scalar(Type::Unit(_), slot) => Some((usize::try_from(whole(slot)?).ok()?, there.clone())),
        _ => None,
    };
    let flags: Vec<_> = items.iter().map(flag).collect::<Option<_>>()?;
    flags.is_sorted_by(|a, b| a.0 < b.0).then(|| flags.into_iter().collect())
}
