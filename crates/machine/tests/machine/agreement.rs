//! On random programs, each back end sees what the naive evaluator does, however the fight is interrupted.

use turnwright_ir::{Array, ArrayId, BinaryOp, Dice, Inst, Integers, Program, Role, Roll as Rolled, Stream};
use turnwright_machine::{Engine, Executable, Fault, Fork, Landing, Machine, Place, Roll, Stop, Trace};
use turnwright_number::Number;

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
            Stop::Roll => seen.push(Seen::Roll(machine.roll().unwrap())),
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
            let mut machine = Machine::new(&Executable::new(program.clone(), engine).unwrap());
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
        with_calls += usize::from(turnwright_passes::compile(program).unwrap().functions.len() > 1);
    }
    assert!(count > 100 && with_calls > count / 5, "{count} programs, of which {with_calls} kept a call");
}

/// Restores each position on a machine that has been elsewhere, and adds up the total edge by edge.
/// The error is an array that must be kept.
fn play_by_positions(program: &Program, mut machine: Machine) -> Result<Vec<Seen>, ArrayId> {
    let total = (0..).map(ArrayId).find(|id| program.arrays[id.index()].role == Role::Total).unwrap();
    let mut finished = machine.clone();
    play(program, &mut finished, |_, _| {});
    let (mut words, mut again, mut sum) = (Vec::new(), Vec::new(), Number::ZERO);
    let mut forgotten = None;
    let mut seen = play(program, &mut machine, |machine, stop| {
        if matches!(stop, Stop::Pause(_) | Stop::Choice { .. } | Stop::Roll) {
            sum = &sum + &machine.get(total, 0);
            let place = match machine.capture(&mut words) {
                Ok(place) => place,
                Err(array) => return forgotten = Some(array),
            };
            assert_eq!(machine.executable().width(place), words.len());
            assert!(words.len() <= machine.executable().max_width());
            machine.clone_from(&finished);
            machine.restore(place, &words);
            assert_eq!((machine.capture(&mut again), &again), (Ok(place), &words));
        }
    });
    if let Some(Seen::Array(cells)) = seen.iter_mut().find(|seen| matches!(seen, Seen::Array(_))) {
        cells[0] = &cells[0] + &sum;
    }
    match seen.iter().rfind(|seen| matches!(seen, Seen::Stop(_))) {
        Some(Seen::Stop(Stop::Failed(Fault::ReadForgotten(array)))) => Err(*array),
        _ => forgotten.map_or(Ok(seen), Err),
    }
}

#[test]
fn a_position_holds_all_that_the_future_depends_on() {
    let mut forgotten_reads = 0;
    for (seed, program, expected) in cases(true) {
        for engine in ENGINES {
            let (executable, mut reduction) =
                (Executable::new(program.clone(), engine).unwrap(), build::every_reduction(&program));
            let seen = loop {
                let mut machine = Machine::new(&executable.reduced(reduction.clone()));
                machine.seed(seed, 0);
                match play_by_positions(&program, machine) {
                    Ok(seen) => break seen,
                    Err(array) => {
                        assert!(!reduction.kept.contains(&array), "seed {seed}");
                        reduction.kept.push(array);
                    }
                }
            };
            forgotten_reads += reduction.kept.len();
            assert_same(&seen, &expected, format!("seed {seed}, {engine:?}"));
        }
    }
    assert!(forgotten_reads > 10, "only {forgotten_reads} reads of forgotten cells");
}

#[test]
fn a_fork_comes_back_to_its_stop_whatever_has_run_since() {
    let mut forks = 0;
    for (seed, program, _) in cases(true) {
        for engine in ENGINES {
            let (mut machine, mut fork) = (build::start(&program, engine), Fork::default());
            machine.seed(seed, 0);
            let mut finished = machine.clone();
            play(&program, &mut finished, |_, _| {});
            play(&program, &mut machine, |machine, stop| {
                let answer = match (stop, machine.roll()) {
                    (Stop::Choice { count }, _) => *count as i64 - 1,
                    (_, Some(Roll::Dice { count, .. })) => count,
                    _ => return,
                };
                machine.fork(&mut fork);
                let (mut plain, mut forked) = (machine.clone(), finished.clone());
                plain.answer(answer);
                assert_eq!(forked.take(&fork, answer), plain.run(), "seed {seed}, {engine:?}");
                let futures = [forked, plain].map(|mut machine| play(&program, &mut machine, |_, _| {}));
                assert_same(&futures[0], &futures[1], format!("seed {seed}, {engine:?}, forked"));
                forks += 1;
            });
        }
    }
    assert!(forks > 200, "only {forks} forks");
}

