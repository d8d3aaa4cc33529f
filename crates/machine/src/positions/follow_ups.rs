//! Finding the rolls that only ever come straight after one other roll, as damage comes after a roll to hit.

use foldhash::HashSet;
use turnwright_ir::Role;
use turnwright_passes::{Code, Op, Pc};

use super::Place;
use crate::Executable;

/// The most operations that may lie between the two rolls.
const MOST_BETWEEN: usize = 256;

/// The rolls of a program that have one roll before them, with no change of state in between and no value lost. So a
/// position at such a roll is nearly always reached from only one other.
#[derive(Clone, Debug, Default)]
pub struct FollowUps {
    leading: HashSet<Pc>,
    following: HashSet<Pc>,
}

/// What the stop at one place is to the [`FollowUps`]. It may both lead and follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FollowUpRole {
    /// Whether a follow-up roll can come next.
    pub leads: bool,
    /// Whether it is a follow-up roll.
    pub follows: bool,
}

impl FollowUps {
    /// Those of a program, or `None` if it has none.
    pub fn of(executable: &Executable) -> Option<FollowUps> {
        let (code, mut found) = (&*executable.code, FollowUps::default());
        let pcs = 0..code.ops.len() as Pc;
        let mut before = vec![Vec::new(); code.ops.len()];
        pcs.clone().for_each(|pc| code.successors(pc).into_iter().for_each(|next| before[next as usize].push(pc)));
        for second in pcs.filter(|&pc| is_roll(code, code.ops[pc as usize])) {
            let Some((first, between)) = only_roll_before(code, &before, second) else { continue };
            let liveness = executable.slot_liveness();
            let is_kept = |slot| {
                let is_written = between.iter().any(|&pc| code.ops[pc as usize].result() == Some(slot));
                liveness.is_live(code, second, slot) && !is_written
            };
            // The terms of a roll are seldom more than a function of the state.
            let terms = code.operands(code.ops[first as usize]);
            if liveness.before(code, first).all(|slot| is_kept(slot) || terms.contains(&slot)) {
                found.leading.insert(first);
                found.following.insert(second);
            }
        }
        (!found.following.is_empty()).then_some(found)
    }

    /// The role of a place of that program.
    pub fn at(&self, executable: &Executable, place: Place) -> FollowUpRole {
        let pc = executable.layout(place.path()).pc;
        FollowUpRole { leads: self.leading.contains(&pc), follows: self.following.contains(&pc) }
    }
}

fn is_roll(code: &Code, op: Op) -> bool {
    code.is_stop(op) && op.stream().is_some()
}

/// The roll that every way to `second` comes from, with it and the operations since, if none of those changes the state.
fn only_roll_before(code: &Code, before: &[Vec<Pc>], second: Pc) -> Option<(Pc, Vec<Pc>)> {
    let (mut first, mut met, mut done) = (None, before[second as usize].clone(), 0);
    while let Some(&pc) = met.get(done) {
        done += 1;
        let op = code.ops[pc as usize];
        if is_roll(code, op) && pc != second && *first.get_or_insert(pc) == pc {
            continue;
        }
        let is_inert = match op {
            Op::Store { array, .. } => matches!(code.arrays[array.index()].role, Role::Total | Role::Note),
            Op::Entry { nth: 0, .. } | Op::Call { .. } | Op::Discard { .. } => false,
            _ => !code.is_stop(op),
        };
        if !is_inert || met.len() + before[pc as usize].len() > MOST_BETWEEN {
            return None;
        }
        for earlier in &before[pc as usize] {
            met.extend((!met.contains(earlier)).then_some(earlier));
        }
    }
    Some((first?, met))
}
