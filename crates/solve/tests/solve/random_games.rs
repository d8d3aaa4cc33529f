//! Random small games, with HP thresholds and lowest-HP targeting, against the naive search.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use turnwright_number::Number;
use turnwright_solve::{Count, Objective, Question, Verdict};

use crate::{first_side, load, naive, positions, solve, solve_under};

const SKILLS: [&str; 8] = ["hit", "desperate", "bleed", "mend", "venom", "wait", "gamble", "sweep"];

fn game() -> impl Strategy<Value = String> {
    let order = select(&["sides-alternate", "settle-at-round-end", "units-alternate", "by-speed"][..]);
    let hero = |skills| (4..12, subsequence(&SKILLS[..], skills));
    let party = prop_oneof![
        hero(3).prop_map(|hero| (vec![hero], 4)),
        (hero(2), hero(1)).prop_map(|(first, second)| (vec![first, second], 3)),
    ];
    (order, party, prop::collection::vec(2..8, 1..3), 2..5).prop_map(|(order, (heroes, rounds), foes, power)| {
        let hero = |(hp, skills): &(i32, Vec<&str>)| format!("{{ name = 'Hero', hp = {hp}, skills = {skills:?} }}");
        let foe = |hp: &i32| format!("{{ name = 'Foe', hp = {hp}, skills = ['maul'] }}");
        let (heroes, foes): (Vec<_>, Vec<_>) = (heroes.iter().map(hero).collect(), foes.iter().map(foe).collect());
        let (heroes, foes) = (heroes.join(", "), foes.join(", "));
        format!(
            r#"
            format = 1
            extends = "{order}"
            max_rounds = {rounds}
            stats = {{ max_hp = "hp", hp = {{ max = "max_hp" }}, speed = "hp" }}
            statuses.poison = {{ lasts = 2, clock = "round_start", on.tick = "damage(self, 2)" }}
            measures.effort = {{ total = true }}
            measures.margin = "sum(members(heroes), it.hp) - sum(members(foes), it.hp) - rounds / 2"

            [skills]
            hit = {{ do = "effort += 2; damage(target, {power})" }}
            desperate = {{ do = "effort += 1; damage(target, if self.hp < self.max_hp / 2 {{ 6 }} else {{ 2 }})" }}
            bleed = {{ do = "damage(self, 2); damage(target, 3)" }}
            mend = {{ target = "ally", cooldown = 2, do = "effort += 1/2; heal(target, 3)" }}
            venom = {{ do = "effort += 3/2; apply(target, poison)" }}
            wait = {{ target = "self", do = "heal(self, 0)" }}
            gamble = {{ do = "effort += 1; damage(target, d6)" }}
            sweep = {{ target = "all_enemies", do = "effort += 1; damage(target, 3/2)" }}
            maul = {{ do = "damage(target, if self.hp < self.max_hp / 2 {{ 4 }} else {{ 1 }})" }}

            [[sides]]
            name = "heroes"
            units = [{heroes}]

            [[sides]]
            name = "foes"
            units = [{foes}]
            tactics = {{ priority = ["maul"], aim = "lowest(targets, it.hp)" }}
            "#
        )
    })
}

fn objective() -> impl Strategy<Value = Objective> {
    (select(&["rounds", "effort", "margin"][..]), prop::bool::weighted(0.3))
        .prop_map(|(measure, maximize)| Objective { measure: measure.into(), maximize })
}

/// A question, and the winner that it looks for.
fn question() -> impl Strategy<Value = (Question, Option<&'static str>)> {
    let goal = prop_oneof![
        4 => Just((None, Some("heroes"))),
        1 => Just((Some("winner == foes"), Some("foes"))),
        1 => Just((Some("winner == none"), None)),
    ];
    (objective(), prop::option::weighted(0.4, objective()), any::<bool>(), goal).prop_map(
        |(objective, tie_break, count, (goal, winner))| {
            (Question { objective, tie_break, count, goal: goal.map(String::from), ..Question::default() }, winner)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        max_shrink_iters: 20,
        failure_persistence: None,
        ..ProptestConfig::with_cases(24)
    })]

    #[test]
    fn every_way_of_solving_agrees(text in game(), questions in prop::collection::vec(question(), 2)) {
        let game = load(&text, &[]);
        let endings = naive::endings(&game, &first_side(&game));
        for (question, winner) in questions.into_iter().chain([(Question::default(), Some("heroes"))]) {
            let (values, plans) = naive::best(&endings, winner, &question);
            let status = if plans > 0 { Verdict::Optimal } else { Verdict::Impossible };
            let count = question.count.then(|| Count::Finite(Number::whole(plans as i64)));
            let whole = solve(&game, &Question { exhaustive: true, ..question.clone() });
            let pruned = solve_under(&game, &question, &positions(whole.states + 1));
            for found in [whole, pruned] {
                let found_values = [found.value].into_iter().chain(found.tie_break.map(|it| it.value)).collect();
                prop_assert_eq!((found.status, &found_values, &found.count), (status, &values, &count), "{:?}", question);
                prop_assert!(found.assumes.is_empty());
            }
        }
    }
}
