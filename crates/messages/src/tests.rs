//! The languages agree with each other, and with the code that uses them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::{Language, say};

/// The variables of each message.
fn variables(language: Language) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
    let (mut messages, mut ids, mut id) = (BTreeMap::<_, BTreeSet<_>>::new(), language.locale().ids(), "");
    for line in language.locale().files.iter().flat_map(|file| file.lines()).filter(|line| !line.starts_with('#')) {
        if line.starts_with(|first: char| first.is_ascii_lowercase()) {
            id = ids.next().unwrap();
        }
        let names = line.split('$').skip(1).map(|rest| rest.split([' ', '}']).next().unwrap());
        messages.entry(id).or_default().extend(names);
    }
    messages.remove("");
    messages
}

/// Every quoted word in the source, the templates and the scripts below a folder.
fn quoted_words(path: &Path, words: &mut BTreeSet<String>) {
    if path.is_dir() && !path.ends_with("tests") {
        fs::read_dir(path).unwrap().for_each(|entry| quoted_words(&entry.unwrap().path(), words));
    } else if path.extension().is_some_and(|end| end == "rs" || end == "html" || end == "js") {
        let is_word = |text: &&str| text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
        words.extend(fs::read_to_string(path).unwrap().split('"').filter(is_word).map(String::from));
    }
}

#[test]
fn every_language_has_every_message_with_the_same_variables() {
    let english = variables(Language::ENGLISH);
    for language in Language::all() {
        let own = variables(language);
        for id in english.keys().chain(own.keys()) {
            assert_eq!(own.get(id), english.get(id), "`{id}` in {language}");
        }
        assert_eq!(language.templates("").len(), english.len());
    }
}

#[test]
fn the_code_uses_every_message_and_no_other() {
    let mut words = BTreeSet::new();
    for name in ["messages", "fight", "pages", "report", "turnwright", "cli"] {
        quoted_words(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name), &mut words);
    }
    let topic = |id: &str| id.split_once('-').filter(|(_, rest)| !rest.is_empty()).map(|(topic, _)| topic.to_owned());
    let ids: BTreeSet<String> = Language::ENGLISH.locale().ids().map(String::from).collect();
    let topics: BTreeSet<_> = ids.iter().map(|id| topic(id)).collect();
    words.retain(|word| topics.contains(&topic(word)));
    assert_eq!(words.symmetric_difference(&ids).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_name_stays_as_it_is_and_is_spaced_by_its_script() {
    let chinese: Language = "zh".parse().unwrap();
    let told = ["白璃", "Ogre", "白a { $unit }"].map(|unit| say!(chinese, "narration-death", unit));
    assert_eq!(told, ["白璃阵亡", "Ogre 阵亡", "白a { $unit } 阵亡"]);
    assert_eq!(say!(Language::ENGLISH, "narration-ready", unit = "白璃", skill = "战技"), "白璃's 战技 is ready");
}

#[test]
fn a_count_is_exact_and_picks_its_plural() {
    let told = [1, 1200, u64::MAX].map(|fights| say!(Language::ENGLISH, "common-fights", fights));
    assert_eq!(told, ["1 fight", "1,200 fights", "18,446,744,073,709,551,615 fights"]);
}
