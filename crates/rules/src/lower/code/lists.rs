//! Going through lists, and making new ones. A short list lives in registers, and a long one in scratch arrays.

use std::rc::Rc;

use turnwright_budget::{Lease, require};
use turnwright_ir::{BinaryOp, Inst, Operand, Reg, Terminator};

use super::{reached, whole};
use crate::lower::value::{Among, Items, KnownItems, List, Run, Scratch, Source, Type, Value};
use crate::lower::{Lowered, Lowerer, Style};

/// The longest list whose items each get code of their own.
const MAX_UNROLLED: usize = 16;
/// The room for a list whose length has no bound that is known on loading.
const DEFAULT_ROOM: usize = 1024;
/// A bound past this is as good as none.
const MAX_ROOM: usize = 1 << 26;

/// The most passes of a loop that counts as short.
const MAX_SHORT: usize = 32;

/// The longest list of skills or other data that is unrolled where units are.
const MAX_UNROLLED_DATA: usize = 4;

/// A step of a fold: from what has been gathered, whether the item is there, and the item.
type Step<'f, 'a> = &'f mut dyn FnMut(&mut Lowerer<'a>, &[Operand], Operand, Value) -> Lowered<Vec<Operand>>;

impl List {
    /// The type that holds the items of all these lists.
    pub(in crate::lower) fn common_item(lists: &[List]) -> Option<Type> {
        let mut types =
            lists.iter().filter(|list| list.most() != Some(0) || list.item != Type::None).map(|list| list.item.clone());
        types.next().map_or(Some(Type::None), |first| types.try_fold(first, |all, next| all.unify(&next)))
    }
}

impl<'a> Lowerer<'a> {
    /// A run as a list, item by item if it is short and its length is known.
    pub(in crate::lower) fn run(&mut self, item: Type, run: Run) -> Lowered<List> {
        let unrolled = match self.style {
            Style::Constant => usize::MAX,
            Style::Inline => MAX_UNROLLED,
            Style::Compact
                if self.facts.unrolls_units && matches!(run.source, Source::Counting) && item.sides() != 0 =>
            {
                MAX_UNROLLED
            }
            Style::Compact if self.facts.unrolls_units => MAX_UNROLLED_DATA,
            Style::Compact => 1,
        };
        let len = whole(&run.len).map(|len| usize::try_from(len).unwrap_or(usize::MAX));
        let Some(len) = len.filter(|&len| len <= unrolled) else {
            return Ok(List {
                order: item.sides(),
                item,
                items: Items::Run(Run { most: len.or(run.most).filter(|&most| most <= MAX_ROOM), ..run }.into()),
            });
        };
        require(KnownItems::bytes_to_build(len.min(self.work_left)))?;
        let each = |index| self.work().and_then(|()| self.run_item(&run, &item, (index as i64).into()));
        let list = List::plain((0..len).map(each).collect::<Lowered<Vec<_>>>()?);
        Ok(if len == 0 { List { item, ..list } } else { list })
    }

    pub(in crate::lower) fn run_item(&mut self, run: &Run, item: &Type, index: Operand) -> Lowered<Value> {
        let at = self.code.binary(BinaryOp::Add, run.start.clone(), index);
        let parts = match &run.source {
            Source::Counting => vec![at],
            Source::Numbering(first) => first.iter().cloned().chain([at]).collect(),
            Source::Arrays(arrays) => arrays.iter().map(|&array| self.load(array, at.clone(), Among::ANY)).collect(),
            Source::SkillNames(names) => {
                let name = self.load(*names, at, Among::ANY);
                vec![self.skill_row(name)]
            }
        };
        Ok(self.narrowed(item.assemble(&mut parts.into_iter())))
    }

    /// Gathers over a list, and so sees its order. If `stops`, the first of what is gathered is a flag that ends it early.
    pub(in crate::lower) fn fold(
        &mut self,
        list: &List,
        gathered: Vec<Operand>,
        stops: bool,
        step: Step<'_, 'a>,
    ) -> Lowered<Vec<Operand>> {
        self.see_order(list);
        self.fold_commutative(list, gathered, stops, step)
    }

