//! The tree of a script. Statements are expressions that give nothing.

use std::ops::RangeInclusive;

use turnwright_number::Number;

use crate::Span;

/// An expression, with its place.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Where it is.
    pub span: Span,
}

/// The sorts of expression.
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// `12`, `0.5`, `25%`
    Number(Number),
    /// `true`
    Flag(bool),
    /// `none`
    None,
    /// `"fire"`
    Text(String),
    /// `2d8`, `4d6kh3`
    Dice(Dice),
    /// `hp`
    Name(String),
    /// `[a, b]`
    List(Vec<Expr>),
    /// `-a`
    Negate(Box<Expr>),
    /// `not a`
    Not(Box<Expr>),
    /// `a + b`
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// `a.b`
    Field(Box<Expr>, Word),
    /// `a[b, c]`
    Index(Box<Expr>, Vec<Expr>),
    /// `f(a, b = c)`, which may be written `a.f(b = c)`
    Call(Call),
    /// `x => body`
    Each(Word, Box<Expr>),
    /// `if a { b } else { c }`
    If(Box<Expr>, Box<Expr>, Option<Box<Expr>>),
    /// `{ a; b }`
    Block(Vec<Expr>),
    /// `let a: type = b`
    Let(Binding, Box<Expr>),
    /// `a += b because "why"`
    Assign { place: Box<Expr>, operator: Option<Operator>, value: Box<Expr>, because: Option<Box<Expr>> },
    /// `for a in b { c }`
    For(Word, Box<Expr>, Box<Expr>),
    /// `together { a }`
    Within(Call, Box<Expr>),
    /// `emit name(field = a)`
    Emit(Call),
    /// `return a`
    Return(Option<Box<Expr>>),
    /// `break`
    Break,
    /// `continue`
    Continue,
}

/// Dice, whose value is the sum of those that are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice {
    /// How many there are.
    pub count: Number,
    /// The sides of each, whose faces count from 1.
    pub sides: Number,
    /// Whether they are Fudge dice, whose three faces are worth -1, 0 and 1.
    pub is_fudge: bool,
    /// The faces on which a die is rolled again, once.
    pub rerolled: Option<RangeInclusive<u16>>,
    /// Which of them count, if not all do.
    pub keep: Option<Keep>,
    /// Whether each die that shows its highest face adds another. Such dice are otherwise plain.
    pub explodes: bool,
}

/// The dice of a roll that count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keep {
    /// How many: at least 1, and at most all.
    pub count: u8,
    /// Whether they are the lowest, and not the highest.
    pub lowest: bool,
}

/// A sign between two expressions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    /// `??`
    Otherwise,
    /// `..`, which includes both ends
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// A name, with its place.
#[derive(Clone, Debug)]
pub struct Word {
    /// The name.
    pub text: String,
    /// Where it is.
    pub span: Span,
}

/// A call.
#[derive(Clone, Debug)]
pub struct Call {
    /// The function.
    pub name: Word,
    /// The arguments given by position.
    pub args: Vec<Expr>,
    /// The arguments given by name.
    pub named: Vec<(Word, Expr)>,
}

/// A new local.
#[derive(Clone, Debug)]
pub struct Binding {
    /// Its name.
    pub name: Word,
    /// Its declared type, which ends in `?` if it may be none.
    pub annotation: Option<Word>,
    /// Whether anything after it assigns to that name.
    pub reassigned: bool,
}

/// A named formula or procedure.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name.
    pub name: Word,
    /// Its params, each with its default.
    pub params: Vec<(Binding, Option<Expr>)>,
    /// What it does.
    pub body: Expr,
}

impl Expr {
    /// A block of one plain expression is that expression.
    pub(super) fn simplified(mut self) -> Expr {
        match &mut self.kind {
            ExprKind::Block(body) if body.len() == 1 && !matches!(body[0].kind, ExprKind::Let(..)) => body.remove(0),
            _ => self,
        }
    }

    /// Whether this or any expression inside it passes `test`.
    pub fn any(&self, test: &mut dyn FnMut(&Expr) -> bool) -> bool {
        fn arguments(call: &Call) -> impl Iterator<Item = &Expr> {
            call.args.iter().chain(call.named.iter().map(|(_, value)| value))
        }
        test(self)
            || match &self.kind {
                ExprKind::List(items) | ExprKind::Block(items) => items.iter().any(|item| item.any(test)),
                ExprKind::Negate(inner)
                | ExprKind::Not(inner)
                | ExprKind::Field(inner, _)
                | ExprKind::Each(_, inner)
                | ExprKind::Let(_, inner)
                | ExprKind::Return(Some(inner)) => inner.any(test),
                ExprKind::Binary(_, a, b) | ExprKind::For(_, a, b) => a.any(test) || b.any(test),
                ExprKind::Index(list, keys) => list.any(test) || keys.iter().any(|key| key.any(test)),
                ExprKind::Call(call) | ExprKind::Emit(call) => arguments(call).any(|arg| arg.any(test)),
                ExprKind::Within(call, body) => arguments(call).any(|arg| arg.any(test)) || body.any(test),
                ExprKind::If(a, b, c) | ExprKind::Assign { place: a, value: b, because: c, .. } => {
                    a.any(test) || b.any(test) || c.as_ref().is_some_and(|c| c.any(test))
                }
                _ => false,
            }
    }

    /// Adds the names that it assigns to.
    pub(super) fn assigned_names(&self, names: &mut std::collections::HashSet<String>) {
        self.any(&mut |expr| {
            if let ExprKind::Assign { place, .. } = &expr.kind
                && let ExprKind::Name(name) =
                    &(if let ExprKind::Index(list, _) = &place.kind { list } else { place }).kind
            {
                names.insert(name.clone());
            }
            false
        });
    }
}
