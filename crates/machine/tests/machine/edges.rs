//! Compiled code agrees with the interpreter where its checks are closest, on variables and on constants.

use turnwright_ir::BinaryOp::*;
use turnwright_ir::{Dice, Inst, Operand, Program, Role, Roll, Stream, UnaryOp};
use turnwright_machine::Stop;
use turnwright_number::Number;

use crate::ENGINES;
use crate::build::{Builder, drain, start};

/// Numbers on both sides of where a sum or a product stops fitting, or a quotient needs 64 bits.
fn edges() -> Vec<i64> {
    let centres = [1, 6, 1 << 31, 3_037_000_499, 1 << 32, i64::MAX / 7, i64::MAX / 3, 1 << 61, 1 << 62, i64::MAX - 3];
    centres.into_iter().flat_map(|centre| [centre - 1, centre, centre + 1]).flat_map(|it| [it, -it, !it]).collect()
}

/// Runs a program that chooses two numbers on each pair, and compares its events, draws and fuel.
fn assert_alike(program: &Program, pairs: impl Iterator<Item = [i64; 2]>) {
    let mut machines = ENGINES.map(|engine| start(program, engine));
    for (fight, pair) in (0..).zip(pairs) {
        let [interpreted, compiled] = machines.each_mut().map(|machine| {
            machine.reset();
            machine.seed(1, fight);
            machine.set_fuel(280);
            for answer in pair {
                assert!(matches!(machine.run(), Stop::Choice { .. }));
                machine.answer(answer);
            }
            (machine.run(), drain(machine), machine.draws(), machine.fuel())
        });
        assert_eq!(compiled, interpreted, "{pair:?}");
    }
}

/// A program that emits a function of two numbers that it is given.
fn program(function: impl FnOnce(&mut Builder, Operand, Operand) -> turnwright_ir::Reg) -> Program {
    let mut out = Builder::new(Dice::Seeded);
    let [a, b] = [(); 2].map(|()| out.choose(i64::MAX));
    let result = function(&mut out, a.into(), b.into());
    out.emit(result);
    out.finish()
}

fn roll(out: &mut Builder, roll: Roll) -> turnwright_ir::Reg {
    out.value(|to| Inst::Roll { to, roll, stream: Stream::Rules })
}

/// An answer is taken to be 0 or more, so each signed number is made as a difference.
fn signed(number: i64) -> [i64; 2] {
    if number < 0 { [0, number.saturating_neg()] } else { [number, 0] }
}

#[test]
fn arithmetic_with_a_constant() {
    for constant in [3, -7, 1 << 32, i64::MAX, i64::MIN] {
        for (op, is_first) in [(Add, true), (Sub, true), (Sub, false), (Mul, true), (Mod, false)] {
            let program = program(|out, plus, minus| {
                let (a, b) = (Operand::from(out.binary(Sub, plus, minus)), Operand::from(constant));
                if is_first { out.binary(op, b, a) } else { out.binary(op, a, b) }
            });
            assert_alike(&program, edges().into_iter().map(signed));
        }
    }
}

#[test]
fn arithmetic_on_variables() {
    let naturals = || edges().into_iter().filter(|&edge| edge > 0);
    for op in [Add, Sub, Mul, Mod, Div] {
        for signs in [[1, 1], [1, -1], [-1, 1], [-1, -1]] {
            let program = program(|out, a, b| {
                let (a, b) = (out.binary(Mul, a, signs[0]), out.binary(Mul, b, signs[1]));
                let a = out.binary(op, a, b).into();
                out.value(|to| Inst::Unary { to, op: UnaryOp::Floor, a })
            });
            assert_alike(&program, naturals().flat_map(|a| naturals().map(move |b| [a, b])));
        }
    }
}

#[test]
fn rolls_with_wide_ranges() {
    let naturals = || edges().into_iter().filter(|&edge| edge > 0);
    let chance = program(|out, top, bottom| {
        let chance = out.binary(Div, top, bottom).into();
        roll(out, Roll::Successes { count: 20.into(), chance })
    });
    assert_alike(&chance, naturals().flat_map(|top| naturals().map(move |bottom| [top, bottom])));
    let dice = program(|out, count, sides| roll(out, Roll::Dice { count, sides }));
    assert_alike(&dice, [0, 1, 256, 257].into_iter().flat_map(|count| naturals().map(move |sides| [count, sides])));
    for bottom in [3, (1 << 32) + 1, i64::MAX] {
        let chance = Number::ratio(bottom / 2, bottom).unwrap().into();
        assert_alike(&program(|out, _, _| roll(out, Roll::Chance { chance })), [[0, 0]; 50].into_iter());
    }
}

#[test]
fn many_heavy_weights_take_fuel() {
    let weighted = program(|out, count, first| {
        let weights = out.array(Role::State, false, (0..300).map(|nth| nth % 3 * 1_000_000_000i64));
        out.store(weights, 0, first);
        roll(out, Roll::Weighted { weights, count })
    });
    let firsts = || edges().into_iter().filter(|&edge| edge >= 0);
    let counts = [1, 2, 3, 256, 257, 280, 281, 300, 301];
    assert_alike(&weighted, counts.into_iter().flat_map(|count| firsts().map(move |first| [count, first])));
}
