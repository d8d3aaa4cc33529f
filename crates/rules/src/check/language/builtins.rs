//! Calls of the functions that have a [`Signature`].

use turnwright_number::Number;
use turnwright_syntax::ast::{Call, Expr, ExprKind, Operator};
use turnwright_syntax::{Mistake, Span};

use super::calls::Head;
use crate::check::reach::Invocation;
use crate::check::signatures::{Effect, Gives, Param, Signature, Wanted};
use crate::check::types::Type;
use crate::check::{Checker, Stage};
use crate::lower::prelude;
use crate::model::Stacking;

/// The type of a record that is made of more types than this is taken to be unknown. A script of a few lines can
/// double a record many times over.
const LARGEST_RECORD: usize = 256;

/// The list that a function works on.
struct Subject {
    list: Type,
    item: Type,
}

impl<'a> Checker<'a> {
    /// `None` if the arguments don't fit the params.
    pub(super) fn call_built_in(&mut self, signature: &Signature, call: &'a Call, span: &Span) -> Option<Type> {
        let params = signature.params.iter().map(|param| (param.name, param.is_optional)).collect();
        let head = Head { params, repeats_last: signature.repeats_last, takes_fields: signature.takes_fields };
        let name = signature.name;
        if let Some((word, _)) = call.named.first().filter(|_| !signature.takes_fields && !prelude::has(name)) {
            let mistake = Mistake::at(&word.span, format!("`{name}` takes its arguments by position"));
            self.refuse(|_| mistake.help(head.help(name)));
            return None;
        }
        let arguments = self.arguments(&head, call, span)?;
        let (mut subject, mut invocation) = (None, Invocation { given: Vec::new(), fields: Vec::new(), span });
        for (at, argument) in arguments.given.iter().enumerate() {
            let Param { name, wanted, .. } = signature.params[at.min(signature.params.len() - 1)];
            if let ("probability", Some(argument)) = (name, argument) {
                self.refuse_bare_percentage(argument);
            }
            if let ("apply", "stacks", Some(argument)) = (signature.name, name, argument) {
                self.refuse_lost_stacks(invocation.given[1].as_ref(), argument);
            }
            invocation.given.push(match argument {
                Some(argument) => Some(self.argument(wanted, argument, call.args.len(), &mut subject)),
                None => self.omitted(wanted, subject.as_ref(), span),
            });
        }
        invocation.fields =
            arguments.fields.iter().map(|(name, value)| (name, self.expr(value), &value.span)).collect();
        self.effect(signature.effect, &invocation);
        self.follow(signature.runs, &invocation);
        Some(self.result(signature.gives, call, subject, invocation))
    }

    /// `chance(30)` is always true, so it can only have been meant as `chance(30%)`.
    fn refuse_bare_percentage(&mut self, probability: &Expr) {
        if let ExprKind::Number(number) = &probability.kind
            && *number >= Number::whole(2)
            && self.world.format().refuses_what_has_no_effect()
        {
            let mistake = Mistake::at(&probability.span, "a probability is from 0 to 1");
            self.refuse(|_| mistake.help(format!("for a percentage, write `{number}%`")));
        }
    }

    /// A status that doesn't stack always has one stack. One from a table may stack by its row.
    fn refuse_lost_stacks(&mut self, status: Option<&Type>, stacks: &Expr) {
        if let Some(name) = status.and_then(Type::spelling)
            && let Some(status) = self.index.statuses.get(&**name).map(|&(entry, _)| &self.model.statuses[entry])
            && status.from.is_none()
            && status.stacking != Stacking::Stack
            && matches!(&stacks.kind, ExprKind::Number(number) if *number > Number::ONE)
            && self.world.format().refuses_what_has_no_effect()
            && !self.is_inherited(&stacks.span)
        {
            let mistake = Mistake::at(&stacks.span, format!("`{name}` doesn't stack"));
            self.refuse(|_| mistake.help("give it `stacking = \"stack\"`"));
        }
    }

    /// `count` is how many arguments the call has. The argument that is a list becomes the `subject`.
    fn argument(&mut self, wanted: Wanted, argument: &'a Expr, count: usize, subject: &mut Option<Subject>) -> Type {
        let (found, span) = match (wanted.is_for_each_item(), &subject) {
            (true, Some(subject)) => self.for_item(argument, &subject.item),
            _ => (self.expr(argument), &argument.span),
        };
        let may_be_list = found.is_unknown() || matches!(found, Type::List(_) | Type::Table(_));
        let runs = !wanted.is_for_each_item() || subject.as_ref().is_none_or(|subject| subject.item != Type::None);
        self.reached_if(runs, |this| match wanted {
            Wanted::Root if found == Type::Root => found,
            Wanted::NumberOrList if !may_be_list && count == 1 => {
                this.expected("a list, or two numbers or more", &found, span)
            }
            Wanted::List | Wanted::NumberOrList if wanted == Wanted::List || may_be_list && count <= 2 => {
                let item = this.item_of(&found, span);
                *subject = Some(Subject { list: found, item: item.clone() });
                Type::list(item)
            }
            Wanted::Number | Wanted::Root | Wanted::NumberOrList | Wanted::EachNumber | Wanted::EachWeight => {
                this.convert(&found, &Type::Number, span)
            }
            Wanted::NumberOrNone => this.number_or_none(&found, span),
            Wanted::Name => this.convert(&found, &Type::NAME, span),
            Wanted::Side => this.convert(&found, &Type::Side, span),
            Wanted::Unit => this.convert(&found, &Type::Unit, span),
            Wanted::Skill => this.convert(&found, &this.any_skill(), span),
            Wanted::Status => this.status_word(&found, span),
            Wanted::Clock => this.clock(&found, span),
            Wanted::Plain | Wanted::EachPlain => this.plain(found, span),
            Wanted::EachFlag => this.convert(&found, &Type::Flag, span),
            Wanted::List | Wanted::EachList => this.item_of(&found, span),
            Wanted::EachKey => {
                this.rank_by(&found, span);
                found
            }
            Wanted::Item => {
                subject.iter().for_each(|it| this.compare_with_items(&found, &it.list, &it.item, span));
                found
            }
        })
    }

