//! Hooks, which are the moments of a fight, and the triggers that run at them.

use std::sync::Arc;

use super::{Ambient, formula};
use crate::file::{Formula, Node};

/// A key of `on`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Hook {
    Apply,
    Tick,
    Expire,
    Remove,
    FightStart,
    FightEnd,
    RoundStart,
    RoundEnd,
    TurnStart,
    TurnEnd,
    Use,
    Used,
    NoMove,
    OutgoingDamage,
    IncomingDamage,
    DealtDamage,
    Damaged,
    OutgoingHealing,
    IncomingHealing,
    Healed,
    Kill,
    Death,
    Enter,
    Leave,
    StatusApplied,
    StatusRemoved,
    Wave,
}

const HOOKS: [(Hook, &str, &[Ambient]); 27] = {
    use Ambient::*;
    const OF_AN_AMOUNT: &[Ambient] = &[Own, Skill, Source, Target, Amount, Kind];
    [
        (Hook::Apply, "apply", &[Own, Source]),
        (Hook::Tick, "tick", &[Own]),
        (Hook::Expire, "expire", &[Own]),
        (Hook::Remove, "remove", &[Own]),
        (Hook::FightStart, "fight_start", &[]),
        (Hook::FightEnd, "fight_end", &[]),
        (Hook::RoundStart, "round_start", &[]),
        (Hook::RoundEnd, "round_end", &[]),
        (Hook::TurnStart, "turn_start", &[Own, Skill]),
        (Hook::TurnEnd, "turn_end", &[Own, Skill]),
        (Hook::Use, "use", &[Own, Skill, Target]),
        (Hook::Used, "used", &[Own, Skill, Targets]),
        (Hook::NoMove, "no_move", &[Own, Skill]),
        (Hook::OutgoingDamage, "outgoing_damage", OF_AN_AMOUNT),
        (Hook::IncomingDamage, "incoming_damage", OF_AN_AMOUNT),
        (Hook::DealtDamage, "dealt_damage", OF_AN_AMOUNT),
        (Hook::Damaged, "damaged", OF_AN_AMOUNT),
        (Hook::OutgoingHealing, "outgoing_healing", OF_AN_AMOUNT),
        (Hook::IncomingHealing, "incoming_healing", OF_AN_AMOUNT),
        (Hook::Healed, "healed", OF_AN_AMOUNT),
        (Hook::Kill, "kill", &[Own, Skill, Source, Target]),
        (Hook::Death, "death", &[Own, Skill, Source, Target]),
        (Hook::Enter, "enter", &[Own, Skill]),
        (Hook::Leave, "leave", &[Own, Skill]),
        (Hook::StatusApplied, "status_applied", &[Own, Skill, Source, Changed]),
        (Hook::StatusRemoved, "status_removed", &[Own, Skill, Source, Changed]),
        (Hook::Wave, "wave", &[Side, Wave]),
    ]
};

impl Hook {
    pub fn all() -> impl Iterator<Item = Hook> {
        HOOKS.iter().map(|&(hook, ..)| hook)
    }

    pub fn named(name: &str) -> Option<Hook> {
        HOOKS.iter().find(|(_, other, _)| *other == name).map(|&(hook, ..)| hook)
    }

    /// What every trigger of it sees, whether the game's or a status's.
    pub(super) fn sees(self) -> &'static [Ambient] {
        HOOKS[self as usize].2
    }

    /// Whether its triggers may assign to `amount`.
    pub fn changes_amount(self) -> bool {
        matches!(self, Hook::OutgoingDamage | Hook::IncomingDamage | Hook::OutgoingHealing | Hook::IncomingHealing)
    }

    /// Whether it is a reaction, which another reaction sets off only with `chain`.
    pub fn is_reaction(self) -> bool {
        matches!(self, Hook::DealtDamage | Hook::Damaged | Hook::Healed | Hook::StatusApplied | Hook::StatusRemoved)
    }

    /// Whether what its triggers do sets off no reactions, unless they `chain`.
    pub fn mutes_reactions(self) -> bool {
        self.is_reaction() || matches!(self, Hook::Death | Hook::Kill | Hook::FightEnd)
    }
}

pub(crate) struct Trigger {
    pub hook: Hook,
    pub script: Arc<Formula>,
    pub chain: bool,
}

/// The triggers of the game, or of one status.
pub(crate) struct Triggers(Vec<Trigger>);

impl Triggers {
    pub(super) fn read(owner: &Node) -> Triggers {
        let hooks = owner.all("on").iter().filter_map(|node| Some((Hook::named(&node.name)?, node.children())));
        let trigger =
            |hook, node: &Node| Some(Trigger { hook, script: formula(node, "do")?, chain: node.flag("chain") });
        Triggers(hooks.flat_map(|(hook, nodes)| nodes.iter().filter_map(move |node| trigger(hook, node))).collect())
    }

    pub fn all(&self) -> &[Trigger] {
        &self.0
    }

    pub fn at(&self, hook: Hook) -> impl Iterator<Item = &Trigger> {
        self.0.iter().filter(move |trigger| trigger.hook == hook)
    }
}

#[test]
fn the_hooks_are_those_of_the_format() {
    let of_the_format: Vec<&str> = crate::file::format::HOOKS.iter().map(|key| key.name).collect();
    assert_eq!(HOOKS.map(|(_, name, _)| name)[..], of_the_format);
    assert!(Hook::all().enumerate().all(|(at, hook)| hook as usize == at));
}
