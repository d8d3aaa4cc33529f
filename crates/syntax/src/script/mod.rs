//! The script language: its tokens, its tree and its parser.

pub mod ast;
mod dice;
mod expression;
mod hints;
mod parser;
mod statement;
mod token;
pub mod unfinished;

use crate::{Mistake, Span};
use ast::{Expr, Function};
use parser::Parser;
pub use token::KEYWORDS;
use token::Token;

/// The text of a script, and where it was written, which may be a string with quotes and escapes.
#[derive(Clone, Copy)]
pub struct Script<'a> {
    /// The text, with escapes undone.
    pub text: &'a str,
    /// Where it was written.
    pub span: &'a Span,
}

/// Reads statements, of which the last may give a value.
pub fn parse_script(script: Script<'_>) -> Result<Expr, Mistake> {
    let mut parser = Parser::new(script)?;
    let body = parser.statements(None)?;
    Ok(body.simplified())
}

/// Reads `name(param, param: type = default)`, as the head of a function with this body.
pub fn parse_signature(script: Script<'_>, body: Expr) -> Result<Function, Mistake> {
    let mut parser = Parser::new(script)?;
    let function = parser.function(|_| Ok(body))?;
    parser.expect_end()?;
    Ok(function)
}

/// Reads a file of `fn name(params) { body }`.
pub fn parse_functions(file: &Span) -> Result<Vec<Function>, Mistake> {
    let mut parser = Parser::new(Script { text: file.text(), span: file })?;
    let mut functions = Vec::new();
    while parser.skip_separators() {
        parser.name("`fn`")?;
        functions.push(parser.function(Parser::block)?);
    }
    Ok(functions)
}

/// A script's tokens, without its comments and layout.
pub fn canonical_tokens(text: &str) -> Vec<&str> {
    let mut tokens: Vec<&str> = Vec::new();
    let mut brackets = Vec::new();
    for (token, range) in token::tokens(text) {
        let word = &text[range];
        match word {
            "(" | "[" | "{" => brackets.push(word),
            ")" | "]" | "}" => drop(brackets.pop()),
            _ => {}
        }
        if matches!(word, "}" | "else") && tokens.last() == Some(&";") {
            tokens.pop();
        }
        if !matches!(token, Ok(Token::Newline | Token::Semicolon)) {
            tokens.push(word);
        } else if !matches!(tokens.last(), None | Some(&(";" | "{"))) && matches!(brackets.last(), None | Some(&"{")) {
            tokens.push(";");
        }
    }
    tokens.pop_if(|last| *last == ";");
    tokens
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    fn mistake(text: &str) -> String {
        let error = parse_script(Script { text, span: &Source::whole("f", text) }).unwrap_err();
        format!("{}: {}", error.span.unwrap(), error.message)
    }

    #[test]
    fn layout_and_comments_are_no_tokens() {
        assert_eq!(
            canonical_tokens("\nif a {\n  f(1,\n 2) # why\n}\nelse { g() }\n"),
            canonical_tokens("if a{f(1,2)}else{g();}")
        );
        assert_ne!(canonical_tokens("a\n-b"), canonical_tokens("a -b"));
    }

    #[test]
    fn scripts_from_before_the_longer_dice_keep_their_tokens() {
        let cases = [
            ("d6!=3", "d6 != 3"),
            ("D6+dF+d20kh1", "D6 + dF + d20kh1"),
            ("d6ro<3", "d6ro < 3"),
            ("D6!=dF", "D6 != dF"),
            ("x<2d6or 2d6in y", "x < 2d6 or 2d6 in y"),
            ("1..2d6", "1 .. 2d6"),
        ];
        for (text, tokens) in cases {
            assert_eq!(canonical_tokens(text).join(" "), tokens);
        }
        assert_eq!(canonical_tokens("d6!==3+2d6ro<3*d%-D6!").join(" "), "d6! == 3 + 2d6ro<3 * d% - D6!");
    }

    #[test]
    fn mistakes_have_places() {
        assert_eq!(mistake("let x = 1\nf(x"), "f:2:4: expected `,` or `)`, but the script ends");
        assert_eq!(mistake("1 + 4d6r1"), "f:1:8: `r1` is no part of dice");
        assert_eq!(mistake("1 < 2 < 3"), "f:1:7: comparisons don't chain");
        assert_eq!(mistake("伤害 && b"), "f:1:4: `&` means nothing here");
    }

    #[test]
    fn a_while_loop_is_refused_by_name() {
        for text in ["while x { f() }", "while (x > 0) { f() }", "while not x { f() }", "while (a) < b { f() }"] {
            assert_eq!(mistake(text), "f:1:1: there is no `while`");
        }
        let text = "let while = 1; while += 1";
        assert!(parse_script(Script { text, span: &Source::whole("f", text) }).is_ok());
    }

    #[test]
    fn no_script_is_deep_enough_to_exhaust_the_stack() {
        for text in ["(".repeat(9999), "-".repeat(9999), "1+".repeat(9999) + "1", "a".to_owned() + &".b".repeat(9999)] {
            assert!(mistake(&text).contains("nests"), "{}", &text[..9]);
        }
    }
}
