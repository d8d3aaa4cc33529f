//! What a batch's code does for speed changes nothing: bounds for absent units, kept stats, and sides listed by rank.

use super::*;

/// Its sides differ in size, its keys often tie, and both a status and a script change what `speed` is made from.
const GAME: &str = r#"
format = 2
max_rounds = 30
params.scale = SCALE
round = '''
say('the least speed is {}', min(living(), it.speed * scale))
for unit in living() { unit.gauge += unit.speed }
let next = highest(living(), it.gauge * scale)
next.gauge = 0
turn(next)
'''
stats = { gauge = 0, haste = 1, agility = 1, speed.formula = "max(1, floor(agility * haste * 3 / 2) + 1)" }
statuses.quick = { lasts = 4, instances = "source", add.haste = 0.5 }
skills.hit = { target = "lowest(enemies(self), it.hp * scale)", do = "damage(target, d4); target.agility += 1" }
skills.aim = { target = "enemy", do = "damage(target, count(enemies(self)))" }
skills.cheer = { target = "ally", do = "apply(target, quick); for unit in allies(self) { heal(unit, 1) }" }
tactics.mixed = { weights = { hit = 2, aim = 1, cheer = 2 }, aim = "highest(targets, it.hp)" }
sides = [
  { name = "red", tactics = "mixed", units = [{ count = 3, hp = 7, agility = 2, skills = ["hit", "aim", "cheer"] }] },
  { name = "blue", tactics = "mixed", units = [{ count = 4, hp = 4, skills = ["hit", "aim", "cheer"] }] },
]
"#;

fn events(game: &Game, options: &Options, seeds: std::ops::Range<u64>) -> String {
    let (control, mut log) = (Control::default(), Vec::new());
    let compiled = CompiledGame::with_options(game, &Setup::default(), options, &control).unwrap();
    for seed in seeds {
        let mut fight = Fight::begin(&compiled, Some((seed, 0)), Record::Full, &control).unwrap();
        let sink = &mut |text: &[u8]| {
            log.extend_from_slice(text);
            Ok(())
        };
        assert!(fight.advance_into(sink).unwrap().is_none());
    }
    String::from_utf8(log).unwrap()
}

#[test]
fn unrolled_code_writes_the_same_log() {
    let plain = Options { purpose: Purpose::Log, compact: Some(true), ..Options::default() };
    let unrolled = Options { unrolls_units: Some(true), ..plain.clone() };
    for scale in ["1", "0", "-0.5", "2147483647", "1e12", "-1e12"] {
        let game = load(&GAME.replace("SCALE", scale));
        assert_eq!(events(&game, &unrolled, 0..4), events(&game, &plain, 0..4), "with keys times {scale}");
        let arrays = game.compile(&unrolled).unwrap().program.arrays;
        assert!(["kept.speed", "side.start.false"].iter().all(|name| arrays.iter().any(|it| it.name == *name)));
    }
}

#[test]
fn unrolled_code_knows_as_much_on_loading() {
    let plain = Options { purpose: Purpose::Log, compact: Some(true), ..Options::default() };
    let unrolled = Options { unrolls_units: Some(true), ..plain.clone() };
    for script in [
        "for unit in living() { say('{}', count(sort(1..unit.reach, 0))) }",
        "say('{}', floor(pow(round + 20, members(red)[0].half)))",
        "say('{}', count(sort(1..max(living(), min(it.hp * 200, 2000)), 0)))",
        "let unit = pick(living()); let list = flat_map(enemies(unit), other => enemies(unit))
         list = list + list; say('{}', count(list))",
    ] {
        let game = load(&format!(
            r#"format = 2
            max_rounds = 2
            round = """{script}
            for unit in living() {{ damage(unit, d4); unit.b += 1 }}"""
            stats.a = 2
            stats.b = 3
            stats.reach = {{ formula = "b * 9 + b * b * 7 + a * b + 1100", max = 2000 }}
            stats.half = {{ formula = "min(1/2, a * 2 + a * a + 1 - a)" }}
            sides = [
              {{ name = "red", units = [{{ count = 7, hp = 9 }}, {{ hp = 9, a = 4 }}] }},
              {{ name = "blue", units = [{{ count = 8, hp = 9 }}] }},
            ]"#
        ));
        assert_eq!(events(&game, &unrolled, 0..1), events(&game, &plain, 0..1), "{script}");
    }
}
