use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use turnwright_solve::{Luck, Verdict};

use crate::best_play::WAIT;
use crate::*;

const SKILLS: &[(&str, &str)] = &[
    WAIT,
    ("jab", r#"do = "damage(target, 1); spent += 2""#),
    ("swing", r#"do = "if chance(2/3) { damage(target, d3) }; spent += 1""#),
    ("drain", r#"do = "let got = d2; damage(target, got - 1); heal(self, got)""#),
    ("reckless", r#"do = "damage(target, 2d2); damage(self, 1); spent += 1/2""#),
    ("drink", r#"target = "self", cost.potions = 1, do = "heal(self, d4)""#),
    ("finish", r#"do = "if target.hp <= 2 and d6 > 2 { kill(target) }; spent += 5""#),
];

const FOES: &[&str] = &[
    "damage(target, d3 - 1)",
    "if chance(1/4) { damage(target, 3) } else { heal(self, 1) }",
    "damage(target, if self.hp < 3 { 2 } else { d2 - 1 })",
    "heal(self, d2)",
    "if d10 == 1 { draw() } else { damage(target, 1/2) }",
];

fn objective() -> impl Strategy<Value = Objective> {
    select(vec![
        Objective::Win,
        Objective::Win,
        Objective::Minimize("spent".into()),
        Objective::Maximize("left".into()),
    ])
}

fn value(odds: &Odds, objective: &Objective) -> Number {
    let figure = match objective.measure() {
        None => win(odds),
        Some(measure) => odds.mean.as_ref().unwrap().get(measure).unwrap(),
    };
    figure.exact().unwrap().clone()
}

fn figures(odds: &Odds) -> Vec<Figure> {
    let named = odds.win.iter().chain(odds.mean.iter().flat_map(|mean| mean.iter()));
    named.map(|(_, figure)| figure).chain([&odds.draw, &odds.endless]).cloned().collect()
}

fn is_within(rough: &Figure, truth: &Number, error: f64) -> bool {
    let exactly = |float: f64| Number::from(turnwright_number::RBig::try_from(float).unwrap());
    let (distance, bound) = (&exactly(rough.to_f64()) - truth, exactly(error * rough.to_f64().abs().max(1.0)));
    distance <= bound && -&distance <= bound
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn odds_add_up_floats_keep_their_bound_and_a_policy_reaches_its_odds(
        hp in [1..7u32, 1..7u32],
        skills in subsequence(SKILLS, 1..4).prop_shuffle(),
        foe in select(FOES),
        objective in objective(),
    ) {
        let measures = "measures = { spent = { total = true }, left = \"members(heroes)[0].hp\" }";
        let game = duel(hp, &skills, foe, measures);
        let rough = try_odds(&game, &Question { exact: false, keep_policy: true, ..best(objective.clone()) });
        let truth = match try_odds(&game, &best(objective.clone())) {
            Ok(truth) => truth,
            Err(error) => {
                prop_assert!(error.to_string().contains("sure to end") && rough.is_err(), "{}", error);
                return Ok(());
            }
        };
        let chances = truth.win.iter().map(|(_, chance)| chance).chain([&truth.draw, &truth.endless]);
        prop_assert_eq!(chances.fold(Number::ZERO, |sum, chance| &sum + chance.exact().unwrap()), Number::ONE);

        let rough = rough.unwrap();
        let played = followed(&game, rough.policy.as_ref().unwrap());
        prop_assert!(rough.error <= 1e-9);
        prop_assert_eq!(value(&played, &objective), value(&truth, &objective));
        for (near, exact) in figures(&rough).iter().zip(figures(&played)) {
            prop_assert!(is_within(near, exact.exact().unwrap(), rough.error), "{:?} is not {:?}", near, exact);
        }

        if objective == Objective::Win {
            let can_win = |luck| crate::luck::solve(&game, &Default::default(), luck).status == Verdict::Optimal;
            prop_assert_eq!(can_win(Luck::Best), !win(&truth).is_zero());
            prop_assert!(!can_win(Luck::Worst) || *win(&truth) == fraction("1"));
        }
    }
}
