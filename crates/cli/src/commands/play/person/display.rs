//! What a person is shown before a choice: the field, the menu and a hint.

use turnwright::words::{figure, percent};
use turnwright::{Basis, Menu, Result, Unit, View, say};

use super::Player;
use crate::story::hp;
use crate::terminal::{Table, Text};

/// The field shows no more of a side than this.
const MOST_UNITS: usize = 8;
const BAR_WIDTH: usize = 12;

impl Player<'_> {
    pub(super) fn show_hint(&mut self) -> Result<()> {
        let hint = self.fight.hint()?;
        let Some(menu) = self.fight.menu() else { return Ok(()) };
        let (lang, narrator) = (self.lang, &self.story.narrator);
        let named = |index: usize| lang.aside(&(index + 1).to_string(), &narrator.option(&menu.options[index]));
        let playouts: u64 = hint.playouts.iter().sum();
        self.screen.line(match (hint.basis, hint.option, hint.rounds) {
            (Basis::Solver, Some(best), Some(round)) => {
                say!(lang, "play-hint-solved", option = named(best), round = round.to_string())
            }
            (Basis::Solver, ..) => lang.text("play-hint-lost"),
            (Basis::Samples, None, _) => say!(lang, "play-hint-none", playouts),
            (Basis::Odds, ..) => lang.text("play-hint-odds"),
            _ => say!(lang, "play-hint-samples", playouts),
        });
        let mut table = Table::default().right([2]);
        for (index, &chance) in
            hint.chances.iter().enumerate().filter(|_| hint.option.is_some() || hint.basis == Basis::Odds)
        {
            let mark =
                Text::from(if hint.option == Some(index) { lang.text("play-hint-best") } else { String::new() }).good();
            let of = hint.playouts.get(index).map(|&playouts| Text::from(say!(lang, "play-hint-of", playouts)).dim());
            let row = [Text::default(), named(index).into(), percent(chance, 1).into()];
            table.row(row.into_iter().chain(of).chain([mark]));
        }
        self.screen.table(&table);
        Ok(())
    }

    pub(super) fn show_field(&mut self, menu: &Menu) {
        let view = View::new(self.fight.header(), self.fight.chooser());
        let (board, narrator) = (&*view.board(self.fight.board()), &self.story.narrator);
        let mut table = Table::default().right([4]);
        for side in &self.fight.header().sides {
            let mut units: Vec<_> = board.units().iter().enumerate().filter(|(_, unit)| unit.side == *side).collect();
            if units.len() > MOST_UNITS {
                units.retain(|(_, unit)| unit.alive);
            }
            for (place, &(id, unit)) in units.iter().take(MOST_UNITS).enumerate() {
                let name = Text::from(narrator.name(id));
                let name = if menu.options[0].unit == Some(id) { name.bold() } else { name };
                let notes = if unit.alive { self.story.statuses(board, id) } else { self.lang.text("story-dead") };
                let away = self.lang.text(if board.has_left(id) { "play-gone" } else { "play-waiting" });
                let notes = if board.is_waiting(id) { format!("{away} {notes}").trim_end().into() } else { notes };
                let side = Text::from(if place == 0 { side.as_str() } else { "" }).dim();
                table.row([
                    Text::default(),
                    side,
                    name,
                    self.bar(unit),
                    hp(narrator, unit),
                    self.resources(id, unit),
                    notes.into(),
                ]);
            }
            if units.len() > MOST_UNITS {
                table.row([
                    "".into(),
                    "".into(),
                    say!(self.lang, "play-more-units", units = (units.len() - MOST_UNITS).to_string()),
                ]);
            }
        }
        self.screen.table(&table);
    }

    fn bar(&self, unit: &Unit) -> Text {
        let (Some(hp), Some(cap)) = (&unit.hp, self.story.narrator.hp_cap(unit)) else { return Text::default() };
        let share = (hp.to_f64() / cap.to_f64()).clamp(0.0, 1.0);
        let filled = (share * BAR_WIDTH as f64).ceil() as usize;
        let bar = Text::from("█".repeat(filled));
        (if share > 0.25 { bar.good() } else { bar.bad() }) + Text::from("░".repeat(BAR_WIDTH - filled)).dim()
    }

    /// The stats other than HP that have a cap, or have changed since the fight began. A quiet one is left out
    /// unless it has a cap or pays for skills.
    fn resources(&self, id: usize, unit: &Unit) -> Text {
        let header = self.fight.header();
        let first = header.units.as_ref().and_then(|units| units.get(id));
        let shown = unit.stats.iter().filter(|(stat, _)| *stat != "hp").filter_map(|(stat, value)| {
            let has_changed = first.is_some_and(|first| first.stats.get(stat) != Some(value));
            let cap = header.caps.get(stat).and_then(|cap| unit.stats.get(cap)?.number());
            let cap = cap.filter(|cap| !cap.is_zero()).map(|cap| format!("/{}", figure(cap)));
            let value = self.story.narrator.stat(stat, value);
            let is_hidden = header.quiet_stats.contains(stat) && !self.fight.game().is_spent(stat);
            (has_changed && !is_hidden || cap.is_some()).then(|| format!("{stat} {value}{}", cap.unwrap_or_default()))
        });
        shown.collect::<Vec<_>>().join("  ").into()
    }

    pub(super) fn show_menu(&mut self, menu: &Menu) {
        let (first, narrator) = (&menu.options[0], &self.story.narrator);
        let question = match (narrator.prompt(first), first.unit.map(|unit| narrator.name(unit))) {
            (Some(prompt), Some(unit)) => self.lang.labelled(&unit, &prompt),
            (Some(prompt), None) => prompt,
            (None, unit) => say!(self.lang, "play-question", unit = unit.unwrap_or_default()),
        };
        let mut table = Table::default().right([1]);
        for (index, step) in menu.options.iter().enumerate() {
            let target = step
                .target()
                .filter(|_| step.target() != step.unit || menu.word(index) != step.name())
                .map(|unit| format!("→ {}", narrator.name(unit)));
            let label = step.chosen_unit().map_or_else(|| step.label(), |unit| narrator.name(unit));
            let word = Some(menu.word(index)).filter(|word| *word != label && step.chosen_unit().is_none());
            let [target, word] = [target, word].map(|text| Text::from(text.unwrap_or_default()));
            table.row([Text::default(), Text::from((index + 1).to_string()).bold(), label.into(), target, word.dim()]);
        }
        self.screen.blank();
        self.screen.line(Text::from(question).bold());
        self.screen.table(&table);
        for skill in &menu.unavailable {
            let why = self.lang.labelled(&skill.label, &skill.why_in(self.lang));
            self.screen.line(Text::from(format!("  -  {why}")).dim());
        }
    }
}
