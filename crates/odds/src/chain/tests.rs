use super::*;
use crate::sketch::{Position, Position::Roll, sketch};

fn figures<L: Arithmetic>(graph: &Graph) -> (Figure, Figure, Option<Figure>) {
    let settled = Chain::new(graph).settle::<L>(0, 1, &Allowance::unlimited()).unwrap();
    (settled.chance(&[0]), settled.endless(), settled.mean(graph, 0))
}

fn exact(top: i64, bottom: i64) -> Figure {
    Figure::Exact(Number::ratio(top, bottom).unwrap())
}

#[track_caller]
fn assert_near(figure: &Figure, truth: f64) {
    assert!(figure.error() <= 1e-9, "{figure:?}");
    assert!((figure.to_f64() - truth).abs() <= figure.error() * truth.max(1.0), "{figure:?} is not {truth}");
}

/// A fair walk on `1..size`, from 1, that is won at `size` and lost at 0.
fn ruin(size: i64) -> Graph {
    let place = |at: i64| {
        if at == size {
            -1
        } else if at == 0 {
            -2
        } else {
            at - 1
        }
    };
    sketch(&(1..size).map(|at| Roll(vec![(1, place(at - 1), 1), (1, place(at + 1), 1)])).collect::<Vec<_>>())
}

#[test]
fn a_gamblers_ruin_has_its_textbook_odds_and_length() {
    assert_eq!(figures::<Exact>(&ruin(50)), (exact(1, 50), Figure::ZERO, Some(exact(49, 1))));
    let (win, _, steps) = figures::<Float>(&ruin(20_000));
    assert_near(&win, 1.0 / 20_000.0);
    assert_near(&steps.unwrap(), 19_999.0);
}

#[test]
fn a_cycle_too_tangled_to_eliminate_is_iterated_within_its_bound() {
    let size = 3000;
    let onward = |at: i64| (1..=12).map(move |jump| (1, (at * jump * 7 + jump * jump) % size, 1));
    let positions: Vec<Position> =
        (0..size).map(|at| Roll(onward(at).chain([(1, -1, 1), (2, -2, 1)]).collect())).collect();
    let (win, _, steps) = figures::<Float>(&sketch(&positions));
    assert_near(&win, 1.0 / 3.0);
    assert_near(&steps.unwrap(), 5.0);
}

#[test]
fn a_large_cycle_has_exact_odds_that_add_up() {
    let size = 151;
    let onward = |at: i64| (1..=4).map(move |jump| ((at + jump) as u64 % 5 + 1, (at * jump * 7 + jump) % size, 1));
    let graph = sketch(&Vec::from_iter((0..size).map(|at| Roll(onward(at).chain([(1, -1 - at % 2, 1)]).collect()))));
    let settled = Chain::new(&graph).settle::<Exact>(0, 1, &Allowance::unlimited()).unwrap();
    let [won, lost] = [0, 1].map(|ending| settled.chance(&[ending]).exact().unwrap().clone());
    assert!(won.bits() > 200);
    assert_eq!(&won + &lost, Number::ONE);
    assert_near(&figures::<Float>(&graph).0, won.to_f64());
}

#[test]
fn a_nearly_closed_cycle_keeps_its_precision() {
    let rare = 1_000_000_000_000;
    let graph = sketch(&[Roll(vec![(rare - 1, 1, 1), (1, -1, 1)]), Roll(vec![(rare - 1, 0, 1), (1, -2, 1)])]);
    let (win, _, steps) = figures::<Float>(&graph);
    assert_near(&win, figures::<Exact>(&graph).0.to_f64());
    assert_near(&steps.unwrap(), rare as f64);
}

#[test]
fn mass_that_cannot_leave_is_endless_and_leaves_no_mean() {
    let graph = sketch(&[Roll(vec![(1, 0, 1), (1, 1, 1), (2, -1, 1)]), Roll(vec![(1, 1, 1)])]);
    assert_eq!(figures::<Exact>(&graph), (exact(2, 3), exact(1, 3), None));
}

#[test]
fn a_distribution_accounts_for_all_the_mass() {
    let graph = sketch(&[Roll(vec![(1, 0, 0), (1, 0, 1), (1, -1, 1)])]);
    let spread = distribution::<Exact>(&Chain::new(&graph), 0, usize::MAX, &Allowance::unlimited()).unwrap();
    for (rounds, (total, chance)) in (1..).zip(&spread.chances) {
        assert_eq!((total, chance), (&rounds.into(), &exact(1, 1 << rounds)));
    }
    assert_eq!(spread.tail, exact(1, 1 << spread.chances.len()));
    assert!(spread.tail.to_f64() < 1e-9);
}
