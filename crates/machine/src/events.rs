//! Taking the events that wait in a machine.

use turnwright_ir::EventId;
use turnwright_number::Number;
use turnwright_passes::{Code, Form, SENTINEL, Slot, header};

use crate::Machine;
use crate::memory::Memory;

/// The arguments of an event, which are still in the machine's words.
#[derive(Clone, Copy)]
pub struct Arguments<'a> {
    code: &'a Code,
    memory: &'a Memory,
    forms: &'a [Form],
    first: Slot,
}

/// One of them.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    code: &'a Code,
    memory: &'a Memory,
    form: Form,
    first: Slot,
}

fn width(form: Form) -> Slot {
    if form == Form::Pair { 2 } else { 1 }
}

impl<'a> Iterator for Arguments<'a> {
    type Item = Argument<'a>;

    #[inline]
    fn next(&mut self) -> Option<Argument<'a>> {
        let (form, first) = (*self.forms.split_off_first()?, self.first);
        self.first += width(form);
        Some(Argument { code: self.code, memory: self.memory, form, first })
    }
}

impl Argument<'_> {
    /// The value.
    #[inline]
    pub fn number(self) -> Number {
        self.memory.argument(self.code, self.form, &mut (self.first..))
    }

    /// The value, if it is plain to see that it is whole and not below 0. That is quicker than making a number.
    #[inline]
    pub fn natural(self) -> Option<u64> {
        const { assert!(SENTINEL < 0) };
        let word = u64::try_from(self.memory.words[self.first as usize]).ok()?;
        match self.form {
            Form::Scaled(1) => Some(word),
            Form::Scaled(scale) => word.checked_div(scale as u64).filter(|whole| whole * scale as u64 == word),
            Form::Pair => None,
        }
    }
}

/// Hands over the waiting events, oldest first.
#[inline]
fn drain(code: &Code, memory: &mut Memory, mut each: impl FnMut(EventId, Arguments<'_>)) {
    let mut at = code.events.start as Slot;
    let end = at + std::mem::take(&mut memory.words[header::EVENTS]) as Slot;
    while at < end {
        let shape = &code.shapes[memory.words[at as usize] as usize];
        each(EventId(shape.id), Arguments { code, memory, forms: &shape.forms, first: at + 1 });
        at += 1 + shape.forms.iter().copied().map(width).sum::<Slot>();
    }
}

impl Machine {
    /// Whether any events are waiting.
    #[inline]
    pub fn has_events(&self) -> bool {
        self.interpreter.memory.words[header::EVENTS] != 0
    }

    /// Hands over the waiting events, oldest first.
    #[inline]
    pub fn drain_events(&mut self, mut each: impl FnMut(EventId, &[Number])) {
        drain(&self.executable.code, &mut self.interpreter.memory, |event, arguments| {
            self.arguments.clear();
            self.arguments.extend(arguments.map(Argument::number));
            each(event, &self.arguments);
        });
    }

    /// The same, for a caller that needs few of the arguments as numbers.
    #[inline]
    pub fn drain_raw_events(&mut self, each: impl FnMut(EventId, Arguments<'_>)) {
        drain(&self.executable.code, &mut self.interpreter.memory, each);
    }
}
