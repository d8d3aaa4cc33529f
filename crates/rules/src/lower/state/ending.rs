//! Counters, measures and the ending.
//!
//! A counter is a running total, which is no part of a position. Whatever reads one reads a twin that is, so a game
//! that never reads it pays nothing: the twin is only stored to, and is optimised away.

use turnwright_ir::{ArrayId, BinaryOp, Inst, Operand, Role, Terminator};
use turnwright_syntax::{Source, Span};

use crate::Purpose;
use crate::check::REASONS;
use crate::file::{Formula, Mode, Node};
use crate::lower::language::Frame;
use crate::lower::value::{Among, Type, Value};
use crate::lower::{Halt, Lowered, Lowerer};

impl Lowerer<'_> {
    pub(in crate::lower) fn cell_named(&mut self, name: &str, role: Role) -> ArrayId {
        self.array(name, super::Life::Passing, role, 0, || turnwright_ir::Cells::Same { value: 0.into(), len: 1 })
    }

    /// The twin of a counter, if anything can read it.
    fn twin(&mut self, counter: &str) -> Option<ArrayId> {
        let role = if self.checked.read_by_rules.contains(counter) { Role::State } else { Role::Clock };
        let name = format!("{counter}, as read");
        let is_wanted = self.facts.reported.contains(counter) || self.options.counters.iter().any(|it| it == counter);
        (role == Role::State || is_wanted).then(|| {
            // A saved start holds the counter, though its twin may not have been needed then.
            let mut saved = self.options.start.iter().flat_map(|start| &start.arrays);
            let cells = saved.find(|(other, _)| other == counter).map(|(_, cells)| cells.clone());
            self.array(&name, super::Life::Passing, role, 0, || cells.unwrap_or(vec![0].into()))
        })
    }

    fn count(&mut self, counter: &str, amount: Operand) {
        let total = self.cell_named(counter, Role::Total);
        for array in self.twin(counter).into_iter().chain([total]) {
            self.accumulate(array, 0.into(), amount.clone());
        }
    }

    pub(in crate::lower) fn read_counter(&mut self, counter: &str) -> Value {
        if !self.context.setting.ending {
            self.found.read_by_rules.insert(counter.into());
        } else if self.options.purpose != Purpose::Search {
            let total = self.cell_named(counter, Role::Total);
            return Value::number(self.load(total, 0.into(), Among::ANY));
        }
        if self.twin(counter).is_none() {
            self.facts.reported.insert(counter.into());
            self.stale = true;
        }
        Value::number(self.twin(counter).map_or(0.into(), |twin| self.load(twin, 0.into(), Among::ANY)))
    }

    pub(in crate::lower) fn count_round(&mut self) {
        self.count("rounds", 1.into());
        if let Some(array) = self.round_limit() {
            self.accumulate(array, 0.into(), 1.into());
        }
    }

    pub(in crate::lower) fn rounds_begun(&mut self) -> Operand {
        let total = self.cell_named("rounds", Role::Total);
        self.load(total, 0.into(), Among::ANY)
    }

    /// The count that only `max_rounds` reads.
    pub(in crate::lower) fn round_limit(&mut self) -> Option<ArrayId> {
        self.world.root.get("max_rounds").map(|_| self.cell_named("max_rounds.count", Role::Clock))
    }

    pub(in crate::lower) fn round_for_limit(&mut self) -> Operand {
        self.round_limit().map_or(0.into(), |array| self.load(array, 0.into(), Among::ANY))
    }

    pub(in crate::lower) fn add_to_total(&mut self, name: &str, amount: Operand, span: &Span) -> Lowered<()> {
        self.change(span)?;
        let rises = self.code.binary(BinaryOp::Le, 0, amount.clone());
        self.ensure(rises, span, "a total only rises, and this adds {}", &[Value::number(amount.clone())])?;
        self.count(&format!("measure.{name}"), amount);
        Ok(())
    }

    /// Whether a bare name means this measure: once the fight is over, and not inside its own formula.
    pub(in crate::lower) fn may_report(&self, measure: &Node) -> bool {
        let is_shadowed = self.world.param(&measure.name).is_some()
            || self.world.vars.iter().any(|var| var.spec.name == measure.name);
        !is_shadowed
            && self.context.setting.ending
            && measure.formula("formula").is_some_and(|formula| !self.is_running(formula))
    }

    pub(in crate::lower) fn measure(&mut self, measure: &Node) -> Lowered<Value> {
        let Some(formula) = measure.formula("formula") else {
            return Ok(self.read_counter(&format!("measure.{}", measure.name)));
        };
        match self.formula(formula, None)? {
            Value::Scalar(Type::Number | Type::Flag, value) => Ok(Value::number(value)),
            other => Err(turnwright_syntax::Mistake::at(
                &formula.body.span,
                format!("a measure is a number, but this gives {}", self.describe(&other)),
            )
            .into()),
        }
    }

    pub(in crate::lower) fn measure_cell(&mut self, measure: &Node) -> ArrayId {
        self.cell_named(&format!("measure.{}", measure.name), Role::Total)
    }

    fn record_result(&mut self, name: &str, value: Operand) {
        let array = self.cell_named(name, Role::Note);
        self.code.push(Inst::Store { array, index: 0.into(), value });
    }

    pub(in crate::lower) fn conclude(&mut self, winner: &Value, reason: &Value) -> Lowered<()> {
        let root = &self.world.root;
        self.record_result("winner", winner.part());
        self.record_result("reason", reason.part());
        let wanted = self.options.measures.as_ref();
        let is_wanted = |measure: &Node| wanted.is_none_or(|names| names.contains(&measure.name));
        for measure in root.all("measures").iter().filter(|measure| !measure.flag("total") && is_wanted(measure)) {
            let (value, cell) = (self.measure(measure)?, self.measure_cell(measure));
            self.accumulate(cell, 0.into(), value.part());
        }
        if let Some(goal) = &self.options.goal {
            let span = Source::whole("--goal", goal);
            let reasons = REASONS.map(|reason| (reason, self.name(reason)));
            let frame = Frame::of(reasons.into_iter().chain([("winner", winner.clone()), ("reason", reason.clone())]));
            let met = self.formula_in(&Formula::parse(goal, &span, Mode::Pure)?, frame)?;
            let met = self.operand(&met, &Type::Flag, &span)?;
            self.record_result("goal", met);
        }
        let prints = self.options.purpose == Purpose::Judge;
        if let Some(output) = root.get("judge").and_then(|judge| judge.formula("output")).filter(|_| prints) {
            self.within(|context| context.setting.mode = Mode::Pure, |this| this.effect(output, None))?;
        }
        self.code.end(self.code.current, Terminator::End);
        Err(Halt::Gone)
    }
}
