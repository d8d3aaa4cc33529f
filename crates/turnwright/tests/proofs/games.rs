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

const AMOUNTS: &[&str] = &["1", "1", "2", "1 + x"];
const ROLLED_AMOUNTS: &[&str] =
    &["d2", "d3 - 1", "max(0, d5 - 3)", "(if d6 > 4 { 2 } else { 1 })", "(if chance(1/3) { 3/2 } else { 0 })"];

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

/// The text of a game between `heroes` and `foes`, with the measures `score` and `effort`.
///
/// Its `prefer` is true: only a hero with another skill that is always ready has `shoot`, so ammo only adds an option.
pub fn game(draw: &mut Draw) -> String {
    let is_horde = draw.one_in(3);
    let order = draw.pick(if is_horde { HORDE_ORDERS } else { ORDERS });
    let limit = if draw.one_in(3) {
        String::new()
    } else {
        format!("max_rounds = {}", draw.between(2, 4 + 2 * is_horde as usize))
    };
    let round_end =
        draw.one_in(2).then(|| draw.pick(ROUND_ENDS)).filter(|it| !limit.is_empty() || !it.contains("round"));
    let round_end = round_end.map(|script| format!("on.round_end = '{script}'")).unwrap_or_default();
    // A game with both a total and `max_rounds` has no stalemates.
    let has_total = draw.one_in(2);
    let effort = if has_total { "{ total = true }" } else { "'rounds + t'" };

    let unaimed = |skill: &str| format!("target = 'self', {skill}");
    let attacks = match is_horde {
        true => draw.some(2, UNAIMED).into_iter().map(unaimed).collect(),
        false => draw.some(2, AIMED).into_iter().map(String::from).collect::<Vec<_>>(),
    };
    let (support, foe_skills) = (unaimed(draw.pick(SUPPORT)), draw.some(2, FOES));
    let kit = |draw: &mut Draw, all: &[&'static str]| {
        let count = draw.between(1, all.len().min(3));
        draw.some(count, all)
    };
    let hero = |draw: &mut Draw| {
        // A hero with no skills makes no choices, so its fight can come to a stalemate.
        let mut skills = if draw.one_in(10) { Vec::new() } else { kit(draw, &["first", "second", "support"]) };
        skills.extend((skills == ["first"] && !attacks[0].contains("cooldown")).then_some("shoot"));
        format!("{{ name = 'Hero', hp = {}, skills = {skills:?} }}", draw.between(2, 4))
    };
    let heroes: Vec<String> = (0..1 + usize::from(!is_horde && draw.one_in(3))).map(|_| hero(draw)).collect();
    let foe_kit = if is_horde { Vec::new() } else { kit(draw, &["claw", "trick", "guard"]) };
    let foes = if is_horde { draw.between(2, 3) } else { draw.between(1, 2) };
    let summons = if attacks.iter().any(|skill| skill.contains("summon")) {
        "room = 2\nsummons = [{ name = 'Imp', hp = 2 }]"
    } else if !is_horde && foe_skills.iter().any(|skill| skill.contains("summon")) {
        "room = 1\nsummons = [{ name = 'Imp', hp = 1, skills = ['guard'] }]"
    } else {
        ""
    };
    let foe_skills = if is_horde { [FOES[0]; 2].to_vec() } else { foe_skills };
    let answers = "answers = { 'how much?' = 'pick(options)', 'go on?' = 'first(options)' }";

    let text = format!(
        r#"format = 1
{order}
{limit}
{round_end}
functions.'hurt_in_turn(u)' = 'x = 1 - x; damage(u, x)'
vars = {{ t = 0, x = 0, z = 0, ammo = 2 }}
stats = {{ max_hp = "hp", hp = {{ max = "max_hp" }}, speed = "hp", charm = 0 }}
measures = {{ score = '{score}', effort = {effort} }}
prefer = [{{ more = "ammo" }}]

[statuses]
bleed = {{ lasts = 2, stacking = "stack", max_stacks = 2, on.tick = "damage(self, stacks - 1)" }}
daze = {{ lasts = 1, stuns = true }}
ward = {{ lasts = 2, on.incoming_damage = "amount -= 1" }}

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
        foe_hp = draw.between(1, 3),
        hero_tactics = draw.pick(TACTICS).replace("ANSWERS", answers),
        foe_tactics = draw.pick(TACTICS).replace(", ANSWERS", ""),
    );
    let text = if has_total { text } else { text.replace("effort += ", "z = ") };
    with_amounts(draw, &text)
}

fn with_amounts(draw: &mut Draw, text: &str) -> String {
    let dice = draw.between(2, 5);
    let mut amount = || if draw.one_in(dice) { draw.pick(ROLLED_AMOUNTS) } else { draw.pick(AMOUNTS) };
    text.chars().map(|letter| if letter == '#' { amount().into() } else { letter.to_string() }).collect()
}
