//! Fused rolls and the edge cache change nothing but the speed.

use turnwright_space::ShortCuts;

use crate::*;

const TO_HIT: &str =
    "let roll = d6; if roll == 6 { crits += 1; damage(target, 2d3) } else if roll > 2 { damage(target, d3) }";

/// Each makes outcomes of different rolls meet in some positions, and part in others.
const ATTACKS: [&str; 7] = [
    TO_HIT,
    "if chance(1/3) { heal(self, d3 - 1) } else { damage(target, d3 - 1) }",
    "if mod(d4, 2) == 0 { damage(target, d2) }",
    "if d2 == 1 { self.potions = d2; damage(target, 1) } else { damage(target, d2) }",
    "if d3 == 1 { self.hp = min(self.hp, target.hp + d2) } else { damage(target, d2) }",
    "let roll = d3; damage(target, max(roll, d3) - 1); if d2 == 1 { damage(self, d2 - 1) }",
    "if chance(target.hp / 20) { if d3 == 1 { draw() } else { damage(target, 2) } } else { damage(target, d2) }",
];

fn brawl(hp: [u32; 2], attack: &str, measures: &str) -> Game {
    let measures = format!("measures = {{ crits = {{ total = true }}{measures} }}");
    duel(hp, &[("attack", &format!("do = '{attack}'"))], TO_HIT, &measures)
}

/// The number of positions, and the rest of the answer.
fn answer(game: &Game, question: Question, threads: usize) -> (u64, String) {
    let control = Control { threads, ..Control::default() };
    let mut odds = turnwright_odds::odds(game, &Setup::default(), &question, &control).unwrap();
    (std::mem::take(&mut odds.states), format!("{odds:?}"))
}

#[test]
fn the_exact_odds_are_those_of_the_plain_search() {
    for (attack, measures) in ATTACKS.into_iter().zip(["", ", left = 'members(heroes)[0].hp'"].into_iter().cycle()) {
        let game = brawl([13, 11], attack, measures);
        let [plain, fused] = [true, false].map(|plain| answer(&game, Question { plain, ..exact() }, 1));
        assert_eq!(fused.1, plain.1, "{attack}");
        assert!(2 * fused.0 < plain.0, "{attack} has {} positions, and {} when plain", fused.0, plain.0);
    }
}

#[test]
fn the_graph_is_the_same_with_the_cache_and_on_any_threads() {
    for (attack, measures) in ATTACKS.into_iter().zip([", left = 'members(foes)[0].hp'", ""].into_iter().cycle()) {
        let game = brawl([70, 60], attack, measures);
        let [uncached, cached, shared] = [(false, 1), (true, 1), (true, 3)].map(|(edge_cache, threads)| {
            answer(
                &game,
                Question { short_cuts: ShortCuts { edge_cache, ..ShortCuts::ALL }, ..Question::default() },
                threads,
            )
        });
        assert_eq!((&cached, &shared), (&uncached, &uncached), "{attack}");
    }
}

#[test]
fn rolls_are_not_fused_where_many_positions_lead_to_one() {
    let states = |fused_rolls, attack| {
        let game = duel([9, 9], &[("attack", attack)], "damage(target, 1)", "");
        answer(&game, Question { short_cuts: ShortCuts { fused_rolls, ..ShortCuts::ALL }, ..exact() }, 1).0
    };
    let summed = "do = 'let sum = d6; self.potions = 0; sum += d6; damage(target, floor((sum + d6) / 6))'";
    assert_eq!(states(true, summed), states(false, summed));
}

#[test]
fn the_first_choice_is_found_past_a_fused_roll() {
    let skills = [("jab", "do = 'damage(target, 1)'"), ("swing", "do = 'damage(target, d3 - 1)'")];
    let game =
        duel([5, 3], &skills, "damage(target, 1)", "on.fight_start = 'if d4 < 4 { damage(members(heroes)[0], d2) }'");
    let [plain, fused] = [true, false].map(|plain| odds(&game, &Question { plain, ..best(Objective::Win) }));
    let opening = |odds: &Odds| format!("{:?}", odds.best.as_ref().unwrap().opening.as_ref().unwrap());
    assert_eq!(opening(&fused), opening(&plain));
    assert!(fused.best.unwrap().opening.unwrap().after.len() >= 2);
}
