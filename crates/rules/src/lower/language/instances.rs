//! Functions that are lowered once and used from many places.

use std::collections::HashMap;

use turnwright_ir::{Function as Code, FunctionId, Inst, Operand, Terminator};
use turnwright_syntax::ast::Function;

use crate::lower::code::reached;
use crate::lower::value::{Among, Items, List, Type, Value};
use crate::lower::{Halt, Lowered, Lowerer, Setting};

/// A function of up to this many instructions is cheaper to inline than to call.
const SMALL: usize = 30;
/// A function of this many does nothing but spend a step and return.
const TRIVIAL: usize = 2;

#[derive(Default)]
pub(in crate::lower) struct Instances {
    /// `None` for a function that is inlined.
    known: HashMap<Key, Option<Instance>, foldhash::fast::RandomState>,
    /// What calls that needed no code gave.
    answers: HashMap<Key, Value, foldhash::fast::RandomState>,
    /// How often the actor, the skill or the cause has been asked for, which no key holds.
    pub context_reads: usize,
    /// Every function but the first of the program.
    pub functions: Vec<Code>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    function: usize,
    setting: Setting,
    args: Vec<Argument>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Argument {
    Passed(Type),
    /// The instance is for this value alone.
    Fixed(Type, i64),
    Node(usize),
    Nothing,
}

#[derive(Clone)]
struct Instance {
    id: FunctionId,
    /// What it gives, with registers of its own where that isn't constant. `None` if it never returns.
    result: Option<Value>,
    has_effects: bool,
}

fn argument(value: &Value, is_data: bool) -> Option<Argument> {
    Some(match (value, value.known()) {
        (Value::Node(node), _) => Argument::Node(std::sync::Arc::as_ptr(node) as usize),
        (Value::Nothing(_), _) => Argument::Nothing,
        (Value::Scalar(of, _), Some(known)) if !is_data && !matches!(of, Type::Number | Type::Unit(_)) => {
            Argument::Fixed(of.clone(), known)
        }
        _ => Argument::Passed(value.type_of()?.general()),
    })
}

/// Whether a value has no register in it.
fn is_fixed(value: &Value) -> bool {
    match value {
        Value::Scalar(_, part) => part.constant().is_some(),
        Value::List(List { items: Items::Known(items), .. }) => {
            items.iter().all(|(there, item)| there.constant().is_some() && is_fixed(item))
        }
        other => matches!(other, Value::Nothing(_) | Value::Node(_) | Value::Store(_)),
    }
}

impl Lowerer<'_> {
    /// Most of the prelude only asks about the game, again and again. A call that needed no code is answered once.
    pub(super) fn remembered(
        &mut self,
        function: &Function,
        args: Vec<Value>,
        call: impl FnOnce(&mut Self, Vec<Value>) -> Lowered<Value>,
    ) -> Lowered<Value> {
        let exact = |value: &Value| match (value, value.known()) {
            (Value::Scalar(of, _), Some(known)) => Some(Argument::Fixed(of.clone(), known)),
            (Value::Scalar(of, Operand::Reg(_)), _) => Some(Argument::Passed(of.clone())),
            (Value::Node(_) | Value::Nothing(_), _) => argument(value, false),
            _ => None,
        };
        // Two registers may be one and the same, which their types don't show.
        let is_plain =
            |kinds: &Vec<Argument>| kinds.iter().filter(|kind| matches!(kind, Argument::Passed(_))).count() < 2;
        let Some(kinds) = args.iter().map(exact).collect::<Option<_>>().filter(is_plain) else {
            return call(self, args);
        };
        let key = Key { function: std::ptr::from_ref(function) as usize, setting: self.context.setting, args: kinds };
        if let Some(answer) = self.instances.answers.get(&key) {
            return Ok(answer.clone());
        }
        let traces = |this: &Self| (this.code.size, this.code.current, this.effects, this.instances.context_reads);
        let (before, answer) = (traces(self), call(self, args)?);
        if traces(self) == before && is_fixed(&answer) {
            self.instances.answers.insert(key, answer.clone());
        }
        Ok(answer)
    }