/// Where an answer leads, as a search sees it.
fn landing(program: &Program, machine: &mut Machine, stop: Stop) -> (Stop, Option<Place>, Vec<i64>, Vec<Number>) {
    let mut words = Vec::new();
    let place = match matches!(stop, Stop::Roll | Stop::Pause(_)).then(|| machine.capture(&mut words)).transpose() {
        Ok(place) => place,
        // A search would start again here, and keep the array.
        Err(array) => return (Stop::Failed(Fault::ReadForgotten(array)), None, Vec::new(), Vec::new()),
    };
    let is_outside = |array: &Array| place.is_none() || !matches!(array.role, Role::State | Role::Clock);
    let observed = (0..).map(ArrayId).zip(&program.arrays).filter(|(_, array)| array.observed && is_outside(array));
    let cells = observed.flat_map(|(id, _)| machine.get_all(id).iter().collect::<Vec<_>>()).collect();
    (stop, place, words, cells)
}

#[test]
fn a_stretch_leads_where_each_of_its_answers_does() {
    let (mut level, mut sloping) = (0, 0);
    for (seed, program, _) in cases(true) {
        let (mut fork, mut stretch, mut slopes) = Default::default();
        play(&program, &mut build::start(&program, ENGINES[0]), |machine, stop| {
            if !matches!(stop, Stop::Choice { .. } | Stop::Roll) {
                return;
            }
            machine.fork(&mut fork);
            // The two ways must agree on any answers, possible or not.
            let mut copy = machine.clone();
            let stop = copy.take_stretch(&fork, (-3, 12), &mut stretch, &mut slopes);
            let mut expected = landing(&program, &mut copy, stop);
            for answer in (-3..).take(stretch.len) {
                let stop = copy.take(&fork, answer);
                assert_eq!(landing(&program, &mut copy, stop), expected, "seed {seed}, answer {answer}");
                expected.2.iter_mut().zip(&slopes).for_each(|(word, slope)| *word += slope);
            }
            *if slopes.is_empty() { &mut level } else { &mut sloping } += usize::from(stretch.len > 1);
        });
    }
    assert!(level > 20 && sloping > 20, "only {level} level stretches and {sloping} sloping ones");
}

/// Traces the answer 1 at each stop of each program. `check` gets the words, the trace and the words that it led to, and
/// gives other words with those that they must lead to in the same way.
fn check_traces(mut check: impl FnMut(&[i64], &Trace, &[i64]) -> Vec<[Vec<i64>; 2]>) {
    for (seed, program, _) in cases(true) {
        let (mut trace, mut words, mut landed) = (Trace::default(), Vec::new(), Vec::new());
        play(&program, &mut build::start(&program, ENGINES[0]), |machine, stop| {
            if !matches!(stop, Stop::Choice { .. } | Stop::Roll) {
                return;
            }
            let (mut copy, Ok(from)) = (machine.clone(), machine.clone().capture(&mut words)) else { return };
            let Some(Landing::At(place)) = copy.trace((from, &words), 1, &mut trace, &mut landed) else { return };
            let traced = landing(&program, &mut copy, Stop::Roll);
            for [other, expected] in check(&words, &trace, &landed) {
                copy.restore(from, &other);
                copy.run();
                copy.answer(1);
                copy.run();
                let found = landing(&program, &mut copy, Stop::Roll);
                assert_eq!((found.1, &found.2, &found.3), (Some(place), &expected, &traced.3), "seed {seed}");
            }
        });
    }
}

#[test]
fn a_move_turns_only_on_the_words_that_its_trace_read() {
    let (mut varied, mut carried) = (0, 0);
    check_traces(|words, trace, landed| {
        let (is_unread, mut other, mut expected) = (|nth| trace.read >> nth & 1 == 0, words.to_vec(), landed.to_vec());
        for nth in (0..words.len()).filter(|&nth| is_unread(nth)) {
            other[nth] = 1000 + nth as i64;
            varied += 1;
        }
        for &(to, from) in trace.followers.iter().filter(|&&(_, from)| is_unread(from)) {
            expected[to] = other[from];
            carried += 1;
        }
        vec![[other, expected]]
    });
    assert!(varied > 50 && carried > 50, "only {varied} words were varied and {carried} carried");
}

