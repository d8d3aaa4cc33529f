//! Statements, blocks and functions. A line end or a semicolon ends a statement.

use std::collections::HashSet;

use super::ast::{Binding, Call, Expr, ExprKind, Function, Operator, Word};
use super::parser::{Parsed, Parser};
use crate::Mistake;

impl Parser<'_> {
    pub(super) fn block(&mut self) -> Parsed<Expr> {
        self.expect("{")?;
        self.descend()?;
        let block = self.statements(Some("}"))?;
        self.depth -= 1;
        Ok(block)
    }

    /// Statements up to `close`, or to the end of the script.
    pub(super) fn statements(&mut self, close: Option<&str>) -> Parsed<Expr> {
        let closes = |parser: &Self| close.is_some_and(|close| parser.sees(0, close));
        self.skip_separators();
        let (start, mut body) = (self.here(), Vec::new());
        while self.skip_separators() && !closes(self) {
            // `while` is no keyword, so it is a mistake only where it can't be a name.
            let while_word = self.sees(0, "while").then(|| self.here());
            let statement = self.statement()?;
            let has_ended = self.peek(0).is_none() || self.sees(0, "\n") || self.sees(0, ";") || closes(self);
            if let Some(word) = while_word.filter(|_| !has_ended || matches!(statement.kind, ExprKind::Within(..))) {
                let help = "every loop has a bound: write `for i in 1..20 { if … { break } }`";
                return Err(Mistake::at(&word, "there is no `while`").help(help));
            }
            if !has_ended {
                return Err(self.expected("a new line or `;`"));
            }
            body.push(statement);
        }
        close.map_or(Ok(()), |close| self.expect(close))?;
        let mut assigned = HashSet::new();
        for statement in body.iter_mut().rev() {
            if let ExprKind::Let(binding, _) = &mut statement.kind {
                binding.reassigned = assigned.remove(&binding.name.text);
            }
            statement.assigned_names(&mut assigned);
        }
        Ok(self.finish(&start, ExprKind::Block(body)))
    }

    fn statement(&mut self) -> Parsed<Expr> {
        let start = self.here();
        let kind = if self.eat("let") {
            let binding = self.binding()?;
            self.expect("=")?;
            ExprKind::Let(binding, Box::new(self.expression()?))
        } else if self.eat("for") {
            let name = self.name("a name for each item")?;
            self.expect("in")?;
            ExprKind::For(name, Box::new(self.expression()?), Box::new(self.block()?))
        } else if self.eat("emit") {
            let name = self.word("an event's name")?;
            ExprKind::Emit(self.call(name, Vec::new())?)
        } else if self.eat("return") {
            let bare = self.peek(0).is_none_or(|(_, text)| matches!(text, "\n" | ";" | "}"));
            ExprKind::Return(if bare { None } else { Some(Box::new(self.expression()?)) })
        } else if self.eat("break") {
            ExprKind::Break
        } else if self.eat("continue") {
            ExprKind::Continue
        } else {
            let first = self.expression()?;
            self.rest_of_statement(first)?
        };
        Ok(self.finish(&start, kind))
    }

    fn rest_of_statement(&mut self, first: Expr) -> Parsed<ExprKind> {
        let operator = match (self.peek(0).map(|(_, sign)| sign), first.kind) {
            (Some("{"), ExprKind::Call(call)) => return Ok(ExprKind::Within(call, Box::new(self.block()?))),
            (Some("{"), ExprKind::Name(text)) => {
                let call = Call { name: Word { text, span: first.span }, args: Vec::new(), named: Vec::new() };
                return Ok(ExprKind::Within(call, Box::new(self.block()?)));
            }
            (Some("="), kind) => (None, kind),
            (Some("+="), kind) => (Some(Operator::Add), kind),
            (Some("-="), kind) => (Some(Operator::Subtract), kind),
            (Some("*="), kind) => (Some(Operator::Multiply), kind),
            (Some("/="), kind) => (Some(Operator::Divide), kind),
            (_, kind) => return Ok(kind),
        };
        let (operator, kind) = operator;
        self.advance();
        let (place, value) = (Box::new(Expr { kind, span: first.span }), Box::new(self.expression()?));
        let because = if self.eat("because") { Some(Box::new(self.expression()?)) } else { None };
        Ok(ExprKind::Assign { place, operator, value, because })
    }

    fn binding(&mut self) -> Parsed<Binding> {
        let name = self.name("a name")?;
        let mut annotation = if self.eat(":") { Some(self.word("a type")?) } else { None };
        if let Some(word) = annotation.as_mut().filter(|_| self.eat("?")) {
            word.text.push('?');
        }
        Ok(Binding { name, annotation, reassigned: false })
    }

    pub(super) fn function(&mut self, body: impl FnOnce(&mut Self) -> Parsed<Expr>) -> Parsed<Function> {
        let name = self.name("a function's name")?;
        if !self.eat("(") {
            return Err(self
                .expected("`(`")
                .help(format!("write the key as \"{}()\", with any params inside", name.text)));
        }
        let mut params: Vec<(Binding, Option<Expr>)> = Vec::new();
        self.separated(")", |parser| {
            let binding = parser.binding()?;
            if params.iter().any(|(other, _)| other.name.text == binding.name.text) {
                return Err(Mistake::at(&binding.name.span, format!("two params are called `{}`", binding.name.text)));
            }
            params.push((binding, if parser.eat("=") { Some(parser.expression()?) } else { None }));
            Ok(())
        })?;
        let (body, mut assigned) = (body(self)?, HashSet::new());
        body.assigned_names(&mut assigned);
        params.iter_mut().for_each(|(binding, _)| binding.reassigned = assigned.contains(&binding.name.text));
        Ok(Function { name, params, body })
    }
}
