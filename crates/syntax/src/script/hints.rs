//! Help for what other languages write in another way.

pub(super) const BRACES: &str = "a body goes in braces, as in `if condition { … } else { … }`";

/// Help for a sign that means nothing.
pub(super) fn for_sign(sign: char) -> Option<&'static str> {
    Some(match sign {
        '&' | '|' | '!' => "write `and`, `or` and `not`",
        '%' => "write `mod(a, b)` for a remainder, and `50%` with no space for a half",
        '^' => "write `pow(a, b)`",
        '"' | '\'' => "close the quotes on the same line",
        '‘' | '’' | '“' | '”' | '`' => "write a name in straight quotes, as in 'fire'",
        '×' | '÷' | '−' | '–' => "write `*`, `/` and `-`",
        '≤' | '≥' | '≠' | '~' => "write `<=`, `>=` and `!=`",
        '！'..='～' | '。' | '、' | '【' | '】' => "this is a full-width sign: type the ASCII one",
        _ => return None,
    })
}

/// Help for a token that can't stand where it does. It is given between the tokens before and after it.
pub(super) fn for_tokens(around: [&str; 3]) -> Option<&'static str> {
    Some(match around {
        ["==" | "!=", "=", _] => "write `==` and `!=`",
        [_, "=>", _] | [_, "=", "<"] | ["<", ">", _] => "write `<=`, `>=` and `!=`",
        [_, "=", _] => "`==` compares, and `=` assigns",
        [_, "?", "."] => "`a.field ?? b` gives `b` if there is no `a`",
        [_, "?" | "if", _] => "to choose between two values, write `if condition { a } else { b }`",
        ["elif" | "elsif" | "elseif", ..] | [_, "elif" | "elsif" | "elseif", _] => "write `else if`",
        ["*", "*", _] => "write `pow(a, b)`",
        ["/", "/" | "*", _] | [_, "/", "/" | "*"] => "`#` starts a comment, and `floor(a / b)` rounds a quotient down",
        ["+", "+", _] | [_, "+", "+"] => "write `x += 1`",
        ["\n", "+" | "*" | "/" | "and" | "or", _] => "a line that goes on must end with its operator",
        ["var" | "const" | "local" | "int" | "float", _, "="] => "write `let x = …`",
        ["function" | "def" | "fn", _, "("] => "a function goes under `[functions]`",
        ["for", "(", _] => "write `for i in 1..3 { … }`",
        [_, ".", digits] if digits.starts_with(|first: char| first.is_ascii_digit()) => {
            "write a digit before the point"
        }
        [percentage, digits, _] if percentage.ends_with('%') && digits.parse::<u64>().is_ok() => for_sign('%')?,
        _ => return None,
    })
}

#[test]
fn the_habits_of_other_languages_get_help() {
    let cases = [
        ("f(a > 3 ? 1 : 2)", "if condition { a }"),
        ("f(1 if a else 2)", "if condition { a }"),
        ("if a then f() end", "braces"),
        ("if (a) f()", "braces"),
        ("if a: f()", "braces"),
        ("if a { f() } elif b { g() }", "else if"),
        ("if a { f() }\nelif b { g() }", "else if"),
        ("if a = b { f() }", "`==` compares"),
        ("if a === b { f() }", "write `==`"),
        ("if a.b => 3 { f() }", "`>=`"),
        ("a <> b", "`!=`"),
        ("a ≥ b", "`>=`"),
        ("2 ** 3", "pow"),
        ("f() // why", "comment"),
        ("// why\nf()", "comment"),
        ("x++", "+= 1"),
        ("let x = 1\n+ 2", "end with its operator"),
        ("var x = 1", "let x"),
        ("for (i = 0; i < 3; i += 1) { f() }", "for i in"),
        ("f(.5)", "digit"),
        ("f(10%3)", "mod"),
        ("f(‘a’)", "straight"),
        ("f()：", "full-width"),
    ];
    for (text, words) in cases {
        let mistake = super::parse_script(super::Script { text, span: &crate::Source::whole("f", text) }).unwrap_err();
        assert!(mistake.help.unwrap_or_default().contains(words), "{text}");
    }
}