    /// The same, where the caller vouches that any order of the items gathers the same. A step that has an effect
    /// still sees the order.
    pub(in crate::lower) fn fold_commutative(
        &mut self,
        list: &List,
        gathered: Vec<Operand>,
        stops: bool,
        step: Step<'_, 'a>,
    ) -> Lowered<Vec<Operand>> {
        let effects = self.effects;
        let gathered = self.gather(list, gathered, stops, step);
        if self.effects != effects {
            self.see_order(list);
        }
        gathered
    }

    fn gather(
        &mut self,
        list: &List,
        mut gathered: Vec<Operand>,
        stops: bool,
        step: Step<'_, 'a>,
    ) -> Lowered<Vec<Operand>> {
        let run = match &list.items {
            Items::Run(run) => run,
            Items::Known(items) => {
                for (there, item) in items.iter() {
                    let going = if stops { self.code.not(gathered[0].clone()) } else { 1.into() };
                    if whole(&going) == Some(0) {
                        break;
                    }
                    let there = self.code.and(there.clone(), going);
                    gathered = step(self, &gathered, there, item.clone())?;
                }
                return Ok(gathered);
            }
        };
        let regs: Vec<Reg> = gathered.into_iter().map(|start| self.code.variable(start)).collect();
        let gathered: Vec<Operand> = regs.iter().map(|&reg| reg.into()).collect();
        self.repeat(run, &list.item, stops.then(|| gathered[0].clone()), &mut |this, item| {
            let mut so_far = gathered.clone();
            if stops {
                so_far[0] = 0.into();
            }
            let next = step(this, &so_far, 1.into(), item)?;
            let next: Vec<Reg> = next.into_iter().map(|value| this.code.variable(value)).collect();
            regs.iter().zip(next).for_each(|(&to, from)| this.code.assign(to, from.into()));
            Ok(())
        })?;
        Ok(gathered)
    }

    /// A real loop, which ends early once `until` is 1.
    pub(in crate::lower) fn repeat(
        &mut self,
        run: &Run,
        item: &Type,
        until: Option<Operand>,
        body: &mut dyn FnMut(&mut Self, Value) -> Lowered<()>,
    ) -> Lowered<()> {
        // Short loops cost no steps, until they are nested deeply enough to take long.
        let passes = run.most.filter(|&most| most <= MAX_SHORT).map(|most| most.max(1) * self.free_passes);
        let passes = passes.filter(|&passes| passes <= MAX_SHORT * MAX_SHORT);
        let (index, has_any) = (self.code.counter(run.most), self.code.binary(BinaryOp::Lt, 0, run.len.clone()));
        let exit = self.code.fork(has_any);
        let head = self.code.fall_through();
        if passes.is_none() {
            self.code.push(Inst::Spend(1));
        }
        let at = self.code.variable(index.into());
        let outer = std::mem::replace(&mut self.free_passes, passes.unwrap_or(1));
        let lowered = reached(self.run_item(run, item, at.into()).and_then(|item| body(self, item)));
        self.free_passes = outer;
        if lowered?.is_some() {
            if let Some(until) = until {
                let goes_on = self.code.block();
                self.code.end(self.code.current, Terminator::Branch { flag: until, yes: exit, no: goes_on });
                self.code.current = goes_on;
            }
            let next = self.code.binary(BinaryOp::Add, at, 1);
            self.code.assign(index, next);
            let flag = self.code.binary(BinaryOp::Lt, index, run.len.clone());
            self.code.end(self.code.current, Terminator::Branch { flag, yes: head, no: exit });
        }
        self.code.current = exit;
        Ok(())
    }

    pub(in crate::lower) fn scratch(&mut self, item: &Type, most: Option<usize>) -> Scratch {
        let room = most.filter(|&most| most <= MAX_ROOM).unwrap_or(DEFAULT_ROOM);
        self.memory.has_unbounded_list |= most != Some(room);
        let (used, arrays) = self.scratch_arrays(item.width(), room);
        Scratch { item: item.clone(), arrays, used, room }
    }

    /// Makes a scratch list hold these lists, end to end.
    pub(in crate::lower) fn refill(&mut self, scratch: &Scratch, len: Reg, lists: &[List]) -> Lowered<()> {
        let fits = lists.iter().map(List::most).sum::<Option<usize>>().is_some_and(|most| most <= scratch.room);
        self.empty(scratch, len);
        lists.iter().try_for_each(|list| self.append(scratch, len, list, fits))
    }

