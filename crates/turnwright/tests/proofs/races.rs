//! Draws small races to a kill. Many have stats that are monotone and HP that falls at a bounded rate, and many have
//! one rule that spoils it.

use crate::draw::Draw;
use crate::formulas;

const ORDERS: &[&str] = &[
    "extends = 'sides-alternate'",
    "extends = 'sides-alternate'",
    "extends = 'settle-at-round-end'",
    "extends = 'by-speed'",
    "extends = 'simultaneous'",
    "round = 'for u in living(heroes) { turn(u) }'",
    "round = 'for n in 1..2 { for u in living(heroes) { turn(u) } }; for u in living(foes) { turn(u) }'",
    "round = 'if z == 1 { win(heroes) }; for u in living() { turn(u) }; z = if ? and t == 2 { 1 } else { 0 }'",
];

/// `#` stands for an amount, `@` for an amount that turns on the state, and `?` for a condition.
const PLAIN_SKILLS: &[&str] = &[
    "do = 'effort += 2; damage(target, 2 + #); damage(self, #)'",
    "do = 'effort += 1; damage(target, self.power)'",
    "cost.mana = 2, do = 'effort += 1/2; damage(target, 3 + #)'",
    "cooldown = 2, do = 'effort += 3; damage(target, 4)'",
    "charges = 1, do = 'damage(target, 5/2)'",
    "do = 'effort += 1; apply(target, bleed)'",
    "cooldown = 3, do = 'effort += 1; apply(target, daze)'",
    "hits = 2, do = 'effort += 1; damage(target, #)'",
    "target = 'all_enemies', do = 'effort += 1; damage(target, #)'",
    "target = 'random_enemy', do = 'effort += 1; damage(target, 3)'",
    "target = 'self', do = 'effort += 1; heal(self, 1 + #)'",
    "target = 'self', do = 'self.mana = min(4, self.mana + #)'",
    "target = 'self', do = 'effort += 1; self.power = min(4, self.power + 1)'",
    "target = 'self', do = 'apply(self, ward)'",
    "cost.hp = 1, do = 'effort += 1; damage(target, 3)'",
    "target = 'self', cooldown = 2, do = 'effort += 1; apply(self, shield, left = #)'",
    "target = 'self', do = 'effort += 1; t = min(t + 1, 3)'",
];

const ODD_SKILLS: &[&str] = &[
    "do = 'effort += 1; damage(target, if self.hp < 4 { 5 } else { 1 })'",
    "do = 'effort += 1; damage(target, if target.hp == 5 { 5 } else { 1 })'",
    "do = 'effort += 1; damage(target, self.max_hp - self.hp)'",
    "do = 'effort += 1; damage(target, floor(target.hp * 2 / 3))'",
    "do = 'effort += 1; damage(target, mod(self.hp, 4))'",
    "do = 'effort += 1; damage(target, floor(self.hp / 2))'",
    "do = 'effort += max(0, self.hp); damage(target, 3)'",
    "do = 'effort += 1; heal(self, damage(target, 2))'",
    "do = 'effort += 1; damage(target, 1); if self.hp > 4 { z = d2; z = 0 }'",
    "do = 'for n in 1..self.mana { damage(target, 2) }; self.mana = 0'",
    "do = 'effort += 1; if target.hp <= 4 { kill(target) }'",
    "do = 'effort += 1; if target.hp > 6 { kill(target) }'",
    "charges = 1, do = 'let mine = self.hp; self.hp = target.hp; target.hp = mine'",
    "charges = 1, do = 'target.hp = 2'",
    "when = 'self.mana == 0', do = 'effort += 1; damage(target, 4)'",
    "when = 'self.hp <= 3', do = 'effort += 1; damage(target, 4)'",
    "cost.mana = 1, do = 'damage(target, 1); if target.alive and target.hp < 4 { extra_turn(self) }'",
    "do = 'damage(target, choose(self, \"force\", [1, 3])); damage(self, 1)'",
    "target = 'self', do = 'effort += 1; self.power += 1; if self.power > 3 { win(heroes) }'",
    "target = 'self', do = 'self.power = if self.power == 1 { 9223372036854775807 * 3 } else { 1 }'",
    "cost.mana = 'if self.hp > 4 { 2 } else { 1 }', do = 'effort += 1; damage(target, 4)'",
    "cost.hp = 'max(1, floor(self.hp / 2))', do = 'effort += 1; damage(target, 4)'",
    "cost.mana = '@', do = 'effort += 1; damage(target, 3)'",
    "cooldown = 'ceil(@)', do = 'effort += 1; damage(target, 4)'",
    "hits = 'floor(@)', do = 'effort += 1; damage(target, 1)'",
    "do = 'effort += @; damage(target, 1 + #)'",
    "do = 'effort += 1; damage(target, @)'",
    "do = 'effort += @; damage(target, @); heal(self, @)'",
    "when = '?', do = 'effort += 1; damage(target, 4)'",
    "do = 'effort += 1; damage(target, if chance(@ / 4) { 4 } else { 1 })'",
    "do = 'effort += 1; damage(target, dice(floor(@), 2))'",
    "do = 'effort += 1; damage(pick(living(), 1 + @), 3)'",
    "do = 'effort += 1; target.max_hp = max(1, target.max_hp - 3)'",
    "charges = 2, do = 'effort += 1; damage(target, target.hp / 3 + 2)'",
    "do = 'effort += 1; if ? { heal(target, 2) } else { damage(target, 4) }'",
    "target = 'self', do = 'effort += if ? { 1 } else { 0 }; t = min(t + 1, 3)'",
    "target = 'self', do = 'effort += 1; self.mana = @'",
    "target = 'self', charges = 1, do = 'apply(self, shield, left = @)'",
    "target = 'dead_ally', charges = 1, do = 'revive(target, 3)'",
];

