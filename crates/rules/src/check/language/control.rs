//! Blocks, conditions, loops and events.

use turnwright_syntax::ast::{Call, Expr, Word};
use turnwright_syntax::{Mistake, Span};

use crate::check::Checker;
use crate::check::reach::Routine;
use crate::check::types::Type;
use crate::file::Mode;

/// The events that are for the caller alone. A game can emit neither these nor those of the log.
const CALLER_EVENTS: [&str; 4] = ["option", "unavailable", "item", "print"];

impl<'a> Checker<'a> {
    pub(super) fn block(&mut self, body: &'a [Expr]) -> Type {
        let (locals, mut last) = (self.frame.scope.locals.len(), Type::NOTHING);
        for (at, statement) in body.iter().enumerate() {
            let (is_reached, returns) = (last != Type::Never, self.frame.returns.len());
            let found = self.reached_if(is_reached, |this| {
                if at + 1 < body.len() {
                    this.refuse_if_idle(statement);
                }
                this.expr(statement)
            });
            if is_reached {
                last = found;
            } else {
                self.frame.returns.truncate(returns);
            }
        }
        self.frame.scope.locals.truncate(locals);
        last
    }

    pub(super) fn if_else(&mut self, condition: &'a Expr, yes: &'a Expr, no: Option<&'a Expr>) -> Type {
        self.expect(condition, &Type::Flag);
        match (self.expr(yes), no.map(|no| self.expr(no))) {
            (yes, Some(no)) => self.join(&[yes, no]),
            (_, None) => Type::Nothing(Some("an `if` gives a value only if it has an `else`".into())),
        }
    }

    pub(super) fn for_loop(&mut self, name: &'a Word, list: &'a Expr, body: &'a Expr) -> Type {
        self.refuse_if_idle(body);
        let found = self.expr(list);
        let item = self.item_of(&found, &list.span);
        let outer = std::mem::replace(&mut self.frame.is_in_loop, true);
        let always_leaves = self.with_item(&name.text, &item, body) == Type::Never;
        self.frame.is_in_loop = outer;
        // Whether control gets past a loop that returns at its first item turns on whether the list can be empty.
        if always_leaves { Type::Unknown } else { Type::NOTHING }
    }

    pub(super) fn leave_body(&mut self, value: Option<&'a Expr>, span: &Span) -> Type {
        let found = value.map_or(Type::NOTHING, |value| self.expr(value));
        if self.frame.is_fenced {
            return self.refuse(|_| Mistake::at(span, "`return` can't leave this block before its end"));
        }
        self.frame.returns.push(found);
        Type::Never
    }

    pub(super) fn leave_loop(&mut self, span: &Span) -> Type {
        if self.frame.is_in_loop {
            return Type::Never;
        }
        self.refuse(|_| Mistake::at(span, "this is in no `for` loop that it can leave"))
    }

    pub(super) fn special_block(&mut self, call: &'a Call, body: &'a Expr) -> Type {
        let Word { text: name, span } = &call.name;
        match (&**name, &call.args[..]) {
            ("acting", [unit]) => {
                self.expect(unit, &Type::Unit);
                self.with_local("self", Type::Unit, body)
            }
            ("settle_after" | "together", []) => {
                let outer = (self.frame.is_in_loop, self.frame.is_fenced);
                (self.frame.is_in_loop, self.frame.is_fenced) = (false, true);
                let found = self.expr(body);
                (self.frame.is_in_loop, self.frame.is_fenced) = outer;
                // Inside another such block, this one leaves the deaths and the effects to that.
                self.unreached(|this| this.change(span));
                if found == Type::Never {
                    return found;
                }
                if name == "together" {
                    self.schedule(Routine::Release);
                }
                Type::NOTHING
            }
            _ => {
                self.with_local("self", Type::Unknown, body);
                self.refuse(|_| Mistake::unknown(span, "block", name, ["together", "settle_after", "acting(unit)"]))
            }
        }
    }

    pub(super) fn emit(&mut self, call: &'a Call) -> Type {
        let Word { text: name, span } = &call.name;
        if self.world.format().log_events().contains(&&**name) || CALLER_EVENTS.contains(&&**name) {
            self.refuse(|_| Mistake::at(span, format!("`{name}` is one of the engine's own events")));
        } else if !call.args.is_empty() || call.named.iter().any(|(field, _)| field.text == "event") {
            self.refuse(|_| Mistake::at(span, "each field of an event is `name = value`, with any name but `event`"));
        }
        let is_logged = self.context.mode == Mode::Script;
        for (_, value) in &call.named {
            // An event's fields only read, so that a fight is the same whether or not it is logged.
            match self.within(|context| context.mode = Mode::Pure, |this| this.expr(value)) {
                Type::List(list) if !matches!(list.item, Type::Record(_)) => {}
                found => drop(self.reached_if(is_logged, |this| this.plain(found, &value.span))),
            }
        }
        Type::NOTHING
    }

    /// Refuses a change where only a formula is allowed.
    pub(super) fn change(&mut self, span: &Span) {
        if self.context.mode != Mode::Script {
            let mistake = Mistake::at(span, "this changes the fight, which a condition, a formula or tactics can't do");
            self.refuse(|_| mistake.help("move it into a skill or a trigger"));
        }
    }

    pub(in crate::check) fn note_roll(&mut self, mode: Mode) {
        if self.counts() {
            self.facts.has_dice = true;
            self.facts.has_random_tactics |= mode == Mode::Tactic;
        }
    }

    pub(super) fn roll(&mut self, span: &Span) {
        self.note_roll(self.context.mode);
        if self.context.mode == Mode::Pure {
            let mistake = Mistake::at(span, "this rolls dice where only a plain formula is allowed");
            self.refuse(|_| mistake.help("roll in a skill or a trigger, and keep the result in a stat"));
        }
    }
}
