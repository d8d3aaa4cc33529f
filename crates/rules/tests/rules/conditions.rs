//! Conditions on an answer.

use serde_json::json;
use turnwright_rules::{Condition, Mistakes};

fn holds(text: &str) -> Result<bool, Mistakes> {
    let answer = json!({
        "winner": "red", "win": {"red": 0.6, "blue": "2/5"}, "interval": {"red": [0.55, 0.65]}, "value": null, "measures": {"gold": 7},
    });
    Condition::parse("--first", text)?.holds(&answer, &["red".into(), "blue".into()])
}

#[test]
fn floats_and_fractions_compare_exactly() {
    for text in
        ["win.red + win.blue == 1", "win[red] in 55%..0.6", "interval.red[0] > 1/2", "winner != blue and gold == 7"]
    {
        assert!(holds(text).unwrap(), "{text}");
    }
}

#[test]
fn a_missing_figure_is_neither_large_nor_small() {
    assert!(holds("value == none and not value > 0 and not value <= 0").unwrap());
}

#[test]
fn a_misspelling_shows_whatever_the_answer() {
    assert!(holds("true or winner == reed").unwrap_err().to_string().contains("did you mean `red`?"));
}
