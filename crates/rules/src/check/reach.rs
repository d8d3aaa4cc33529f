//! Which of a game's rules the engine runs, and from where. It is an outline of the prelude.
//!
//! A game of format 1 depends on this outline. Only a rule that its fights reach can refuse it, or stop it from looking
//! for stalemates by reading the round. In a later format every rule counts, and the outline only finds the contexts
//! that a rule runs in.

use std::rc::Rc;

use turnwright_syntax::ast::Word;
use turnwright_syntax::{Mistake, Span};

use super::language::{Frame, Local};
use super::rules::Bindings;
use super::signatures::Runs;
use super::types::{Rows, Type};
use super::{Checker, Context};
use crate::file::Mode;
use crate::model::{FormulaKey, Hook, Stacking};

/// A part of the engine that runs some of the game's rules.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Routine {
    /// The triggers of the game and of every status.
    Triggers(Hook),
    /// Applying the status with this name, or any.
    Apply {
        status: Option<Rc<str>>,
        has_time: bool,
    },
    /// Removing the statuses with this name or tag, or all.
    Remove(Option<Rc<str>>),
    Tick(Option<Rc<str>>),
    /// The end of `together`, where any held effect lands.
    Release,
    /// Keeping stats within the bounds that are made from this one, when it changes.
    Bounds(Rc<str>),
    Turn,
    Decision,
    Conditions(Rows),
    Charges(Rows),
    Effect(Rows),
    /// The answers to this prompt, or to any, with options of this type.
    Answers(Option<Rc<str>>, Type),
}

/// The types of the arguments of a call.
pub(super) struct Invocation<'c> {
    /// One for each param, unless it was left out.
    pub given: Vec<Option<Type>>,
    /// Those under names that are no param's, each with the place of its value.
    pub fields: Vec<(&'c Word, Type, &'c Span)>,
    pub span: &'c Span,
}

impl<'a> Checker<'a> {
    /// Checks what every fight runs, and all that it leads to.
    pub(super) fn start_fight(&mut self) {
        let model = self.model;
        self.optional_rule(FormulaKey::Round, model.round.as_deref());
        self.optional_rule(FormulaKey::MaxRounds, model.max_rounds.as_deref());
        self.optional_rule(FormulaKey::DeadWhen, model.dead_when.as_deref());
        match &model.ending {
            Some(ending) => self.optional_rule(FormulaKey::Ending, Some(ending)),
            None => self.optional_rule(FormulaKey::Tie, model.tie.as_deref()),
        }
        for tactics in model.tactics.iter().filter(|tactics| tactics.draws_when_out) {
            self.optional_rule(FormulaKey::Script, tactics.script.as_deref());
        }
        model.measures.iter().for_each(|measure| self.optional_rule(FormulaKey::Measure, measure.formula.as_deref()));
        self.optional_rule(FormulaKey::JudgeOutput, model.judge.as_ref().map(|judge| &*judge.output));
        let is_given = |stat| self.index.stats.get(stat).is_some_and(|stat| !stat.values.cells().is_empty());
        let (has_waves, has_statuses) = (is_given("wave"), is_given("statuses"));
        self.fire([Hook::FightStart, Hook::Enter, Hook::RoundStart, Hook::RoundEnd, Hook::Death, Hook::Kill]);
        self.fire([Hook::FightEnd].into_iter().chain(has_waves.then_some(Hook::Wave)));
        self.tick_clocks(["round_start", "round_end"]);
        if has_statuses {
            self.read_stats(["statuses"]);
            self.schedule(Routine::Apply { status: None, has_time: false });
        }
        for (entry, status) in model.statuses.iter().enumerate() {
            for condition in [&status.stuns, &status.taunts].into_iter().flatten() {
                self.rule(FormulaKey::StunsOrTaunts, condition, &Bindings::of_status(entry));
            }
        }
        self.run_pending();
    }

    /// Checks the effects, triggers and derived stats that no fight reaches, which format 1 holds to be right too.
    /// Such a trigger may use any name that some trigger sees.
    pub(super) fn unreached_effects(&mut self) {
        let (world, model) = (self.world, self.model);
        self.reached_if(world.roster.slots > 0, |this| {
            this.schedule(Routine::Effect(Rows::All));
            this.run_pending();
            let of_statuses = model.statuses.iter().enumerate().map(|(entry, status)| (Some(entry), &status.on));
            for (status, triggers) in of_statuses.chain([(None, &model.on)]) {
                for trigger in triggers.all() {
                    if !this.has_visited(&trigger.script.body) {
                        this.trigger(trigger, status, Frame::opened);
                        this.run_pending();
                    }
                }
            }
            for stat in world.roster.stats.iter().filter(|stat| stat.is_derived()) {
                this.read_stat(stat, false);
            }
            this.run_pending();
        });
    }

