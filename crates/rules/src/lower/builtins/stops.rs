//! Where a program stops for its caller, and what the caller can set there.

use turnwright_ir::{Dice, Inst, Operand, Pause, Role};
use turnwright_syntax::Span;

use crate::Purpose;
use crate::file::Mode;
use crate::lower::value::{Among, Value};
use crate::lower::{Lowered, Lowerer};

impl Lowerer<'_> {
    pub(in crate::lower) fn pause(&mut self, why: &str) {
        let (pause, is_wanted) = match why {
            "round" => (Pause::Round, self.options.pause_rounds || self.facts.swaps_units || self.offers_draws()),
            "offer" => (Pause::Offer, self.options.purpose == Purpose::Search),
            "conceal" => (Pause::Conceal, true),
            _ => (Pause::Reveal, true),
        };
        if is_wanted {
            self.code.push(Inst::Pause(pause));
        }
    }

    /// Asks the caller to choose for `side`, and gives the index of the option taken.
    pub(in crate::lower) fn choose(&mut self, side: &Value, count: &Value, span: &Span) -> Lowered<Value> {
        self.change(span)?;
        Ok(self.ask(side.part(), count))
    }

    /// Whether the program stops at each draw of a shuffle. Only a script can hold an order that no stored list has.
    pub(in crate::lower) fn offers_draws(&self) -> bool {
        self.options.playouts && self.context.setting.mode == Mode::Script && self.world.shuffles().are_held
    }

    /// Puts a draw to the caller as a choice of no side, and gives the index that takes its place.
    pub(in crate::lower) fn offer_draw(&mut self, drawn: &Value, count: &Value) -> Value {
        let array = self.cell_named("drawn", Role::Note);
        self.code.push(Inst::Store { array, index: 0.into(), value: drawn.part() });
        self.ask((-1).into(), count)
    }

    fn ask(&mut self, side: Operand, count: &Value) -> Value {
        self.note_stop();
        if self.options.purpose == Purpose::Search || self.options.playouts {
            let array = self.cell_named("chooser", Role::Note);
            self.code.push(Inst::Store { array, index: 0.into(), value: side });
        }
        Value::number(self.code.define(|to| Inst::Choose { to, count: count.part() }))
    }

    /// Whether the caller must be told which choices are secret. A search that knows every declaration in advance,
    /// since no tactics are random, needs no telling.
    pub(in crate::lower) fn keeps_secrets(&self) -> bool {
        let is_needed = match self.options.purpose {
            Purpose::Log => true,
            Purpose::Search if self.options.rivals => true,
            Purpose::Search => self.has_menus() && self.checked.has_random_tactics,
            _ => self.options.playouts,
        };
        is_needed && !self.options.free.is_empty()
    }

    /// Whether a search can give menus. One with seeded dice finds a plan, whose steps a real fight spells out.
    pub(in crate::lower) fn has_menus(&self) -> bool {
        !self.options.free.is_empty() && (self.options.dice == Dice::Asked || self.options.observe_state)
    }

    pub(in crate::lower) fn shows_menus(&mut self) -> Operand {
        match self.options.purpose {
            Purpose::Result | Purpose::Log => 1.into(),
            Purpose::Search if self.has_menus() => self.input("input.menus"),
            _ => 0.into(),
        }
    }

    pub(in crate::lower) fn in_playout(&mut self) -> Operand {
        if self.options.playouts { self.input("input.playout") } else { 0.into() }
    }

    fn input(&mut self, name: &str) -> Operand {
        let array = self.cell_named(name, Role::Input);
        self.load(array, 0.into(), Among::ANY)
    }
}
