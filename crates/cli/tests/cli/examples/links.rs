//! Every relative link of the manual leads to a file, and every anchor to a heading.

use std::fs::read_to_string;
use std::path::Path;

use super::pages_in;

#[test]
fn every_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in ["", "docs", "docs/recipes", "docs/rules"].into_iter().flat_map(pages_in) {
        let text = read_to_string(&page).unwrap();
        let dead = links(&text).filter(|link| !link.contains("://") && !leads_somewhere(&page, link));
        broken.extend(dead.map(|link| format!("{}: {link}", page.display())));
    }
    assert!(broken.is_empty(), "these links are broken: {broken:#?}");
}

#[test]
fn links_and_headings_count_only_outside_code_blocks() {
    let page = "# The `run` command: 用法\nSee [a](a.md#b) and ![c](c.png).\n```toml\n# first.toml\nx[0](y)\n```\n";
    assert_eq!(links(page).collect::<Vec<_>>(), ["a.md#b", "c.png"]);
    assert_eq!(anchors(page).collect::<Vec<_>>(), ["the-run-command-用法"]);
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.parent().unwrap().join(file) };
    if anchor.is_empty() {
        return target.exists();
    }
    read_to_string(target).is_ok_and(|text| anchors(&text).any(|known| known == anchor))
}

fn links(page: &str) -> impl Iterator<Item = &str> {
    prose(page).flat_map(|line| line.split("](").skip(1)).filter_map(|rest| Some(rest.split_once(')')?.0))
}

/// The anchor of each heading, as GitHub makes it.
fn anchors(page: &str) -> impl Iterator<Item = String> {
    prose(page).filter(|line| line.starts_with('#')).map(|heading| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&letter| letter.is_alphanumeric() || matches!(letter, '-' | '_')).collect()
    })
}

/// The lines outside code blocks.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("\n```").step_by(2).flat_map(str::lines)
}
