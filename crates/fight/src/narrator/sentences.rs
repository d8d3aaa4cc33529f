//! The sentence for each event.

use turnwright_number::Number;

use super::Narrator;
use crate::change::change;
use crate::rule_words::{NOTES, REASONS, SKIPS, translated};
use crate::words::{as_text, figure, shown};
use crate::{Action, Event, Hit, Language, Modifier, Step, say};

impl Narrator {
    /// How a fight ended, such as `Victory for player after 9 rounds.`
    #[doc(hidden)]
    pub fn verdict(lang: Language, winner: Option<&str>, reason: &str, rounds: u64) -> String {
        let words = || translated(lang, REASONS, &reason.replace('_', " "));
        match (winner, reason) {
            (Some(side), "last_side_standing" | "victory") => say!(lang, "narration-victory", side, rounds),
            (Some(side), "tie") => say!(lang, "narration-victory-by-tie", side, rounds),
            (Some(side), _) => say!(lang, "narration-victory-because", side, rounds, reason = words()),
            (None, "draw") => say!(lang, "narration-draw", rounds),
            (None, "tie") => say!(lang, "narration-tie", rounds),
            (None, "stalemate") => say!(lang, "narration-stalemate", rounds),
            (None, "max_rounds") => say!(lang, "narration-round-limit", rounds),
            (None, _) => say!(lang, "narration-no-winner", rounds, reason = words()),
        }
    }

    pub(super) fn sentence(&self, event: &Event) -> Option<String> {
        let (lang, name) = (self.language, |unit: &usize| self.name(*unit));
        let about = |id: &str, unit: &usize| say!(lang, id, unit = name(unit));
        let label = |skill| self.header.skill_label(skill);
        Some(match event {
            Event::Round { round } => say!(lang, "narration-round", round = round.to_string()),
            Event::Choice(step) => self.choice(step),
            Event::Damage(hit) => self.with_hp(&self.damage(hit), hit),
            Event::Heal(hit) => self.with_hp(&self.healing(hit), hit),
            Event::Modifier(_) => return None,
            Event::Stat { stat, .. } if self.header.quiet_stats.contains(stat) => return None,
            Event::Var { name, .. } if self.header.quiet_vars.contains(name) => return None,
            Event::StatusField { field, .. } if self.header.quiet_fields.contains(field) => return None,
            Event::Stat { unit, stat, before, after } => {
                let change = change(lang, before, after, |value| self.stat(stat, value));
                say!(lang, "narration-stat", unit = name(unit), stat, change)
            }
            Event::Status { unit, status, stacks, source, .. } if stacks.is_zero() => {
                say!(
                    lang,
                    "narration-status-lost",
                    unit = name(unit),
                    status = self.held_status(*unit, status, *source)
                )
            }
            Event::Status { unit, status, stacks, time, source, instance } => {
                let stacks = if *stacks == Number::ONE { String::new() } else { format!(" ×{stacks}") };
                let fields = self.last.is_new_status.then(|| self.status_fields(*unit, status, *instance));
                let time = time.as_ref().map(|time| say!(lang, "narration-time-left", time = figure(time)));
                let details = lang.clauses(fields.into_iter().flatten().chain(time));
                let id = if self.last.is_new_status { "narration-status-gained" } else { "narration-status-held" };
                let has = say!(lang, id, unit = name(unit), status = self.held_status(*unit, status, *source), stacks);
                if details.is_empty() { has } else { lang.aside(&has, &details) }
            }
            Event::StatusField { unit, status, field, before, after, of_units, instance } => {
                let change = change(lang, before, after, |value| self.value(value, *of_units));
                let source = self.held.get((*unit, status, *instance))?.source;
                let is_anothers = source.is_some_and(|source| source != *unit);
                let id = if is_anothers { "narration-status-field-sourced" } else { "narration-status-field" };
                say!(lang, id, unit = name(unit), status = self.held_status(*unit, status, source), field, change)
            }
            Event::Cooldown { unit, skill, time } if time.is_zero() => {
                say!(lang, "narration-ready", unit = name(unit), skill = label(skill))
            }
            Event::Cooldown { unit, skill, time } => {
                say!(lang, "narration-cooldown", unit = name(unit), skill = label(skill), time = time.to_string())
            }
            Event::Charges { unit, skill, left } => {
                say!(lang, "narration-charges", unit = name(unit), skill = label(skill), left = left.to_string())
            }
            Event::Death { unit } => about("narration-death", unit),
            Event::Revival { unit } => about("narration-revival", unit),
            Event::Replacement { unit } => about("narration-replacement", unit),
            Event::Withdrawal { unit } => about("narration-withdrawal", unit),
            Event::Leave { unit } if !self.has_begun => about("narration-absent", unit),
            Event::Leave { unit } => about("narration-leave", unit),
            Event::Wave { side, wave } => say!(lang, "narration-wave", wave = wave.to_string(), side),
            Event::ExtraTurn { unit } => about("narration-extra-turn", unit),
            Event::Summon { unit, side, .. } => say!(lang, "narration-summon", unit = name(unit), side),
            Event::Var { name, before, after, of_units } => {
                lang.labelled(name, &change(lang, before, after, |value| self.value(value, *of_units)))
            }
            Event::Fizzle { unit, skill, .. } => {
                say!(lang, "narration-fizzle", unit = name(unit), skill = label(skill))
            }
            Event::Retarget { unit, skill, target: Some(target) } => {
                say!(lang, "narration-retarget", unit = name(unit), skill = label(skill), target = name(target))
            }
            Event::Retarget { unit, skill, target: None } => {
                say!(lang, "narration-retarget-nobody", unit = name(unit), skill = label(skill))
            }
            Event::Skip { unit, why } => {
                let why = translated(lang, SKIPS, self.status(&why.to_string()));
                say!(lang, "narration-skip", unit = name(unit), why)
            }
            Event::Immune { unit, status } => {
                say!(lang, "narration-immune", unit = name(unit), status = self.status(status))
            }
            Event::Note { unit, text, values, units } => {
                let unit_at = |at: usize| units.get(at)?.as_ref().map(name);
                let values = values.iter().enumerate().map(|(at, value)| unit_at(at).unwrap_or_else(|| shown(value)));
                let note = filled(&translated(lang, NOTES, &shown(text)), values);
                unit.as_ref().map(|speaker| lang.labelled(&name(speaker), &note)).unwrap_or(note)
            }
            Event::Result(ending) => Narrator::verdict(lang, ending.winner.as_deref(), &ending.reason, ending.rounds),
            Event::Other(event, fields) if fields.is_empty() => event.clone(),
            Event::Other(event, fields) => lang
                .labelled(event, &lang.clauses(fields.iter().map(|(key, value)| format!("{key} {}", as_text(value))))),
        })
    }

