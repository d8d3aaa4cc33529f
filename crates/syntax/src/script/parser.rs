//! The parser's cursor over the tokens.

use std::ops::Range;

use super::ast::{Expr, ExprKind, Word};
use super::token::{KEYWORDS, Token, tokens};
use super::{Script, dice, hints};
use crate::scan::opening_quotes;
use crate::{MAX_NESTING, Mistake, Span};

pub(super) type Parsed<T> = Result<T, Mistake>;

pub(super) struct Parser<'a> {
    script: Script<'a>,
    /// Where each byte of the text, and its end, was written in the source.
    offsets: Vec<usize>,
    /// Each token, with its text and where that starts.
    tokens: Vec<(Token, &'a str, usize)>,
    next: usize,
    pub(super) depth: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(script: Script<'a>) -> Parsed<Parser<'a>> {
        let mut parser = Parser { script, offsets: offsets(script), tokens: Vec::new(), next: 0, depth: 0 };
        let mut brackets = Vec::new();
        for (token, range) in tokens(script.text) {
            let Ok(token) = token else { return Err(parser.stray(range)) };
            let text = &script.text[range.clone()];
            match text {
                "(" | "[" | "{" => brackets.push(text),
                ")" | "]" | "}" => drop(brackets.pop()),
                _ => {}
            }
            // Lines run on inside round and square brackets.
            if token != Token::Newline || matches!(brackets.last(), None | Some(&"{")) {
                parser.tokens.push((token, text, range.start));
            }
        }
        Ok(parser)
    }

    fn stray(&self, range: Range<usize>) -> Mistake {
        let sign = self.script.text[range.start..].chars().next().unwrap_or(' ');
        let mistake = Mistake::at(&self.span_of(range), format!("`{sign}` means nothing here"));
        let follows_dice = self.tokens.last().is_some_and(|(token, ..)| *token == Token::Dice);
        let help = if sign == '!' && follows_dice { Some(dice::HELP) } else { hints::for_sign(sign) };
        Mistake { help: help.map(String::from), ..mistake }
    }

    fn span_of(&self, range: Range<usize>) -> Span {
        self.script.span.at(self.offsets[range.start]..self.offsets[range.end])
    }

    #[inline]
    pub(super) fn peek(&self, ahead: usize) -> Option<(Token, &'a str)> {
        self.tokens.get(self.next + ahead).map(|&(token, text, _)| (token, text))
    }

    #[inline]
    pub(super) fn sees(&self, ahead: usize, text: &str) -> bool {
        self.peek(ahead).is_some_and(|(_, found)| found == text)
    }

    /// The place of the next token, or of the end.
    pub(super) fn here(&self) -> Span {
        let end = || (self.script.text.trim_end().len(), 0);
        let (start, len) = self.tokens.get(self.next).map_or_else(end, |&(_, text, start)| (start, text.len()));
        self.span_of(start..start + len)
    }

    pub(super) fn advance(&mut self) {
        self.next += 1;
    }

    /// An expression that runs from `start` to the last token taken.
    pub(super) fn finish(&self, start: &Span, kind: ExprKind) -> Expr {
        let last = self.tokens.get(self.next.wrapping_sub(1)).map_or(0, |(_, text, start)| start + text.len());
        Expr { kind, span: start.at(start.range().start..self.offsets[last]) }
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(0, text);
        self.next += usize::from(found);
        found
    }

    /// Takes `text` even if it starts a later line.
    pub(super) fn eat_across_lines(&mut self, text: &str) -> bool {
        let lines = (0..).take_while(|&ahead| self.sees(ahead, "\n")).count();
        let found = self.sees(lines, text);
        self.next += if found { lines + 1 } else { 0 };
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub(super) fn expect_end(&self) -> Parsed<()> {
        self.peek(0).map_or(Ok(()), |_| Err(self.expected("nothing more")))
    }

    /// Skips line ends and semicolons, and says whether anything is left.
    pub(super) fn skip_separators(&mut self) -> bool {
        while self.eat("\n") || self.eat(";") {}
        self.peek(0).is_some()
    }

    pub(super) fn expected(&self, wanted: &str) -> Mistake {
        let found = match self.peek(0) {
            None => "the script ends".into(),
            Some((Token::Newline, _)) => "the line ends".into(),
            Some((_, text)) => format!("found `{text}`"),
        };
        let mistake = Mistake::at(&self.here(), format!("expected {wanted}, but {found}"));
        let text = |at: usize| self.tokens.get(at).map_or("", |&(_, text, _)| text);
        let around = [self.next.wrapping_sub(1), self.next, self.next + 1].map(text);
        let help = hints::for_tokens(around).or((wanted == "`{`").then_some(hints::BRACES));
        Mistake { help: help.map(String::from), ..mistake }
    }

    /// Any word, even a keyword.
    pub(super) fn word(&mut self, wanted: &str) -> Parsed<Word> {
        let Some((Token::Word, text)) = self.peek(0) else { return Err(self.expected(wanted)) };
        let word = Word { text: text.into(), span: self.here() };
        self.advance();
        Ok(word)
    }

    pub(super) fn name(&mut self, wanted: &str) -> Parsed<Word> {
        if self.peek(0).is_some_and(|(_, text)| KEYWORDS.contains(&text)) {
            Err(self.expected(wanted))
        } else {
            self.word(wanted)
        }
    }

    /// Goes one level deeper into the tree. The caller puts `depth` back.
    pub(super) fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            let mistake = Mistake::at(&self.here(), format!("this nests over {MAX_NESTING} deep"));
            return Err(mistake.help("name some of its parts with `let`"));
        }
        Ok(())
    }

    /// Items up to `close`, with commas between.
    pub(super) fn separated(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        while !self.eat(close) {
            item(self)?;
            if !self.eat(",") && !self.sees(0, close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(())
    }
}

/// Lines a script's text up with the string that it was written as. An escape may put it out by a few bytes.
fn offsets(Script { text, span }: Script<'_>) -> Vec<usize> {
    let (written, base) = (span.text(), span.range().start);
    if written == text {
        return (base..base + text.len() + 1).collect();
    }
    let mut at = opening_quotes(written).len();
    if let Some(start) = written[at..].find(text) {
        return (0..text.len() + 1).map(|index| base + at + start + index).collect();
    }
    let mut offsets = Vec::with_capacity(text.len() + 1);
    for byte in text.bytes() {
        let ahead = written.as_bytes()[at..].iter().take(2).position(|&other| other == byte);
        offsets.push(base + at + ahead.unwrap_or(0));
        at = written.len().min(at + ahead.map_or(2, |skipped| skipped + 1));
    }
    offsets.push(base + at);
    offsets
}
