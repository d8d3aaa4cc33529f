//! What the prelude can ask of the lowering. No game can call these.

mod actions;
mod breakdown;
mod game;
mod statuses;
mod values;

use std::ops::RangeInclusive;
use std::sync::Arc;

use turnwright_syntax::Span;
use turnwright_syntax::ast::Expr;

use super::value::Value;
use super::{Lowered, Lowerer};
use crate::file::Node;

/// Declares some intrinsics, each with its name and its params. Those in square brackets may be left out.
macro_rules! intrinsics {
    ($(#[$about:meta])* $group:ident {
        $($(#[$doc:meta])* $variant:ident = $name:ident($($param:ident),*) $([$($optional:ident),*])?;)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy)]
        pub(in crate::lower) enum $group {
            $($(#[$doc])* $variant,)*
        }

        impl $group {
            pub(super) fn named(name: &str) -> Option<($group, std::ops::RangeInclusive<usize>)> {
                match name {
                    $(stringify!($name) => {
                        let needed: &[&str] = &[$(stringify!($param)),*];
                        let optional: &[&str] = &[$($(stringify!($optional)),*)?];
                        Some(($group::$variant, needed.len()..=needed.len() + optional.len()))
                    })*
                    _ => None,
                }
            }
        }
    };
}
use intrinsics;

#[derive(Clone, Copy)]
pub(super) enum Intrinsic {
    Game(game::OfGame),
    Status(statuses::OfStatus),
    Value(values::OfValue),
    Action(actions::Action),
    Count(breakdown::Count),
}

impl Intrinsic {
    /// The intrinsic of this name, and how many arguments it takes.
    pub fn named(name: &str) -> Option<(Intrinsic, RangeInclusive<usize>)> {
        (game::OfGame::named(name).map(|(it, arity)| (Intrinsic::Game(it), arity)))
            .or_else(|| statuses::OfStatus::named(name).map(|(it, arity)| (Intrinsic::Status(it), arity)))
            .or_else(|| values::OfValue::named(name).map(|(it, arity)| (Intrinsic::Value(it), arity)))
            .or_else(|| actions::Action::named(name).map(|(it, arity)| (Intrinsic::Action(it), arity)))
            .or_else(|| breakdown::Count::named(name).map(|(it, arity)| (Intrinsic::Count(it), arity)))
    }
}

impl Lowerer<'_> {
    /// `None` if there is no such intrinsic.
    pub(super) fn intrinsic(&mut self, name: &str, args: &[Expr], span: &Span) -> Lowered<Option<Value>> {
        let Some((intrinsic, _)) = Intrinsic::named(name) else { return Ok(None) };
        let args = args.iter().map(|arg| self.expr(arg)).collect::<Lowered<Vec<_>>>()?;
        Ok(Some(match intrinsic {
            Intrinsic::Game(intrinsic) => self.of_game(intrinsic, &args)?,
            Intrinsic::Status(intrinsic) => self.of_status(intrinsic, &args)?,
            Intrinsic::Value(intrinsic) => self.of_value(intrinsic, &args)?,
            Intrinsic::Action(intrinsic) => self.action(intrinsic, &args, span)?,
            Intrinsic::Count(intrinsic) => self.count_for_breakdown(intrinsic, &args)?,
        }))
    }

    /// The text of a name that is known on loading. It is empty for any other value.
    fn word(&self, value: &Value) -> String {
        self.known_text(value).unwrap_or_default().to_owned()
    }

    fn node<'v>(&self, value: &'v Value) -> Lowered<&'v Arc<Node>> {
        match value {
            Value::Node(node) => Ok(node),
            other => self.expected("a part of the game", other, &self.site),
        }
    }

    /// A count or an index that the prelude has worked out on loading.
    fn known_index(&self, value: &Value) -> Lowered<usize> {
        match value.known().and_then(|whole| usize::try_from(whole).ok()) {
            Some(index) => Ok(index),
            None => self.refuse(&self.site, "this must be a whole number from 0, and known on loading"),
        }
    }
}
