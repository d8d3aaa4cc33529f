//! On random programs, each back end sees what the naive evaluator does, however the fight is interrupted.

use turnwright_ir::{ArrayId, Program, Role};
use turnwright_machine::{Executable, Fault, Machine, Stop};

use crate::reference::{self, Seen};
use crate::{ENGINES, build, random};

/// Set `TURNWRIGHT_SEEDS` to try more.
fn cases(is_for_search: bool) -> impl Iterator<Item = (u64, Program, Vec<Seen>)> {
    let seeds = std::env::var("TURNWRIGHT_SEEDS").map_or(150, |seeds| seeds.parse().unwrap());
    (0..seeds).filter_map(move |seed| {
        let program = random::program(seed, is_for_search);
        reference::run(&program, seed).map(|seen| (seed, program, seen))
    })
}

/// Plays to the end, letting `interrupt` meddle at every stop.
fn play(program: &Program, machine: &mut Machine, mut interrupt: impl FnMut(&mut Machine, &Stop)) -> Vec<Seen> {
    let mut seen = Vec::new();
    loop {
        let stop = machine.run();
        if stop != Stop::OutOfFuel {
            machine.drain_events(|event, args| seen.push(Seen::Event(event, args.to_vec())));
        }
        interrupt(machine, &stop);
        match stop {
            Stop::Events | Stop::OutOfFuel => continue,
            Stop::Roll => seen.push(Seen::Roll(machine.roll())),
            _ => seen.push(Seen::Stop(stop.clone())),
        }
        match stop {
            Stop::Choice { .. } | Stop::Roll => machine.answer(reference::answer(&seen)),
            Stop::Ended | Stop::Failed(_) => break,
            _ => {}
        }
    }
    let observed = (0..).map(ArrayId).zip(&program.arrays).filter(|(_, array)| array.observed);
    seen.extend(observed.map(|(id, _)| Seen::Array(machine.get_all(id).iter().collect())));
    seen
}

fn assert_same(found: &[Seen], expected: &[Seen], case: String) {
    let at = found.iter().zip(expected).take_while(|(found, expected)| found == expected).count();
    assert_eq!(found.get(at), expected.get(at), "{case}, at {at}");
}

#[test]
fn back_ends_agree_with_the_reference_and_count_fuel_alike() {
    let (mut count, mut with_calls) = (0, 0);
    for (seed, program, expected) in cases(false) {
        let fuel = ENGINES.map(|engine| {
            let mut machine = build::start(&program, engine);
            machine.seed(seed, 0);
            assert_same(&play(&program, &mut machine, |_, _| {}), &expected, format!("seed {seed}, {engine:?}"));
            let fuel = machine.fuel();

            // The same again on a used machine, in sips of fuel, moving to another machine at every stop.
            let mut spare = machine.clone();
            machine.reset();
            machine.set_fuel(0);
            let seen = play(&program, &mut machine, |machine, _| {
                spare.clone_from(machine);
                std::mem::swap(machine, &mut spare);
                machine.set_fuel(2);
            });
            assert_same(&seen, &expected, format!("seed {seed}, {engine:?}, cloned"));
            fuel
        });
        assert_eq!(fuel[0], fuel[1], "seed {seed}");
        count += 1;
        with_calls += usize::from(turnwright_passes::compile(program, &[]).unwrap().functions.len() > 1);
    }
    assert!(count > 100 && with_calls > count / 5, "{count} programs, of which {with_calls} kept a call");
}

/// Restores each position on a machine that has been elsewhere, and adds up the total edge by edge.
fn play_by_positions(program: &Program, mut machine: Machine) -> Vec<Seen> {
    let total = (0..).map(ArrayId).find(|id| program.arrays[id.index()].role == Role::Total).unwrap();
    let mut finished = machine.clone();
    play(program, &mut finished, |_, _| {});
    let (mut words, mut again, mut sum) = (Vec::new(), Vec::new(), turnwright_number::Number::ZERO);
    let mut seen = play(program, &mut machine, |machine, stop| {
        if matches!(stop, Stop::Pause(_) | Stop::Choice { .. } | Stop::Roll) {
            sum = &sum + &machine.get(total, 0);
            let place = machine.capture(&mut words);
            assert_eq!(machine.executable().width(place), words.len());
            assert!(words.len() <= machine.executable().max_width());
            machine.clone_from(&finished);
            machine.restore(place, &words);
            assert_eq!((machine.capture(&mut again), &again), (place, &words));
        }
    });
    if let Some(Seen::Array(cells)) = seen.iter_mut().find(|seen| matches!(seen, Seen::Array(_))) {
        cells[0] = &cells[0] + &sum;
    }
    seen
}

#[test]
fn a_position_holds_all_that_the_future_depends_on() {
    let mut forgotten_reads = 0;
    for (seed, program, expected) in cases(true) {
        for engine in ENGINES {
            let mut kept = Vec::new();
            let seen = loop {
                let mut machine = Machine::new(&Executable::keeping(program.clone(), engine, &kept).unwrap());
                machine.seed(seed, 0);
                let seen = play_by_positions(&program, machine);
                match seen.iter().rfind(|seen| matches!(seen, Seen::Stop(_))) {
                    Some(Seen::Stop(Stop::Failed(Fault::ReadForgotten(array)))) if !kept.contains(array) => {
                        kept.push(*array)
                    }
                    _ => break seen,
                }
            };
            forgotten_reads += kept.len();
            assert_same(&seen, &expected, format!("seed {seed}, {engine:?}"));
        }
    }
    assert!(forgotten_reads > 10, "only {forgotten_reads} reads of forgotten cells");
}
