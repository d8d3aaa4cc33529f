//! A change of value in words.

use std::collections::HashMap;

use crate::{Language, Value, say};

/// Lists of no more items than this are shown whole.
const FEW_ITEMS: usize = 3;

/// `before → after`, or only the difference between long lists. `show` puts a value or an item into words.
pub(crate) fn change(lang: Language, before: &Value, after: &Value, show: impl Fn(&Value) -> String) -> String {
    match (before, after) {
        (Value::List(old), Value::List(new)) if old.len().max(new.len()) > FEW_ITEMS => {
            let [old, new] = [old, new].map(|items| items.iter().map(&show).collect::<Vec<_>>());
            difference(lang, &old, &new)
        }
        _ => format!("{} → {}", show(before), show(after)),
    }
}

fn difference(lang: Language, old: &[String], new: &[String]) -> String {
    let (gained, lost) = (surplus(new, old), surplus(old, new));
    if gained.is_empty() && lost.is_empty() {
        return lang.text(if old == new { "narration-unchanged" } else { "narration-reordered" });
    }
    // A sign before a number would read as arithmetic.
    if gained.iter().chain(&lost).any(|item| item.starts_with(|first: char| first == '-' || first.is_ascii_digit())) {
        let parts =
            [("narration-gains", gained), ("narration-loses", lost)].into_iter().filter(|(_, items)| !items.is_empty());
        return lang.statements(parts.map(|(id, items)| say!(lang, id, items = lang.list(items))));
    }
    lang.list(gained.iter().map(|item| format!("+{item}")).chain(lost.iter().map(|item| format!("-{item}"))))
}

/// What `items` has more of than `others`, in its own order.
fn surplus(items: &[String], others: &[String]) -> Vec<String> {
    let mut counts = HashMap::<&String, i64>::new();
    items.iter().for_each(|item| *counts.entry(item).or_default() += 1);
    others.iter().for_each(|item| *counts.entry(item).or_default() -= 1);
    let counted = |item: &String| match counts.remove(item)? {
        ..=0 => None,
        1 => Some(item.clone()),
        copies => Some(format!("{item} ×{copies}")),
    };
    items.iter().filter_map(counted).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn told(before: &str, after: &str) -> String {
        let pile = |items: &str| Value::List(items.split_whitespace().map(Value::from_text).collect());
        change(Language::ENGLISH, &pile(before), &pile(after), crate::words::shown)
    }

    #[test]
    fn long_lists_are_told_by_their_difference() {
        assert_eq!(told("a b c", "a"), "[a, b, c] → [a]");
        assert_eq!(told("a b c", "a b a c"), "+a");
        assert_eq!(told("a b b c", "d c a"), "+d, -b ×2");
        assert_eq!(told("a b b c", "b a c b"), "reordered");
        assert_eq!(told("1 2 3 4", "1 2 -5 4"), "gains -5; loses 3");
    }
}
