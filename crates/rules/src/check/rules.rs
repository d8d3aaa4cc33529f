//! Checking the formula under a key of the game file: the names that it sees, and the type that it must give.

use turnwright_syntax::Span;

use super::language::{Frame, Local};
use super::types::{Rows, Type};
use super::{Checker, Stage};
use crate::data::Column;
use crate::file::{Formula, Mode};
use crate::model::{Ambient, FormulaKey, Hook, Tactics, Trigger};

/// What is known of the names that a formula sees, beyond their usual types.
#[derive(Clone, Default)]
pub(super) struct Bindings {
    /// The entry of `status`, and the rows of the entry's table.
    pub status: Option<(usize, Rows)>,
    pub skill: Option<Rows>,
    pub options: Option<Type>,
}

impl Bindings {
    pub fn of_status(entry: usize) -> Bindings {
        Bindings { status: Some((entry, Rows::All)), ..Bindings::default() }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn rule(&mut self, key: FormulaKey, formula: &'a Formula, bindings: &Bindings) -> Type {
        self.rule_in(key, formula, self.frame_for(key, bindings))
    }

    /// The same for a key that may be absent, and of whose names nothing more is known.
    pub(super) fn optional_rule(&mut self, key: FormulaKey, formula: Option<&'a Formula>) {
        formula.map(|formula| self.rule(key, formula, &Bindings::default()));
    }

    pub(super) fn rule_in(&mut self, key: FormulaKey, formula: &'a Formula, frame: Frame<'a>) -> Type {
        use FormulaKey as Key;
        let outer = self.context;
        match key {
            Key::Cost | Key::When => self.context.mode = Mode::Pure,
            Key::Measure | Key::Trigger(Hook::FightEnd) | Key::StatusTrigger(Hook::FightEnd) => {
                self.context.stage = Stage::Ending;
            }
            Key::JudgeOutput => (self.context.mode, self.context.stage) = (Mode::Pure, Stage::Judging),
            _ => {}
        }
        let found = self.formula(formula, frame);
        self.context = outer;
        self.refuse_unused_result(key, &formula.body);
        self.expect_result(key, &found, &formula.body.span)
    }

    pub(super) fn frame_for(&self, key: FormulaKey, bindings: &Bindings) -> Frame<'a> {
        let changes_amount =
            matches!(key, FormulaKey::Trigger(hook) | FormulaKey::StatusTrigger(hook) if hook.changes_amount());
        let row = bindings
            .status
            .as_ref()
            .and_then(|(entry, rows)| Some(Type::Row(*self.index.status_tables.get(entry)?, rows.clone())));
        Frame::of(key.sees(row.is_some()).into_iter().map(|name| {
            let of = match name {
                Ambient::Own | Ambient::Target | Ambient::Source => Type::Unit,
                Ambient::Amount | Ambient::Stacks | Ambient::Wave | Ambient::HitNumber => Type::Number,
                Ambient::Kind | Ambient::Changed | Ambient::Reason => Type::NAME,
                Ambient::Side | Ambient::Winner => Type::Side,
                Ambient::Targets => Type::list(Type::Unit),
                Ambient::Skill => Type::Row(self.world.skills, bindings.skill.clone().unwrap_or(Rows::All)),
                // Until it lands, a status of a table is just its row.
                Ambient::Status if let (FormulaKey::Lasts, Some(row)) = (key, &row) => row.clone(),
                Ambient::Status => Type::Held(bindings.status.clone()),
                Ambient::Options => bindings.options.clone().unwrap_or(Type::Unknown),
            };
            Local { name: name.name(), of, can_change: name == Ambient::Amount && changes_amount }
        }))
    }

    fn expect_result(&mut self, key: FormulaKey, found: &Type, span: &Span) -> Type {
        use FormulaKey as Key;
        match key {
            Key::Round | Key::Ending | Key::JudgeOutput | Key::Do | Key::Trigger(_) | Key::StatusTrigger(_) => {}
            Key::Declarations
            | Key::Cost
            | Key::Cooldown
            | Key::Charges
            | Key::Hits
            | Key::Modifier
            | Key::Weight
            | Key::SkillWeight => return self.convert(found, &Type::Number, span),
            Key::DeadWhen | Key::When | Key::PhaseWhen | Key::Repeat | Key::RuleWhen | Key::StunsOrTaunts => {
                return self.convert(found, &Type::Flag, span);
            }
            Key::Lasts | Key::MaxStacks | Key::MaxRounds => return self.number_or_none(found, span),
            Key::Tie => return self.convert(found, &Type::Side, span),
            Key::Aim => return self.convert(found, &Type::Unit, span),
            Key::Candidates | Key::LaterCandidates | Key::Victims => {
                return self.convert_items(found, &Type::Unit, span);
            }
            Key::RuleUse if found.is_plain() => return self.convert(found, &self.any_skill(), span),
            Key::RuleUse => return self.convert_items(found, &self.any_skill(), span),
            Key::Script => {
                let item = self.item_of(found, span);
                self.convert(&item, &self.any_skill(), span);
                // A misspelt skill among several stops the fight only when its turn comes.
                self.unreached(|this| this.convert_items(found, &this.any_skill(), span));
            }
            Key::Silences | Key::ImmuneTo if *found == Type::Flag => {}
            Key::Silences | Key::ImmuneTo if found.is_plain() => return self.convert(found, &Type::NAME, span),
            Key::Silences | Key::ImmuneTo => return self.convert_items(found, &Type::NAME, span),
            Key::Score => self.rank_by(found, span),
            Key::Measure => self.expect_measure(found, span),
            Key::Answer => {}
        }
        found.clone()
    }

