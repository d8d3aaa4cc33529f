//! The keys that hold a formula, and the names that each formula sees.

use super::Hook;

/// A name that a formula gets from the place that runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ambient {
    /// `self`
    Own,
    Target,
    Source,
    Skill,
    Amount,
    Kind,
    Status,
    Stacks,
    Changed,
    Targets,
    Options,
    Side,
    Wave,
    Winner,
    Reason,
    HitNumber,
}

impl Ambient {
    /// The name of each, in the order declared.
    pub const NAMES: [&str; 16] = [
        "self",
        "target",
        "source",
        "skill",
        "amount",
        "kind",
        "status",
        "stacks",
        "changed",
        "targets",
        "options",
        "side",
        "wave",
        "winner",
        "reason",
        "hit_number",
    ];

    pub fn name(self) -> &'static str {
        Ambient::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Ambient> {
        use Ambient::*;
        let all = [
            Own, Target, Source, Skill, Amount, Kind, Status, Stacks, Changed, Targets, Options, Side, Wave, Winner,
            Reason, HitNumber,
        ];
        all.into_iter().find(|ambient| ambient.name() == name)
    }

    /// A sentence of help.
    pub fn about(self) -> &'static str {
        match self {
            Ambient::Own => "The unit that this rule is about: a skill's user, a status's holder, or whoever chooses.",
            Ambient::Target => "The unit on the receiving end.",
            Ambient::Source => "The unit that caused this. It may be none.",
            Ambient::Skill => "The skill in use, or under consideration. In a trigger it may be none.",
            Ambient::Amount => "The damage or healing. An `incoming_` or `outgoing_` trigger may change it.",
            Ambient::Kind => "The kind that was given to `damage` or `heal`, or none.",
            Ambient::Status => "This status, as its holder has it.",
            Ambient::Stacks => "How many stacks of this status its holder has.",
            Ambient::Changed => "The name of the status that is gained or lost.",
            Ambient::Targets => "The units that the skill can be aimed at. In `on.used`, those that it reached.",
            Ambient::Options => "What `choose` offers.",
            Ambient::Side => "The side whose wave is about to enter.",
            Ambient::Wave => "The number of the wave that is about to enter.",
            Ambient::Winner => "The side that won, or none for a draw.",
            Ambient::Reason => "Why the fight ended, such as `last_side_standing`.",
            Ambient::HitNumber => "Which of the skill's hits this is, from 1.",
        }
    }
}

/// A key of a game file whose formula runs during a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum FormulaKey {
    // The game's own.
    Round,
    Declarations,
    DeadWhen,
    Ending,
    Tie,
    MaxRounds,
    Measure,
    JudgeOutput,
    Trigger(Hook),
    // A skill's. Its `target` gives either the candidates to choose from, or the victims as it lands.
    Cost,
    Cooldown,
    Charges,
    When,
    Candidates,
    /// The same formula, when it tells whether the target is still there for a later hit.
    LaterCandidates,
    Hits,
    Victims,
    Do,
    // A status's.
    Lasts,
    MaxStacks,
    Modifier,
    StunsOrTaunts,
    Silences,
    ImmuneTo,
    StatusTrigger(Hook),
    // Those of tactics.
    PhaseWhen,
    Script,
    Repeat,
    RuleUse,
    RuleWhen,
    Aim,
    Score,
    Weight,
    SkillWeight,
    Answer,
}

impl FormulaKey {
    /// The names that its formula sees, beside the game's own. `is_of_a_table` is for an entry of statuses with `from`.
    pub fn sees(self, is_of_a_table: bool) -> Vec<Ambient> {
        use Ambient::*;
        use FormulaKey as Key;
        let names: &[Ambient] = match self {
            Key::Round | Key::Declarations | Key::Ending | Key::Tie | Key::MaxRounds => &[],
            Key::Measure | Key::JudgeOutput | Key::Trigger(Hook::FightEnd) => &[Winner, Reason],
            Key::DeadWhen | Key::PhaseWhen | Key::Script | Key::Repeat | Key::RuleUse => &[Own],
            Key::Cost | Key::Charges | Key::Candidates | Key::Hits | Key::SkillWeight => &[Own, Skill],
            Key::Cooldown | Key::When | Key::LaterCandidates | Key::RuleWhen | Key::Score | Key::Weight => {
                &[Own, Skill, Target]
            }
            Key::Victims => &[Own, Skill, HitNumber],
            Key::Do => &[Own, Skill, HitNumber, Target],
            Key::Aim => &[Own, Skill, Targets],
            Key::Answer => &[Own, Options],
            Key::Lasts if is_of_a_table => &[Own, Status, Stacks, Source],
            Key::Lasts => &[Own, Stacks, Source],
            Key::MaxStacks => &[Status, Stacks],
            Key::Modifier | Key::StunsOrTaunts => &[Own, Status, Stacks],
            Key::Silences => &[Own, Status, Stacks, Skill],
            Key::ImmuneTo => &[Own, Status, Stacks, Changed],
            Key::Trigger(hook) => hook.sees(),
            Key::StatusTrigger(hook) => {
                let of_the_hook = hook.sees().iter().copied().filter(|&name| name != Own);
                return [Own, Status, Stacks].into_iter().chain(of_the_hook).collect();
            }
        };
        names.to_vec()
    }

    /// The key that a column of a table of statuses gives, if it is one that holds a formula.
    pub fn of_status_column(column: &str) -> Option<FormulaKey> {
        Some(match column.split_once('.').unwrap_or((column, "")) {
            ("lasts", "") => FormulaKey::Lasts,
            ("max_stacks", "") => FormulaKey::MaxStacks,
            ("stuns" | "taunts", "") => FormulaKey::StunsOrTaunts,
            ("silences", "") => FormulaKey::Silences,
            ("immune_to", "") => FormulaKey::ImmuneTo,
            ("add" | "increase" | "multiply" | "set", stat) if !stat.is_empty() => FormulaKey::Modifier,
            ("on", hook) => FormulaKey::StatusTrigger(Hook::named(hook)?),
            _ => return None,
        })
    }
}