    fn empty(&mut self, scratch: &Scratch, len: Reg) {
        scratch.arrays.iter().for_each(|&array| self.discard(array));
        self.code.assign(len, 0.into());
    }

    /// `fits` is whether there is sure to be room.
    pub(in crate::lower) fn append(&mut self, scratch: &Scratch, len: Reg, list: &List, fits: bool) -> Lowered<()> {
        // Where there is room, an item that isn't there is written too, and the next one overwrites it.
        let is_branchless = fits && self.unrolls_units() && matches!(scratch.item, Type::Unit(_));
        let step = &mut |this: &mut Self, _: &[Operand], there: Operand, item: Value| {
            let (guard, added) = if is_branchless { (1.into(), there) } else { (there, 1.into()) };
            this.guarded(&guard, &mut |this| {
                if !fits {
                    let (room, site) = (this.code.binary(BinaryOp::Lt, len, scratch.room as i64), this.site.clone());
                    this.ensure(
                        room,
                        &site,
                        format_args!("this list has room for {} items, and is full", scratch.room),
                        &[],
                    )?;
                }
                for (&array, value) in scratch.arrays.iter().zip(this.parts_as(&item, &scratch.item)?) {
                    this.code.push(Inst::Store { array, index: len.into(), value });
                }
                let longer = this.code.binary(BinaryOp::Add, len, added.clone());
                this.code.assign(len, longer.clone());
                if !is_branchless {
                    this.code.push(Inst::Store { array: scratch.used, index: 0.into(), value: longer });
                }
                Ok(Value::NOTHING)
            })?;
            Ok(Vec::new())
        };
        // The copy has the same order, which whoever makes a list of it must pass on or see.
        self.gather(list, Vec::new(), false, step)?;
        if is_branchless {
            self.code.push(Inst::Store { array: scratch.used, index: 0.into(), value: len.into() });
        }
        Ok(())
    }

    pub(in crate::lower) fn filled(&mut self, scratch: &Scratch, len: Operand, order: u64) -> List {
        let len = self.code.capped(len, Some(scratch.room as i64));
        let run =
            Run { source: Source::Arrays(scratch.arrays.clone()), start: 0.into(), len, most: Some(scratch.room) };
        List { item: scratch.item.clone(), items: Items::Run(Rc::new(run)), order }
    }

    /// A list of its own that holds these, end to end.
    pub(in crate::lower) fn copied(&mut self, lists: &[List]) -> Lowered<List> {
        let Some(item) = List::common_item(lists) else {
            return self.refuse(&self.site, "these lists hold different types");
        };
        let (scratch, len) = (self.scratch(&item, lists.iter().map(List::most).sum()), self.code.reg());
        self.refill(&scratch, len, lists)?;
        Ok(self.filled(&scratch, len.into(), lists.iter().fold(0, |order, list| order | list.order)))
    }

    pub(in crate::lower) fn concat(&mut self, mut lists: Vec<List>) -> Lowered<List> {
        let (order, item) = (lists.iter().fold(0, |order, list| order | list.order), List::common_item(&lists));
        let Some(item) = item else { return self.refuse(&self.site, "these lists hold different types") };
        lists.retain(|list| !matches!(&list.items, Items::Known(items) if items.is_empty()));
        if let [only] = &lists[..] {
            return Ok(only.clone());
        }
        let known = |list: &List| if let Items::Known(items) = &list.items { Some(items.clone()) } else { None };
        let Some(all) = lists.iter().map(known).collect::<Option<Vec<_>>>() else { return self.copied(&lists) };
        if all.iter().map(|items| items.len()).sum::<usize>() > MAX_ROOM {
            return self.refuse(&self.site, format!("a list may have at most {MAX_ROOM} items"));
        }
        require(all.iter().map(KnownItems::bytes).sum())?;
        Ok(List { item, order, items: Items::Known(all.iter().flat_map(|items| items.iter().cloned()).collect()) })
    }