#[test]
fn a_move_goes_the_same_way_at_the_ends_of_its_room() {
    let (mut bounded, mut moved) = (0, 0);
    check_traces(|words, trace, landed| {
        let is_bound = |end: &i64| (1..1 << 40).contains(&end.abs());
        bounded += trace.room.iter().filter(|room| is_bound(room.start()) || is_bound(room.end())).count();
        moved += trace.followers.iter().filter(|&&(to, from)| landed[to] != words[from]).count();
        let shifted = |ends: u64| {
            let shift = |word: usize| *[trace.room[word].start(), trace.room[word].end()][(ends >> word & 1) as usize];
            let mut expected = landed.to_vec();
            trace.followers.iter().for_each(|&(to, from)| expected[to] += shift(from));
            [(0..words.len()).map(|word| words[word] + shift(word)).collect(), expected]
        };
        [0, u64::MAX, 0x5555_5555_5555_5555, 0xAAAA_AAAA_AAAA_AAAA].map(shifted).into()
    });
    assert!(bounded > 10 && moved > 10, "only {bounded} words were bounded and {moved} were added to");
}

#[test]
fn programs_that_differ_only_in_constants_each_give_their_own_answer() {
    for (sides, factor) in [(6, 3), (6, 4), (8, 4), (1000, 1 << 60), (6, 3), (8, 5)] {
        let mut out = build::Builder::new(Dice::Seeded);
        let roll = Rolled::Dice { count: 2.into(), sides: sides.into() };
        let sum = out.value(|to| Inst::Roll { to, roll, stream: Stream::Rules });
        let product = out.binary(BinaryOp::Mul, sum, factor);
        let rest = out.binary(BinaryOp::Mod, product, factor + 7);
        out.emit(product);
        out.emit(rest);
        let program = out.finish();
        let seen = play(&program, &mut build::start(&program, Engine::Native), |_, _| {});
        assert_same(&seen, &reference::run(&program, 0).unwrap(), format!("2d{sides} times {factor}"));
    }
}

#[test]
fn narrow_tables_and_chains_of_look_ups_give_their_cells() {
    for largest in [100, 1 << 20, 1 << 40] {
        let mut out = build::Builder::new(Dice::Seeded);
        let long = out.array(Role::State, false, [0]);
        let cells: Integers = (0..70_000).map(|at| (at * 7919 % 201 - 100) * (largest / 100)).collect();
        assert_eq!(cells.width() < 8, largest < 1 << 31);
        out.program.arrays[long.index()].cells = cells.into();
        let [rows, values] = [[2, 0, 3, 1], [5, -7, largest, i64::MAX]].map(|it| out.array(Role::State, false, it));
        for sides in [4, 70_000].repeat(12) {
            let roll = Rolled::Dice { count: 1.into(), sides: sides.into() };
            let face = out.value(|to| Inst::Roll { to, roll, stream: Stream::Rules });
            let index = out.binary(BinaryOp::Sub, face, 1);
            let (array, index) = if sides == 4 { (values, out.load(rows, index)) } else { (long, index) };
            let (cell, other) = (out.load(array, index), out.load(array, index));
            let sum = out.binary(BinaryOp::Add, cell, other);
            out.emit(sum);
        }
        let program = out.finish();
        for engine in ENGINES {
            let seen = play(&program, &mut build::start(&program, engine), |_, _| {});
            assert_same(&seen, &reference::run(&program, 0).unwrap(), format!("up to {largest}, {engine:?}"));
        }
    }
}

#[test]
fn division_by_a_constant_is_exact_to_the_last_bit() {
    let dividends = [0, 1, -1, 99, -100, 1 << 31, (1 << 53) + 1, i64::MAX - 1, i64::MAX, i64::MIN + 2];
    let mut out = build::Builder::new(Dice::Seeded);
    let cells = out.array(Role::State, true, dividends);
    // A cell that may change is not folded.
    let roll = Rolled::Dice { count: 1.into(), sides: 9.into() };
    let index = out.value(|to| Inst::Roll { to, roll, stream: Stream::Rules });
    out.update(cells, index, BinaryOp::Sub, 1);
    for divisor in [2, 3, 7, 100, (1 << 31) - 1, (1 << 32) + 1, 1 << 62, (1 << 62) + 1, i64::MAX] {
        for at in 0..dividends.len() as i64 {
            let dividend = out.load(cells, at);
            let rest = out.binary(BinaryOp::Mod, dividend, divisor);
            out.emit(rest);
        }
    }
    let program = out.finish();
    let seen = play(&program, &mut build::start(&program, Engine::Native), |_, _| {});
    assert_same(&seen, &reference::run(&program, 0).unwrap(), "remainders".into());
}