    /// Checks the formula under every key, whether or not a fight reaches it.
    pub(super) fn every_rule(&mut self) {
        let (world, model) = (self.world, self.model);
        self.fire(Hook::all());
        self.schedule(Routine::Turn);
        self.schedule(Routine::Apply { status: None, has_time: false });
        self.optional_rule(FormulaKey::Tie, model.tie.as_deref());
        self.optional_rule(FormulaKey::Declarations, model.declarations.as_deref());
        (0..model.statuses.len()).for_each(|entry| self.conditions_and_cells_of_status(entry));
        for stat in &world.roster.stats {
            self.read_stat(stat, true);
            self.bounds(stat);
        }
        for var in &world.vars {
            self.read_var(var);
            self.bounds(var);
        }
        self.run_pending();
        for answer in model.tactics.iter().flat_map(|tactics| &tactics.answers) {
            if !self.has_visited(&answer.formula.body) {
                self.optional_rule(FormulaKey::Answer, Some(&answer.formula));
            }
        }
    }

    fn conditions_and_cells_of_status(&mut self, entry: usize) {
        let (world, status) = (self.world, &self.model.statuses[entry]);
        let conditions = [(FormulaKey::Silences, &status.silences), (FormulaKey::ImmuneTo, &status.immune_to)];
        for (key, formula) in conditions {
            formula.as_deref().map(|formula| self.rule(key, formula, &Bindings::of_status(entry)));
        }
        let Some(&table) = self.index.status_tables.get(&entry) else { return };
        for (column, name) in world.tables[table].spec.column_names().enumerate() {
            let Some(key) = FormulaKey::of_status_column(name) else { continue };
            let mode =
                if matches!(key, FormulaKey::Lasts | FormulaKey::StatusTrigger(_)) { Mode::Script } else { Mode::Pure };
            for (formula, rows) in self.formulas_of(table, column, &Rows::All) {
                let bindings = Bindings { status: Some((entry, rows.clone())), ..Bindings::default() };
                let frame = self.frame_for(key, &bindings).with(Local::fixed("row", Type::Row(table, rows)));
                self.within(|context| context.mode = mode, |this| formula.map(|it| this.rule_in(key, it, frame)));
            }
        }
    }

    /// Follows a call into the rules that the function runs.
    pub(super) fn follow(&mut self, runs: Runs, call: &Invocation<'_>) {
        let given = |at: usize| call.given.get(at).and_then(Option::as_ref);
        let name = |at: usize| given(at).and_then(Type::spelling).cloned();
        let is_some = |at: usize| given(at).is_some_and(|found| *found != Type::None);
        let skills = match given(1) {
            Some(Type::Row(_, rows)) => rows.clone(),
            Some(_) => Rows::Unsure,
            None => Rows::All,
        };
        match runs {
            Runs::Nothing => {}
            Runs::Damage | Runs::Healing if !self.index.stats.contains_key("hp") => {
                self.refuse(|_| Mistake::at(call.span, "this needs the stat `hp`, which no unit has"));
            }
            Runs::Damage => {
                self.fire([Hook::OutgoingDamage, Hook::IncomingDamage]);
                self.land_damage();
            }
            Runs::Healing => {
                self.fire([Hook::OutgoingHealing, Hook::IncomingHealing]);
                self.land_healing();
            }
            Runs::Revival if is_some(1) => self.stat("hp", call.span).into_iter().for_each(|hp| self.changed(hp)),
            Runs::Revival => {}
            Runs::Summon => self.summon(call),
            Runs::Apply => {
                let entry = name(1).and_then(|name| self.index.statuses.get(&*name)).map(|&(entry, _)| entry);
                for (field, found, span) in &call.fields {
                    let wanted = self.assignable_field(entry, &field.text, &field.span);
                    self.convert(found, &wanted, span);
                }
                self.schedule(Routine::Apply { status: name(1), has_time: is_some(2) });
            }
            Runs::Remove => self.schedule(Routine::Remove(name(1))),
            Runs::Tick => self.schedule(Routine::Tick(name(0))),
            Runs::Charges => self.schedule(Routine::Charges(skills)),
            Runs::Conditions => self.schedule(Routine::Conditions(skills)),
            Runs::Effect => self.schedule(Routine::Effect(skills)),
            Runs::Decision => self.schedule(Routine::Decision),
            Runs::Turn => self.schedule(Routine::Turn),
            Runs::Answers => self.schedule(Routine::Answers(name(1), given(2).cloned().unwrap_or(Type::Unknown))),
            Runs::Tie => self.optional_rule(FormulaKey::Tie, self.model.tie.as_deref()),
        }
    }