    fn choice(&self, step: &Step) -> String {
        let (lang, chooser) = (self.language, step.unit.map(|unit| self.name(unit)));
        if let (Action::Answer { option, of_units, .. }, Some(prompt)) = (&step.action, self.prompt(step)) {
            let option = self.value(option, *of_units);
            return match chooser {
                Some(unit) => say!(lang, "narration-chooses", unit, option, prompt),
                None => lang.labelled(&prompt, &option),
            };
        }
        let (unit, skill) = (chooser.unwrap_or_default(), step.label());
        match step.target().filter(|_| step.target() != step.unit) {
            Some(target) => say!(lang, "narration-uses-on", unit, skill, target = self.name(target)),
            None => say!(lang, "narration-uses", unit, skill),
        }
    }

    fn with_hp(&self, sentence: &str, hit: &Hit) -> String {
        self.language.aside(sentence, &format!("{} → {}", figure(&hit.before), figure(&hit.after)))
    }

    pub(super) fn damage(&self, hit: &Hit) -> String {
        let (unit, amount, critical) = (self.name(hit.target), figure(&hit.amount), self.last.is_critical);
        match self.cause(hit) {
            Some(cause) => say!(self.language, "narration-damage-from", unit, amount, critical, cause),
            None => say!(self.language, "narration-damage", unit, amount, critical),
        }
    }

    pub(super) fn healing(&self, hit: &Hit) -> String {
        let (unit, amount) = (self.name(hit.target), figure(&hit.amount));
        match self.cause(hit) {
            Some(cause) => say!(self.language, "narration-heal-from", unit, amount, cause),
            None => say!(self.language, "narration-heal", unit, amount),
        }
    }

    fn cause(&self, hit: &Hit) -> Option<String> {
        Some(match (hit.source.filter(|&source| source != hit.target), &hit.status) {
            (Some(unit), Some(status)) => self.owned(unit, status),
            (None, Some(status)) => say!(self.language, "narration-cause-status", status = self.status(status)),
            (Some(unit), None) if self.header.no_skills.contains(&unit) => {
                say!(self.language, "narration-cause-unskilled", unit = self.name(unit))
            }
            (source, None) => self.name(source?),
        })
    }

    pub(super) fn modifier(&self, modifier: &Modifier) -> String {
        let by = modifier.by.to_string();
        modifier.unit.map_or_else(|| self.status(&by).into(), |unit| self.owned(unit, &by))
    }

    fn owned(&self, unit: usize, status: &str) -> String {
        say!(self.language, "narration-cause-owned", unit = self.name(unit), status = self.status(status))
    }
}

/// Fills each `{}` with the next value. Any that are left over stay as they are.
fn filled(text: &str, mut values: impl Iterator<Item = String>) -> String {
    let mut parts = text.split("{}");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |note, part| note + values.next().as_deref().unwrap_or("{}") + part)
}
