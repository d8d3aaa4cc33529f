//! Operators, literals and variables.

use boa_ast::Expression;
use boa_ast::expression::access::PropertyAccess;
use boa_ast::expression::literal::LiteralKind;
use boa_ast::expression::operator::assign::{AssignOp, AssignTarget};
use boa_ast::expression::operator::binary::{ArithmeticOp, BinaryOp, LogicalOp, RelationalOp};
use boa_ast::expression::operator::unary::UnaryOp;
use boa_ast::expression::operator::{Assign, Binary};

use super::{Translated, Translator};
use crate::tables::number;

/// Names that RPG Maker or JavaScript defines, besides those that start with `$` or a capital.
const GLOBALS: [&str; 10] = ["a", "b", "v", "item", "sign", "critical", "target", "window", "console", "undefined"];

/// A script that gives a number.
pub struct Code {
    pub text: String,
    binds: Binds,
}

/// How tightly a script's outermost operator binds.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binds {
    Loosely,
    Sum,
    Product,
    Atom,
}

impl Code {
    pub fn atom(text: impl Into<String>) -> Code {
        Code { text: text.into(), binds: Binds::Atom }
    }

    pub fn loose(text: String) -> Code {
        Code { text, binds: Binds::Loosely }
    }

    pub fn flag(test: &str) -> Code {
        Code::loose(format!("if {test} {{ 1 }} else {{ 0 }}"))
    }

    fn operand(&self, needed: Binds) -> String {
        if self.binds < needed { format!("({})", self.text) } else { self.text.clone() }
    }

    fn constant(&self) -> Option<f64> {
        self.text.parse().ok()
    }
}

impl Translator<'_, '_> {
    pub(super) fn number(&mut self, expression: &Expression) -> Translated<Code> {
        let expression = expression.flatten();
        let is_arithmetic = matches!(expression, Expression::Binary(it) if matches!(it.op(), BinaryOp::Arithmetic(_)));
        self.nested(if is_arithmetic { 2 } else { 3 }, |this| match expression {
            Expression::Literal(literal) => match literal.kind() {
                LiteralKind::Int(value) => Ok(Code::atom(value.to_string())),
                LiteralKind::Num(value) => Ok(Code::atom(number(*value).to_string())),
                LiteralKind::Bool(value) => Ok(Code::atom(u8::from(*value).to_string())),
                _ => Err(this.quoted(expression)),
            },
            Expression::Identifier(name) => this.variable(this.spelt(name)),
            Expression::Unary(unary) => match unary.op() {
                UnaryOp::Plus => this.number(unary.target()),
                UnaryOp::Minus => {
                    let text = format!("-{}", this.number(unary.target())?.operand(Binds::Atom));
                    Ok(Code { text, binds: Binds::Product })
                }
                UnaryOp::Not => Ok(Code::flag(&this.condition(expression)?)),
                _ => Err(this.quoted(expression)),
            },
            Expression::Binary(binary) => this.binary(binary, expression),
            Expression::Conditional(choice) => {
                let test = this.condition(choice.condition())?;
                let (yes, no) = (this.number(choice.if_true())?.text, this.number(choice.if_false())?.text);
                Ok(Code::loose(format!("if {test} {{ {yes} }} else {{ {no} }}")))
            }
            Expression::Assign(assignment) => this.assign(assignment),
            Expression::PropertyAccess(PropertyAccess::Simple(access)) => this.property(access),
            Expression::Call(call) => this.call(call),
            _ => Err(this.quoted(expression)),
        })
    }

    /// A script that gives a flag, and that needs no brackets as an operand of `and`, `or` or `not`.
    pub(super) fn condition(&mut self, expression: &Expression) -> Translated<String> {
        let (expression, guards) = (expression.flatten(), self.guards.len());
        self.nested(3, |this| {
            let (mut test, mut is_negated) = (None, false);
            match expression {
                Expression::Unary(it) if it.op() == UnaryOp::Not => {
                    return Ok(format!("(not {})", this.condition(it.target())?));
                }
                Expression::Binary(it) => match it.op() {
                    BinaryOp::Logical(op @ (LogicalOp::And | LogicalOp::Or)) => {
                        let word = if op == LogicalOp::And { "and" } else { "or" };
                        return Ok(format!("({} {word} {})", this.condition(it.lhs())?, this.condition(it.rhs())?));
                    }
                    BinaryOp::Relational(op) => {
                        let sign = comparison(op).ok_or_else(|| this.quoted(expression))?;
                        let (left, right) = (this.number(it.lhs())?, this.number(it.rhs())?);
                        is_negated = matches!(op, RelationalOp::NotEqual | RelationalOp::StrictNotEqual);
                        test = Some(format!("{} {sign} {}", left.operand(Binds::Sum), right.operand(Binds::Sum)));
                    }
                    _ => {}
                },
                _ => {}
            }
            let test = match test {
                Some(test) => test,
                None => format!("{} != 0", this.number(expression)?.operand(Binds::Sum)),
            };
            // What is not a number is false, and equal to nothing.
            let tests: Vec<String> = this.guards.drain(guards..).chain([test]).collect();
            Ok(format!("{}({})", if is_negated { "not " } else { "" }, tests.join(" and ")))
        })
    }

