//! Draws small games that mix every feature which a short cut could get wrong.

use crate::draw::Draw;

const ORDERS: &[&str] = &[
    "extends = 'sides-alternate'",
    "extends = 'units-alternate'",
    "extends = 'by-speed'",
    "extends = 'settle-at-round-end'",
    "extends = 'declared-by-speed'",
    "extends = 'simultaneous'",
    "round = 'for u in living() { declare(u) }; z = d2; for u in living() { resolve(u) }'",
    "round = 'let first = pick(living()); turn(first); for u in living(heroes) { if u != first { turn(u) } }'",
];

/// Turn orders in which the foes never act one by one, so that nothing but a skill can tell them apart.
const HORDE_ORDERS: &[&str] = &[
    "round = 'turn(members(heroes)[0])'",
    "round = 'turn(members(heroes)[0]); damage(members(heroes)[0], count(living(foes)) / 2)'",
    "round = 'turn(members(heroes)[0]); heal(pick(living(foes)), 1)'",
    "round = 'damage(pick(living(foes)), 1); if sum(living(foes), it.hp) < 5 { turn(members(heroes)[0]) }'",
];

/// `#` stands for an amount.
const AIMED: &[&str] = &[
    "do = 'damage(target, #)'",
    "do = 'effort += 1; damage(target, #)'",
    "cooldown = 2, do = 'effort += 3/2; damage(target, 1 + #)'",
    "do = 'damage(target, if self.hp < self.max_hp { 2 } else { # })'",
    "do = 'damage(target, 1); apply(target, bleed)'",
    "do = 'apply(target, daze); damage(self, #)'",
    "do = 'damage(target, if declared(target) == guard { 0 } else { 2 })'",
    "do = 'damage(target, 1 + sum(fallen(self.side), it.charm)); self.charm = 1'",
    "target = 'all_enemies', do = 'effort += 1; damage(target, #)'",
    "target = 'random_enemy', hits = 2, do = 'damage(target, 1)'",
];

const UNAIMED: &[&str] = &[
    "do = 'damage(pick(living(foes)), #)'",
    "do = 'effort += 1; damage(pick(living(foes)), 1)'",
    "cooldown = 3, do = 'damage(pick(living(foes)), 2 + #)'",
    "do = 'let u = pick(living(foes)); if d2 == 1 { damage(u, 2) } else { u.charm = 1 }'",
    "do = 'damage(pick(living(foes)), max(living(foes), it.hp) - min(living(foes), it.hp) + 1)'",
    "do = 'damage(lowest(living(foes), it.hp), #)'",
    "do = 'let u = pick(living(foes)); damage(u, 1); if u.alive { summon(foes, \"Imp\") }'",
    "do = 'x = 0; z = max(living(foes), hurt_in_turn(it))'",
];

const SUPPORT: &[&str] = &[
    "do = 'heal(self, #)'",
    "do = 'effort += 1/2; x = #'",
    "charges = 1, do = 'for u in fallen(self.side) { revive(u, 1) }'",
    "do = 'self.charm = if self.charm == 0 { 9223372036854775807 * 3 } else { 1 }; x = mod(self.charm, 2)'",
    "do = 'self.charm = choose(self, \"how much?\", [0, 1]); heal(self, self.charm)'",
    "do = 'apply(self, ward)'",
];

const FOES: &[&str] = &[
    "do = 'damage(target, #)'",
    "do = 'damage(target, 1); apply(target, bleed)'",
    "cooldown = 2, do = 'apply(target, daze, lasts = 2)'",
    "target = 'self', do = 'heal(self, #)'",
    "target = 'self', do = 'summon(self.side, \"Imp\")'",
    "target = 'self', cooldown = 2, do = 'let imp = summon(self.side, \"Imp\"); if imp != none { kill(imp) }'",
    "target = 'self', charges = 1, do = 'for u in fallen(self.side) { if u.name != \"Imp\" { revive(u, 1) } }'",
];

