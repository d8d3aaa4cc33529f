//! The keys and values of a TOML text that may be half written. It serves an editor, and judges nothing.

use std::ops::Range;
use std::rc::Rc;

use toml_parser::lexer::{Token, TokenKind as Kind};
use turnwright_budget::Lease;

use crate::MAX_NESTING;

/// Where the parts of a TOML text are. Every list is in the order in which its items end.
#[derive(Default)]
pub struct Scan {
    /// Each part of a key, and each plain value.
    pub leaves: Vec<Leaf>,
    /// Each part that can be taken out whole.
    pub entries: Vec<Entry>,
    /// The quotes and brackets that would close those left open, each after its offset.
    pub missing: Vec<(usize, &'static str)>,
    memory: Lease,
}

/// One part of a dotted key, or a plain value.
#[derive(Clone)]
pub struct Leaf {
    /// What it is.
    pub role: Role,
    /// The keys that lead to it, without its own text.
    pub path: Vec<Rc<str>>,
    /// Its bytes, with any quotes.
    pub range: Range<usize>,
    /// Where the section or the inline table that holds it starts.
    pub table: usize,
}

/// The sorts of leaf.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A part of `[a.b]`.
    Header,
    /// A part of what comes before `=`.
    Key,
    /// What comes after `=`.
    Value,
    /// An item of a list.
    Item,
}

/// A section, a key with its value, or an item of a list.
pub struct Entry {
    /// How it is written.
    pub form: Form,
    /// All of its keys, from the top.
    pub path: Vec<Rc<str>>,
    /// How many of those belong to the section or the inline table that holds it. A section holds itself.
    pub scope: usize,
    /// All of it, with any comma after it.
    pub range: Range<usize>,
    /// Its value, or the header of a section.
    pub value: Range<usize>,
}

/// The ways to write an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// A header, and the lines under it.
    Section,
    /// `key = value` in a section, or above the first.
    Line,
    /// `key = value` between braces.
    Inline,
    /// An item of a list.
    Item,
}

/// The quotes that a key or a value starts with, if any.
pub fn opening_quotes(written: &str) -> &'static str {
    ["'''", "\"\"\"", "'", "\""].into_iter().find(|quotes| written.starts_with(quotes)).unwrap_or_default()
}

/// What stands between the quotes, with any escapes as they were written.
pub fn unquoted(written: &str) -> &str {
    let quotes = opening_quotes(written);
    let inner = &written[quotes.len()..];
    inner.strip_suffix(quotes).unwrap_or(inner)
}

impl Scan {
    /// Scans any text. It stops where keys or lists nest too deeply to be read, or the budget of memory runs out.
    pub fn of(text: &str) -> Scan {
        let is_layout = |token: &Token| matches!(token.kind(), Kind::Whitespace | Kind::Comment | Kind::Eof);
        let tokens = toml_parser::Source::new(text).lex().filter(|token| !is_layout(token)).collect();
        let mut scanner = Scanner { text, tokens, next: 0, end: 0, path: Vec::new(), depth: 0, scan: Scan::default() };
        scanner.lines(0);
        while scanner.sees(Kind::LeftSquareBracket) {
            scanner.section();
        }
        scanner.scan
    }
}

struct Scanner<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    /// The end of the last token that was no line end.
    end: usize,
    path: Vec<Rc<str>>,
    depth: usize,
    scan: Scan,
}

fn is_word(kind: Kind) -> bool {
    matches!(kind, Kind::Atom | Kind::BasicString | Kind::LiteralString | Kind::MlBasicString | Kind::MlLiteralString)
}