    /// An item stands for itself where the argument for each item is left out.
    fn omitted(&mut self, wanted: Wanted, subject: Option<&Subject>, span: &Span) -> Option<Type> {
        match (wanted, &subject?.item) {
            (_, Type::None) => {}
            (Wanted::EachNumber, item) => drop(self.convert(item, &Type::Number, span)),
            (Wanted::EachKey, item) => self.rank_by(item, span),
            _ => {}
        }
        None
    }

    fn effect(&mut self, effect: Effect, call: &Invocation<'_>) {
        let span = call.span;
        match (effect, self.context.stage) {
            (Effect::Reads, _) | (Effect::Prints, Stage::Judging | Stage::Unused) => {}
            (Effect::Says, _) => {
                let (text, values) = (
                    call.given[0].as_ref().and_then(Type::spelling),
                    call.given.iter().flatten().count().saturating_sub(1),
                );
                if let Some(gaps) = text.map(|text| text.matches("{}").count()).filter(|&it| values > 0 && it != values)
                {
                    self.refuse(|_| {
                        Mistake::at(span, format!("this text has {gaps} `{{}}`, and is given {values} values"))
                    });
                }
            }
            (Effect::Rolls, _) => self.roll(span),
            (Effect::Decides, Stage::Ending | Stage::Judging) => {
                self.refuse(|_| Mistake::at(span, "the fight is already decided here"));
            }
            (Effect::Changes | Effect::Decides, _) => self.change(span),
            (Effect::MayChange, _) => self.unreached(|this| this.change(span)),
            (Effect::Prints, _) => {
                let mistake = Mistake::at(span, "`print` belongs in the `output` of `[judge]`");
                self.refuse(|_| mistake.help("`say` puts a note in the log"));
            }
        }
    }

    fn result(&mut self, gives: Gives, call: &Call, subject: Option<Subject>, invocation: Invocation<'_>) -> Type {
        let item = subject.map_or(Type::Unknown, |subject| subject.item);
        let second = invocation.given.get(1).cloned().flatten().unwrap_or(Type::Unknown);
        let held = || Type::Held(second.spelling().and_then(|name| self.index.statuses.get(&**name).cloned()));
        match gives {
            Gives::Nothing => Type::NOTHING,
            Gives::Never => Type::Never,
            Gives::Power if call.args.get(1).is_some_and(is_fraction) => Type::Root,
            Gives::Number | Gives::Power => Type::Number,
            Gives::Root => Type::Root,
            Gives::Flag => Type::Flag,
            Gives::Unit => Type::Unit,
            Gives::Units => Type::list(Type::Unit),
            Gives::Skill => self.any_skill(),
            Gives::Held => held(),
            Gives::HeldList if second.spelling().is_some_and(|word| self.index.tagged.contains_key(&**word)) => {
                Type::list(Type::Held(None))
            }
            Gives::HeldList => Type::list(held()),
            Gives::Item if item.spelling().is_some() => Type::NAME,
            Gives::Item => item,
            Gives::Items => Type::list(item),
            Gives::Mapped if item == Type::None => Type::list(item),
            Gives::Mapped => Type::list(second),
            Gives::Record => {
                let fields = invocation.fields.into_iter();
                let record =
                    Type::Record(fields.map(|(name, of, span)| (name.text.clone(), self.plain(of, span))).collect());
                if record.size() > LARGEST_RECORD { Type::Unknown } else { record }
            }
        }
    }
}

/// Whether an exponent is written as a number that isn't whole. For any other, only its value can tell.
fn is_fraction(exponent: &Expr) -> bool {
    let whole = |expr: &Expr| if let ExprKind::Number(number) = &expr.kind { number.to_i64() } else { None };
    match &exponent.kind {
        ExprKind::Number(number) => !number.is_whole(),
        ExprKind::Binary(Operator::Divide, a, b) => {
            whole(a).zip(whole(b)).and_then(|(a, b)| a.checked_rem(b)).is_some_and(|rest| rest != 0)
        }
        _ => false,
    }
}