/// The statuses `bleed`, `daze` and `ward`. Only the first of these is in format 1.
const STATUSES: &[&str] = &[
    "statuses.bleed = { lasts = 2, stacking = 'stack', max_stacks = 2, on.tick = 'damage(self, stacks - 1)' }
     statuses.daze = { lasts = 1, stuns = true }
     statuses.ward = { lasts = 2, on.incoming_damage = 'amount -= 1' }",
    "statuses.bleed = { lasts = 2, instances = 'source', most = 8, clock = 'turn_end', on.tick = 'damage(self, #)' }
     statuses.daze = { lasts = 1, clock = 'source_turn_end', stuns = 'self.hp < 3', on.remove = 'x = 1 - x' }
     statuses.ward = { lasts = 2, clock = 'turn_end', fields.left = 1, on.incoming_damage = 'amount -= status.left; status.left = 0' }",
    "params.rows.columns = { name = 'name', lasts = 'whole', stuns = 'flag', harm = 'number' }
     params.rows.default = [{ name = 'bleed', lasts = 2, stuns = false, harm = 1 }, { name = 'daze', lasts = 1, stuns = true, harm = 0 }]
     statuses.row = { from = 'rows', add.speed = '-status.harm', on.turn_start = 'damage(self, status.harm)' }
     statuses.ward = { lasts = 2, on.incoming_damage = 'amount -= 1', on.death = 'damage(pick(living()) ?? self, #)' }",
];

const AMOUNTS: &[&str] = &["1", "1", "2", "1 + x"];
const ROLLED_AMOUNTS: &[&str] = &[
    "d2",
    "d3 - 1",
    "max(0, d5 - 3)",
    "(if d6 > 4 { 2 } else { 1 })",
    "(if chance(1/3) { 3/2 } else { 0 })",
    "(if d3 > 1 { d2 } else { 1 })",
];

/// Scripts for the end of a round. Most write a cell that no rule reads before it is written again.
const ROUND_ENDS: &[&str] = &[
    "if t == 0 { x = 1; z = #; z = 0 }; if t < 2 { t += 1 } else { x = 1 }",
    "if t == 0 { t = 1; choose(members(heroes)[0], \"go on?\", [1, 2]) }",
    "z = #; if z > 1 { t = 1 - t }",
    "let u = members(heroes)[0]; if t == 0 { u.charm = 1; kill(u); z = #; revive(u, 2) }; t = 1; z = #; x = min(1, u.charm)",
    "if round == 2 { heal(pick(living()), 1) }",
    "t = mod(t + 1, 3); if t == 0 and count(living(foes)) == 1 { win(foes, \"escape\") }",
];

const TACTICS: &[&str] = &[
    "{ weight = 1, ANSWERS }",
    "{ weight = 'if skill == guard { 1 } else { 2 }', aim = 'pick(targets)', ANSWERS }",
    "{ score = 'if target == none { 0 } else { 3 - target.hp }', ANSWERS }",
    "{ score = 1, aim = 'lowest(targets, it.hp)', ANSWERS }",
];

const SCORES: &[&str] = &[
    "10 - 2 * rounds",
    "sum(living(heroes), it.hp) - sum(living(foes), it.hp)",
    "sum(members(foes), it.hp + min(it.charm, 2)) + x",
    "if reason == \"stalemate\" { rounds } else { 0 }",
    "count(living()) * 9223372036854775807",
];

/// What differs from one game to the next.
struct Parts {
    order: &'static str,
    max_rounds: Option<usize>,
    round_end: Option<&'static str>,
    /// The skills `first` and `second`.
    attacks: Vec<String>,
    /// The skills `claw` and `trick`.
    foe_skills: Vec<&'static str>,
    hero_kits: Vec<Vec<&'static str>>,
    foe_kit: Vec<&'static str>,
    foe_tactics: &'static str,
    /// How many foes there are, and the HP of each.
    foes: [usize; 2],
}

fn unaimed(skill: &str) -> String {
    format!("target = 'self', {skill}")
}

