//! Slips that would otherwise pass in silence, or be blamed on something else.

use turnwright_rules::{Mistake, NoFiles, Rules};

use crate::load;

/// The mistakes of a sound game with more lines at its end.
fn mistakes(format: u8, end: &str) -> Vec<Mistake> {
    let text = format!(
        "format = {format}\nextends = 'sides-alternate'
        sides = [{{ name = 'red', tactics = {{}}, units = [{{ hp = 5 }}] }}, {{ name = 'blue', units = [{{ hp = 5 }}] }}]
        {end}"
    );
    load(&text, &NoFiles).and_then(|game| game.check()).err().map_or(Vec::new(), |mistakes| mistakes.0)
}

/// Asserts that there is one mistake, whose message or help has these words.
#[track_caller]
fn refused(end: &str, words: &str) {
    let found = mistakes(2, end);
    let says = |it: &Mistake| format!("{} {}", it.message, it.help.as_deref().unwrap_or_default()).contains(words);
    assert!(matches!(&found[..], [only] if says(only)), "{end}\n{found:#?}");
}

#[track_caller]
fn accepted(format: u8, end: &str) {
    let found = mistakes(format, end);
    assert!(found.is_empty(), "{end}\n{found:#?}");
}

#[test]
fn a_key_of_the_whole_game_is_refused_below_a_section() {
    let silent_in_format_1 = [
        "[stats]\nmax_rounds = 40",
        "[vars]\nfield = 2",
        "[params]\nlimit = 9\nmax_rounds = 'limit'",
        "[params]\ndeaths = 'round_end'",
        "[params]\nrequires = ['1 < 2']",
        "[params]\nround = 'by_speed()'",
        "[params]\ntie = 'red'",
        "[params]\nextends = 'by-speed'",
        "[measures]\nmax_rounds = 40",
        "[skills]\nround = 'for u in living() { turn(u) }'",
        "[skills]\nending = 'if round > 9 { win(red) }'",
        "[skills]\nevery_skill.cooldown = 2",
        "[every_skill.fields]\nmax_rounds = 40",
        "[tactics.calm.answers]\nmax_rounds = 40",
    ];
    let blamed_on_something_else = [
        "[stats]\ndead_when = 'self.hp < 0'",
        "[stats]\non.turn_start = 'heal(self, 1)'",
        "[stats]\nparams.power = 3",
        "[statuses]\ntiming.scripts_finish = false",
        "[functions]\nmax_rounds = 40",
        "[vars]\nprefer = [{ more = 'hp', of = 'red' }]",
    ];
    for end in silent_in_format_1.iter().chain(&blamed_on_something_else) {
        refused(end, "move it above the first `[section]`");
    }
    silent_in_format_1.iter().for_each(|end| accepted(1, end));
}

#[test]
fn a_name_of_the_games_own_may_be_that_of_a_key() {
    for end in [
        "max_rounds = 'max_rounds'\n[params]\nmax_rounds = 40",
        "on.turn_start = 'self.max_rounds -= 1'\n[stats]\nmax_rounds = 6",
        "on.round_end = 'field += 1'\n[vars]\nfield = 1\nround = 0",
        "params.max_rounds = 40",
        "[params]\nmax_rounds = { default = 40 }\nformat = 'singles'\ntargets = 3\ntactics = 'calm'",
        "[params]\nskills.columns.name = 'name'\nskills.default = []",
        "[measures]\nending = 'winner != none'\nround = 'rounds'",
        "[stats]\ndeaths = 0\nfield = 0",
        "[measures]\ndeaths = 'count(fallen(red))'\ntie = 'winner == none'\nmax_rounds = 'rounds == 40'",
        "every_skill.fields.power = 1\n[skills]\nround = 'damage(target, 6)'\njudge.power = 2\ntactics = { power = 3 }",
    ] {
        accepted(2, end);
    }
}

#[test]
fn what_has_no_effect_is_refused_only_after_format_1() {
    for (end, words) in [
        ("skills.cut = ['damage(target, 1)', 'heal(self, 1)']", "a script is one string"),
        ("skills.cut = '2d6'", "damage(target"),
        ("skills.cut = 'chance(1/2); damage(target, 1)'", "test it with `if`"),
        ("skills.cut = '''let x = 4\n- max(1, 2)\ndamage(target, x)'''", "end with its operator"),
        ("skills.cut = 'if chance(30) { damage(target, 1) }'", "`30%`"),
        ("[skills]\ncooldown = 3\ncut = 'damage(target, 1)'", "does nothing with it"),
        ("on.incoming_damage = 'max(0, amount - 1)'", "amount = "),
        ("on.incoming_damage = 'if amount < 2 { return 0 }'", "amount = "),
        ("on.outgoing_healing = 'if amount < 2 { let amount = 2 }'", "amount = "),
        ("ending = 'round > 9'", "win(side)"),
        ("functions.'f(x)' = '1'\nfunctions.'f(x, y)' = '2'", "two functions called `f`"),
        ("params.d1 = 5", "as a die"),
        ("params.rows = { columns.hp = 'number', default = [], min = 1 }", "one of its columns"),
        ("statuses.burn.tags = 'fire, magic'", "write a list"),
        ("statuses.burn.lasts = 2\nskills.cut = 'apply(target, burn, stacks = 3)'", "`burn` doesn't stack"),
    ] {
        refused(end, words);
        accepted(1, end);
    }
    refused("params.hero.fields.hp = 'whole'", "and not its type");
    accepted(2, "params.hero.fields.kind = { type = 'name', default = 'unit' }");
    for end in [
        "skills = { wait = 'none', rest = '0', pass = '', stop = \"fail('never')\" }",
        "skills.cut = 'sum(enemies(self), damage(it, 1))'",
        "on.incoming_damage = 'let amount = amount / 2; return heal(self, amount)'",
        "params.pages = { columns.run = 'formula', default = [{ run = 'damage(self, 1)' }] }
         on.turn_start = 'sum(pages, it.run)'",
    ] {
        accepted(2, end);
    }
}

