//! Turns a branch with two short arms into selections, since dice make most branches of a fight hard to predict.

use foldhash::HashMap;
use turnwright_ir::Reg;

use crate::Arith;
use crate::graph::{Array, Exit, ExitKind, Function, Inst, Liveness, Op, Value};

/// The most instructions of both arms together, not counting copies: about what a wrong guess costs.
const MAX_SPECULATED: usize = 12;
/// The most registers that the arms may disagree on.
const MAX_SELECTED: usize = 3;

/// Inner branches come later in the order, so going backwards makes each an arm of the one around it.
/// `scales` is whether an arm may multiply by a constant, as a critical hit does.
pub fn replace_branches(function: &mut Function, arrays: &[Array], scales: bool) {
    let predecessors = function.predecessors();
    let liveness = Liveness::of(function, &predecessors);
    for index in (0..function.blocks.len()).rev() {
        let exit = &function.blocks[index].exit;
        let (ExitKind::Branch, &[flag], &[yes, no]) = (exit.kind, &exit.args[..], &exit.targets[..]) else { continue };
        // An edge straight to the meeting point is an arm with nothing in it.
        let arm = |target: usize| match &function.blocks[target] {
            block if block.exit.kind == ExitKind::Jump && predecessors[target].len() == 1 => {
                (&block.insts[..], block.exit.targets[0])
            }
            _ => (&[][..], target),
        };
        let ((yes, meeting), (no, other)) = (arm(yes), arm(no));
        let both = || yes.iter().chain(no);
        let is_cheap = both().filter(|inst| inst.op != Op::Copy).count() <= MAX_SPECULATED;
        let is_assigned = |reg: &Reg| both().any(|inst| inst.to == Some(*reg));
        let before = &function.blocks[index].insts;
        let is_safe = |inst: &Inst| {
            is_harmless(inst, arrays)
                || is_safe_load(inst, before, arrays, is_assigned)
                || scales && matches!((inst.op, &inst.args[..]), (Op::Arith(Arith::Mul), [_, Value::Int(_)]))
        };
        if meeting != other || !is_cheap || !both().all(is_safe) {
            continue;
        }
        let selected: Vec<Reg> = liveness.0[meeting].iter().copied().filter(is_assigned).collect();
        if selected.len() <= MAX_SELECTED {
            let insts = flatten(flag, [yes.to_vec(), no.to_vec()], &selected, function);
            function.blocks[index].insts.extend(insts);
            function.blocks[index].exit = Exit::jump(meeting);
        }
    }
}

/// Whether an instruction can run where it didn't before, with no effect and no fault.
fn is_harmless(inst: &Inst, arrays: &[Array]) -> bool {
    match (inst.op, inst.args.first()) {
        (Op::Copy | Op::Select, _) => true,
        (Op::Arith(op), _) => !matches!(op, Arith::Mul | Arith::Div | Arith::FloorDiv | Arith::Mod | Arith::Gcd),
        (Op::Load(array), Some(&Value::Int(index))) => {
            let array = &arrays[array.index()];
            !array.forgettable && (index as u64) < array.cells.len() as u64
        }
        _ => false,
    }
}

/// Whether a load has an index that is in range before the branch: by its bounds, or because one of the
/// last instructions there has used it on an array that is no longer.
fn is_safe_load(inst: &Inst, before: &[Inst], arrays: &[Array], is_assigned: impl Fn(&Reg) -> bool) -> bool {
    let (Op::Load(table), &[Value::Reg(index)]) = (inst.op, &inst.args[..]) else { return false };
    let table = &arrays[table.index()];
    let vouches = |earlier: &Inst| match earlier.op {
        Op::Load(array) => earlier.args == inst.args && arrays[array.index()].cells.len() <= table.cells.len(),
        _ => false,
    };
    let mut recent = before.iter().rev().take(MAX_SPECULATED).take_while(|earlier| earlier.to != Some(index));
    !table.forgettable && !is_assigned(&index) && (inst.plain || recent.any(vouches))
}

/// Runs both arms into new registers, and then picks between them.
fn flatten(flag: Value, arms: [Vec<Inst>; 2], selected: &[Reg], function: &mut Function) -> Vec<Inst> {
    let mut insts = Vec::new();
    let current = |renamed: &HashMap<Reg, Reg>, reg| Value::Reg(renamed.get(&reg).copied().unwrap_or(reg));
    let [yes, no] = arms.map(|arm| {
        let mut renamed = HashMap::default();
        for inst in arm {
            let args: Vec<Value> =
                inst.args.iter().map(|&arg| arg.reg().map_or(arg, |reg| current(&renamed, reg))).collect();
            let to = function.fresh();
            renamed.extend(inst.to.map(|old| (old, to)));
            insts.push(Inst {
                plain: inst.plain && matches!(inst.op, Op::Load(_)),
                ..Inst::new(inst.op, &args, Some(to))
            });
        }
        renamed
    });
    let picks: Vec<(Reg, Reg)> = selected.iter().map(|&reg| (reg, function.fresh())).collect();
    for &(reg, picked) in &picks {
        insts.push(Inst::new(Op::Select, &[flag, current(&yes, reg), current(&no, reg)], Some(picked)));
    }
    insts.extend(picks.into_iter().map(|(reg, picked)| Inst::copy(reg, Value::Reg(picked))));
    insts
}
