//! Random subgames, against a search of every pair of strategies.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::real::make_pure;

/// A weight, and a state or else a lead in halves.
type Outcome = (u32, Result<u32, i8>);

/// Each state's size and cells.
type Sketch = Vec<([usize; 2], Vec<Vec<Outcome>>)>;

fn subgame(sketch: &Sketch) -> Subgame<RBig> {
    let mut game = Subgame { most_steps: 4, ..Subgame::default() };
    for (size, cells) in sketch {
        game.add_state(*size);
        for outcomes in &cells[..size[0] * size[1]] {
            let total = RBig::from(outcomes.iter().map(|outcome| outcome.0).sum::<u32>());
            let (mut gain, mut exit) = (RBig::ZERO, RBig::ZERO);
            for (chance, to) in outcomes.iter().map(|&(weight, to)| (RBig::from(weight) / &total, to)) {
                match to {
                    Ok(to) => game.add_step(to % sketch.len() as u32, chance),
                    Err(halves) => (gain, exit) = (gain + &chance * RBig::from(halves) / RBig::from(2), exit + chance),
                }
            }
            game.add_cell(gain, exit);
        }
    }
    game
}

/// Most cells have one outcome, and stay, so that there are many ways to stall.
fn sketch(size: impl Strategy<Value = [usize; 2]>) -> impl Strategy<Value = Sketch> {
    let outcome = || {
        let weight = prop_oneof![9 => 1..4u32, 1 => Just(10_000)];
        (weight, prop_oneof![3 => (0..60u32).prop_map(Ok), 1 => (-2..3i8).prop_map(Err)])
    };
    let cell = prop_oneof![prop::collection::vec(outcome(), 1), prop::collection::vec(outcome(), 1..4)];
    prop::collection::vec((size, prop::collection::vec(cell, 4)), 1..6)
}

fn solved<T: Solve>(game: &Subgame<T>) -> Result<Solution<T>, Unsolved> {
    let mut solution = Solution::default();
    T::solve(game, &mut solution, 1, &mut Allowance::unlimited()).map(|()| solution)
}

fn pure_strategies(game: &Subgame<RBig>, side: usize) -> Vec<Vec<RBig>> {
    game.states.iter().fold(vec![vec![RBig::ZERO; game.moves[side] as usize]], |all, state| {
        let with = |strategy: &Vec<RBig>, taken| {
            let mut strategy = strategy.clone();
            make_pure(&mut strategy[state.mix(side)], taken);
            strategy
        };
        all.iter().flat_map(|strategy| (0..state.moves(side)).map(move |taken| with(strategy, taken))).collect()
    })
}

/// The least lead that any pure reply leaves a strategy, at each state.
fn worst_case(game: &Subgame<RBig>, side: usize, strategy: &[RBig]) -> Vec<RBig> {
    let (mut fixed, mut chain) = (Subgame::default(), Subgame::default());
    game.fix(side, strategy, &mut fixed);
    pure_strategies(game, 1 - side).iter().fold(vec![RBig::ONE; game.len()], |worst, reply| {
        fixed.fix(1 - side, reply, &mut chain);
        let mut profile = [0, 1].map(|_| vec![RBig::ONE; game.len()]);
        let values = strategies::improve(&chain, side, &mut profile, &mut Allowance::unlimited()).unwrap();
        worst.into_iter().zip(values).map(|(worst, value)| worst.min(value.for_side(side))).collect()
    })
}

/// Each strategy must secure its bound, when it is valued in fractions.
fn assert_proved(game: &Subgame<RBig>, rough: &Solution<f64>) {
    let exactly = |float: f64| RBig::try_from(float).unwrap();
    for side in [FIRST, SECOND] {
        let mut strategy: Vec<RBig> = rough.profile[side].iter().map(|&chance| exactly(chance)).collect();
        game.states.iter().for_each(|state| normalise(&mut strategy[state.mix(side)]));
        for (at, worst) in worst_case(game, side, &strategy).iter().enumerate() {
            assert!(*worst >= exactly(rough.values[at].for_side(side)) - exactly(rough.errors[at]), "state {at}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn sides_that_take_turns_secure_one_value(sketch in sketch(prop::sample::select(vec![[1, 1], [2, 1], [1, 2], [3, 1], [1, 3]]))) {
        let game = subgame(&sketch);
        let (exact, rough) = (solved(&game).unwrap(), solved(&game.in_floats()).unwrap());
        for side in [FIRST, SECOND] {
            let values: Vec<RBig> = exact.values.iter().map(|value| value.for_side(side)).collect();
            prop_assert_eq!(worst_case(&game, side, &exact.profile[side]), values);
        }
        assert_proved(&game, &rough);
        prop_assert!(rough.errors.iter().all(|&error| error < 1e-3), "{:?}", rough.errors);
    }

    #[test]
    fn mixes_secure_their_bounds(sketch in sketch(prop::sample::select(vec![[2, 2], [2, 1], [1, 2]]))) {
        let game = subgame(&sketch);
        let rough = solved(&game.in_floats()).unwrap();
        assert_proved(&game, &rough);
        for (at, value) in solved(&game).iter().flat_map(|exact| exact.values.iter().enumerate()) {
            prop_assert!((value.rough() - rough.values[at]).abs() <= rough.errors[at]);
        }
    }
}
