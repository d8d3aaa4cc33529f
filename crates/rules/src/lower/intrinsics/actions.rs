//! Intrinsics that change the fight, stop it or end it.

use turnwright_ir::Inst;
use turnwright_syntax::{Mistake, Span};

use super::intrinsics;
use crate::FailureKind;
use crate::lower::value::{Among, List, Type, Value};
use crate::lower::{Context, Halt, Lowered, Lowerer, Setting, prelude};
use crate::world::Stat;

intrinsics! {
    /// What the prelude can have done.
    Action {
        /// Stops the loading.
        Refuse = _refuse(message) [help];
        NeedsChoice = _needs_choice(unit);
        Pause = _pause(why);
        Choose = _choose(side, count);
        OfferDraw = _offer_draw(drawn, count);
        /// Whether the position has come round again.
        Repeats = _repeats();
        CountRound = _count_round();
        /// HP moved from `before` toward `wanted`, as far as its `min` or its `max` lets it.
        Toward = _toward(unit, before, wanted, bound);
        /// Stores HP with no event, and gives it.
        Write = _write(unit, hp);
        SetVar = _set_var(name, value);
        Trigger = _trigger(trigger, actor, is_reaction) [status];
        Pay = _pay(unit, skill);
        Tally = _tally(what, unit, amount);
        Say = _say(text, values);
        Incarnate = _incarnate(unit, side, what, stats);
        Push = _push(pile, item);
        Clear = _clear(pile);
        Finish = _finish(winner, reason);
        Conclude = _conclude(winner, reason);
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn action(&mut self, action: Action, args: &[Value], span: &Span) -> Lowered<Value> {
        let site = self.site.clone();
        match (action, args) {
            (Action::Refuse, _) => {
                let help = args.get(1).map(|help| self.word(help));
                return Err(Mistake { help, ..self.mistake(span, self.word(&args[0])) }.into());
            }
            (Action::NeedsChoice, _) => {
                let shown = [args[0].clone(), self.unit_field(&args[0], "side", false, span)?];
                let message = "{} has a choice to make, and {} has no tactics for it";
                self.failure(FailureKind::NeedsChoice, None, message, &shown)?;
            }
            (Action::Pause, _) => self.pause(&self.word(&args[0])),
            (Action::Choose, _) => return self.choose(&args[0], &args[1], span),
            (Action::OfferDraw, _) => return Ok(self.offer_draw(&args[0], &args[1])),
            // Where a rule reads the round, no position ever comes round again.
            (Action::Repeats, _) if self.checked.read_by_rules.contains("rounds") => return Ok(Value::truth(false)),
            (Action::Repeats, _) => {
                self.found.has_stalemates = true;
                return Ok(Value::flag(self.code.define(|to| Inst::Repeats { to })));
            }
            (Action::CountRound, _) => self.count_round(),
            (Action::Toward, _) => return self.hp_toward(&args[0], &args[1], &args[2], &self.word(&args[3])),
            (Action::Write, _) => return self.write_hp(&args[0], &args[1]),
            (Action::SetVar, _) => self.write_var(self.var_named(&args[0])?, args[1].clone(), &site, &site)?,
            (Action::Trigger, _) => {
                let cause = self.cause_of(args.get(3))?;
                self.trigger(self.node(&args[0])?, &args[1], cause, args[2].known() == Some(1))?;
            }
            (Action::Pay, _) => self.pay(&args[0], &args[1])?,
            (Action::Tally, _) => self.tally(&self.word(&args[0]), &args[1], &args[2])?,
            (Action::Say, [text, Value::Record(values)]) => self.say(text, values)?,
            (Action::Incarnate, [unit, side, what, Value::Record(stats)]) => {
                self.incarnate(unit, self.known_index(side)?, what, stats)?;
            }
            (Action::Push, [Value::Pile(pile), item]) => {
                self.change(span)?;
                let used = self.load(pile.used, 0.into(), Among::ANY);
                let len = self.code.variable(used);
                self.append(pile, len, &List::plain([item.clone()]), false)?;
            }
            (Action::Clear, [Value::Pile(pile)]) => {
                self.code.push(Inst::Store { array: pile.used, index: 0.into(), value: 0.into() });
            }
            (Action::Finish, _) => self.finish_fight(&args[0], &args[1], span)?,
            (Action::Conclude, _) => self.conclude(&args[0], &args[1])?,
            (Action::Say | Action::Incarnate | Action::Push | Action::Clear, _) => {
                return self.expected("other arguments", &args[0], &site);
            }
        }
        Ok(Value::NOTHING)
    }

    pub(super) fn var_named(&self, name: &Value) -> Lowered<&'a Stat> {
        match self.world.vars.iter().find(|var| Some(&*var.spec.name) == self.known_text(name)) {
            Some(var) => Ok(var),
            None => self.expected("the name of a var", name, &self.site),
        }
    }

    /// The ending is lowered once, in a setting of its own, whatever it is called from.
    fn finish_fight(&mut self, winner: &Value, reason: &Value, span: &Span) -> Lowered<()> {
        self.change(span)?;
        if self.context.setting.ending {
            return self.refuse(span, "the fight is already decided here");
        }
        let winner = self.operand(winner, &Type::Side, span)?;
        let args = vec![Value::Scalar(Type::Side, self.code.variable(winner).into()), reason.clone()];
        let ending = |context: &mut Context| {
            context.setting = Setting { deferred: true, ending: true, ..Setting::new(context.setting.mode) };
            (context.actor, context.skill, context.cause) = (Value::none(), Value::none(), 0.into());
        };
        let (function, active) = (prelude::known("_ending", self.world.format()), std::mem::take(&mut self.active));
        let ended = self.within(ending, |this| match this.shared(function, true, &args)? {
            Some(value) => Ok(value),
            None => this.prelude("_ending", args),
        });
        self.active = active;
        ended.and(Err(Halt::Gone))
    }
}