    /// Calls the shared instance for such arguments, or gives `None` if the function is better inlined.
    pub(in crate::lower) fn shared(
        &mut self,
        function: &Function,
        internal: bool,
        args: &[Value],
    ) -> Lowered<Option<Value>> {
        let is_data =
            |at: usize| function.params[at].0.annotation.as_ref().is_some_and(|it| it.text.starts_with("name"));
        let Some(kinds) = args.iter().enumerate().map(|(at, value)| argument(value, is_data(at))).collect() else {
            return Ok(None);
        };
        let key = Key { function: std::ptr::from_ref(function) as usize, setting: self.context.setting, args: kinds };
        let instance = match self.instances.known.get(&key) {
            Some(known) => known.clone(),
            None => {
                self.instances.known.insert(key.clone(), None);
                let instance = self.instantiate(function, internal, args, &key)?;
                self.instances.known.insert(key.clone(), instance.clone());
                instance
            }
        };
        let Some(instance) = instance else { return Ok(None) };
        let passed =
            args.iter().zip(&key.args).filter(|(_, kind)| matches!(kind, Argument::Passed(_))).map(|(value, _)| value);
        let args = passed.chain([&self.context.actor, &self.context.skill]).flat_map(Value::parts);
        let args = args.chain(self.tracks_causes().then(|| self.context.cause.clone())).collect();
        let mut results = Vec::new();
        let result = instance.result.map(|result| match result.type_of() {
            Some(of) => of.assemble(&mut result.parts().into_iter().map(|part| match part {
                Operand::Reg(_) => (*results.push_mut(self.code.reg())).into(),
                constant => constant,
            })),
            None => result,
        });
        self.code.push(Inst::Call { function: instance.id, args, results });
        self.effects += usize::from(instance.has_effects);
        result.map(Some).ok_or(Halt::Gone)
    }

    fn instantiate(
        &mut self,
        function: &Function,
        internal: bool,
        args: &[Value],
        key: &Key,
    ) -> Lowered<Option<Instance>> {
        let (inner, effects) = (self.code.sibling(), self.effects);
        let outer = std::mem::replace(&mut self.code, inner);
        let mut param = |of: &Type| of.assemble(&mut std::iter::repeat_with(|| self.code.reg().into()));
        let own = args
            .iter()
            .zip(&key.args)
            .map(|(value, kind)| if let Argument::Passed(of) = kind { param(of) } else { value.clone() });
        let own: Vec<Value> = own.collect();
        let (actor, skill) = (param(&Type::Unit(Among::ANY)), param(&Type::Row(self.world.skills, Among::ANY)));
        let cause = if self.tracks_causes() { self.code.reg().into() } else { 0.into() };
        let params = self.code.next_reg().index();
        self.code.push(Inst::Spend(1));
        let free_passes = std::mem::replace(&mut self.free_passes, 1);
        let result = reached(self.within(
            |context| (context.actor, context.skill, context.cause) = (actor, skill, cause),
            |this| this.inline(function, internal, own),
        ));
        if let Ok(Some(result)) = &result {
            self.code.end(
                self.code.current,
                Terminator::Return(result.parts().into_iter().filter(|part| part.constant().is_none()).collect()),
            );
        }
        self.free_passes = free_passes;
        let mut inner = std::mem::replace(&mut self.code, outer);
        let (code, has_effects) = (inner.finish(params), std::mem::replace(&mut self.effects, effects) != effects);
        let size: usize = code.blocks.iter().map(|block| block.insts.len() + 1).sum();
        self.code.size = if size > TRIVIAL { inner.size } else { self.code.size };
        match result {
            Err(Halt::TooLarge) => Err(Halt::TooLarge),
            Ok(result)
                if size > SMALL
                    && result.as_ref().is_none_or(|it| it.type_of().is_some() || matches!(it, Value::Nothing(_))) =>
            {
                self.instances.functions.push(code);
                Ok(Some(Instance { id: FunctionId(self.instances.functions.len() as u32), result, has_effects }))
            }
            // What went wrong may only be that an argument must be known on loading. Inlining will tell.
            Err(_) | Ok(_) => Ok(None),
        }
    }
}
