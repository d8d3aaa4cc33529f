use turnwright_fight::{Budget, Engine, Error};

use crate::*;

const COIN: (&str, &str) = ("flip", r#"do = "if chance(1/2) { damage(target, 1) }""#);

#[test]
fn a_fight_with_no_greatest_length_has_its_whole_distribution() {
    let game = duel([1, 1], &[COIN], "damage(target, 0)", "");
    let answer = odds(&game, &Question { distributions: vec!["rounds".into()], ..exact() });
    assert_eq!((win(&answer), answer.mean.as_ref().unwrap().get("rounds")), (&fraction("1"), Some(&fraction("2"))));
    let rounds = answer.distributions.get("rounds").unwrap();
    assert_eq!((&rounds.bins[2].value, &rounds.bins[2].chance), (&3.into(), &fraction("1/8")));
    assert_eq!(rounds.tail, rounds.bins.last().unwrap().chance);
}

#[test]
fn a_measure_has_a_distribution() {
    let walk = ("walk", r#"do = "place += (d2 - 1) * 2; damage(target, 1)""#);
    let game = duel([1, 3], &[walk], "damage(target, 0)", "measures.place = { total = true }");
    let answer = odds(&game, &Question { distributions: vec!["place".into()], ..exact() });
    let bins = answer
        .distributions
        .get("place")
        .unwrap()
        .bins
        .iter()
        .map(|bin| (bin.value.to_i64().unwrap(), bin.chance.clone()));
    assert!(bins.eq([(0, "1/8"), (2, "3/8"), (4, "3/8"), (6, "1/8")].map(|(at, chance)| (at, fraction(chance)))));
}

#[test]
fn a_measure_that_reads_the_rounds_can_be_left_out() {
    let game = duel([1, 1], &[COIN], "damage(target, 0)", r#"measures.score = "100 - rounds""#);
    let answer = odds(&game, &Question { measures: Some(Vec::new()), ..exact() });
    assert!(answer.mean.unwrap().iter().eq([("rounds", &fraction("2"))]));
}

#[test]
fn dice_that_go_on_for_ever_are_endless_and_no_dice_are_a_stalemate() {
    let fate = |stuck: &str| {
        let script = format!("do = \"if self.potions == 1 and d4 == 1 {{ kill(target) }}; self.potions = 0; {stuck}\"");
        odds(&duel([9, 9], &[("try", &script)], "damage(target, 0)", ""), &exact())
    };
    let (rolling, still) = (fate("heal(self, d6)"), fate("heal(self, 1)"));
    assert_eq!((&rolling.endless, rolling.mean.is_none()), (&fraction("3/4"), true));
    assert_eq!((&still.endless, still.reasons.get("stalemate")), (&fraction("0"), Some(&fraction("3/4"))));
}

/// Pitfall 17.
#[test]
fn nearly_certain_is_not_certain() {
    let tiny = format!("1/1{}", "0".repeat(400));
    for (miss, shown) in [("1/5000", ["99.98%", "0.02%"]), (&tiny, [">99.999999%", "<0.000001%"])] {
        let script = format!("do = \"if not chance({miss}) {{ kill(target) }}\"");
        let game = duel([1, 1], &[("strike", &script)], "kill(target)", "");
        for answer in [odds(&game, &exact()), odds(&game, &Question::default())] {
            assert!(answer.win.iter().map(|(_, chance)| chance.percent(1)).eq(shown));
        }
        let rough = odds(&game, &Question::default());
        assert!(rough.win.iter().all(|(_, chance)| chance.to_f64() > 0.0 && chance.to_f64() < 1.0));
    }
}

#[test]
fn survivors_are_counted_by_side_and_by_unit() {
    let answer = odds(&builtin("ogre", &[("per_side", "2"), ("hero_hp", "1"), ("ogre_hp", "1")]), &exact());
    let count = |side: &str| {
        let weighed = answer
            .survivors
            .iter()
            .map(|it| it.chance.exact().unwrap() * &i64::from(*it.alive.get(side).unwrap()).into());
        let by_unit =
            answer.units.iter().filter(|unit| unit.side == side).map(|unit| unit.survives.exact().unwrap().clone());
        [weighed.fold(Number::ZERO, |a, b| &a + &b), by_unit.fold(Number::ZERO, |a, b| &a + &b)]
    };
    let [[heroes, hero_units], [ogres, ogre_units]] = ["heroes", "ogres"].map(count);
    assert!(heroes > Number::ONE && answer.survivors.len() == 4);
    assert_eq!((heroes, ogres), (hero_units, ogre_units));
}

#[test]
fn interchangeable_units_do_not_multiply_positions() {
    let positions = |limit| odds(&builtin("patrons", &[("hits", "30"), ("limit", limit)]), &Question::default()).states;
    assert!(positions("8") < 30 * 165 * 4);
}

#[test]
fn the_answer_is_the_same_on_any_engine_and_threads() {
    let game = builtin("ogre", &[("per_side", "2"), ("hero_hp", "14"), ("ogre_hp", "17"), ("potions", "1")]);
    let question = Question { exact: false, distributions: vec!["rounds".into()], ..best(Objective::Win) };
    let answer = |engine, threads| {
        let control = Control { engine, threads, ..Control::default() };
        serde_json::to_string(&turnwright_odds::odds(&game, &heroes(), &question, &control).unwrap()).unwrap()
    };
    assert_eq!(answer(Engine::Interpreter, 1), answer(Engine::Auto, 7));
}

#[test]
fn a_fight_with_no_end_of_positions_stops_at_a_budget_and_points_to_sim() {
    let game = duel(
        [1, 1],
        &[("hoard", r#"do = "self.potions += d2; if d6 > self.potions { kill(target) }""#)],
        "damage(target, 0)",
        "",
    );
    let control = Control { max_memory: 2_000_000, ..Control::default() };
    match turnwright_odds::odds(&game, &Setup::default(), &Question::default(), &control) {
        Err(Error::Budget(Budget::Memory, message)) => assert!(message.contains("`sim`")),
        other => panic!("{other:?}"),
    }
}