    fn summon(&mut self, call: &Invocation<'_>) {
        let roster = &self.world.roster;
        if roster.slots == roster.starting && roster.summons.is_empty() {
            self.refuse(|_| Mistake::at(call.span, "no side can summon").help("give a side `room` and `summons`"));
        }
        for (name, found, span) in &call.fields {
            self.stat(&name.text, &name.span).into_iter().for_each(|stat| self.store(stat, found, span));
        }
        self.schedule(Routine::Charges(Rows::All));
    }

    /// Asks for a routine to be checked once the script in hand has been, since routines may set each other off.
    pub(super) fn schedule(&mut self, routine: Routine) {
        let context = Context { mode: Mode::Script, ..self.context };
        let key = (routine, context);
        if self.scheduled.get(&key).is_none_or(|&reach| reach < self.reach) {
            self.pending.push_back((key.0.clone(), context, self.reach));
            self.scheduled.insert(key, self.reach);
        }
    }

    fn fire(&mut self, hooks: impl IntoIterator<Item = Hook>) {
        let is_muted = self.context.muted;
        let hooks = hooks.into_iter().filter(|hook| !(is_muted && hook.is_reaction()));
        hooks.for_each(|hook| self.schedule(Routine::Triggers(hook)));
    }

    fn tick_clocks(&mut self, clocks: [&str; 2]) {
        clocks.into_iter().for_each(|clock| self.schedule(Routine::Tick(Some(clock.into()))));
    }

    pub(super) fn run_pending(&mut self) {
        let outer = (self.context, self.reach);
        while let Some((routine, context, reach)) = self.pending.pop_front().filter(|_| self.spend()) {
            (self.context, self.reach) = (context, reach);
            self.run(routine);
        }
        (self.context, self.reach) = outer;
    }

    fn run(&mut self, routine: Routine) {
        let model = self.model;
        match routine {
            Routine::Triggers(hook) => {
                model.on.at(hook).for_each(|trigger| self.trigger(trigger, None, |frame| frame));
                (0..model.statuses.len()).for_each(|entry| self.status_triggers(entry, hook));
            }
            Routine::Apply { status, has_time } => {
                self.read_stats(["immune_to"]);
                self.entries(status.as_deref(), false).into_iter().for_each(|entry| self.apply(entry, has_time));
            }
            Routine::Remove(word) => {
                self.entries(word.as_deref(), true).into_iter().for_each(|entry| self.remove(entry))
            }
            Routine::Tick(clock) => {
                for (entry, status) in model.statuses.iter().enumerate() {
                    if clock.as_deref().is_none_or(|clock| status.clock.as_ref().is_some_and(|own| own.text == clock)) {
                        self.status_triggers(entry, Hook::Tick);
                        self.status_triggers(entry, Hook::Expire);
                        self.remove(entry);
                    }
                }
            }
            Routine::Release => {
                self.land_damage();
                self.land_healing();
                (0..model.statuses.len()).for_each(|entry| self.land_status(entry));
            }
            Routine::Bounds(changed) => {
                self.world.roster.bounded_by(&[&changed]).into_iter().for_each(|stat| self.bounds(stat));
            }
            Routine::Turn => self.turn(),
            Routine::Decision => {
                self.read_stats(["skills", "tactics"]);
                self.schedule(Routine::Conditions(Rows::All));
                self.refuse_endless_phases();
                model.tactics.iter().for_each(|tactics| self.tactics(tactics));
            }
            Routine::Conditions(skills) => {
                self.costs().into_iter().for_each(|(column, _)| self.skill_rule(FormulaKey::Cost, column, &skills));
                self.within(
                    |context| context.mode = Mode::Pure,
                    |this| this.skill_rule(FormulaKey::Charges, "charges", &skills),
                );
                self.skill_rule(FormulaKey::Candidates, "_candidates", &skills);
                self.skill_rule(FormulaKey::When, "when", &skills);
            }
            Routine::Charges(skills) => self.skill_rule(FormulaKey::Charges, "charges", &skills),
            Routine::Effect(skills) => {
                self.skill_rule(FormulaKey::Hits, "hits", &skills);
                self.skill_rule(FormulaKey::LaterCandidates, "_candidates", &skills);
                let retargets = self.shared_by_skills("if_gone", &skills).is_none_or(|what| what == "retarget");
                self.reached_if(retargets, |this| this.skill_rule(FormulaKey::When, "when", &skills));
                self.skill_rule(FormulaKey::Victims, "_victims", &skills);
                self.skill_rule(FormulaKey::Do, "do", &skills);
            }
            Routine::Answers(prompt, options) => self.answers(prompt.as_deref(), options),
        }
    }

