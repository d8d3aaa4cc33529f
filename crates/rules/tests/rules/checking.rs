//! What the check of scripts refuses, warns of and lets pass, in each format.

use turnwright_rules::{Game, Mistake, Mistakes, Options};

use crate::{Folder, load};

/// A sound game with more keys at its top.
fn game(format: u8, top: &str, files: &[(&str, &str)]) -> Result<Game, Mistakes> {
    let text = format!(
        "format = {format}\nextends = 'sides-alternate'\n{top}
        stats.power = 1
        vars.n = 0
        skills.jab = 'damage(target, self.power)'
        sides = [
          {{ name = 'red', units = [{{ hp = 5, skills = ['jab'] }}] }},
          {{ name = 'blue', units = [{{ hp = 5, skills = ['jab'] }}] }},
        ]"
    );
    load(&text, &Folder(files))
}

fn messages(mistakes: &[Mistake]) -> Vec<String> {
    mistakes.iter().map(|mistake| mistake.message.clone()).collect()
}

fn mistakes_of(game: Result<Game, Mistakes>) -> Vec<Mistake> {
    game.and_then(|game| game.check()).err().map_or(Vec::new(), |mistakes| mistakes.0)
}

fn mistakes(format: u8, top: &str) -> Vec<String> {
    messages(&mistakes_of(game(format, top, &[])))
}

fn warnings(format: u8, top: &str) -> Vec<String> {
    let game = game(format, top, &[]).unwrap();
    game.check().unwrap();
    messages(game.warnings().unwrap())
}

/// The file, the position and the message of each mistake.
fn located(mistakes: &[Mistake]) -> Vec<String> {
    let line = |mistake: &Mistake| {
        let (file, (line, _)) = (mistake.file().unwrap(), mistake.position().unwrap());
        format!("{}:{line} {}", file.split(',').next().unwrap(), mistake.message)
    };
    mistakes.iter().map(line).collect()
}

#[test]
fn every_mistake_of_a_script_is_reported_and_causes_no_other() {
    let top =
        "on.turn_start = 'let foe = frnt(blue); damage(foe, foe.hp + 1); heal(self, tru); n = self.powr * 2 + red'";
    for format in [1, 2] {
        assert_eq!(
            mistakes(format, top),
            [
                "there is no function `frnt`",
                "there is no name `tru`",
                "there is no stat `powr`",
                "expected a number, but this gives a side"
            ]
        );
    }
}

#[test]
fn scripts_cells_and_references_are_reported_together() {
    let top = "params.moves = { default = 'moves.csv', columns = { name = 'name', do = 'formula', when = 'formula' } }
        every_skill.from = 'moves'
        statuses.burn = { clock = 'turn_edn', add.pwer = 1, on.tick = 'damage(slef, 1)' }";
    let moves = "name,do,when\nkick,\"damage(target, powr)\",true\nmend,\"heal(self, 1)\",chance(1/2)\n";
    assert_eq!(
        located(&mistakes_of(game(2, top, &[("moves.csv", moves)]))),
        [
            "game.toml:5 there is no clock `turn_edn`",
            "game.toml:5 there is no modifiable stat `pwer`",
            "game.toml:5 there is no name `slef`",
            "moves.csv:2 there is no name `powr`",
            "moves.csv:3 this rolls dice where only a plain formula is allowed",
        ]
    );
}

#[test]
fn a_wrong_starting_stat_hides_no_other_mistake() {
    let text = "format = 2\nround = 'trun(front(red))'
        params.heroes = { default = 'heroes.csv', columns = { level = 'number', hp = 'formula' } }
        sides = [{ name = 'red', units = 'heroes' }, { name = 'blue', units = [{ hp = 1 }] }]";
    let heroes = "level,hp\n1,levle * 2\n2,level * 2\n3,flor(level)\n";
    assert_eq!(
        located(&mistakes_of(load(text, &Folder(&[("heroes.csv", heroes)])))),
        [
            "game.toml:2 there is no function `trun`",
            "heroes.csv:2 there is no name `levle`",
            "heroes.csv:4 there is no function `flor`"
        ]
    );
}

