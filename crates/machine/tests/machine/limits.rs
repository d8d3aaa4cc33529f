//! Budgets, broken programs and stalemates.

use turnwright_ir::BinaryOp::*;
use turnwright_ir::{Dice, Inst, Role, Roll, Stream};
use turnwright_machine::{Engine, Fault, Stop};
use turnwright_number::Number;

use crate::ENGINES;
use crate::build::{Builder, drain, number, start};

#[test]
fn squaring_for_ever_stops() {
    let mut out = Builder::new(Dice::Seeded);
    let stat = out.array(Role::State, true, [3]);
    out.forever(|out| {
        let value = out.load(stat, 0);
        out.update(stat, 0, Mul, value);
    });
    let program = out.finish();
    for engine in ENGINES {
        assert_eq!(start(&program, engine).run(), Stop::Failed(Fault::TooManyBits));
    }
}

#[test]
fn a_sum_past_64_bits_is_exact() {
    let mut out = Builder::new(Dice::Seeded);
    let hp = out.array(Role::State, true, [10]);
    out.update(hp, 0, Add, i64::MAX);
    let program = out.finish();
    for engine in ENGINES {
        let mut machine = start(&program, engine);
        let cell = machine.executable().cell(hp, 0);
        assert_eq!(machine.read_whole(&cell), Some(10));
        assert_eq!(machine.run(), Stop::Ended);
        assert_eq!((machine.read_whole(&cell), machine.read(&cell)), (None, number("9223372036854775817")));
    }
}

#[test]
fn a_broken_precondition_is_a_fault() {
    type Misuse = fn(&mut Builder, turnwright_ir::ArrayId, turnwright_ir::Reg) -> turnwright_ir::Reg;
    let load: Misuse = |out, array, answer| out.load(array, answer);
    let store: Misuse = |out, array, answer| (out.store(array, answer, 5), answer).1;
    let modulo: Misuse = |out, _, answer| out.binary(Mod, 7, answer);
    for (misuse, answer) in [(load, 2), (load, -1), (load, 1 << 61), (store, 2), (store, -1), (modulo, 0)] {
        let mut out = Builder::new(Dice::Seeded);
        let (array, chosen) = (out.array(Role::State, true, [4, 9]), out.choose(100));
        let result = misuse(&mut out, array, chosen);
        out.emit(result);
        let program = out.finish();
        for engine in ENGINES {
            let mut machine = start(&program, engine);
            machine.run();
            machine.answer(answer);
            assert_eq!(machine.run(), Stop::Failed(Fault::Broken));
        }
    }
}

#[test]
fn too_many_dice_are_refused() {
    let mut out = Builder::new(Dice::Seeded);
    let roll = Roll::Dice { count: (1 << 50).into(), sides: 6.into() };
    out.value(|to| Inst::Roll { to, roll, stream: Stream::Rules });
    let program = out.finish();
    for engine in ENGINES {
        assert_eq!(start(&program, engine).run(), Stop::Failed(Fault::TooManyDice));
    }
}

#[test]
fn a_long_fight_streams_its_events_and_is_compiled_on_the_way() {
    const ROUNDS: i64 = 100_000;
    let mut out = Builder::new(Dice::Seeded);
    let count = out.array(Role::State, false, [0]);
    out.forever(|out| {
        let value = out.load(count, 0);
        let is_over = out.binary(Eq, value, ROUNDS);
        out.end_if(is_over);
        out.emit(value);
        out.update(count, 0, Add, 1);
    });
    let mut machine = start(&out.finish(), Engine::Auto);
    let mut values = Vec::new();
    while machine.run() == Stop::Events {
        values.extend(drain(&mut machine));
    }
    values.extend(drain(&mut machine));
    assert!(values.into_iter().eq((0..ROUNDS).map(Number::whole)));
    assert!(machine.executable().is_compiled());
}

#[test]
fn a_stalemate_is_found_in_the_round_that_brent_gives() {
    for (period, step, round) in [(1, "1", 3), (2, "1", 4), (3, "1/3", 7), (5, "1", 13), (100, "1e30", 228)] {
        let mut out = Builder::new(Dice::Seeded);
        let (phase, rounds) = (out.array(Role::State, false, [0, 0]), out.array(Role::Total, true, [0]));
        out.forever(|out| {
            out.update(rounds, 0, Add, 1);
            let repeats = out.value(|to| Inst::Repeats { to });
            out.end_if(repeats);
            out.update(phase, 1, Add, number(step));
            out.update(phase, 1, Mod, &number(step) * &period.into());
        });
        let program = out.finish();
        for engine in ENGINES {
            let mut machine = start(&program, engine);
            assert_eq!((machine.run(), machine.get(rounds, 0)), (Stop::Ended, round.into()), "period {period}");
        }
    }
}

#[test]
fn tallies_outlast_a_reset_until_they_are_drained() {
    let mut out = Builder::new(Dice::Seeded);
    let (tally, hp) = (out.array(Role::Tally, true, [0]), out.array(Role::State, true, [3]));
    let before = out.load(hp, 0);
    let share = out.binary(Div, 1, before);
    out.update(tally, 0, Add, share);
    out.store(hp, 0, 5);
    let program = out.finish();
    for engine in ENGINES {
        let mut machine = start(&program, engine);
        for expected in ["1/3", "2/3", "1", "1/3"] {
            machine.reset();
            machine.run();
            assert_eq!(machine.get(tally, 0), number(expected));
            if expected == "1" {
                let mut drained = Vec::new();
                machine.drain_tally(tally, 0..1, |index, value| drained.push((index, value)));
                assert_eq!(drained, [(0, number("1"))]);
            }
        }
    }
}
