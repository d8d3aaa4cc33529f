//! What differs between two versions of a game.

use turnwright_report::{Media, Row, Section, Statement, Table};

use crate::lab::{Change, Changes};
use crate::reports::phrases::{heads, value_text};
use crate::words::excerpt;
use crate::{Language, say};

const MOST_ROWS: usize = 40;
const LONGEST_VALUE: usize = 60;
/// A headline names the changes if that takes no more characters than this.
const LONGEST_INTRODUCTION: usize = 60;

/// A headline, which begins with the changes if they are few.
pub(super) fn introduce(lang: Language, changes: &Changes, headline: String) -> String {
    let settings = lang.list(
        changes.listed.iter().take(3).map(|change| format!("{} = {}", change.name, value_text(lang, &change.after))),
    );
    let is_setting = |change: &Change| !change.before.is_null() && !change.after.is_null();
    if !(1..=2).contains(&changes.count)
        || settings.chars().count() > LONGEST_INTRODUCTION
        || !changes.listed.iter().all(is_setting)
    {
        return headline;
    }
    say!(lang, "compare-with", settings, headline = lang.continuing(&headline))
}

/// CSV leaves it out, so that a comparison's file stays one table.
pub(super) fn section(lang: Language, changes: &Changes) -> Section {
    if changes.count == 0 {
        return Section::statements(lang.text("compare-changes"), [Statement::new(lang.text("compare-no-changes"))]);
    }
    let row = |Change { name, label, before, after, .. }: &Change| {
        let name = label.as_ref().map_or_else(|| name.clone(), |label| lang.aside(name, label));
        Row::new(name, from_first_difference([before, after].map(|it| value_text(lang, it))))
    };
    let table = Table::new(
        heads(lang, ["head-name", "head-before", "head-after"]),
        changes.listed.iter().take(MOST_ROWS).map(row),
    );
    let more = changes.count - table.rows.len() as u64;
    let note = if more > 0 { say!(lang, "compare-changes-left-out", changes = more) } else { String::new() };
    Section::table(lang.text("compare-changes"), note, table.words_in(&[0, 1, 2]))
        .wide()
        .only_in(Media { csv: false, ..Media::ALL })
}

/// Long texts, cut down to where they begin to differ.
fn from_first_difference(texts: [String; 2]) -> [String; 2] {
    let shared = texts[0].chars().zip(texts[1].chars()).take_while(|(a, b)| a == b).count();
    let is_long = texts.iter().any(|text| text.chars().count() > LONGEST_VALUE);
    let skipped = if is_long { shared.saturating_sub(LONGEST_VALUE / 3) } else { 0 };
    texts.map(|text| {
        let rest: String = text.chars().skip(skipped).collect();
        format!("{}{}", if skipped > 0 { "…" } else { "" }, excerpt(&rest, LONGEST_VALUE))
    })
}