#[test]
fn a_quoted_fraction_is_a_number_after_format_1() {
    let roll = |declaration: &str, p: &str| format!("{declaration}\nskills.cut = 'if chance({p}) {{ kill(target) }}'");
    for end in [
        roll("params.p = '33%'", "p"),
        roll("params.p = ['1/3', 1]", "p[0]"),
        roll("params.rows = { columns.crit.default = '5%', default = [{}] }", "rows[0].crit"),
        roll("every_skill.fields.crit = '5%'", "skill.crit"),
    ] {
        accepted(2, &end);
        assert_eq!(mistakes(1, &end)[0].message, "expected a number, but this gives a name", "{end}");
    }
    accepted(2, &roll("params.hero.fields.crit = '1/3'", "hero.crit"));
    refused(&roll("params.p = { default = '1/3', type = 'name' }", "p"), "`1/3` is in quotes");
    refused(&roll("params.p = 'd6'", "p"), "type = \"formula\"");
}

#[test]
fn a_quoted_name_must_be_one_of_the_options_beside_it() {
    let game = |script: &str| {
        let kind = "{ default = 'fire', options = ['fire', 'ice'] }";
        format!(
            "params.sky = {kind}\nvars.mood = {kind}\nstats.kind = {kind}\nstats.motto = {{ type = 'name', default = 'x' }}
            params.rows = {{ columns.sort = {kind}, default = [{{}}] }}\nskills.cut = \"{script}\""
        )
    };
    for script in [
        "if sky == 'NAME' { kill(target) }",
        "if 'NAME' != params.sky { kill(target) }",
        "if mood == 'NAME' { kill(target) }",
        "if target.kind in ['ice', 'NAME'] { kill(target) }",
        "if any(rows, it.sort == 'NAME') { kill(target) }",
        "self.kind = 'NAME'",
        "mood = 'NAME'",
    ] {
        accepted(2, &game(&script.replace("NAME", "fire")));
        accepted(1, &game(&script.replace("NAME", "fier")));
        refused(&game(&script.replace("NAME", "fier")), "did you mean `fire`?");
    }
    let narrowed = "format = 2\nextends = 'by-speed'\nparams.speed_ties = { default = 'random', options = ['random'] }
        stats.speed = 1\nsides = [{ name = 'red', units = [{ hp = 5 }] }, { name = 'blue', units = [{ hp = 5 }] }]";
    load(narrowed, &NoFiles).unwrap().check().unwrap();
    accepted(2, &game("if self.motto == 'fier' { kill(target) }"));
    accepted(2, &game("let sky = self.motto; if sky == 'fier' { kill(target) }"));
}

#[test]
fn an_unknown_name_gets_help_that_fits() {
    refused("skills.cut = 'x = 3; damage(target, x)'", "`let x = …`");
    refused("vars.gold = 0\nskills.cut = 'gild += 1'", "did you mean `gold`?");
    refused("skills.cut = 'hp = hp - 1'", "`self.hp`");
    refused("statuses.frail.add.hp = -2", "`hp` takes no modifiers");
    refused("skills.cut = 'if target != null { kill(target) }'", "write `none`");
    refused("ending = 'last_side_standing'", "`last_side_standing()`");
    refused("skills.cut = 'damage(target, x)'", "target, red, blue, cut, units");
    refused("skills.cut.target = 'enemies(self)'", "`each(…)`");
    let opposite = mistakes(2, "skills.cut.target = 'dead_enemy'").remove(0);
    assert!(!opposite.help.unwrap().contains("did you mean"));
}

#[test]
fn a_cell_that_is_named_through_a_line_up_is_pointed_to_its_table() {
    let mut params = Rules::builtin("collector").unwrap().defaults();
    let mistake = params.set_text("team.1001.life", "3", &NoFiles).unwrap_err().0.remove(0);
    assert!(mistake.help.unwrap().ends_with("write `heroes.1001.life`"));
}