    /// The lists that `each` gives for the items, end to end. Filtering and mapping are cases of this.
    pub(in crate::lower) fn collect(
        &mut self,
        list: &List,
        each: &mut dyn FnMut(&mut Self, Value) -> Lowered<List>,
    ) -> Lowered<List> {
        let effects = self.effects;
        let mut collected = match &list.items {
            Items::Known(items) => {
                let (mut lists, mut lease) = (Vec::new(), Lease::default());
                for (there, item) in items.iter() {
                    self.work()?;
                    lease.grow(size_of::<List>())?;
                    if let Some(Value::List(inner)) =
                        self.guarded(there, &mut |this| each(this, item.clone()).map(Value::List))?
                    {
                        lists.push(self.only_if(there, inner));
                    }
                }
                self.concat(lists)?
            }
            Items::Run(run) => self.collect_run(run, &list.item, each)?,
        };
        collected.order |= list.order;
        if self.effects != effects {
            self.see_order(list);
        }
        Ok(collected)
    }

    fn collect_run(
        &mut self,
        run: &Run,
        item: &Type,
        each: &mut dyn FnMut(&mut Self, Value) -> Lowered<List>,
    ) -> Lowered<List> {
        let (before, len, mut made) = (self.code.current, self.code.reg(), None);
        self.code.fall_through();
        self.repeat(run, item, None, &mut |this, item| {
            let inner = each(this, item)?;
            if inner.most() == Some(0) {
                return Ok(());
            }
            let most = run.most.zip(inner.most()).map(|(outer, inner)| outer.saturating_mul(inner));
            let most = most.filter(|&most| most <= MAX_ROOM);
            let scratch = this.scratch(&inner.item, most);
            made = Some((scratch.clone(), inner.order));
            this.append(&scratch, len, &inner, most.is_some())
        })?;
        let Some((scratch, order)) = made else { return Ok(List::plain([])) };
        let after = std::mem::replace(&mut self.code.current, before);
        self.empty(&scratch, len);
        self.code.current = after;
        Ok(self.filled(&scratch, len.into(), order))
    }

    pub(in crate::lower) fn unrolls_units(&self) -> bool {
        self.style == Style::Compact && self.facts.unrolls_units
    }

    /// The list where `flag` is 1, and nothing elsewhere.
    pub(in crate::lower) fn only_if(&mut self, flag: &Operand, list: List) -> List {
        let items = match &list.items {
            Items::Known(items) => Items::Known(
                items.iter().map(|(there, item)| (self.code.and(flag.clone(), there.clone()), item.clone())).collect(),
            ),
            Items::Run(run) => Items::Run(
                Run { len: self.code.select(flag.clone(), run.len.clone(), 0.into()), ..Run::clone(run) }.into(),
            ),
        };
        List { items, ..list }
    }

    pub(in crate::lower) fn length(&mut self, list: &List) -> Operand {
        let length = match &list.items {
            Items::Run(run) => return run.len.clone(),
            Items::Known(items) => {
                items.iter().fold(0.into(), |sum, (there, _)| self.code.binary(BinaryOp::Add, sum, there.clone()))
            }
        };
        self.code.capped(length, list.most().map(|most| most as i64))
    }

    /// The item at an index that is in range.
    pub(in crate::lower) fn item(&mut self, list: &List, index: Operand) -> Lowered<Value> {
        self.see_order(list);
        let items = match &list.items {
            Items::Run(run) => return self.run_item(run, &list.item, index),
            Items::Known(items) => items,
        };
        let all_there = items.iter().all(|(there, _)| whole(there).is_some());
        if let Some((_, item)) = whole(&index).filter(|_| all_there).and_then(|index| items.get(index as usize)) {
            return Ok(item.clone());
        }
        let Some(((_, first), rest)) = items.split_first() else { return self.unreachable() };
        // The last item with no more than `index` before it is the one, and is there.
        let (mut chosen, mut before) = (first.clone(), items[0].0.clone());
        for (there, item) in rest {
            let reached = self.code.binary(BinaryOp::Le, before.clone(), index.clone());
            chosen = self.select(reached, item, &chosen)?;
            before = self.code.binary(BinaryOp::Add, before, there.clone());
        }
        Ok(chosen)
    }

    /// Notes that the rules can see the order of this list.
    pub(in crate::lower) fn see_order(&mut self, list: &List) {
        if !self.context.setting.unordered {
            self.ordered |= list.order;
        }
    }
}
