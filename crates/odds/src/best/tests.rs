use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::chain::{Chain, Exact};
use crate::sketch::Position::{self, Choice, Roll};
use crate::sketch::sketch;
use turnwright_linear::Field;

fn win() -> Criterion {
    Criterion::Reach(vec![0])
}

fn gain(graph: &Graph) -> Criterion {
    Criterion::Gain(graph.rewards.iter().map(|reward| reward[0].to_big()).collect())
}

fn picks<W: Values>(graph: &Graph, criterion: &Criterion) -> Result<Vec<u32>, NoBest> {
    Ok(optimise::<W>(graph, criterion, &Allowance::unlimited(), 1)?.picks)
}

/// What the picks truly reach.
fn played(graph: &Graph, criterion: &Criterion, picks: &[u32]) -> Option<RBig> {
    let whole = Components::new(graph.len(), graph.backwards(), |node| {
        graph.targets(node).iter().filter_map(|to| to.as_node())
    });
    let settled = Chain::picking(graph, picks, whole).settle::<Exact>(0, 1, &Allowance::unlimited()).unwrap();
    match if matches!(criterion, Criterion::Reach(_)) { settled.chance(&[0]) } else { settled.mean(graph, 0)? } {
        Figure::Exact(number) => Some(number.to_big()),
        near => panic!("{near:?} is not exact"),
    }
}

#[test]
fn waiting_never_wins_a_tie() {
    let graph = sketch(&[Choice(vec![(1, 0, 0), (1, 1, 0)]), Roll(vec![(1, -1, 0), (2, -2, 0)])]);
    assert_eq!(picks::<FloatValues>(&graph, &win()), Ok(vec![1, 0]));
    assert_eq!(picks::<ExactValues>(&graph, &win()), Ok(vec![1, 0]));
}

#[test]
fn a_loop_that_gains_has_no_best() {
    let graph = sketch(&[Choice(vec![(1, -1, 5), (1, 0, 1)])]);
    assert_eq!(picks::<FloatValues>(&graph, &gain(&graph)), Err(NoBest::Unbounded));
    assert_eq!(picks::<ExactValues>(&graph, &gain(&graph)), Err(NoBest::Unbounded));
}

#[test]
fn in_a_long_unfair_game_it_is_best_to_bet_boldly() {
    let goal = 32;
    let place = |purse: i64| {
        if purse >= goal {
            -1
        } else if purse <= 0 {
            -2
        } else {
            (purse - 1) * 3
        }
    };
    let bet = |purse: i64, stake: i64| Roll(vec![(2, place(purse + stake), 0), (3, place(purse - stake), 0)]);
    let choose = |purse: i64| Choice(vec![(1, place(purse) + 1, 0), (1, place(purse) + 2, 0)]);
    let positions = (1..goal).flat_map(|purse| [choose(purse), bet(purse, 1), bet(purse, purse.min(goal - purse))]);
    let graph = sketch(&positions.collect::<Vec<_>>());
    let five_wins = RBig::from_parts(32.into(), 3125u32.into());
    let mut best = optimise::<ExactValues>(&graph, &win(), &Allowance::unlimited(), 1).unwrap();
    assert_eq!(best.value(Target::node(0)), Some(Figure::Exact(five_wins.clone().into())));
    assert_eq!(played(&graph, &win(), &best.picks), Some(five_wins));
}

const SIZE: usize = 6;

fn position() -> impl Strategy<Value = Position> {
    let outcomes = prop::collection::vec((1..5u64, -2..SIZE as i64, prop_oneof![Just(0), -3..2i64]), 2..4);
    (any::<bool>(), outcomes).prop_map(|(rolls, outcomes)| if rolls { Roll(outcomes) } else { Choice(outcomes) })
}

fn every_policy(graph: &Graph) -> Vec<Vec<u32>> {
    (0..SIZE as Node).fold(vec![Vec::new()], |policies, node| {
        let longer = |picks: Vec<u32>| (0..graph.options(node) as u32).map(move |pick| [&picks[..], &[pick]].concat());
        policies.into_iter().flat_map(longer).collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn no_policy_beats_the_best(positions in prop::collection::vec(position(), SIZE), to_win: bool) {
        let graph = sketch(&positions);
        let criterion = if to_win { win() } else { gain(&graph) };
        let truth = every_policy(&graph).iter().filter_map(|picks| played(&graph, &criterion, picks)).max();
        let floats = optimise::<FloatValues>(&graph, &criterion, &Allowance::unlimited(), 1);
        match picks::<ExactValues>(&graph, &criterion) {
            Ok(picks) => {
                prop_assert_eq!(&played(&graph, &criterion, &picks), &truth);
                let (floats, truth) = (floats.ok().unwrap(), truth.unwrap());
                prop_assert_eq!(&played(&graph, &criterion, &floats.picks).unwrap(), &truth);
                let ceiling = floats.ceiling().unwrap();
                prop_assert!(ceiling.is_infinite() || RBig::try_from(ceiling).unwrap() >= truth);
                prop_assert!(!to_win || ceiling < truth.rough() + 1e-12);
            }
            Err(why) => {
                prop_assert_eq!(why == NoBest::NeverSureToEnd, truth.is_none());
                prop_assert_eq!(floats.err(), Some(why));
            }
        }
    }
}