#[test]
fn every_wrong_cell_of_a_table_is_reported() {
    let top =
        "params.rows = { default = 'rows.csv', columns = { hp = { type = 'number', min = 1 }, hit = 'formula' } }";
    let rows_of = |csv| -> Vec<usize> {
        mistakes_of(game(2, top, &[("rows.csv", csv)])).iter().map(|it| it.position().unwrap().0).collect()
    };
    assert_eq!(rows_of("hp,hit\nten,1\n2,1\nmany,1\n"), [2, 4]);
    assert_eq!(rows_of("hp,hit\n0,1\n2,1 +\n-1,1\n"), [2, 4, 3]);
    let many = format!("hp,hit\n{}", "x,1\n".repeat(500));
    assert_eq!(rows_of(&many).len(), 100);
}

#[test]
fn what_no_fight_reaches_is_a_warning_in_format_1_and_a_mistake_after() {
    for (top, message) in [
        ("functions.'spare(u: unit)' = 'u.hpp'", "there is no stat `hpp`"),
        ("functions.'spare(x)' = 'x.anything + nonsense(x)'", "there is no function `nonsense`"),
        ("functions.'spare(x = nope)' = 'x'", "there is no name `nope`"),
        ("functions.'spare()' = 'spare()'", "`spare` calls itself, directly or through others"),
        ("params.bonus = { type = 'formula', default = 'self.hp + nope' }", "there is no name `nope`"),
        ("statuses.burn.lasts = 'nope'", "there is no name `nope`"),
        (
            "params.level = 3\ntactics.calm = {}
             tactics.wary = { phases = [{ when = 'level > 2', tactics = 'calm' }], score = 'nope' }",
            "there is no name `nope`",
        ),
    ] {
        assert_eq!(warnings(1, top), [message]);
        assert_eq!(mistakes(2, top), [message]);
    }
    assert_eq!(mistakes(2, "targets.weakest = 'one(enemys(self))'"), ["there is no function `enemys`"]);
}

#[test]
fn what_only_the_values_can_settle_is_let_pass() {
    for top in [
        // On loading, a local may change its type, and only one branch gives a value.
        "functions.'squares()' = 'let all = []; for i in 1..3 { all += [i * i] }; sum(all)'\nvars.m = 'squares()'",
        "functions.'either(x)' = '1 + if x > 0 { x } else { red }'\nvars.m = 'either(1)'",
        // Each row is read where its names are known.
        "params.rules = { columns = { x = 'formula' }, default = [{ x = 'self.hp' }, { x = 'amount' }] }
         on.turn_start = 'let at = 0; n = rules[at].x'\non.damaged = 'n = rules[1].x'",
        "functions.'bonus(x = none)' = 'if x == none { 0 } else { x + 1 }'\non.turn_start = 'n = bonus() + bonus(2)'",
    ] {
        for format in [1, 2] {
            assert_eq!(warnings(format, top), [""; 0], "{top}");
        }
    }
}

#[test]
fn an_unset_param_may_be_used_only_behind_a_test() {
    let optional = |script| format!("params.cap = {{ type = 'number', optional = true }}\non.turn_start = '{script}'");
    assert_eq!(mistakes(2, &optional("if cap != none and n > cap { n = cap }; n += cap ?? 1")), [""; 0]);
    assert_eq!(mistakes(2, &optional("if cap != none { n = cpa }")), ["there is no name `cpa`"]);
    assert_eq!(mistakes(2, &optional("n = cap + 1")), ["expected a number, but this gives none"]);
}

