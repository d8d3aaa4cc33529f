//! Which of a grid's two keys runs across the top.

use super::header::{key, names};
use crate::place::quoted;
use crate::{ColumnRequest, ReadReport};

const ACROSS: [char; 5] = ['→', '⇒', '➡', '►', '▶'];
const DOWN: [char; 4] = ['↓', '⇓', '⬇', '▼'];

pub fn is_arrow(letter: char) -> bool {
    ACROSS.contains(&letter) || DOWN.contains(&letter)
}

/// The index of the key that runs across the top. The `corner` decides, or else the `title` above the columns. If
/// neither names a key, it is the second.
pub fn across(keys: &[ColumnRequest], corner: &str, title: &str, report: &mut ReadReport) -> usize {
    let (in_corner, in_title) = (named_in(corner, keys), named_in(title, keys));
    let arrows: Vec<char> = corner.chars().filter(|&letter| is_arrow(letter)).collect();
    let is_only_a_name = |index: usize| {
        let title = key(title.trim_matches(|letter: char| !letter.is_alphanumeric()));
        names(&keys[index]).any(|name| title.strip_prefix(&key(name)).is_some_and(|rest| matches!(rest, "" | "s")))
    };
    let doubt = match (&in_corner[..], &in_title[..]) {
        (&[first, ..], _) if arrows.len() == in_corner.len() && ACROSS.contains(&arrows[0]) => return first,
        (&[first, ..], _) => return 1 - first,
        ([], &[only]) if is_only_a_name(only) => return only,
        ([], [0]) => format!("the title {}", quoted(title)),
        _ if !arrows.is_empty() => format!("the corner {}", quoted(corner)),
        _ => return 1,
    };
    let (first, second) = (&keys[0].name, &keys[1].name);
    report.notes.push(format!(
        "{doubt} is unclear, so the grid was read with `{first}` down the side; write `{first} \\ {second}` or \
         `{second} \\ {first}` in the corner"
    ));
    1
}

/// The indices of the keys that a text names, in its order.
fn named_in(text: &str, keys: &[ColumnRequest]) -> Vec<usize> {
    let text = key(text);
    let position = |index: usize| names(&keys[index]).filter_map(|name| text.find(&key(name))).min();
    let mut named: Vec<usize> = (0..2).filter(|&index| position(index).is_some()).collect();
    named.sort_by_key(|&index| position(index));
    named
}
