//! The interpreter's loop: the common case of each operation, the stops, and the hand-over to native code.

mod dice;
mod exact;
mod plain;
mod slopes;
mod stalemate;
mod trace;

pub use plain::Dispatch;
use plain::do_plainly;
pub use slopes::Stretch;
pub use trace::Trace;
use turnwright_ir::{Dice, FailureId};
use turnwright_passes::{Code, Op, Pc, SENTINEL, Slot, Span, header};

use crate::memory::Memory;
use crate::{Executable, Fault, MAX_DICE, Stop};

/// Interpreted operations are reported to the executable in batches of this many.
const WORK_BATCH: u64 = 1024;

/// All that changes as a fight runs.
#[derive(Clone)]
pub struct Interpreter {
    pub memory: Memory,
    pub pc: Pc,
    /// Whether the operation at `pc` has stopped with a position.
    pub is_stopped: bool,
    /// The compared words at the last stalemate checkpoint, at their own addresses.
    checkpoint: Memory,
    unreported_work: u64,
}

impl Interpreter {
    pub fn new(memory: Memory) -> Interpreter {
        Interpreter { memory, pc: 0, is_stopped: false, checkpoint: Memory::default(), unreported_work: 0 }
    }

    /// Copies the words before `end`, and what a stopped fight keeps beside them.
    #[inline]
    pub fn copy_from(&mut self, source: &Interpreter, code: &Code, end: usize) {
        self.memory.copy_from(&source.memory, 0..end);
        (self.pc, self.is_stopped) = (source.pc, source.is_stopped);
        let events = source.memory.words[header::EVENTS] as usize;
        if events > 0 {
            self.memory.copy_from(&source.memory, code.events.start..code.events.start + events);
        }
        if source.memory.words[header::REPEATS] > 1 {
            self.checkpoint.words.clone_from(&source.checkpoint.words);
            self.checkpoint.bigs.clone_from(&source.checkpoint.bigs);
        }
    }

    /// Starts afresh from an operation, with no events waiting.
    #[inline]
    pub fn go_to(&mut self, pc: Pc, is_stopped: bool) {
        (self.pc, self.is_stopped) = (pc, is_stopped);
        self.memory.words[header::EVENTS..=header::PROBE].fill(0);
    }

    /// The calls that led to an operation, the innermost first.
    #[inline]
    pub fn calls<'a>(&'a self, code: &'a Code, pc: Pc) -> impl Iterator<Item = Pc> + 'a {
        let caller = |&pc: &Pc| (pc >= code.functions[0].ops.end).then(|| self.caller(code, code.function_at(pc)));
        std::iter::successors(caller(&pc), caller)
    }

    fn caller(&self, code: &Code, function: usize) -> Pc {
        self.memory.words[code.functions[function].caller as usize] as Pc
    }

    #[inline(always)]
    pub fn run(&mut self, executable: &Executable) -> Stop {
        if std::mem::take(&mut self.is_stopped) && matches!(executable.code.ops[self.pc as usize], Op::Pause { .. }) {
            self.pc += 1;
        }
        self.go_on(executable)
    }

    /// The stops that a search meets all the time are told here, with no call to the interpreter.
    #[inline(always)]
    pub fn go_on(&mut self, executable: &Executable) -> Stop {
        if let Op::Entry { function, nth } = executable.code.ops[self.pc as usize]
            && self.memory.bigs.is_empty()
            && let Some(run) = executable.compiler.compiled()
        {
            let left_at = run(function, nth, &mut self.memory.words);
            return self.take_back(executable, function, left_at);
        }
        self.interpret(executable)
    }

    /// Goes on from where compiled code left a function.
    #[inline(always)]
    pub fn take_back(&mut self, executable: &Executable, function: u32, left_at: Option<Pc>) -> Stop {
        let code = &executable.code;
        self.pc = left_at.unwrap_or_else(|| self.caller(code, function as usize) + 1);
        self.plain_stop(code, &code.ops[self.pc as usize]).unwrap_or_else(|| self.interpret(executable))
    }

    /// Gives the operation to go on from, if there is native code.
    #[inline(always)]
    fn run_natively(&mut self, executable: &Executable, function: u32, entry: u32) -> Option<Pc> {
        let left_at = executable.compiler.compiled()?(function, entry, &mut self.memory.words);
        Some(left_at.unwrap_or_else(|| self.caller(&executable.code, function as usize) + 1))
    }

