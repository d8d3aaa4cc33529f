//! Translates a damage formula from JavaScript into the game language. This file has the statements.
//!
//! Every value is a number, with 1 for true. What JavaScript would make `NaN`, or throw on, calls `not_a_number()`,
//! which makes the whole formula 0.

mod builtins;
mod expressions;

use boa_ast::declaration::{Binding, VariableList};
use boa_ast::scope::Scope;
use boa_ast::{Declaration, Expression, Statement, StatementList, StatementListItem};
use boa_interner::{Interner, ToInternedString};
use boa_parser::{Parser, Source};

use crate::left_out::{Kind, excerpt};
use crate::tables::Tables;

/// The parser recurses, so these two bound its stack.
const MAX_BYTES: usize = 2000;
const MAX_BRACKETS: usize = 200;
/// The stack that the parser may need. Unoptimised, it takes about 140 kB for a bracket, and 14 kB for a `!`.
const STACK_AT_LEAST: usize = 1 << 20;
const STACK_PER_BRACKET: usize = 256 << 10;
const STACK_PER_BYTE: usize = 24 << 10;
/// It keeps a script within the game language's limit on nesting.
const MAX_DEPTH: usize = 56;
/// `||` translates its left side twice, so the work needs a bound of its own.
const MAX_STEPS: usize = 5000;

/// A script, or the part that can't be translated.
type Translated<T> = Result<T, String>;

/// A formula that can't be translated is listed as left out, and gives 0.
pub fn translate(source: &str, tables: &mut Tables<'_>) -> String {
    // Every opening bracket counts, since a closing one may be in a string or a comment.
    let brackets = source.matches(['(', '[', '{']).count();
    let translated = if source.len() > MAX_BYTES || brackets > MAX_BRACKETS {
        Err(format!("over {MAX_BYTES} bytes, or over {MAX_BRACKETS} pairs of brackets"))
    } else {
        let stack = STACK_AT_LEAST + brackets * STACK_PER_BRACKET + source.len() * STACK_PER_BYTE;
        stacker::grow(stack, || parse_and_translate(source, tables))
    };
    translated.unwrap_or_else(|part| {
        tables.leave_out(Kind::Formula, format!("`{}` counts as 0, since it has {part}", excerpt(source)));
        "0".into()
    })
}

fn parse_and_translate(source: &str, tables: &mut Tables<'_>) -> Translated<String> {
    let mut interner = Interner::default();
    let parsed = Parser::new(Source::from_bytes(source)).parse_script(&Scope::new_global(), &mut interner);
    let mut translator = Translator {
        source,
        interner: &interner,
        tables,
        locals: Vec::new(),
        guards: Vec::new(),
        effects: 0,
        may_fail: false,
        depth: 0,
        steps: 0,
    };
    let script = match &parsed {
        Ok(script) => script.statements(),
        Err(error) => return Ok(translator.broken(&format!("it is not JavaScript ({})", excerpt(&error.to_string())))),
    };
    if let [StatementListItem::Statement(only)] = script.statements()
        && let Statement::Expression(expression) = &**only
    {
        let value = translator.number(expression)?.text;
        return Ok(translator.declarations() + &value);
    }
    let body = translator.statements(script, true)?;
    match body.contains("result = ") {
        true => Ok(format!("{}let result = 0; {body}; result", translator.declarations())),
        false => Ok(translator.broken("it gives no value")),
    }
}

struct Translator<'a, 'b> {
    source: &'a str,
    interner: &'a Interner,
    tables: &'a mut Tables<'b>,
    locals: Vec<String>,
    /// The conditions under which what has been translated is a number. A comparison takes those of its operands.
    guards: Vec<String>,
    /// How many rolls and changes have been translated.
    effects: usize,
    /// Whether what has been translated may throw.
    may_fail: bool,
    depth: usize,
    steps: usize,
}

