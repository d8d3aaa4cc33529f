//! Fights with the same future have the same position.

use turnwright_ir::BinaryOp::*;
use turnwright_ir::{ArrayId, Dice, Inst, Pause, Program, Role, Roster};
use turnwright_machine::{Machine, Place, Stop};

use crate::ENGINES;
use crate::build::{Builder, number, start};

/// The position at the pause that follows these choices.
fn position(start: &Machine, choices: &[i64]) -> (Place, Vec<i64>) {
    let (mut machine, mut words) = (start.clone(), Vec::new());
    for &choice in choices {
        while let Stop::Pause(_) = machine.run() {}
        machine.answer(choice);
    }
    assert_eq!(machine.run(), Stop::Pause(Pause::Round));
    (machine.capture(&mut words).unwrap(), words)
}

/// A fight in which each round's one choice does something.
fn rounds(mut out: Builder, options: i64, round: impl FnOnce(&mut Builder, turnwright_ir::Reg)) -> Program {
    out.forever(|out| {
        out.push(Inst::Pause(Pause::Round));
        let choice = out.choose(options);
        round(out, choice);
    });
    out.finish()
}

#[test]
fn totals_and_cells_that_are_written_first_are_left_out() {
    let mut out = Builder::new(Dice::Asked);
    let [hp, last] = [9, 0].map(|first| out.array(Role::State, false, [first]));
    let spent = out.array(Role::Total, true, [0]);
    let program = rounds(out, 4, |out, choice| {
        out.store(last, 0, choice);
        out.update(spent, 0, Add, 1);
        out.push(Inst::Spend(1));
        let (cost, repeats) = (out.load(last, 0), out.value(|to| Inst::Repeats { to }));
        let half = out.binary(Div, cost, 2);
        out.update(hp, 0, Sub, half);
        out.end_if(repeats);
    });
    for engine in ENGINES {
        let machine = start(&program, engine);
        let (place, words) = position(&machine, &[1, 2]);
        assert_eq!((place, words.clone()), position(&machine, &[3]));
        assert_eq!(words.len(), 1);
        assert!(position(&machine, &[2]).1 > words);
        assert_eq!([hp, last, spent].map(|array| machine.executable().word_of(place, array, 0)), [Some(0), None, None]);
    }
}

/// Each choice is of a unit to lose 2 HP, which dies at 0 or less.
fn skirmish(hp: [i64; 3], armour: [i64; 3], unordered: Vec<Vec<usize>>) -> (Program, ArrayId) {
    let mut out = Builder::new(Dice::Asked);
    let [alive, hp, armour] = [[1; 3], hp, armour].map(|cells| out.array(Role::State, false, cells));
    out.program.roster = Some(Roster { alive, arrays: vec![hp, armour], read: vec![hp, armour], unordered });
    let program = rounds(out, 3, |out, unit| {
        let blocked = out.load(armour, unit);
        let damage = out.binary(Sub, 2, blocked);
        out.update(hp, unit, Sub, damage);
        let left = out.load(hp, unit);
        let lives = out.binary(Lt, 0, left);
        out.store(alive, unit, lives);
    });
    (program, hp)
}

#[test]
fn the_dead_are_forgotten_until_a_rule_reads_them() {
    let (program, hp) = skirmish([2, 9, 9], [0; 3], Vec::new());
    for engine in ENGINES {
        let mut machine = start(&program, engine);
        let (place, words) = position(&machine, &[0]);
        assert_eq!((place, words.clone()), position(&machine, &[0, 0]));
        machine.restore(place, &words);
        assert_eq!(machine.run(), Stop::Choice { count: 3 });
        machine.answer(0);
        assert_eq!(machine.run(), Stop::Failed(turnwright_machine::Fault::ReadForgotten(hp)));
    }
}

#[test]
fn units_that_the_rules_cannot_tell_apart_are_sorted() {
    let (program, _) = skirmish([9; 3], [0, 0, 1], vec![vec![0, 1, 2]]);
    for engine in ENGINES {
        let machine = start(&program, engine);
        assert_eq!(position(&machine, &[0, 0, 1]), position(&machine, &[1, 0, 1]));
        assert_ne!(position(&machine, &[0]), position(&machine, &[2, 2]));
    }
}

#[test]
fn what_lies_past_the_end_of_a_list_is_left_out() {
    let mut out = Builder::new(Dice::Asked);
    let used = out.array(Role::Clock, false, [0]);
    let list = out.array(Role::Scratch { used }, false, [0, 0]);
    let program = rounds(out, 2, |out, choice| {
        let first = out.load(list, choice);
        out.emit(first);
        out.store(list, choice, 7);
        out.store(used, 0, 1);
    });
    for engine in ENGINES {
        let machine = start(&program, engine);
        assert_eq!(position(&machine, &[0]), position(&machine, &[1, 0]));
        assert_ne!(position(&machine, &[0]), position(&machine, &[1]));
    }
}

#[test]
fn big_numbers_compare_by_value() {
    let mut out = Builder::new(Dice::Asked);
    let gold = out.array(Role::State, true, [number("1e30")]);
    let program = rounds(out, 4, |out, choice| out.update(gold, 0, Add, choice));
    for engine in ENGINES {
        let machine = start(&program, engine);
        assert_eq!(position(&machine, &[1, 2]), position(&machine, &[3]));
        assert_ne!(position(&machine, &[1, 2]), position(&machine, &[2]));
    }
}
