//! Scopes, jumps and dispatch.

use std::collections::BTreeMap;

use turnwright_backend::RETURNED;
use turnwright_passes::{Op, Pc, Slot};
use wasm_encoder::BlockType;

use super::Translator;
use crate::body::{Label, NARROW, Operands, Value, WAY_IN};
use crate::flow::{Graph, Hop, Position, Route, START};

impl Translator<'_> {
    pub(super) fn nodes(&mut self) {
        let mut ends = Vec::new();
        for (position, node) in self.flow.nodes.iter().enumerate() {
            for scope in node.scopes.iter().rev() {
                if scope.is_loop {
                    self.labels[position].back = self.body.open_loop();
                } else {
                    self.labels[scope.end].forward = self.body.open_block();
                }
                ends.push(scope.end);
            }
            (self.position, self.compared) = (position, None);
            self.dispatch(&node.dispatch);
            for pc in node.ops.clone() {
                self.pc = pc;
                let op = self.code.ops[pc as usize];
                if pc + 1 < node.ops.end { self.op(op) } else { self.last_op(op) }
            }
            while ends.pop_if(|end| *end == position + 1).is_some() {
                self.body.end();
            }
        }
    }

    fn last_op(&mut self, op: Op) {
        let leaves = Graph::always_leaves(self.code, op);
        if !leaves && !matches!(op, Op::Jump(_) | Op::Branch { .. } | Op::Switch { .. } | Op::Return) {
            self.op(op);
        }
        self.close_exit();
        match op {
            _ if leaves => self.leave(),
            Op::Jump(target) => self.run_on_or_jump(self.route(target)),
            Op::Branch { flag, yes, no } => self.branch(flag, yes, no),
            Op::Switch { index, targets } => self.switch(self.get(index), self.code.list(targets)),
            Op::Return => _ = self.body.ins().i32_const(RETURNED as i32).return_(),
            _ => self.run_on_or_jump(self.route(self.pc + 1)),
        }
    }

    fn route(&self, target: Pc) -> Route {
        self.flow.route(self.position, self.flow.position_of(target))
    }

    fn label(&self, to: Position) -> Label {
        if to > self.position { self.labels[to].forward } else { self.labels[to].back }
    }

    fn runs_on(&self, route: Route) -> bool {
        route == Route { to: self.position + 1, way_in: None }
    }

    fn jump(&mut self, route: Route) {
        if let Some(number) = route.way_in {
            self.body.ins().i32_const(number as i32).local_set(WAY_IN);
        }
        self.body.br(self.label(route.to));
    }

    fn run_on_or_jump(&mut self, route: Route) {
        if !self.runs_on(route) {
            self.jump(route);
        }
    }

    fn branch(&mut self, flag: Slot, yes: Pc, no: Pc) {
        let wanted = !self.runs_on(self.route(yes));
        let (taken, other) = if wanted { (yes, no) } else { (no, yes) };
        if taken != other {
            self.condition(flag, wanted);
            if self.fails(taken) != self.fails(other) {
                self.body.expect(self.fails(other));
            }
            match self.route(taken) {
                Route { to, way_in: None } => self.body.br_if(self.label(to)),
                route => {
                    self.body.open_if(BlockType::Empty);
                    self.jump(route);
                    self.body.end();
                }
            }
        }
        self.run_on_or_jump(self.route(other));
    }

    /// Whether the block that starts at an operation ends the fight with a failure.
    fn fails(&self, start: Pc) -> bool {
        let last = self.flow.nodes[self.flow.position_of(start)].ops.end - 1;
        matches!(self.code.ops[last as usize], Op::Fail { .. })
    }

    fn switch(&mut self, index: Value, targets: &[Pc]) {
        let last = targets.len() as i64 - 1;
        self.body.ins().push(index).i32_wrap_i64().i32_const(last as i32);
        self.body.ins().push(index).i64_const(last).i64_lt_u().select().local_set(NARROW);
        self.cases(targets, |this, target| this.jump(this.route(target)));
    }

    /// Passes on a way in, if one has been asked for. Registers are loaded at the last hop, so that they aren't held
    /// round the loops before it.
    fn dispatch(&mut self, ways: &BTreeMap<u32, Hop>) {
        let (Some((&first, &first_hop)), Some((&last, _))) = (ways.first_key_value(), ways.last_key_value()) else {
            return;
        };
        if self.position != START {
            self.body.ins().local_get(WAY_IN);
            self.body.open_if(BlockType::Empty);
        }
        let hops: Vec<Hop> = (first..=last).map(|number| ways.get(&number).copied().unwrap_or(first_hop)).collect();
        self.body.ins().local_get(WAY_IN).i32_const(first as i32).i32_sub().local_set(NARROW);
        self.cases(&hops, Translator::hop);
        if self.position != START {
            self.body.end();
            // It is 0 already, but as a constant it takes no register in the loop.
            self.body.ins().i32_const(0).local_set(WAY_IN);
        }
    }

    fn hop(&mut self, hop: Hop) {
        if let Hop::Entry(position) = hop {
            for slot in self.liveness.before(self.code, self.flow.nodes[position].ops.start) {
                let local = self.register(slot);
                self.body.ins().push(Value::Word(slot as usize)).local_set(local);
            }
        }
        if !matches!(hop, Hop::Loop(_)) {
            self.body.ins().i32_const(0).local_set(WAY_IN);
        }
        self.body.br(self.label(hop.position()));
    }

    /// Runs the arm of the case that [`NARROW`] indexes. Like cases share one arm, which must end in a branch.
    fn cases<Case: Copy + Ord>(&mut self, cases: &[Case], arm: impl Fn(&mut Self, Case)) {
        let mut labels: BTreeMap<Case, Label> = cases.iter().map(|&case| (case, Label::default())).collect();
        if labels.len() == 1 {
            return arm(self, cases[0]);
        }
        labels.values_mut().rev().for_each(|label| *label = self.body.open_block());
        self.body.ins().local_get(NARROW);
        self.body.br_table(&cases.iter().map(|case| labels[case]).collect::<Vec<_>>());
        for case in labels.into_keys() {
            self.body.end();
            arm(self, case);
        }
    }
}
