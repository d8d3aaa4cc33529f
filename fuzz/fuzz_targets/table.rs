//! Any bytes as a table, in the format that the first byte picks.
#![no_main]

use std::sync::LazyLock;

use turnwright_rules::{Files, Rules};

struct Only<'a>(&'a [u8]);

impl Files for Only<'_> {
    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        Ok(self.0.into())
    }
}

static DUEL: LazyLock<Rules> = LazyLock::new(|| Rules::builtin("duel").unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let path = ["a.csv", "a.tsv", "a.json", "a.toml", "a.xlsx", "a.ods", "a.xls", "a.txt"][usize::from(choice % 8)];
    let mut params = DUEL.defaults();
    let set = params.set_text(if choice & 8 == 0 { "team_a" } else { "chart" }, path, &Only(bytes));
    if let Err(mistakes) = set.and_then(|()| params.bind()) {
        assert!(!mistakes.to_string().is_empty());
    }
});