impl Scanner<'_> {
    fn peek(&self, ahead: usize) -> Kind {
        self.tokens.get(self.next + ahead).map_or(Kind::Eof, Token::kind)
    }

    fn sees(&self, kind: Kind) -> bool {
        self.peek(0) == kind
    }

    fn here(&self) -> usize {
        self.tokens.get(self.next).map_or(self.text.len(), |token| token.span().start())
    }

    fn advance(&mut self) {
        if let Some(token) = self.tokens.get(self.next).filter(|token| token.kind() != Kind::Newline) {
            self.end = token.span().end();
        }
        self.next += 1;
        // A token may become a leaf and an entry, each with a copy of the path.
        let bytes = size_of::<(Leaf, Entry)>() + 2 * size_of_val(&self.path[..]);
        if self.depth + self.path.len() > 2 * MAX_NESTING || self.scan.memory.grow(bytes).is_err() {
            self.tokens.clear();
        }
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let is_there = self.sees(kind);
        if is_there {
            self.advance();
        }
        is_there
    }

    fn skip_line(&mut self) {
        while !self.sees(Kind::Newline) && !self.sees(Kind::Eof) {
            self.advance();
        }
    }

    fn section(&mut self) {
        let start = self.here();
        self.path.clear();
        while self.eat(Kind::LeftSquareBracket) {}
        self.key(Role::Header, start);
        self.skip_line();
        let value = start..self.end;
        self.lines(start);
        let (path, range) = (self.path.clone(), start..self.end);
        self.scan.entries.push(Entry { form: Form::Section, scope: path.len(), path, range, value });
    }

    fn lines(&mut self, table: usize) {
        while !self.sees(Kind::LeftSquareBracket) && !self.sees(Kind::Eof) {
            if !self.eat(Kind::Newline) {
                self.entry(Form::Line, table);
                self.skip_line();
            }
        }
    }

    fn key(&mut self, role: Role, table: usize) {
        while is_word(self.peek(0)) {
            let range = self.leaf(role, table);
            self.path.push(unquoted(&self.text[range]).into());
            if !self.eat(Kind::Dot) {
                break;
            }
        }
    }

    fn entry(&mut self, form: Form, table: usize) {
        let (start, scope) = (self.here(), self.path.len());
        if form != Form::Item {
            self.key(Role::Key, table);
        }
        let mut value = self.end..self.end;
        if form == Form::Item || self.eat(Kind::Equals) {
            let start = self.here();
            self.value(if form == Form::Item { Role::Item } else { Role::Value }, table);
            value = start.min(self.end)..self.end;
        }
        let end = if self.sees(Kind::Comma) { self.here() + 1 } else { self.end.max(start) };
        self.scan.entries.push(Entry { form, path: self.path.clone(), scope, range: start..end, value });
        self.path.truncate(scope);
    }

    fn value(&mut self, role: Role, table: usize) {
        match self.peek(0) {
            Kind::LeftSquareBracket => self.bracketed(Form::Item, Kind::RightSquareBracket, "]"),
            Kind::LeftCurlyBracket => self.bracketed(Form::Inline, Kind::RightCurlyBracket, "}"),
            kind if is_word(kind) => drop(self.leaf(role, table)),
            _ => {}
        }
    }

    /// A list or an inline table. One that is left open ends before a line that can't be a part of it.
    fn bracketed(&mut self, form: Form, close: Kind, closer: &'static str) {
        let (table, mut needs_comma) = (self.here(), false);
        self.advance();
        self.depth += 1;
        while !self.eat(close) {
            let lines = (0..).take_while(|&ahead| self.peek(ahead) == Kind::Newline).count();
            let kind = self.peek(lines);
            let is_outside = match kind {
                Kind::RightSquareBracket | Kind::RightCurlyBracket | Kind::Eof => kind != close,
                Kind::Comma => false,
                _ => lines > 0 && (needs_comma || self.starts_statement(lines, form)),
            };
            if is_outside {
                self.scan.missing.push((self.end, closer));
                break;
            }
            self.next += lines;
            needs_comma =
                is_word(kind) || form == Form::Item && matches!(kind, Kind::LeftSquareBracket | Kind::LeftCurlyBracket);
            if needs_comma {
                self.entry(form, table);
            } else if kind != close {
                self.advance();
            }
        }
        self.depth -= 1;
    }

    /// Whether a header starts there, or a key where an item should.
    fn starts_statement(&self, ahead: usize, form: Form) -> bool {
        let Some(token) = self.tokens.get(self.next + ahead) else { return false };
        let rest = &self.text[token.span().start()..];
        let is_header = rest.starts_with('[') && rest.trim_start_matches('[').starts_with(char::is_alphabetic);
        let key = (ahead..).take_while(|&at| is_word(self.peek(at)) || self.peek(at) == Kind::Dot).count();
        is_header || form == Form::Item && self.peek(ahead + key) == Kind::Equals
    }

    fn leaf(&mut self, role: Role, table: usize) -> Range<usize> {
        let (start, is_bare) = (self.here(), self.sees(Kind::Atom));
        self.advance();
        // The lexer splits a decimal at its point.
        while is_bare && matches!(role, Role::Value | Role::Item) && self.here() == self.end {
            if !self.eat(Kind::Dot) && !self.eat(Kind::Atom) {
                break;
            }
        }
        let (range, written) = (start..self.end, &self.text[start..self.end]);
        let quotes = opening_quotes(written);
        if !written[quotes.len()..].ends_with(quotes) {
            self.scan.missing.push((self.end, quotes));
        }
        self.scan.leaves.push(Leaf { role, path: self.path.clone(), range: range.clone(), table });
        range
    }
}
