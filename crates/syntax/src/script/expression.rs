//! Expressions. From the loosest to the tightest:
//!
//! ```text
//! x => e     or     and     not     == != < <= > >= in     ..     + -     * /     ??     -e     e.f  e[i]  e.f(a)
//! ```

use turnwright_number::Number;

use super::ast::{Call, Dice, Expr, ExprKind, Operator, Word};
use super::dice;
use super::parser::{Parsed, Parser};
use super::token::{KEYWORDS, Token};
use crate::Mistake;

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const NEGATION: u8 = 9;

fn infix(sign: &str) -> Option<(Operator, u8)> {
    Some(match sign {
        "or" => (Operator::Or, 1),
        "and" => (Operator::And, 2),
        "==" => (Operator::Equal, COMPARISON),
        "!=" => (Operator::NotEqual, COMPARISON),
        "<" => (Operator::Less, COMPARISON),
        "<=" => (Operator::AtMost, COMPARISON),
        ">" => (Operator::Greater, COMPARISON),
        ">=" => (Operator::AtLeast, COMPARISON),
        "in" => (Operator::In, COMPARISON),
        ".." => (Operator::Range, 5),
        "+" => (Operator::Add, 6),
        "-" => (Operator::Subtract, 6),
        "*" => (Operator::Multiply, 7),
        "/" => (Operator::Divide, 7),
        "??" => (Operator::Otherwise, 8),
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        if !self.sees(1, "=>") {
            return self.tighter_than(0);
        }
        let name = self.name("a name for each item")?;
        self.advance();
        let (start, body) = (name.span.clone(), self.tighter_than(0)?);
        Ok(self.finish(&start, ExprKind::Each(name, Box::new(body))))
    }

    fn tighter_than(&mut self, floor: u8) -> Parsed<Expr> {
        let (depth, start) = (self.depth, self.here());
        self.descend()?;
        let mut left = if self.eat("not") {
            let inner = self.tighter_than(NOT)?;
            self.finish(&start, ExprKind::Not(Box::new(inner)))
        } else if self.eat("-") {
            let inner = self.tighter_than(NEGATION)?;
            self.finish(&start, ExprKind::Negate(Box::new(inner)))
        } else {
            self.postfix()?
        };
        let mut compared = false;
        loop {
            let negated = self.sees(0, "not") && self.sees(1, "in");
            let next = self.peek(negated.into()).and_then(|(_, sign)| infix(sign));
            let Some((operator, level)) = next.filter(|&(_, level)| level > floor) else { break };
            if level == COMPARISON && std::mem::replace(&mut compared, true) {
                return Err(Mistake::at(&self.here(), "comparisons don't chain").help("join them with `and`"));
            }
            self.descend()?;
            (0..=usize::from(negated)).for_each(|_| self.advance());
            while self.eat("\n") {}
            let right = self.tighter_than(level)?;
            left = self.finish(&start, ExprKind::Binary(operator, Box::new(left), Box::new(right)));
            if negated {
                left = self.finish(&start, ExprKind::Not(Box::new(left)));
            }
        }
        self.depth = depth;
        Ok(left)
    }

    fn postfix(&mut self) -> Parsed<Expr> {
        let (depth, start) = (self.depth, self.here());
        let mut value = self.primary()?;
        loop {
            let kind = if self.eat(".") {
                let name = self.word("a field's name")?;
                if self.sees(0, "(") {
                    ExprKind::Call(self.call(name, vec![value])?)
                } else {
                    ExprKind::Field(Box::new(value), name)
                }
            } else if self.eat("[") {
                ExprKind::Index(Box::new(value), self.list()?)
            } else {
                self.depth = depth;
                return Ok(value);
            };
            self.descend()?;
            value = self.finish(&start, kind);
        }
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let start = self.here();
        let number = |digits: &str| {
            digits.replace('_', "").parse::<Number>().map_err(|error| Mistake::at(&start, error.to_string()))
        };
        let literal = match self.peek(0) {
            Some((Token::Number, text)) => ExprKind::Number(number(&text.replace('%', "/100"))?),
            Some((Token::Dice, text)) => return self.dice(text),
            Some((Token::Text, text)) => ExprKind::Text(unescape(&text[1..text.len() - 1])),
            Some((_, text @ ("true" | "false"))) => ExprKind::Flag(text == "true"),
            Some((_, "none")) => ExprKind::None,
            _ => return self.compound(),
        };
        self.advance();
        Ok(self.finish(&start, literal))
    }

    fn dice(&mut self, text: &str) -> Parsed<Expr> {
        let start = self.here();
        let dice = Dice::parse(text).ok_or_else(|| self.expected("dice"))?;
        self.advance();
        if let Some((Token::Word, word)) = self.peek(0).filter(|(_, word)| !KEYWORDS.contains(word)) {
            return Err(Mistake::at(&self.here(), format!("`{word}` is no part of dice")).help(dice::HELP));
        }
        Ok(self.finish(&start, ExprKind::Dice(dice.map_err(|why| Mistake::at(&start, why))?)))
    }

    fn compound(&mut self) -> Parsed<Expr> {
        let start = self.here();
        let kind = if self.sees(0, "{") {
            return self.block();
        } else if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            inner.kind
        } else if self.eat("[") {
            ExprKind::List(self.list()?)
        } else if self.eat("if") {
            let (condition, yes) = (self.expression()?, self.block()?);
            let no = match self.eat_across_lines("else") {
                true if self.sees(0, "if") => Some(self.tighter_than(NEGATION)?),
                true => Some(self.block()?),
                false => None,
            };
            ExprKind::If(Box::new(condition), Box::new(yes), no.map(Box::new))
        } else {
            let name = self.name("a value")?;
            if self.sees(0, "(") { ExprKind::Call(self.call(name, Vec::new())?) } else { ExprKind::Name(name.text) }
        };
        Ok(self.finish(&start, kind))
    }

    fn list(&mut self) -> Parsed<Vec<Expr>> {
        let mut items = Vec::new();
        self.separated("]", |parser| parser.expression().map(|item| items.push(item)))?;
        Ok(items)
    }

    pub(super) fn call(&mut self, name: Word, args: Vec<Expr>) -> Parsed<Call> {
        let mut call = Call { name, args, named: Vec::new() };
        self.expect("(")?;
        self.separated(")", |parser| {
            if parser.sees(1, "=") {
                let name = parser.word("an argument's name")?;
                if call.named.iter().any(|(other, _)| other.text == name.text) {
                    return Err(Mistake::at(&name.span, format!("`{}` is given twice", name.text)));
                }
                parser.advance();
                call.named.push((name, parser.expression()?));
            } else if call.named.is_empty() {
                call.args.push(parser.expression()?);
            } else {
                return Err(parser.expected("`name = value`, as for the argument before"));
            }
            Ok(())
        })?;
        Ok(call)
    }
}

fn unescape(text: &str) -> String {
    let mut letters = text.chars();
    let next = || match letters.next()? {
        '\\' => letters.next().map(|letter| if letter == 'n' { '\n' } else { letter }),
        letter => Some(letter),
    };
    std::iter::from_fn(next).collect()
}
