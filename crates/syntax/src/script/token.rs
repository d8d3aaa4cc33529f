//! The words and signs of a script.

use std::ops::Range;

use logos::Logos;

use super::dice;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\u{a0}\u{3000}]+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
pub(super) enum Token {
    #[regex(r"[0-9][0-9_]*(\.[0-9][0-9_]*)?%?")]
    Number,
    /// The pattern is for plain dice. [`tokens`] finds the others.
    #[regex(r"[0-9]*d[0-9]+", priority = 10)]
    Dice,
    #[regex(r#""([^"\\\n]|\\[^\n])*"|'([^'\\\n]|\\[^\n])*'"#)]
    Text,
    /// Keywords are words too, so that a field may be called anything.
    #[regex(r"[_\p{XID_Start}]\p{XID_Continue}*")]
    Word,
    #[regex(r"[-+*/=!<>]=|=>|\.\.|\?\?|[-+*/=<>.,:?()\[\]{}]")]
    Sign,
    #[token("\n")]
    Newline,
    #[token(";")]
    Semicolon,
}

/// Each token of a script with its place. An error is a sign that means nothing.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (Result<Token, ()>, Range<usize>)> {
    let mut lexer = Token::lexer(text);
    std::iter::from_fn(move || {
        let (token, span) = (lexer.next()?, lexer.span());
        let length = dice::length(&text[span.start..]).filter(|&length| length > span.len());
        // Text that can be read as a name, or as a name in a comparison, stays that: `D6`, `d6ro<3`.
        let is_no_name =
            |&length: &usize| token != Ok(Token::Word) || text[span.start..][..length].contains(['%', '!']);
        let Some(length) = length.filter(is_no_name) else { return Some((token, span)) };
        lexer.bump(length - span.len());
        Some((Ok(Token::Dice), lexer.span()))
    })
}

/// The words that can't be names.
pub const KEYWORDS: [&str; 16] = [
    "let", "if", "else", "for", "in", "break", "continue", "return", "and", "or", "not", "true", "false", "none",
    "emit", "because",
];
