//! A script that stops at an editor's cursor.

use std::ops::Range;

use super::ast::Expr;
use super::token::{Token, tokens};
use super::{Script, parse_script};
use crate::Source;

/// The name that stands for the word at the cursor.
pub const CURSOR: &str = "_cursor_";

/// How many lines, and how many tokens of the last line, may be tried without.
const MOST_TRIES: usize = 40;

/// What comes next in a script.
pub enum Next {
    /// A name, which is [`CURSOR`] in this finished script.
    Name(Box<Expr>),
    /// More of a name in quotes, whose text starts at this offset.
    Quoted(usize),
    /// More of a comment, or the name of something new.
    Anything,
}

/// Whether a letter can be a part of a name.
pub fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// What comes after `before`, which ends between words. What stops it from being parsed is left out.
pub fn next_in_script(before: &str) -> Next {
    let text = format!("{before}{CURSOR}");
    let line = text.rfind('\n').map_or(0, |at| at + 1);
    let last_line: Vec<_> = tokens(&text[line..]).map(|(token, at)| (token, line + at.start..line + at.end)).collect();
    if let Some((_, open)) =
        last_line.iter().find(|(token, at)| token.is_err() && text[at.start..].starts_with(['\'', '"']))
    {
        return Next::Quoted(open.start + 1);
    }
    let mut backwards = last_line.iter().rev().map(|(_, at)| &text[at.clone()]);
    if backwards.next() != Some(CURSOR) || matches!(backwards.next(), Some("let" | "for" | "emit" | ":")) {
        return Next::Anything;
    }
    let line_ends: Vec<usize> = text.rmatch_indices('\n').map(|(at, _)| at + 1).chain([0]).take(MOST_TRIES).collect();
    let mut lines: Vec<_> = line_ends.windows(2).map(|pair| pair[1]..pair[0]).collect();
    // A line that leaves a bracket open is the likeliest to be at fault.
    let count = |line: &Range<usize>, signs: [char; 2]| text[line.clone()].matches(signs).count();
    lines.sort_by_key(|line| count(line, ['(', '[']) == count(line, [')', ']']));
    let without_a_line = lines.iter().map(|line| format!("{}{}", &text[..line.start], &text[line.end..]));
    let tails = last_line[last_line.len().saturating_sub(MOST_TRIES)..].iter().map(|(_, at)| &text[at.start..]);
    let without_the_start = tails.clone().map(|tail| format!("{}{tail}", &text[..line]));
    let mut tries =
        [text.clone()].into_iter().chain(without_a_line).chain(without_the_start).chain(tails.map(String::from));
    tries.find_map(|text| parse_closed(&text)).map_or(Next::Anything, |script| Next::Name(Box::new(script)))
}

/// Parses a text after closing its brackets, and giving a body to each `if` and `for` that lacks one.
fn parse_closed(text: &str) -> Option<Expr> {
    const BODY: &str = " {}";
    let (mut closers, mut previous) = (Vec::new(), "");
    for (token, range) in tokens(text) {
        let word = &text[range];
        match word {
            "if" | "for" if token == Ok(Token::Word) && previous != "." => closers.push(BODY),
            "(" => closers.push(")"),
            "[" => closers.push("]"),
            "{" => {
                closers.pop_if(|closer| *closer == BODY);
                closers.push("}");
            }
            ")" | "]" | "}" => drop(closers.pop()),
            _ => {}
        }
        previous = word;
    }
    let closed: String = [text].into_iter().chain(closers.into_iter().rev()).collect();
    parse_script(Script { text: &closed, span: &Source::whole(CURSOR, &closed) }).ok()
}
