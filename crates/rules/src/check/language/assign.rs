//! New locals, and assignment.

use turnwright_syntax::ast::{Binding, Expr, ExprKind, Operator, Word};
use turnwright_syntax::{Mistake, Span};

use super::Local;
use crate::check::notes::Meaning;
use crate::check::types::Type;
use crate::check::{Checker, Stage};
use crate::world::Stat;

/// What is assigned to.
enum Place<'a> {
    Local(Local<'a>),
    /// A stat or a var.
    Stored(&'a Stat),
    /// Anything else, by the type that it holds.
    Other(Type),
}

impl<'a> Checker<'a> {
    pub(super) fn new_local(&mut self, binding: &'a Binding, value: &'a Expr) -> Type {
        let found = self.expr(value);
        let local = self.bind(binding, &found, &value.span);
        self.frame.scope.locals.push(local);
        if found == Type::Never { Type::Never } else { Type::NOTHING }
    }

    /// A local or a param that starts with such a value. `span` is the place of the value.
    pub(super) fn bind(&mut self, binding: &'a Binding, found: &Type, span: &Span) -> Local<'a> {
        let of = match (&binding.annotation, found) {
            (Some(annotation), _) => self.annotated(found, annotation, span),
            (None, Type::Nothing(_)) => self.expected("a value", found, span),
            (None, Type::Root | Type::Base) if binding.reassigned => self.expected("a plain value", found, span),
            (None, Type::Never) => Type::Unknown,
            (None, _) => found.clone(),
        };
        let of = match binding.reassigned {
            // On loading, a local may go on to hold a value of another type.
            true if self.context.stage == Stage::Unused && binding.annotation.is_none() => Type::Unknown,
            true => of.widened(),
            false => of,
        };
        Local { name: &binding.name.text, of, can_change: binding.reassigned }
    }

    pub(super) fn assign(
        &mut self,
        target: &'a Expr,
        operator: Option<Operator>,
        value: &'a Expr,
        because: Option<&'a Expr>,
    ) {
        let span = &target.span;
        if let ExprKind::Name(name) = &target.kind
            && self.frame.local(name).is_none()
            && self.index.measures.get(&**name).is_some_and(|measure| measure.is_total)
        {
            if operator != Some(Operator::Add) {
                self.refuse(|_| Mistake::at(span, "a total can only be added to, with `+=`"));
            }
            self.expect(value, &Type::Number);
            return self.change(span);
        }
        let (place, mut new) = (self.place(target), self.expr(value));
        let old = match &place {
            Place::Local(Local { of, .. }) | Place::Other(of) => of.clone(),
            Place::Stored(stat) => self.type_of(&stat.spec),
        };
        self.notes.add_type(span, &old);
        self.refuse_unknown_options(target, value);
        if let Some(operator) = operator {
            new = self.combine(operator, (&old, span), (&new, &value.span), &span.to(&value.span));
        }
        if let Some(because) = because {
            self.expect(because, &Type::NAME);
            self.convert(&old, &Type::Number, &because.span);
        }
        match place {
            Place::Local(Local { name, of: of @ Type::List(_), .. }) => {
                if of.unify(&Type::list(self.item_of(&new, &value.span))).is_none() {
                    let mistake = Mistake::at(&value.span, format!("`{name}` holds items of another type"));
                    let help = format!("say what an empty list is for, as in `let {name}: numbers = []`");
                    self.refuse(|_| mistake.help(help));
                }
            }
            Place::Stored(stat) => {
                self.store(stat, &new, &value.span);
                self.changed(stat);
            }
            _ => drop(self.convert(&new, &old, &value.span)),
        }
    }

    /// Checks that a stat or a var can be given a value.
    pub(in crate::check) fn store(&mut self, stat: &'a Stat, new: &Type, span: &Span) {
        let name = &stat.spec.name;
        if stat.is_derived() {
            self.refuse(|_| {
                Mistake::at(span, format!("`{name}` always follows its formula, and can't be assigned to"))
            });
        } else if stat.spec.list && stat.most.is_none() {
            let mistake = Mistake::at(span, format!("the list `{name}` can't change"));
            self.refuse(|_| mistake.help("give it `most`, the greatest length that it may have"));
        } else {
            self.convert(new, &self.type_of(&stat.spec), span);
            self.bounds(stat);
        }
    }

    fn place(&mut self, target: &'a Expr) -> Place<'a> {
        let span = &target.span;
        match &target.kind {
            ExprKind::Name(name) => self.named_place(name, span),
            ExprKind::Field(owner, field) => {
                let owner = self.expr(owner);
                self.field_place(&owner, field, span)
            }
            ExprKind::Index(owner, keys) => self.indexed_place(owner, keys, span),
            _ => self.no_place(Mistake::at(span, "only a local, a var or a stat can be assigned to")),
        }
    }

    fn indexed_place(&mut self, owner: &'a Expr, keys: &'a [Expr], span: &Span) -> Place<'a> {
        let of = self.expr(owner);
        let is_place = matches!(owner.kind, ExprKind::Name(_) | ExprKind::Field(..));
        match (&of, keys) {
            (Type::Unit | Type::Base | Type::Held(_), [key]) => match self.expect(key, &Type::NAME).spelling() {
                Some(name) => self.field_place(&of, &Word { text: name.to_string(), span: key.span.clone() }, span),
                None => {
                    self.change(span);
                    self.stats_by_any_name(&of).filter(|stat| !stat.is_derived()).for_each(|stat| self.changed(stat));
                    Place::Other(Type::Unknown)
                }
            },
            (Type::Unknown | Type::Never, _) => Place::Other(self.index(&of, &owner.span, keys, span)),
            (Type::List(_), [key]) if is_place && !matches!(key.kind, ExprKind::Binary(Operator::Range, ..)) => {
                let item = self.index(&of, &owner.span, keys, span);
                if let Place::Stored(list) = self.place(owner) {
                    self.store(list, &of, span);
                }
                Place::Other(item.general())
            }
            _ => {
                keys.iter().for_each(|key| drop(self.expr(key)));
                self.no_place(Mistake::at(
                    span,
                    "only an item of a list in a local, a var or a stat can be assigned to",
                ))
            }
        }
    }

    fn no_place(&mut self, mistake: Mistake) -> Place<'a> {
        Place::Other(self.refuse(|_| mistake))
    }

    fn named_place(&mut self, name: &'a str, span: &Span) -> Place<'a> {
        match (self.frame.local(name).cloned(), self.index.vars.get(name).copied()) {
            (Some(local), _) if local.can_change => {
                self.notes.add_meaning(span, Meaning::Local);
                Place::Local(local)
            }
            (Some(_), _) => {
                let help = match name {
                    "amount" => "only the `incoming_` and `outgoing_` triggers can change it",
                    _ => "copy it with `let`",
                };
                self.no_place(Mistake::at(span, format!("`{name}` can't change here")).help(help))
            }
            (None, Some(var)) => {
                self.notes.add_meaning(span, Meaning::Var);
                self.change(span);
                Place::Stored(var)
            }
            (None, None) => match self.known_name(name, span) {
                Some(found) if found.is_unknown() => Place::Other(Type::Unknown),
                Some(_) => self.no_place(
                    Mistake::at(span, format!("`{name}` can't change"))
                        .help("a value that changes goes under `[vars]`"),
                ),
                None => {
                    self.refuse(|this| this.unknown_place(name, span));
                    // It is taken as a new local, so that its later uses are no further mistakes.
                    self.frame.scope.locals.push(Local { name, of: Type::Unknown, can_change: true });
                    Place::Other(Type::Unknown)
                }
            },
        }
    }

    fn field_place(&mut self, owner: &Type, field: &Word, span: &Span) -> Place<'a> {
        let name = &*field.text;
        match (owner, name) {
            (Type::Unknown | Type::Never, _) => Place::Other(Type::Unknown),
            (Type::Held(status), _) => {
                self.change(span);
                Place::Other(self.assignable_field(status.as_ref().map(|(entry, _)| *entry), name, span))
            }
            (Type::Unit | Type::Base | Type::None, "alive") => {
                self.no_place(Mistake::at(span, "`alive` can't be assigned to").help("call `kill` or `revive`"))
            }
            (Type::Unit | Type::Base | Type::None, "side" | "id" | "name" | "key" | "wave") => {
                self.no_place(Mistake::at(span, format!("a unit's `{name}` never changes")))
            }
            (Type::Unit | Type::Base | Type::None, _) => {
                self.change(span);
                self.notes.add_meaning(&field.span, Meaning::Stat);
                match self.stat(name, span) {
                    Some(stat) if stat.given => Place::Stored(stat),
                    Some(_) => self.no_place(
                        Mistake::at(span, format!("`{name}` can change only if the game declares it"))
                            .help("add it to `[stats]`"),
                    ),
                    None => Place::Other(Type::Unknown),
                }
            }
            _ => self.no_place(Mistake::at(
                span,
                format!("this is a field of {}, which can't change", self.describe(owner)),
            )),
        }
    }
}