    #[inline(always)]
    fn plain_stop(&mut self, code: &Code, op: &Op) -> Option<Stop> {
        let stop = match *op {
            Op::End => return Some(Stop::Ended),
            Op::Pause { pause, .. } => Stop::Pause(pause),
            Op::Choose { count, .. } => match self.memory.words[count as usize] {
                count @ 1.. => Stop::Choice { count: count as usize },
                _ => return None,
            },
            Op::Dice { count, sides, .. } if code.dice == Dice::Asked => {
                match [self.memory.words[count as usize], self.memory.words[sides as usize]] {
                    [1..MAX_DICE, 2..MAX_DICE] => Stop::Roll,
                    _ => return None,
                }
            }
            Op::Chance { top, bottom, .. } if code.dice == Dice::Asked => match self.memory.words[top as usize] {
                top @ 1.. if top < self.memory.words[bottom as usize] => Stop::Roll,
                _ => return None,
            },
            _ => return None,
        };
        self.is_stopped = true;
        Some(stop)
    }

    #[inline(never)]
    fn interpret(&mut self, executable: &Executable) -> Stop {
        let code = &executable.code;
        loop {
            let (pc, work) = executable.dispatch.run_plainly(code, &mut self.memory.words, self.pc);
            (self.pc, self.unreported_work) = (pc, self.unreported_work + work);
            match self.step(executable, code.ops[pc as usize]) {
                Ok(None) => {}
                Ok(Some(stop)) => return stop,
                Err(fault) => return Stop::Failed(fault),
            }
        }
    }

    /// Does an operation that [`Dispatch::run_plainly`] left.
    #[inline]
    fn step(&mut self, executable: &Executable, op: Op) -> Result<Option<Stop>, Fault> {
        let code = &executable.code;
        match op {
            Op::Entry { function, nth } => {
                if self.unreported_work >= WORK_BATCH {
                    executable.compiler.count_work(executable, std::mem::take(&mut self.unreported_work));
                }
                let is_small = self.memory.bigs.is_empty() || self.drop_dead_bigs(executable);
                let next = if is_small { self.run_natively(executable, function, nth) } else { None };
                self.pc = next.unwrap_or(self.pc + 1);
                return Ok(None);
            }
            Op::End | Op::Pause { .. } | Op::Choose { .. } => {
                return self.plain_stop(code, &op).ok_or(Fault::Broken).map(Some);
            }
            Op::Dice { .. } | Op::Chance { .. } | Op::Successes { .. } | Op::Pool { .. } | Op::Weighted { .. } => {
                self.is_stopped = !self.roll(code, op, code.dice)?;
                if self.is_stopped {
                    return Ok(Some(Stop::Roll));
                }
            }
            Op::Emit { shape, words } => {
                if !self.emit(code, shape, words) {
                    return Ok(Some(Stop::Events));
                }
            }
            Op::Spend(steps) => {
                self.spend(steps.into());
                self.pc += 1;
                return Ok(Some(Stop::OutOfFuel));
            }
            Op::Repeats { to } => self.memory.words[to as usize] = self.repeats(executable)?.into(),
            Op::Fail { shape, words } => return Err(self.failure(code, shape, words)),
            _ => self.exactly(executable, op)?,
        }
        self.pc += 1;
        Ok(None)
    }

    /// A debt is capped, so that taking more from it never overflows.
    fn spend(&mut self, steps: i64) {
        self.memory.words[header::FUEL] = (self.memory.words[header::FUEL] - steps).max(-1);
    }

    /// Gives whether there was room.
    fn emit(&mut self, code: &Code, shape: u32, words: Span) -> bool {
        let (words, memory) = (code.list(words), &mut self.memory);
        let start = code.events.start + memory.words[header::EVENTS] as usize;
        if start + words.len() >= code.events.end {
            return false;
        }
        memory.words[start] = shape.into();
        for (to, &from) in (start as Slot + 1..).zip(words) {
            match memory.words[from as usize] {
                SENTINEL => memory.set(to, memory.get(code, from)),
                word => memory.words[to as usize] = word,
            }
        }
        memory.words[header::EVENTS] += 1 + words.len() as i64;
        true
    }

    #[cold]
    fn failure(&self, code: &Code, shape: u32, words: Span) -> Fault {
        let (shape, mut slots) = (&code.shapes[shape as usize], code.list(words).iter().copied());
        let args = shape.forms.iter().map(|&form| self.memory.argument(code, form, &mut slots)).collect();
        Fault::Rules { failure: FailureId(shape.id), args }
    }
}