#[test]
fn statuses_items_and_names_are_checked_as_they_are_lowered() {
    let with = |script: &str| {
        let top = format!(
            "params.buffs.columns = {{ name = 'name', size = 'number', lasts = 'formula', 'on.tick' = 'formula' }}
            params.buffs.default = [{{ name = 'burn', size = 2, lasts = 'status.size', 'on.tick' = 'damage(self, stacks)' }}]
            params.boss.fields = {{ rage = 3 }}
            statuses.buff = {{ from = 'buffs', instances = 'source', fields.heat = 0 }}
            vars.deck = {{ default = [1, 2, 3], type = 'numbers', most = 3 }}
            on.used = '''{script}'''"
        );
        mistakes(2, &top)
    };
    let sound = "for u in targets { apply(u, burn, heat = boss.rage + D6 + 4d6kh3 + successes(3, 1/2)) }
        for s in statuses(self) { s.heat += s.size; say('{} from {}', s, s.source); remove(self, s) }
        deck[0] = sum(deck[1..2]); self['power'] += self[pick(['power', 'hp'])]; leave(self); enter(self)";
    assert_eq!(with(sound), [""; 0]);
    for (script, message) in [
        ("n = status(self, burn).sise", "there is no field of `buff` called `sise`"),
        ("status(self, burn).size = 1", "a status's `size` can't be assigned to"),
        ("n = boss.rgae", "there is no field `rgae`"),
        ("self['powr'] = 1", "there is no stat `powr`"),
        ("self['alive'] = false", "`alive` can't be assigned to"),
        ("deck[0] = self", "expected a number, but this gives a unit"),
        ("deck[0..1] = [1]", "only an item of a list in a local, a var or a stat can be assigned to"),
        ("n = deck[0..1]", "expected a number, but this gives a list"),
        ("say('{} and {}', n)", "this text has 2 `{}`, and is given 1 values"),
    ] {
        // No fight takes this branch, so only the checker can find the mistake.
        assert_eq!(with(&format!("if false {{ {script} }}")), [message]);
    }
}

/// A fight that can read the round never repeats a position, so it must not look for a stalemate.
#[test]
fn the_round_is_state_wherever_a_rule_can_read_it() {
    let keeps_round = |format, top: &str| {
        let program = game(format, top, &[]).unwrap().compile(&Options::default()).unwrap().program;
        program.arrays.iter().any(|array| array.name == "rounds, as read")
    };
    let rows = "params.rules = { columns = { x = 'formula' }, default = [{ x = '1' }, { x = 'round' }] }";
    for (top, in_format_1, in_format_2) in [
        ("measures.length = 'round'", false, false),
        ("functions.'spare()' = 'round'", false, false),
        ("on.turn_start = 'if false { n = round }'", true, true),
        ("on.healed = 'n = round'", false, true),
        (&format!("{rows}\non.turn_start = 'n = rules[1].x'"), true, true),
        (&format!("{rows}\non.turn_start = 'n = rules[0].x'"), false, true),
        (&format!("{rows}\nparams.at = 2\non.turn_start = 'if false {{ n = rules[at - 1].x }}'"), true, true),
        // Only the lowering finds which row this is.
        (&format!("{rows}\non.turn_start = 'let at = 1; n = rules[at].x'"), true, true),
    ] {
        assert_eq!([1, 2].map(|format| keeps_round(format, top)), [in_format_1, in_format_2], "{top}");
    }
}

#[test]
fn wrong_cells_and_broken_scripts_hide_no_other_mistake_and_cause_none() {
    let top = "params.moves = { default = 'moves.csv', columns = { name = 'name', pow = 'number', do = 'formula' } }
        every_skill.from = 'moves'
        params.limit = { default = -1, min = 0 }
        functions.'bonus(u)' = 'u.power +'
        skills.cut = 'damage(target, bonus(self) + limit); heal(targt, 1)'";
    let moves = "name,pow,do\nfirst,1x,\"heal(self, 1\"\nsecond,2,\"heal(self, powr)\"\n";
    let found = messages(&mistakes_of(game(2, top, &[("moves.csv", moves)])));
    let wanted = ["script ends", "`1x`", "expected `,` or `)`", "at least 0", "`targt`", "`powr`"];
    assert_eq!(found.len(), wanted.len(), "{found:#?}");
    for words in wanted {
        assert!(found.iter().any(|message| message.contains(words)), "{words} is not in {found:#?}");
    }
}

#[test]
fn every_cell_that_names_nothing_is_reported_with_the_scripts() {
    let top = "params.kits = { default = 'kits.csv', columns = { skills = 'skills' } }\nskills.cut = 'heal(targt, 1)'";
    assert_eq!(
        located(&mistakes_of(game(2, top, &[("kits.csv", "skills\njub\njab\ncat\n")]))),
        [
            "game.toml:4 there is no name `targt`",
            "kits.csv:2 there is no skill `jub`",
            "kits.csv:4 there is no skill `cat`"
        ]
    );
}