    fn binary(&mut self, binary: &Binary, whole: &Expression) -> Translated<Code> {
        match binary.op() {
            BinaryOp::Arithmetic(op) => {
                let (left, right) = (self.number(binary.lhs())?, self.number(binary.rhs())?);
                arithmetic(op, &left, &right)
            }
            BinaryOp::Relational(_) => Ok(Code::flag(&self.condition(whole)?)),
            BinaryOp::Logical(LogicalOp::And) => {
                let test = self.condition(binary.lhs())?;
                Ok(Code::loose(format!("if {test} {{ {} }} else {{ 0 }}", self.number(binary.rhs())?.text)))
            }
            BinaryOp::Logical(LogicalOp::Or) => {
                let (effects, guards) = (self.effects, self.guards.len());
                let (test, left) = (self.condition(binary.lhs())?, self.number(binary.lhs())?.text);
                if self.effects != effects {
                    return Err("a roll or a change before `||`".into());
                }
                self.guards.truncate(guards);
                Ok(Code::loose(format!("if {test} {{ {left} }} else {{ {} }}", self.number(binary.rhs())?.text)))
            }
            BinaryOp::Comma => {
                let (first, second) = (self.number(binary.lhs())?.text, self.number(binary.rhs())?.text);
                Ok(Code::loose(format!("{{ let unused = {first}; {second} }}")))
            }
            _ => Err(self.quoted(whole)),
        }
    }

    fn variable(&mut self, name: String) -> Translated<Code> {
        if self.locals.contains(&name) {
            return self.local(name).map(Code::atom);
        }
        if GLOBALS.contains(&name.as_str()) || name.starts_with(|first: char| first == '$' || first.is_uppercase()) {
            return Err(format!("`{name}`"));
        }
        self.may_fail = true;
        Ok(Code::atom(self.broken(&format!("`{name}` is not defined, unless a plugin defines it"))))
    }

    fn assign(&mut self, assignment: &Assign) -> Translated<Code> {
        let op = match assignment.op() {
            AssignOp::Assign => None,
            AssignOp::Add => Some(ArithmeticOp::Add),
            AssignOp::Sub => Some(ArithmeticOp::Sub),
            AssignOp::Mul => Some(ArithmeticOp::Mul),
            AssignOp::Div => Some(ArithmeticOp::Div),
            AssignOp::Mod => Some(ArithmeticOp::Mod),
            _ => return Err(self.quoted(assignment)),
        };
        let AssignTarget::Identifier(name) = assignment.lhs() else { return Err(self.quoted(assignment)) };
        let (name, mut value) = (self.spelt(name), self.number(assignment.rhs())?);
        if let Some(op) = op {
            value = arithmetic(op, &self.variable(name.clone())?, &value)?;
        }
        self.effects += 1;
        let local = self.local(name)?;
        Ok(Code::loose(format!("{{ {local} = {}; {local} }}", value.text)))
    }
}

/// `!=` is the negation of `==`.
fn comparison(op: RelationalOp) -> Option<&'static str> {
    match op {
        RelationalOp::Equal | RelationalOp::StrictEqual | RelationalOp::NotEqual | RelationalOp::StrictNotEqual => {
            Some("==")
        }
        RelationalOp::GreaterThan => Some(">"),
        RelationalOp::GreaterThanOrEqual => Some(">="),
        RelationalOp::LessThan => Some("<"),
        RelationalOp::LessThanOrEqual => Some("<="),
        RelationalOp::In | RelationalOp::InstanceOf => None,
    }
}

pub fn arithmetic(op: ArithmeticOp, left: &Code, right: &Code) -> Translated<Code> {
    let infix = |sign: &str, binds: Binds, tighter: Binds| Code {
        text: format!("{} {sign} {}", left.operand(binds), right.operand(tighter)),
        binds,
    };
    let call = |function: &str| Code::atom(format!("{function}({}, {})", left.text, right.text));
    Ok(match (op, right.constant()) {
        (ArithmeticOp::Add, _) => infix("+", Binds::Sum, Binds::Product),
        (ArithmeticOp::Sub, _) => infix("-", Binds::Sum, Binds::Product),
        (ArithmeticOp::Mul, _) => infix("*", Binds::Product, Binds::Atom),
        (ArithmeticOp::Div, Some(divisor)) if divisor != 0.0 => infix("/", Binds::Product, Binds::Atom),
        (ArithmeticOp::Div, _) => call("divide"),
        (ArithmeticOp::Mod, _) => call("remainder"),
        (ArithmeticOp::Exp, Some(power @ 0.0..=16.0)) if power.fract() == 0.0 => call("pow"),
        (ArithmeticOp::Exp, Some(power @ 0.0..=16.0)) if number(power * 100.0).fract() == 0.0 => {
            Code::atom(format!("(floor(pow(max(0, {}), {power}) * 10000) / 10000)", left.text))
        }
        (ArithmeticOp::Exp, None) if right.text.starts_with("level_of(") && right.binds == Binds::Atom => call("pow"),
        (ArithmeticOp::Exp, _) => {
            return Err("a power that is neither a level nor a number from 0 to 16 in hundredths".into());
        }
    })
}