fn kit(draw: &mut Draw, all: &[&'static str]) -> Vec<&'static str> {
    let count = draw.between(1, all.len());
    draw.some(count, all)
}

fn skirmish(draw: &mut Draw) -> Parts {
    let heroes = 1 + usize::from(draw.one_in(3));
    Parts {
        order: draw.pick(ORDERS),
        max_rounds: (!draw.one_in(3)).then(|| draw.between(2, 4)),
        round_end: draw.one_in(2).then(|| draw.pick(ROUND_ENDS)),
        attacks: draw.some(2, AIMED).into_iter().map(String::from).collect(),
        foe_skills: draw.some(2, FOES),
        hero_kits: (0..heroes).map(|_| kit(draw, &["first", "second", "support"])).collect(),
        foe_kit: kit(draw, &["claw", "trick", "guard"]),
        foe_tactics: draw.pick(TACTICS),
        foes: [draw.between(1, 2), draw.between(1, 3)],
    }
}

/// Like units, which only a skill can tell apart.
fn horde(draw: &mut Draw) -> Parts {
    Parts {
        order: draw.pick(HORDE_ORDERS),
        max_rounds: (!draw.one_in(4)).then(|| draw.between(3, 7)),
        attacks: draw.some(2, UNAIMED).into_iter().map(unaimed).collect(),
        foe_skills: vec![FOES[0]; 2],
        hero_kits: vec![kit(draw, &["first", "second", "support"])],
        foe_kit: Vec::new(),
        foes: [draw.between(2, 3), draw.between(1, 3)],
        ..skirmish(draw)
    }
}

/// A horde that is hit at random by a weak skill and a strong one, so that it matters which unit each finds.
fn ambush(draw: &mut Draw) -> Parts {
    let skills = ["do = 'damage(pick(living(foes)), 1)'", "cooldown = 3, do = 'damage(pick(living(foes)), 3)'"];
    Parts {
        order: HORDE_ORDERS[0],
        round_end: None,
        max_rounds: Some(draw.between(5, 7)),
        attacks: skills.map(unaimed).into(),
        hero_kits: vec![vec!["first", "second"]],
        foes: [3, draw.between(3, 4)],
        ..horde(draw)
    }
}

/// Each of the hero's attacks beats one of the foe's secret moves.
fn guessing(draw: &mut Draw) -> Parts {
    let counter = |skill| format!("do = 'damage(target, if declared(target) == {skill} {{ # }} else {{ 0 }})'");
    Parts {
        order: draw.pick(&[
            "round = 'declare(front(foes)); for u in living(heroes) { declare(u) }; for u in living() { resolve(u) }'",
            ORDERS[5],
        ]),
        max_rounds: Some(draw.between(1, 3)),
        attacks: ["claw", "guard"].map(counter).into(),
        hero_kits: vec![vec!["first", "second"]],
        foe_kit: vec!["claw", "guard"],
        foe_tactics: draw.pick(&TACTICS[..2]),
        foes: [1, draw.between(1, 2)],
        ..skirmish(draw)
    }
}

/// Nobody chooses, and after one roll nothing is left to chance. So the fight comes to a stalemate.
fn standoff(draw: &mut Draw) -> Parts {
    let round_ends = [
        "if t == 0 { x = 1; z = d2; z = 0 }; if t < 2 { t += 1 } else { x = 1 }",
        "if t == 0 { t = 1; z = d2; z = 0 }",
        ROUND_ENDS[1],
    ];
    Parts {
        order: draw.pick(&ORDERS[..4]),
        max_rounds: draw.one_in(3).then(|| draw.between(4, 7)),
        round_end: Some(draw.pick(&round_ends)),
        foe_skills: vec![FOES[0], draw.pick(&FOES[4..])],
        hero_kits: vec![Vec::new()],
        foe_kit: vec!["trick"],
        foe_tactics: TACTICS[2],
        ..skirmish(draw)
    }
}

/// The text of a game between `heroes` and `foes`, with the measures `score` and `effort`.
///
/// Its `prefer` is true: only a hero with another skill that is always ready has `shoot`, so ammo only adds an option.
pub fn game(draw: &mut Draw) -> String {
    let kinds: [fn(&mut Draw) -> Parts; 10] =
        [skirmish, skirmish, skirmish, skirmish, skirmish, horde, horde, ambush, guessing, standoff];
    let Parts {
        order,
        max_rounds,
        round_end,
        attacks,
        foe_skills,
        hero_kits,
        foe_kit,
        foe_tactics,
        foes: [foes, foe_hp],
    } = draw.pick(&kinds)(draw);
    let limit = max_rounds.map(|rounds| format!("max_rounds = {rounds}")).unwrap_or_default();
    let round_end = round_end.filter(|script| max_rounds.is_some() || !script.contains("round"));
    let round_end = round_end.map(|script| format!("on.round_end = '{script}'")).unwrap_or_default();
    // A game with both a total and `max_rounds` has no stalemates.
    let has_total = draw.one_in(2);
    let effort = if has_total { "{ total = true }" } else { "'rounds + t'" };
    let support = unaimed(draw.pick(SUPPORT));
    let hero = |mut skills: Vec<&str>| {
        skills.extend((skills == ["first"] && !attacks[0].contains("cooldown")).then_some("shoot"));
        format!("{{ name = 'Hero', hp = {}, skills = {skills:?} }}", draw.between(2, 4))
    };
    let heroes: Vec<String> = hero_kits.into_iter().map(hero).collect();
    let summons = if attacks.iter().any(|skill| skill.contains("summon")) {
        "room = 2\nsummons = [{ name = 'Imp', hp = 2 }]"
    } else if foe_skills.iter().any(|skill| skill.contains("summon")) {
        "room = 1\nsummons = [{ name = 'Imp', hp = 1, skills = ['guard'] }]"
    } else {
        ""
    };
    let answers = "answers = { 'how much?' = 'pick(options)', 'go on?' = 'first(options)' }";

    let (format, statuses) = match draw.one_in(3) {
        true => (1, STATUSES[0]),
        false => (2, draw.pick(STATUSES)),
    };

    let text = format!(
        r#"format = {format}
{order}
{limit}
{round_end}
functions.'hurt_in_turn(u)' = 'x = 1 - x; damage(u, x)'
vars = {{ t = 0, x = 0, z = 0, ammo = 2 }}
stats = {{ max_hp = "hp", hp = {{ max = "max_hp" }}, speed = "hp", charm = 0 }}
measures = {{ score = '{score}', effort = {effort} }}
prefer = [{{ more = "ammo" }}]

{statuses}

[skills]
first = {{ {first} }}
second = {{ {second} }}
support = {{ {support} }}
shoot = {{ target = 'self', cost.ammo = 1, do = 'damage(pick(living(foes)), 1)' }}
claw = {{ {claw} }}
trick = {{ {trick} }}
guard = {{ target = 'self', do = 'self.charm = 0' }}

[[sides]]
name = "heroes"
units = [{heroes}]
tactics = {hero_tactics}

[[sides]]
name = "foes"
units = [{{ name = "Foe", hp = {foe_hp}, count = {foes}, skills = {foe_kit:?} }}]
tactics = {foe_tactics}
{summons}
"#,
        score = draw.pick(SCORES),
        first = attacks[0],
        second = attacks[1],
        claw = foe_skills[0],
        trick = foe_skills[1],
        heroes = heroes.join(", "),
        hero_tactics = draw.pick(TACTICS).replace("ANSWERS", answers),
        foe_tactics = foe_tactics.replace(", ANSWERS", ""),
    );
    let text = if has_total { text } else { text.replace("effort += ", "z = ") };
    with_amounts(draw, &text)
}

fn with_amounts(draw: &mut Draw, text: &str) -> String {
    let dice = draw.between(2, 5);
    let mut amount = || if draw.one_in(dice) { draw.pick(ROLLED_AMOUNTS) } else { draw.pick(AMOUNTS) };
    text.chars().map(|letter| if letter == '#' { amount().into() } else { letter.to_string() }).collect()
}