    fn turn(&mut self) {
        self.fire([Hook::TurnStart, Hook::TurnEnd, Hook::NoMove, Hook::Use]);
        self.tick_clocks(["turn_start", "turn_end"]);
        self.schedule(Routine::Decision);
        self.schedule(Routine::Effect(Rows::All));
        self.skill_rule(FormulaKey::Cooldown, "cooldown", &Rows::All);
        let (table, spec) = (self.world.skills, &self.world.tables[self.world.skills].spec);
        for (column, resource) in self.costs() {
            let costs = spec.column(column).map(|column| self.formulas_of(table, column, &Rows::All));
            if costs.into_iter().flatten().any(|(cost, _)| cost.is_some_and(|cost| !self.is_always_zero(cost))) {
                self.changed(resource);
            }
        }
    }

    fn answers(&mut self, prompt: Option<&str>, options: Type) {
        let (model, item) = (self.model, self.item_of(&options, &self.world.root.span));
        let bindings = Bindings { options: Some(options), ..Bindings::default() };
        for answer in model.tactics.iter().flat_map(|tactics| &tactics.answers) {
            if prompt == Some(&answer.name.text) {
                let found = self.rule(FormulaKey::Answer, &answer.formula, &bindings);
                self.compare(&found, &item, &answer.formula.body.span);
            } else if prompt.is_none() {
                self.unreached(|this| this.optional_rule(FormulaKey::Answer, Some(&answer.formula)));
            }
        }
    }

    /// The engine reads some stats itself, and a game may derive them.
    fn read_stats<const N: usize>(&mut self, names: [&str; N]) {
        for name in names {
            self.index.stats.get(name).copied().map(|stat| self.read_stat(stat, true));
        }
    }

    fn land_damage(&mut self) {
        if let Some(&hp) = self.index.stats.get("hp") {
            self.bound(hp, hp.formula("min").map(|it| &**it));
        }
        self.fire([Hook::DealtDamage, Hook::Damaged]);
    }

    fn land_healing(&mut self) {
        if let Some(&hp) = self.index.stats.get("hp") {
            self.bound(hp, hp.formula("max").map(|it| &**it));
        }
        self.fire([Hook::Healed]);
    }

    /// The entries of the statuses with this name, or of all.
    fn entries(&self, word: Option<&str>, may_be_tag: bool) -> Vec<usize> {
        let Some(word) = word else { return (0..self.model.statuses.len()).collect() };
        let tagged = self.index.tagged.get(word).filter(|_| may_be_tag).into_iter().flatten().copied();
        tagged.chain(self.index.statuses.get(word).map(|&(entry, _)| entry)).collect()
    }

    fn apply(&mut self, entry: usize, has_time: bool) {
        let status = &self.model.statuses[entry];
        if let Some(lasts) = status.lasts.as_deref().filter(|_| !has_time) {
            self.rule(FormulaKey::Lasts, lasts, &Bindings::of_status(entry));
        }
        if status.stacking == Stacking::Replace {
            self.remove(entry);
        }
        self.land_status(entry);
    }

    fn land_status(&mut self, entry: usize) {
        if let Some(most) = &self.model.statuses[entry].max_stacks {
            self.rule(FormulaKey::MaxStacks, most, &Bindings::of_status(entry));
        }
        self.move_bounds(entry);
        self.status_triggers(entry, Hook::Apply);
        self.fire([Hook::StatusApplied]);
    }

    fn move_bounds(&mut self, entry: usize) {
        for modifier in &self.model.statuses[entry].modifiers {
            self.schedule(Routine::Bounds(modifier.name.text.as_str().into()));
        }
    }

    fn remove(&mut self, entry: usize) {
        self.move_bounds(entry);
        self.status_triggers(entry, Hook::Remove);
        self.fire([Hook::StatusRemoved]);
    }

    fn status_triggers(&mut self, entry: usize, hook: Hook) {
        self.model.statuses[entry].on.at(hook).for_each(|trigger| self.trigger(trigger, Some(entry), |frame| frame));
    }
}
