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
pub fn replace_branches(function: &mut Function, arrays: &[Array]) {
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
        if meeting != other || !is_cheap || !both().all(|inst| is_harmless(inst, arrays)) {
            continue;
        }
        let is_assigned = |reg: &Reg| both().any(|inst| inst.to == Some(*reg));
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
            insts.push(Inst::new(inst.op, &args, Some(to)));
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
