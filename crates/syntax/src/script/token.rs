//! The words and signs of a script.

use logos::Logos;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\u{a0}\u{3000}]+")]
#[logos(skip(r"#[^\n]*", allow_greedy = true))]
pub(super) enum Token {
    #[regex(r"[0-9][0-9_]*(\.[0-9][0-9_]*)?%?")]
    Number,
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

pub(super) const KEYWORDS: [&str; 16] = [
    "let", "if", "else", "for", "in", "break", "continue", "return", "and", "or", "not", "true", "false", "none",
    "emit", "because",
];
