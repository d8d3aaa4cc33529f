//! Calling functions, and running the formulas of a game file.

use turnwright_syntax::ast::{Call, Expr, Function};
use turnwright_syntax::{Mistake, Span};

use super::{Frame, Local};
use crate::file::{Formula, Mode};
use crate::lower::builtins::BUILT_IN;
use crate::lower::code::reached;
use crate::lower::prelude;
use crate::lower::value::Value;
use crate::lower::{Lowered, Lowerer, Style};
use crate::model::Ambient;

/// How deeply functions and formulas may be inside each other, chained triggers included.
const MOST_NESTED: usize = 500;

impl Lowerer<'_> {
    pub(super) fn call(&mut self, call: &Call, span: &Span) -> Lowered<Value> {
        let (name, world) = (&*call.name.text, self.world);
        let own = world.params.rules.0.functions.get(name).filter(|_| !self.frame.internal);
        let public = self.frame.internal || !name.starts_with('_');
        let is_built_in = || prelude::function(name, world.format()).is_some() || BUILT_IN.contains(&name);
        if let Some(function) = own.filter(|_| self.frame.function.as_deref() != Some(name) || !is_built_in()) {
            let args = self.arguments(function, false, call, span)?;
            return self.invoke(function, false, args, span);
        }
        if let Some(function) = prelude::function(name, world.format()).filter(|_| public) {
            let args = self.arguments(function, true, call, span)?;
            self.site = self.place(span);
            return self.invoke(function, true, args, span);
        }
        if public && let Some(value) = self.built_in(call, span)? {
            return Ok(value);
        }
        let mut known: Vec<&str> = world
            .params
            .rules
            .0
            .functions
            .keys()
            .map(|it| &**it)
            .chain(prelude::names().map(|it| it as &str))
            .chain(BUILT_IN)
            .collect();
        known.retain(|name| !name.starts_with('_'));
        known.sort_unstable();
        Err(Mistake::unknown(&self.place(&call.name.span), "function", name, known).into())
    }

    /// Calls a function of the prelude, with every argument in its declared type.
    pub(in crate::lower) fn prelude(&mut self, name: &str, args: Vec<Value>) -> Lowered<Value> {
        self.invoke(prelude::known(name, self.world.format()), true, args, &self.site.clone())
    }

    /// A value for each param. They are worked out in the order written, and checked at the caller's place.
    pub(in crate::lower) fn arguments(
        &mut self,
        function: &Function,
        internal: bool,
        call: &Call,
        span: &Span,
    ) -> Lowered<Vec<Value>> {
        let (params, name) = (&function.params, &function.name.text);
        // In the prelude a last param may gather the other arguments: `rest` those with names, and `values` those without.
        let gathering = |kind: &str| {
            params.iter().position(|(param, _)| internal && param.annotation.as_ref().is_some_and(|it| it.text == kind))
        };
        let (rest, values) = (gathering("rest"), gathering("values"));
        let plain = &params[..rest.or(values).unwrap_or(params.len())];
        let head = || {
            format!(
                "it is `{name}({})`",
                plain.iter().map(|(param, _)| &*param.name.text).collect::<Vec<_>>().join(", ")
            )
        };
        if let Some(extra) = call.args.get(plain.len()).filter(|_| values.is_none()) {
            return Err(self
                .mistake(&extra.span, format!("`{name}` doesn't take this many arguments"))
                .help(head())
                .into());
        }
        let mut given: Vec<Option<(Value, &Span)>> = vec![None; plain.len()];
        let mut others = Vec::new();
        for (at, arg) in call.args.iter().enumerate() {
            let value = self.expr(arg)?;
            match given.get_mut(at) {
                Some(place) => *place = Some((value, &arg.span)),
                None => others.push((at.to_string(), value)),
            }
        }
        for (word, arg) in &call.named {
            let value = self.expr(arg)?;
            match plain.iter().position(|(param, _)| param.name.text == word.text) {
                Some(at) if given[at].is_none() => given[at] = Some((value, &arg.span)),
                Some(_) => return self.refuse(&word.span, format!("`{}` is given twice", word.text)),
                None if rest.is_some() => others.push((word.text.clone(), value)),
                None => {
                    return Err(self
                        .mistake(&word.span, format!("`{name}` has no param `{}`", word.text))
                        .help(head())
                        .into());
                }
            }
        }
        let mut args = Vec::with_capacity(params.len());
        for ((param, default), given) in plain.iter().zip(given) {
            let (value, span) = match (given, default) {
                (Some(given), _) => given,
                (None, Some(default)) => (self.in_frame(Frame { internal, ..Frame::default() }, default)?, span),
                (None, None) => {
                    return Err(self
                        .mistake(span, format!("`{name}` needs `{}`", param.name.text))
                        .help(head())
                        .into());
                }
            };
            args.push(self.declared(param, value, span)?);
        }
        args.extend(rest.or(values).map(|_| Value::Record(others.into())));
        Ok(args)
    }

    fn invoke(&mut self, function: &Function, internal: bool, args: Vec<Value>, span: &Span) -> Lowered<Value> {
        match internal {
            true => self.remembered(function, args, |this, args| this.enter(function, true, args, span)),
            false => self.enter(function, false, args, span),
        }
    }

    fn enter(&mut self, function: &Function, internal: bool, args: Vec<Value>, span: &Span) -> Lowered<Value> {
        let identity = (!internal).then_some(std::ptr::from_ref(function) as usize);
        self.entering(identity, format_args!("`{}` calls itself", function.name.text), span, |this| {
            let shared = if this.style == Style::Compact { this.shared(function, internal, &args)? } else { None };
            shared.map_or_else(|| this.inline(function, internal, args), Ok)
        })
    }

    pub(super) fn inline(&mut self, function: &Function, internal: bool, args: Vec<Value>) -> Lowered<Value> {
        let frame = Frame { internal, function: (!internal).then(|| function.name.text.clone()), ..Frame::default() };
        let outer = std::mem::replace(&mut self.frame, frame);
        let bound = function
            .params
            .iter()
            .zip(args)
            .try_for_each(|((param, _), value)| self.bind(param, value, &param.name.span));
        let frame = std::mem::replace(&mut self.frame, outer);
        bound.and_then(|()| self.in_frame(frame, &function.body))
    }

    pub(in crate::lower) fn in_frame(&mut self, frame: Frame, body: &Expr) -> Lowered<Value> {
        let outer = std::mem::replace(&mut self.frame, frame);
        let result = reached(self.expr(body)).and_then(|last| {
            let mut arms = std::mem::take(&mut self.frame.returns);
            arms.extend(last.map(|value| self.arm(value)));
            self.join(arms)
        });
        self.frame = outer;
        result
    }

    /// Nothing may be inside itself, unless a trigger or a skill comes between, and those have a limit of their own.
    fn entering(
        &mut self,
        identity: Option<usize>,
        cycle: impl std::fmt::Display,
        span: &Span,
        body: impl FnOnce(&mut Self) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let entry = (identity.unwrap_or(0), self.context.setting.depth);
        if identity.is_some() && self.active.contains(&entry) {
            return Err(Mistake::at(span, format!("{cycle}, directly or through others"))
                .help("nothing may recurse: use a `for` loop")
                .into());
        }
        if self.active.len() >= MOST_NESTED {
            return self.refuse(span, format!("functions, formulas and phases are over {MOST_NESTED} deep here"));
        }
        self.active.push(entry);
        let result = body(self);
        self.active.pop();
        result
    }

    /// Whether a formula is being lowered now.
    pub(in crate::lower) fn is_running(&self, formula: &Formula) -> bool {
        self.active.iter().any(|&(identity, _)| identity == std::ptr::from_ref(formula) as usize)
    }

    /// Runs a formula that sees the ambient locals here, and one more.
    pub(in crate::lower) fn formula(&mut self, formula: &Formula, own: Option<(&str, Value)>) -> Lowered<Value> {
        let is_ambient = |(name, local): &&(String, Local)| {
            Ambient::NAMES.contains(&&**name) && !matches!(local, Local::Fixed(Value::Nothing(_)))
        };
        let ambient = self.frame.locals.iter().filter(is_ambient).cloned();
        let locals = ambient.chain(own.map(|(name, value)| (name.into(), Local::Fixed(value)))).collect();
        self.formula_in(formula, Frame { locals, ..Frame::default() })
    }

    pub(in crate::lower) fn formula_in(&mut self, formula: &Formula, frame: Frame) -> Lowered<Value> {
        let (span, outer) = (&formula.body.span, self.context.setting.mode);
        let mode = if formula.mode == Mode::Script || outer == Mode::Pure { outer } else { formula.mode };
        self.site = span.clone();
        let result =
            self.entering(Some(std::ptr::from_ref(formula) as usize), "this formula depends on itself", span, |this| {
                this.within(
                    |context| context.setting.mode = mode,
                    |this| this.in_frame(Frame { internal: formula.internal, ..frame }, &formula.body),
                )
            });
        self.site = span.clone();
        result
    }

    /// Lowers an effect, whose value is of no use.
    pub(in crate::lower) fn effect(&mut self, formula: &Formula, own: Option<(&str, Value)>) -> Lowered<Value> {
        self.formula(formula, own).map(|_| Value::NOTHING)
    }
}
