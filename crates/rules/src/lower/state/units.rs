//! Units: lists of them, the fields that they all have, and summoning.

use std::rc::Rc;

use turnwright_ir::{ArrayId, BinaryOp, Cells, Integers, Operand, Role};
use turnwright_syntax::{Mistake, Span};

use super::{Life, Store};
use crate::data::Column;
use crate::lower::value::{Among, List, Run, Source, Type, Value};
use crate::lower::{Lowered, Lowerer};
use crate::world::Stat;
use crate::{Field, HAS_HP};

impl Lowerer<'_> {
    pub(in crate::lower) fn is_small(&self) -> bool {
        self.world.roster.is_small()
    }

    pub(in crate::lower) fn unit(&self, slot: usize) -> Value {
        let side = Column::whole(&self.world.roster.side, slot).max(0) as usize;
        Value::Scalar(Type::Unit(Among::only(side)), (slot as i64).into())
    }

    /// The slot of a unit that is known not to be none, and its sides.
    pub(super) fn slot(&mut self, unit: &Value) -> Lowered<(Operand, Among)> {
        match self.some(unit)? {
            Value::Scalar(Type::Unit(among), slot) if among.mask != 0 => Ok((slot, among)),
            _ => self.unreachable(),
        }
    }

    pub(in crate::lower) fn everyone(&mut self) -> Lowered<List> {
        let slots = self.world.roster.slots;
        let run = Run { source: Source::Counting, start: 0.into(), len: (slots as i64).into(), most: Some(slots) };
        self.run(Type::Unit(Among { mask: u64::MAX, none: false }), run)
    }

    pub(in crate::lower) fn members(&mut self, side: usize, skipped: Operand) -> Lowered<List> {
        let slots = self.world.roster.members(side);
        let (first, len) = (slots.first().copied().map_or(0, i64::from), slots.len());
        let (source, start) = match slots.last().is_none_or(|&last| i64::from(last) - first + 1 == len as i64) {
            true => (Source::Counting, first),
            false => {
                let cells = || Integers::I32(slots.iter().map(|&slot| slot as i32).collect()).into();
                (Source::Arrays(vec![self.array(&format!("members.{side}"), Life::Data, Role::State, 0, cells)]), 0)
            }
        };
        let start = self.code.binary(BinaryOp::Add, start, skipped.clone());
        let left = self.code.binary(BinaryOp::Sub, len as i64, skipped);
        self.run(Type::Unit(Among::only(side)), Run { source, start, len: left, most: Some(len) })
    }

    /// Whether a side that isn't known on loading is better listed by rank than with a flag for every slot.
    pub(in crate::lower) fn lists_by_rank(&self) -> bool {
        let roster = &self.world.roster;
        let is_short_run = |side| {
            let slots = roster.members(side);
            !slots.is_empty() && 3 * slots.len() <= 2 * roster.slots && slots.windows(2).all(|it| it[0] + 1 == it[1])
        };
        self.unrolls_units()
            && self.favours_speed()
            && !self.facts.assigns_lists
            && (0..self.world.side_names().len()).all(is_short_run)
    }

    /// The members of a unit's side, or else of the other of two sides: the first, the second and so on, whichever side
    /// that turns out to be.
    pub(in crate::lower) fn side_by_rank(&mut self, unit: &Value, is_own: bool) -> Lowered<List> {
        let (roster, (slot, _)) = (&self.world.roster, self.slot(unit)?);
        let members = |slot| roster.members(Column::whole(&roster.side, slot) as usize ^ usize::from(!is_own));
        let mut look_up = |what: &str, cell: &dyn Fn(usize) -> i64| {
            let cells = || (0..roster.slots).map(cell).collect::<Vec<_>>().into();
            let array = self.array(&format!("side.{what}.{is_own}"), Life::Data, Role::State, 0, cells);
            self.load(array, slot.clone(), Among::ANY)
        };
        let start = look_up("start", &|slot| members(slot)[0].into());
        let len = look_up("length", &|slot| members(slot).len() as i64);
        let lens = (0..roster.slots).map(|slot| members(slot).len() as i64);
        let (least, most) = (lens.clone().min().unwrap_or(0), lens.max().unwrap_or(0));
        let member = |rank: i64| {
            let there = if rank < least { 1.into() } else { self.code.binary(BinaryOp::Lt, rank, len.clone()) };
            let step = self.code.select(there.clone(), rank.into(), 0.into());
            let (at, slot) = (self.code.binary(BinaryOp::Add, start.clone(), step), self.code.slot());
            self.code.assign(slot, at);
            (there, Value::Scalar(Type::Unit(Among { mask: u64::MAX, none: false }), slot.into()))
        };
        Ok(List::of((0..most).map(member).collect()))
    }

    /// A unit's place among the members of its side.
    pub(in crate::lower) fn rank(&mut self, unit: &Value) -> Value {
        let world = self.world;
        let array = self.array("rank", Life::Data, Role::State, 1, || {
            let mut ranks = vec![0; world.roster.slots];
            for side in 0..world.side_names().len() {
                world
                    .roster
                    .members(side)
                    .iter()
                    .enumerate()
                    .for_each(|(rank, &slot)| ranks[slot as usize] = rank as i64);
            }
            ranks.into()
        });
        self.keep_units_of(unit);
        Value::number(self.load(array, unit.part(), Among::ANY))
    }

    pub(in crate::lower) fn alive(&mut self) -> Rc<Store> {
        let (starting, slots) = (self.world.roster.starting, self.world.roster.slots);
        let array = self.array("alive", Life::State, Role::State, 1, || match slots == starting {
            true => Cells::Same { value: 1.into(), len: slots },
            false => (0..slots).map(|slot| i64::from(slot < starting)).collect::<Vec<_>>().into(),
        });
        Rc::new(Store { array, item: Type::Flag })
    }

    pub(in crate::lower) fn side_array(&mut self) -> ArrayId {
        let sides = &self.world.roster.side;
        self.array("side", Life::Data, Role::State, 1, || sides.clone())
    }

    /// Ids, if they can differ from slots.
    pub(in crate::lower) fn id_array(&mut self) -> Option<ArrayId> {
        let (starting, slots) = (self.world.roster.starting as i64, self.world.roster.slots as i64);
        let ids = || (0..slots).map(|slot| if slot < starting { slot } else { -1 }).collect::<Vec<_>>().into();
        (slots > starting).then(|| self.array("id", Life::Passing, Role::Note, 0, ids))
    }

    /// `modified` is whether a stat has its statuses' modifiers.
    pub(in crate::lower) fn unit_field(
        &mut self,
        unit: &Value,
        name: &str,
        modified: bool,
        span: &Span,
    ) -> Lowered<Value> {
        let world = self.world;
        if !["alive", "side", "base", "id"].contains(&name) {
            self.stat_named(name, span)?;
        }
        let missing = self.is_none(unit);
        if name == "alive" && missing != 0.into() && world.format().counts_none_as_dead() {
            return self.branch(missing, &mut |_| Ok(Value::truth(false)), &mut |this| {
                let unit = this.some(unit)?;
                this.unit_field(&unit, name, modified, span)
            });
        }
        let unit = self.required(unit, format_args!("there is no unit here to have `{name}`"), span)?;
        let (slot, among) = self.slot(&unit)?;
        match (name, world.roster.stat(name)) {
            (_, Some(stat)) => self.read_stat(&unit, stat, modified),
            ("alive", _) => {
                let alive = self.alive();
                self.read_store(&alive, &[unit])
            }
            ("side", _) => {
                let array = self.side_array();
                let side = among
                    .single(world.side_names().len())
                    .map_or_else(|| self.load(array, slot, among), |side| (side as i64).into());
                Ok(Value::Scalar(Type::Side, side))
            }
            ("base", _) => Ok(Value::Base(Rc::new(unit))),
            _ => {
                self.keep_units_of(&unit);
                Ok(Value::number(slot))
            }
        }
    }

    pub(super) fn stat_named(&self, name: &str, span: &Span) -> Lowered<usize> {
        let names = self.world.roster.stats.iter().map(|stat| &*stat.spec.name);
        let unknown =
            || Mistake::unknown(&self.place(span), "stat", name, names.clone().chain(["alive", "side", "base", "id"]));
        Ok(names.clone().position(|other| other == name).ok_or_else(unknown)?)
    }

    /// Whether a unit can ever have these tactics. Random ones that none has must not make a game need a seed.
    pub(in crate::lower) fn may_be_followed(&mut self, tactics: &str) -> bool {
        let world = self.world;
        let Some(stat) = world.roster.stat("tactics") else { return true };
        let (cells, name) = (stat.values.cells(), world.names.find(tactics));
        let distinct = if matches!(cells, Cells::Same { .. }) { 1 } else { cells.len() };
        cells.is_open() || cells.iter().take(distinct).any(|cell| cell.to_i64() == name) || {
            let array = self.stat_arrays(stat, true).cells;
            self.ever_changes(array)
        }
    }

    /// The stats that results and logs show.
    pub(in crate::lower) fn shown_stats(&self) -> impl Iterator<Item = &'_ Stat> {
        let is_fixed_list = |stat: &Stat| ["skills", "statuses"].contains(&&*stat.spec.name) && stat.most.is_none();
        self.world
            .roster
            .stats
            .iter()
            .filter(|stat| !stat.is_rolled())
            .filter(move |stat| stat.given && !stat.is_derived() && stat.spec.name != "name" && !is_fixed_list(stat))
    }

    /// Puts a new unit of the kind called `what` into an empty slot.
    pub(in crate::lower) fn incarnate(
        &mut self,
        unit: &Value,
        side: usize,
        what: &Value,
        given: &[(String, Value)],
    ) -> Lowered<()> {
        let (roster, site) = (&self.world.roster, self.site.clone());
        self.change(&site)?;
        let mut kind = Operand::from(-1);
        for (at, &(_, name)) in roster.summons.iter().enumerate().rev().filter(|(_, summon)| summon.0 == side) {
            let same = self.code.binary(BinaryOp::Eq, what.part(), name);
            kind = self.code.select(same, ((roster.slots + at) as i64).into(), kind);
        }
        let known = self.code.binary(BinaryOp::Le, 0, kind.clone());
        self.ensure(
            known,
            &site,
            "{} is not among the `summons` of {}",
            &[what.clone(), Value::Scalar(Type::Side, (side as i64).into())],
        )?;
        for stat in roster.stats.iter().filter(|stat| !stat.is_derived()) {
            self.copy_summoned_stat(unit, stat, &kind)?;
        }
        for (name, value) in given {
            let stat = &roster.stats[self.stat_named(name, &site)?];
            self.put(stat, Some(unit), value.clone(), &site)?;
            if let Some(has_hp) = roster.stat(HAS_HP).filter(|_| name == "hp") {
                self.put(has_hp, Some(unit), Value::truth(true), &site)?;
            }
        }
        let Some(ids) = self.id_array().filter(|_| self.options.purpose != crate::Purpose::Search || self.has_menus())
        else {
            return Ok(());
        };
        let next = self.state_array("next id", Role::Note, 0, 1, (roster.starting as i64).into());
        let id = self.load(next, 0.into(), Among::ANY);
        self.store(ids, unit.part(), id, Among::ANY);
        self.accumulate(next, 0.into(), 1.into());
        let has_hp = self.has_hp(unit)?;
        let emit = |this: &mut Self, has_hp| this.emit_summon(unit, side, has_hp).map(|()| Value::NOTHING);
        self.branch(has_hp, &mut |this| emit(this, true), &mut |this| emit(this, false)).map(drop)
    }

    /// Whether a unit has HP, in a game that has that stat.
    pub(super) fn has_hp(&mut self, unit: &Value) -> Lowered<Operand> {
        let Some(stat) = self.world.roster.stat(HAS_HP) else { return Ok(1.into()) };
        Ok(self.read_stat(unit, stat, false)?.part())
    }

    fn emit_summon(&mut self, unit: &Value, side: usize, has_hp: bool) -> Lowered<()> {
        if !self.logs() {
            return Ok(());
        }
        let (site, mut args, mut stats) = (self.site.clone(), Vec::new(), Vec::new());
        let head = [
            ("unit", unit.clone()),
            ("name", self.unit_field(unit, "name", false, &site)?),
            ("side", Value::Scalar(Type::Side, (side as i64).into())),
        ];
        let mut fields = head
            .iter()
            .map(|(name, value)| Ok(((*name).into(), self.event_field(value, &mut args)?)))
            .collect::<Lowered<Vec<_>>>()?;
        let shown = self.shown_stats().map(|stat| stat.spec.name.clone());
        for name in shown.filter(|name| name != HAS_HP && (has_hp || name != "hp")).collect::<Vec<_>>() {
            let value = self.unit_field(unit, &name, false, &site)?;
            stats.push((name, self.event_field(&value, &mut args)?));
        }
        fields.push(("stats".into(), Field::Record(stats)));
        self.emit_shaped("summon", fields, args);
        Ok(())
    }
}