impl Translator<'_, '_> {
    /// `gives_value` is whether the list's last statement may be the formula's last.
    fn statements(&mut self, list: &StatementList, gives_value: bool) -> Translated<String> {
        let is_empty = |item: &&StatementListItem| matches!(item, StatementListItem::Statement(it) if matches!(**it, Statement::Empty));
        let items: Vec<&StatementListItem> = list.statements().iter().filter(|item| !is_empty(item)).collect();
        let mut script = Vec::new();
        for (place, item) in items.iter().enumerate() {
            script.push(match item {
                StatementListItem::Statement(it) => self.statement(it, gives_value && place + 1 == items.len())?,
                StatementListItem::Declaration(declaration) => match &**declaration {
                    Declaration::Lexical(lexical) => self.declare(lexical.variable_list())?,
                    _ => return Err("a function".into()),
                },
            });
        }
        script.retain(|statement| !statement.is_empty());
        Ok(script.join("; "))
    }

    fn statement(&mut self, statement: &Statement, gives_value: bool) -> Translated<String> {
        self.nested(3, |this| match statement {
            Statement::Empty => Ok(String::new()),
            Statement::Block(block) => this.statements(block.statement_list(), gives_value),
            Statement::Var(declaration) => this.declare(&declaration.0),
            Statement::Expression(expression) => match this.number(expression) {
                Ok(value) => Ok(format!("result = {}", value.text)),
                // The damage doesn't depend on a call that stands by itself.
                Err(part) if !gives_value && matches!(expression, Expression::Call(_)) => {
                    this.tables.leave_out(Kind::Formula, format!("{part} is skipped"));
                    Ok(String::new())
                }
                Err(part) => Err(part),
            },
            Statement::If(branch) => {
                let test = this.condition(branch.cond())?;
                let body = this.statement(branch.body(), gives_value)?;
                let otherwise = branch.else_node().map(|other| this.statement(other, gives_value)).transpose()?;
                let otherwise = otherwise.map(|script| format!(" else {{ {script} }}")).unwrap_or_default();
                Ok(format!("result = 0; if {test} {{ {body} }}{otherwise}"))
            }
            other => Err(this.quoted(other)),
        })
    }

    fn declare(&mut self, variables: &VariableList) -> Translated<String> {
        let mut script = Vec::new();
        for variable in variables.as_ref() {
            let Binding::Identifier(name) = variable.binding() else { return Err(self.quoted(variable)) };
            let value = variable.init().map(|value| self.number(value)).transpose()?;
            let local = self.local(self.spelt(name))?;
            script.extend(value.map(|value| format!("{local} = {}", value.text)));
        }
        Ok(script.join("; "))
    }

    /// Declares a variable if it is new, and gives its name in the script.
    fn local(&mut self, name: String) -> Translated<String> {
        if ["a", "b", "v"].contains(&name.as_str()) {
            return Err(format!("an assignment to `{name}`"));
        }
        let place = self.locals.iter().position(|known| *known == name).unwrap_or(self.locals.len());
        if place == self.locals.len() {
            self.locals.push(name);
        }
        Ok(format!("x{}", place + 1))
    }

    fn declarations(&self) -> String {
        (1..=self.locals.len()).map(|place| format!("let x{place} = 0; ")).collect()
    }

    fn nested<T>(&mut self, levels: usize, work: impl FnOnce(&mut Self) -> Translated<T>) -> Translated<T> {
        self.steps += 1;
        if self.depth + levels > MAX_DEPTH || self.steps > MAX_STEPS {
            return Err("too many operations inside each other".into());
        }
        self.depth += levels;
        let done = work(self);
        self.depth -= levels;
        done
    }

    /// Reports what RPG Maker silently turns into 0, and gives the script for it.
    fn broken(&mut self, why: &str) -> String {
        self.tables.leave_out(Kind::BrokenFormula, format!("RPG Maker turns `{}` into 0: {why}", excerpt(self.source)));
        "not_a_number()".into()
    }

    fn spelt(&self, node: &impl ToInternedString) -> String {
        node.to_interned_string(self.interner)
    }

    fn quoted(&self, node: &impl ToInternedString) -> String {
        format!("`{}`", excerpt(&self.spelt(node)))
    }
}