const PLAIN_FOES: &[&str] = &[
    "do = 'damage(target, #)'",
    "do = 'damage(target, 1); apply(target, bleed)'",
    "cooldown = 3, do = 'damage(target, 3)'",
    "cooldown = 4, do = 'apply(target, daze, lasts = 3)'",
    "cooldown = 2, target = 'self', do = 'heal(self, #)'",
    "do = 'target.mana = max(0, target.mana - 1); damage(target, 1)'",
    "cooldown = 3, target = 'self', do = 'apply(self, shield, left = #)'",
];

const ODD_FOES: &[&str] = &[
    "do = 'damage(target, if self.hp < 4 { 4 } else { 1 })'",
    "do = 'damage(target, if target.hp > 5 { 5 } else { 1 })'",
    "do = 'damage(target, target.mana)'",
    "do = 'damage(self, 2); damage(target, 1)'",
    "when = 'self.hp < 3', charges = 1, target = 'self', do = 'heal(self, 9)'",
    "target = 'self', charges = 1, when = 'any(fallen(foes))', do = 'for u in fallen(foes) { revive(u, 4) }'",
    "target = 'self', charges = 1, do = 'summon(foes, \"Imp\")'",
    "do = 'damage(target, @)'",
    "when = '?', do = 'damage(target, 3)'",
    "target = 'self', do = 'heal(self, @)'",
    "target = 'self', when = '?', do = 'leave(self)'",
];

const PLAIN_RULES: &[&str] = &["", "", "on.round_end = 'for u in living(foes) { heal(u, 1) }'"];

const ODD_RULES: &[&str] = &[
    "on.round_end = 't = min(t + 1, 5); if t == 5 { win(heroes) }'",
    "on.round_end = 't = min(t + 1, 4); if t == 4 { for u in living(foes) { damage(u, 3) } }'",
    "on.round_end = 'if any(living(foes), it.hp == 2) { win(foes) }'",
    "on.death = 'for u in living() { damage(u, 3) }'",
    "on.damaged = 'if self.side == foes and source != none and source.side == heroes { damage(source, 1) }'",
    "ending = 'if not members(foes)[0].alive { win(heroes) }; last_side_standing()'",
    "ending = 'if sum(members(foes), it.hp) < 4 { win(heroes) }; last_side_standing()'",
    "dead_when = 'self.hp <= 0 or self.hp == 3'",
    "dead_when = 'self.hp <= -2'",
    "tie = 'heroes'",
    "on.round_start = 'if ? and t == 3 { win(heroes) }'",
    "on.round_end = 'if ? and ? { win(foes) }'",
    "on.round_end = 'effort += @'",
    "on.round_end = 'for n in 1..40 { if n == 39 and ? { damage(members(foes)[0], 1) } }'",
    "on.incoming_damage = 'amount = min(amount, 1 + @)'",
    "on.death = 'if t == 0 { t = 1; revive(self, 1 + @) }'",
    "on.kill = 'heal(self, 3)'",
    "dead_when = 'self.hp <= 2 - self.mana'",
    "deaths = 'turn_end'",
    "field = 1",
];

