//! Laying one game file over another.

use turnwright_rules::Rules;

use crate::{Folder, load};

fn fingerprint(format: u8, parent: &str, child: &str) -> String {
    let parent = format!(
        "format = {format}\nround = 'draw()'\n{parent}
        sides = [{{ name = 'red', units = [{{ hp = 5 }}] }}, {{ name = 'blue', units = [{{ hp = 5 }}] }}]"
    );
    let child = format!("format = {format}\nextends = 'parent.toml'\n{child}");
    load(&child, &Folder(&[("parent.toml", &parent)])).unwrap().fingerprint()
}

#[test]
fn a_short_form_merges_with_a_long_one_after_format_1() {
    for (parent, child, merged) in [
        (
            "skills.jab = 'kill(target)'",
            "skills.jab.cooldown = 2",
            "skills.jab = { do = 'kill(target)', cooldown = 2 }",
        ),
        ("stats.mana = 5", "stats.mana.max = 9", "stats.mana = { default = 5, max = 9 }"),
        ("stats.mana.max = 9", "stats.mana = 5", "stats.mana = { default = 5, max = 9 }"),
        ("params.level.min = 1", "params.level = 5", "params.level = { default = 5, min = 1 }"),
    ] {
        assert_eq!(fingerprint(2, parent, child), fingerprint(2, "", merged), "{child}");
        assert_eq!(fingerprint(1, parent, child), fingerprint(1, "", child), "{child}");
    }
}

#[test]
fn a_declaration_of_another_kind_replaces_the_inherited_one() {
    for (parent, child) in [
        ("stats.speed = 0", "stats.speed.formula = 'hp'"),
        ("stats.speed.formula = 'hp'", "stats.speed = 0"),
        ("measures.hurt = '1'", "measures.hurt.total = true"),
        ("skills.jab = { do = 'kill(target)', cooldown = 2 }", "skills.jab = 'kill(self)'"),
    ] {
        assert_eq!(fingerprint(2, parent, child), fingerprint(2, "", child), "{child}");
    }
}

#[test]
fn an_upgrade_lists_the_declarations_that_are_read_in_another_way() {
    let parent = "format = 1\nround = 'draw()'\nstats.mana = 5\nsides = [{ name = 'red' }, { name = 'blue' }]";
    let folder = Folder(&[("parent.toml", parent)]);
    let places = |child: &str| -> Vec<String> {
        let child = format!("format = 1\nextends = 'parent.toml'\n{child}");
        let rules = Rules::load("game.toml", child.as_bytes(), &folder).unwrap();
        rules.upgrade("game.toml", &folder).unwrap().unwrap().changes.into_iter().map(|it| it.place).collect()
    };
    assert_eq!(places("stats.mana = 6\nparams.id = '12'\nstats.crit = '5%'"), [""; 0]);
    assert_eq!(places("stats.mana = { max = 9 }"), ["game.toml:3:14"]);
    assert_eq!(places("params.rank = '1/2'"), ["game.toml:3:15"]);
}
