//! Calls: finding the function, matching the arguments to its params, and the game's own functions.

use turnwright_syntax::ast::{Call, Expr, Function, Word};
use turnwright_syntax::{Mistake, Span};

use super::Frame;
use crate::check::Checker;
use crate::check::notes::Meaning;
use crate::check::signatures::{self, signature};
use crate::check::types::Type;

/// The params of a function, as far as matching arguments to them goes.
pub(super) struct Head<'h> {
    /// The name of each, and whether it may be left out.
    pub params: Vec<(&'h str, bool)>,
    pub repeats_last: bool,
    pub takes_fields: bool,
}

pub(super) struct Arguments<'a> {
    /// One for each param, and then any repeats of the last.
    pub given: Vec<Option<&'a Expr>>,
    /// Those under names that are no param's.
    pub fields: Vec<&'a (Word, Expr)>,
}

impl<'a> Checker<'a> {
    pub(super) fn call(&mut self, call: &'a Call, span: &Span) -> Type {
        let (Word { text: name, span: name_span }, functions) = (&call.name, &self.world.params.rules.0.functions);
        let built_in = signature(name);
        let means_built_in = self.frame.is_internal || built_in.is_some() && self.frame.function == Some(name);
        let found = match (functions.get(name).filter(|_| !means_built_in), built_in) {
            (Some(function), _) => {
                self.notes.add_meaning(name_span, Meaning::Function);
                self.call_own(function, call, span)
            }
            (None, Some(signature)) => {
                self.notes.add_meaning(name_span, Meaning::BuiltIn);
                self.call_built_in(signature, call, span)
            }
            (None, None) => {
                self.refuse(|_| {
                    if name == "together" {
                        return Mistake::at(span, "this takes a block, as in `together { … }`");
                    }
                    let mut known: Vec<&str> = functions.keys().map(String::as_str).collect();
                    signatures::names().for_each(|name| known.push(name));
                    known.sort_unstable();
                    Mistake::unknown(name_span, "function", name, known)
                });
                None
            }
        };
        found.unwrap_or_else(|| {
            // The arguments may have mistakes of their own, and any of them may be meant for each item of a list.
            for argument in call.args.iter().chain(call.named.iter().map(|(_, value)| value)) {
                self.for_item(argument, &Type::Unknown);
            }
            Type::Unknown
        })
    }

    /// `None` if the arguments don't fit the params, which is a mistake.
    pub(super) fn arguments(&mut self, head: &Head<'_>, call: &'a Call, span: &Span) -> Option<Arguments<'a>> {
        head.matched(call, span, self.is_at_cursor(span))
            .map_err(|mistake| self.refuse(|_| mistake.help(head.help(&call.name.text))))
            .ok()
    }

    fn call_own(&mut self, function: &'a Function, call: &'a Call, span: &Span) -> Option<Type> {
        let params = function.params.iter().map(|(param, default)| (&*param.name.text, default.is_some())).collect();
        let arguments = self.arguments(&Head { params, repeats_last: false, takes_fields: false }, call, span)?;
        let mut locals = Vec::new();
        for ((param, default), given) in function.params.iter().zip(arguments.given) {
            let (found, span) = match (given, default) {
                (Some(given), _) => (self.expr(given), &given.span),
                (None, default) => (default.as_ref().map_or(Type::Unknown, |it| self.default_value(it)), span),
            };
            locals.push(self.bind(param, &found, span));
        }
        Some(self.body(&function.body, Frame { function: Some(&function.name.text), ..Frame::of(locals) }, span))
    }

    fn default_value(&mut self, default: &'a Expr) -> Type {
        self.body(default, Frame::default(), &default.span)
    }

    /// Checks the defaults that no call has used, and the body if there has been no call. Nothing is known there of a
    /// param that declares no type.
    pub(in crate::check) fn unused_parts(&mut self, function: &'a Function) {
        for default in function.params.iter().filter_map(|(_, default)| default.as_ref()) {
            if !self.has_visited(default) {
                self.default_value(default);
            }
        }
        if !self.has_visited(&function.body) {
            let locals = function.params.iter().map(|(param, _)| self.bind(param, &Type::Unknown, &param.name.span));
            let frame = Frame { function: Some(&function.name.text), ..Frame::of(locals) };
            self.body(&function.body, frame, &function.name.span);
        }
    }
}

impl Head<'_> {
    /// A call that `is_unfinished` may lack arguments.
    fn matched<'a>(&self, call: &'a Call, span: &Span, is_unfinished: bool) -> Result<Arguments<'a>, Mistake> {
        let name = &call.name.text;
        if let Some(extra) = call.args.get(self.params.len()).filter(|_| !self.repeats_last) {
            return Err(Mistake::at(&extra.span, format!("`{name}` doesn't take this many arguments")));
        }
        let mut arguments = Arguments { given: call.args.iter().map(Some).collect(), fields: Vec::new() };
        arguments.given.resize(self.params.len().max(call.args.len()), None);
        for named @ (word, value) in &call.named {
            match self.params.iter().position(|(param, _)| *param == word.text) {
                Some(at) if arguments.given[at].is_none() => arguments.given[at] = Some(value),
                Some(_) => return Err(Mistake::at(&word.span, format!("`{}` is given twice", word.text))),
                None if self.takes_fields => arguments.fields.push(named),
                None => return Err(Mistake::at(&word.span, format!("`{name}` has no param `{}`", word.text))),
            }
        }
        match self.params.iter().zip(&arguments.given).find(|((_, is_optional), given)| !is_optional && given.is_none())
        {
            Some(((param, _), _)) if !is_unfinished => Err(Mistake::at(span, format!("`{name}` needs `{param}`"))),
            _ => Ok(arguments),
        }
    }

    pub fn help(&self, function: &str) -> String {
        let names = self.params.iter().map(|(name, _)| *name);
        let more = self.repeats_last.then_some("…").into_iter().chain(self.takes_fields.then_some("name = value, …"));
        format!("it is `{function}({})`", names.chain(more).collect::<Vec<_>>().join(", "))
    }
}