const TACTICS: &[&str] = &[
    "{ priority = ['trick', 'claw'] }",
    "{ script = ['claw', 'trick', 'claw'], repeat = true }",
    "{ priority = ['trick', 'claw'], aim = 'lowest(targets, it.hp)' }",
    "{ weight = 1 }",
];

const HP_BOUNDS: &[&str] = &["max = 'max_hp'", "max = 'max_hp'", "min = 0, max = 'max_hp'", "max = 'max_hp + power'"];

const AMOUNTS: &[&str] = &["1", "1", "2", "2", "3"];
const ROLLED_AMOUNTS: &[&str] = &["d2", "max(1, d4 - 1)", "(if chance(1/3) { 3 } else { 1 })"];

/// The text of a game between `heroes` and `foes`, with the measures `score` and `effort`.
pub fn game(draw: &mut Draw) -> String {
    let mut part = |plain: &[&'static str], odd: &[&'static str]| {
        let parts = if draw.one_in(4) { odd } else { plain };
        draw.pick(parts)
    };
    let [second, third] = [(); 2].map(|()| part(PLAIN_SKILLS, ODD_SKILLS));
    let (trick, rule) = (part(PLAIN_FOES, ODD_FOES), part(PLAIN_RULES, ODD_RULES));
    let first = draw.pick(&["", "", "", "cost.mana = 1, "]);
    let limit = match draw.between(1, 12) {
        1 => "max_rounds = '7 - members(heroes)[0].mana'".into(),
        2..=4 => format!("max_rounds = {}", draw.between(3, 7)),
        _ => String::new(),
    };
    let (heroes, foes) = (1 + usize::from(draw.one_in(5)), draw.pick(&[1, 1, 1, 2, 2, 3]));
    let summons = if trick.contains("summon") { "room = 1\nsummons = [{ name = 'Imp', hp = 2 }]" } else { "" };
    let text = format!(
        r#"format = 2
{order}
{limit}
{rule}
vars = {{ t = 0, z = 0 }}
stats = {{ max_hp = "hp", hp = {{ {hp_bounds} }}, speed = {speed}, mana = 3, power = 1 }}
measures = {{ score = 'sum(living(heroes), max(0, it.hp))', effort = {{ total = true }} }}

[statuses]
bleed = {{ lasts = 2, on.tick = 'damage(self, 1)' }}
daze = {{ lasts = 1, stuns = true }}
ward = {{ lasts = 2, on.incoming_damage = 'amount -= 1' }}
shield = {{ fields.left = 0, on.incoming_damage = 'let n = min(amount, status.left); amount -= n; status.left -= n' }}

[skills]
first = {{ {first}do = 'effort += 1; damage(target, #)' }}
second = {{ {second} }}
third = {{ {third} }}
claw = 'damage(target, 1)'
trick = {{ {trick} }}

[[sides]]
name = "heroes"
units = [{{ name = "Hero", count = {heroes}, hp = {hero_hp}, skills = ["first", "second", "third"] }}]

[[sides]]
name = "foes"
units = [{{ name = "Foe", count = {foes}, hp = "{foe_hp} + it", skills = ["claw", "trick"] }}]
tactics = {tactics}
{summons}
"#,
        order = draw.pick(ORDERS),
        hp_bounds = draw.pick(HP_BOUNDS),
        speed = draw.pick(&["1", "1", "'hp'"]),
        hero_hp = draw.between(5, 9) * foes / heroes,
        foe_hp = draw.between(6, 12) / foes,
        tactics = draw.pick(TACTICS),
    );
    let has_dice = draw.one_in(4);
    let fill = |letter| match letter {
        '#' if has_dice && draw.one_in(2) => draw.pick(ROLLED_AMOUNTS).into(),
        '#' => draw.pick(AMOUNTS).into(),
        '@' => formulas::amount(draw),
        '?' => formulas::condition(draw),
        other => String::from(other),
    };
    text.chars().map(fill).collect()
}