    /// A trigger of the game, or of the status with this entry.
    pub(super) fn trigger(&mut self, trigger: &'a Trigger, status: Option<usize>, adjust: fn(Frame<'a>) -> Frame<'a>) {
        let (key, bindings) = match status {
            Some(entry) => (FormulaKey::StatusTrigger(trigger.hook), Bindings::of_status(entry)),
            None => (FormulaKey::Trigger(trigger.hook), Bindings::default()),
        };
        let mutes =
            trigger.hook.mutes_reactions() && !trigger.chain && (status.is_none() || trigger.hook != Hook::FightEnd);
        let frame = adjust(self.frame_for(key, &bindings));
        self.within(|context| context.muted |= mutes, |this| this.rule_in(key, &trigger.script, frame));
    }

    /// What these skills have in a column of the table of skills.
    pub(super) fn skill_rule(&mut self, key: FormulaKey, column: &str, skills: &Rows) {
        let (table, sheet) = (self.world.skills, &self.world.tables[self.world.skills]);
        let Some(column) = sheet.spec.column(column) else { return };
        if let Column::Plain(_) = sheet.table.fields[column].values {
            self.expect_result(key, &Type::Number, &sheet.place(0, column));
        }
        for (formula, rows) in self.formulas_of(table, column, skills) {
            let bindings = Bindings { skill: Some(rows), ..Bindings::default() };
            self.for_rows(skills, |this| formula.map(|formula| this.rule(key, formula, &bindings)));
        }
    }

    /// The formulas that choose an action. A phase that always holds leaves the rest unreached.
    pub(super) fn tactics(&mut self, tactics: &'a Tactics) {
        let mut is_reached = true;
        for phase in &tactics.phases {
            self.reached_if(is_reached, |this| this.optional_rule(FormulaKey::PhaseWhen, Some(&phase.when)));
            is_reached &= self.constant_flag(&phase.when) != Some(true);
        }
        self.reached_if(is_reached, |this| this.way_of_choosing(tactics));
    }

    fn way_of_choosing(&mut self, tactics: &'a Tactics) {
        self.optional_rule(FormulaKey::Script, tactics.script.as_deref());
        self.reached_if(tactics.script.is_some(), |this| {
            this.optional_rule(FormulaKey::Repeat, tactics.repeat.as_deref())
        });
        for rule in &tactics.priority {
            let skills = match self.rule(FormulaKey::RuleUse, &rule.skills, &Bindings::default()) {
                Type::List(list) => list.item.clone(),
                one => one,
            };
            let skills = if let Type::Row(_, rows) = skills { rows } else { Rows::Unsure };
            self.rule(
                FormulaKey::RuleWhen,
                &rule.when,
                &Bindings { skill: Some(skills.clone()), ..Bindings::default() },
            );
            let may_hold = self.constant_flag(&rule.when) != Some(false);
            self.reached_if(may_hold, |this| this.aim(rule.aim.as_deref().or(tactics.aim.as_deref()), skills));
        }
        self.optional_rule(FormulaKey::Score, tactics.score.as_deref());
        self.optional_rule(FormulaKey::Weight, tactics.weight.as_deref());
        for weight in &tactics.weights {
            self.optional_rule(FormulaKey::SkillWeight, Some(&weight.formula));
        }
        let is_random = tactics.weight.is_some() || !tactics.weights.is_empty();
        if is_random {
            self.note_roll(Mode::Tactic);
        }
        let aims_any_skill = is_random || tactics.score.is_some() || tactics.script.is_some();
        self.reached_if(aims_any_skill, |this| this.aim(tactics.aim.as_deref(), Rows::All));
    }

    /// Only a skill that is aimed at one of its candidates needs an `aim`.
    fn aim(&mut self, aim: Option<&'a Formula>, skills: Rows) {
        let (Some(aim), aiming) = (aim, self.shared_by_skills("_aiming", &skills)) else { return };
        let bindings = Bindings { skill: Some(skills), ..Bindings::default() };
        self.reached_if(aiming.is_none_or(|how| how == "one"), |this| this.rule(FormulaKey::Aim, aim, &bindings));
    }

    /// The name that all these skills have in a column, if there is one.
    pub(super) fn shared_by_skills(&self, column: &str, skills: &Rows) -> Option<&'a str> {
        let table = self.world.skills;
        self.shared_name(table, self.world.tables[table].spec.column(column)?, skills)
    }
}
