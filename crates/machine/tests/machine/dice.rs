//! The seeded dice are part of the log's format.

use rand_xoshiro::rand_core::Rng;
use turnwright_ir::{Dice, Inst, Program, Roll, Stream};
use turnwright_machine::Stop;
use turnwright_number::{IBig, Number};

use crate::ENGINES;
use crate::build::{Builder, drain, start};
use crate::reference::generator;

fn rolling(roll: Roll, times: usize) -> Program {
    let mut out = Builder::new(Dice::Seeded);
    for _ in 0..times {
        let outcome = out.value(|to| Inst::Roll { to, roll: roll.clone(), stream: Stream::Rules });
        out.emit(outcome);
    }
    out.finish()
}

/// The outcomes and the number of draws, which are the same on both back ends.
fn outcomes(program: &Program, seed: u64, fight: u64) -> (Vec<Number>, u64) {
    let [interpreted, native] = ENGINES.map(|engine| {
        let mut machine = start(program, engine);
        machine.seed(seed, fight);
        assert_eq!(machine.run(), Stop::Ended);
        (drain(&mut machine), machine.draws()[0])
    });
    assert_eq!(interpreted, native);
    native
}

#[test]
fn known_answers() {
    let program = rolling(Roll::Dice { count: 1.into(), sides: 20.into() }, 6);
    assert_eq!(outcomes(&program, 1, 0), ([14, 20, 9, 17, 8, 17].map(Number::whole).to_vec(), 6));
    assert_eq!(outcomes(&program, 1, 7), ([4, 17, 14, 4, 8, 14].map(Number::whole).to_vec(), 6));
}

#[test]
fn a_chance_inside_the_first_draw_takes_a_second() {
    for seed in 0..8 {
        let mut stream = generator(seed, 0, 0);
        let (first, second) = (stream.next_u64(), stream.next_u64());
        let middle = Number::from(IBig::from(first) * 2 + 1).checked_div(&(IBig::ONE << 65).into()).unwrap();
        let program = rolling(Roll::Chance { chance: middle.into() }, 1);
        assert_eq!(outcomes(&program, seed, 0), (vec![i64::from(second < 1 << 63).into()], 2));
    }
}

#[test]
fn a_small_die_shows_the_face_that_its_whole_draw_picks() {
    let sides = 65_535;
    let face = |bits: u64| ((u128::from(bits) * sides as u128) >> 64) as i64 + 1;
    let first = |seed| generator(seed, 0, 0).next_u64();
    let turns_on_low_bits = |&seed: &u64| face(first(seed)) != face(first(seed) >> 33 << 33);
    for seed in (0..).filter(turns_on_low_bits).take(3) {
        let program = rolling(Roll::Dice { count: 1.into(), sides: sides.into() }, 1);
        assert_eq!(outcomes(&program, seed, 0), (vec![face(first(seed)).into()], 1));
    }
}

#[test]
fn native_code_leaves_a_close_draw_to_the_interpreter() {
    // With so many sides, one draw often can't tell two faces apart.
    let (sides, times) = (i64::MAX, 40);
    let (_, draws) = outcomes(&rolling(Roll::Dice { count: 1.into(), sides: sides.into() }, times), 5, 0);
    assert!(draws > times as u64);
    let chance = Number::ratio(sides / 2, sides).unwrap();
    let (flags, draws) = outcomes(&rolling(Roll::Chance { chance: chance.into() }, times), 5, 0);
    let mut stream = generator(5, 0, 0);
    let expected = (0..times).map(|_| i64::from(stream.next_u64() < 1 << 63).into()).collect();
    assert_eq!((flags, draws), (expected, times as u64));
}
