//! A plan as a table of moves and HP.

use turnwright::words::{count, figure, list};
use turnwright::{Board, Control, Error, Event, Game, Narrator, Number, Result, Setup, Step};

use crate::terminal::{Screen, Table, Text};

/// With more units than this, HP is added up by side.
const MOST_UNITS: usize = 8;
/// A longer plan shows only its start and its end.
const MOST_ROWS: usize = 60;
/// How many of the moves of tactics a row names.
const MOST_OTHERS: usize = 4;

/// How a plan's fight goes.
pub struct Course {
    narrator: Narrator,
    columns: Vec<Column>,
    start: Vec<Option<Number>>,
    rows: Vec<Row>,
}

/// A unit, or a side.
enum Column {
    Unit(usize),
    Side(String),
}

struct Row {
    step: Step,
    /// What tactics chose in the round: after the step, and also before it if it is the round's first.
    others: Vec<Step>,
    /// At the plan's next step in the round, or else at the round's end. For the last step, at the fight's end.
    hp: Vec<Option<Number>>,
}

impl Course {
    pub fn of(game: &Game, setup: &Setup, plan: &[Step], control: &Control) -> Result<Course> {
        let mut fight = game.fight(setup, &control.unhurried())?;
        let columns: Vec<_> = match fight.board().units().len() {
            units @ ..=MOST_UNITS => (0..units).map(Column::Unit).collect(),
            _ => game.sides().into_iter().map(Column::Side).collect(),
        };
        let hp = |board: &Board| columns.iter().map(|column| column.hp(board)).collect::<Vec<_>>();
        let (mut narrator, start) = (Narrator::new(fight.header()), hp(fight.board()));
        let (mut rows, mut early) = (Vec::<Row>::new(), Vec::new());
        for step in plan.iter().map(Some).chain([None]) {
            // The newest row is open until its round ends. The first choice to come is its own.
            let (mut open, mut is_own) = (rows.last_mut(), true);
            is_own &= open.is_some();
            fight.advance_with(|moment| {
                match moment.event {
                    Event::Choice(_) if std::mem::take(&mut is_own) => {}
                    Event::Choice(other) => open.as_mut().map_or(&mut early, |row| &mut row.others).push(other.clone()),
                    Event::Round { .. } => {
                        early.clear();
                        open.take().into_iter().for_each(|row| row.hp = hp(moment.board));
                    }
                    Event::Summon { .. } => drop(narrator.tell(moment.event)),
                    _ => {}
                }
                Ok(())
            })?;
            if let Some(row) = rows.last_mut().filter(|row| row.hp.is_empty() || step.is_none()) {
                row.hp = hp(fight.board());
            }
            if let Some((step, menu)) = step.zip(fight.menu()) {
                fight.choose(menu.find_step(step).map_err(Error::BadInput)?)?;
                rows.push(Row { step: step.clone(), others: std::mem::take(&mut early), hp: Vec::new() });
            }
        }
        Ok(Course { narrator, columns, start, rows })
    }

    pub fn print(&self, in_full: bool, screen: &mut Screen) {
        if self.rows.is_empty() {
            return;
        }
        let has_others = self.rows.iter().any(|row| !row.others.is_empty());
        let has_names = self.rows.iter().any(|row| name_beside(&row.step).is_some());
        let shown: Vec<usize> = (0..self.columns.len()).filter(|&column| self.start[column].is_some()).collect();
        let line = |round: String, own: Text, name: Text, others: Text, hp: &dyn Fn(usize) -> Text| {
            [round.into(), own]
                .into_iter()
                .chain(has_names.then_some(name))
                .chain(has_others.then_some(others))
                .chain(shown.iter().map(|&at| hp(at)))
                .collect::<Vec<_>>()
        };
        let heading = |at: usize| match &self.columns[at] {
            Column::Unit(unit) => Text::from(self.narrator.name(*unit)),
            Column::Side(side) => side.into(),
        };
        let first_hp = 2 + usize::from(has_names) + usize::from(has_others);
        let mut table = Table::new(line("round".into(), "move".into(), "name".into(), "other moves".into(), &heading))
            .right([0].into_iter().chain(first_hp..first_hp + shown.len()));
        table.row(line(String::new(), Text::default(), Text::default(), Text::default(), &|at| {
            hp_text(&self.start[at]).dim()
        }));
        let hidden = if in_full || self.rows.len() <= MOST_ROWS { 0..0 } else { 20..self.rows.len() - 20 };
        let own_style = Style::of(self.rows.iter().map(|row| &row.step));
        let others_style = Style::of(self.rows.iter().flat_map(|row| &row.others));
        for (index, row) in self.rows.iter().enumerate().filter(|(index, _)| !hidden.contains(index)) {
            if index == hidden.end && !hidden.is_empty() {
                table.row(["…"]);
            }
            let mut others: Vec<_> =
                row.others.iter().take(MOST_OTHERS).map(|step| self.words(step, others_style)).collect();
            others.extend((row.others.len() > MOST_OTHERS).then(|| "…".into()));
            let (own, others) = (Text::from(self.words(&row.step, own_style)).bold(), Text::from(list(others)));
            let name = Text::from(name_beside(&row.step).unwrap_or_default());
            table.row(line(row.step.round.to_string(), own, name, others, &|at| hp_text(&row.hp[at])));
        }
        screen.table(&table);
        if !hidden.is_empty() {
            screen.line(Text::from(format!("--full shows the {} between.", count(hidden.len() as u64, "step"))).dim());
        }
        screen.blank();
    }

    fn words(&self, step: &Step, style: Style) -> String {
        let name = |unit: usize| self.narrator.name(unit);
        let who = step.unit.filter(|_| style.names_units).map(|unit| format!("{}: ", name(unit))).unwrap_or_default();
        match (step.prompt(), step.target().filter(|&target| style.names_targets && step.unit != Some(target))) {
            (Some(prompt), _) => format!("{who}{prompt}: {}", self.narrator.option(step)),
            (None, Some(target)) => format!("{who}{} → {}", step.label(), name(target)),
            (None, None) => format!("{who}{}", step.label()),
        }
    }
}

/// What the moves of a column have to say, so that they can be told apart.
#[derive(Clone, Copy)]
struct Style {
    names_units: bool,
    names_targets: bool,
}

impl Style {
    fn of<'a>(steps: impl Iterator<Item = &'a Step> + Clone) -> Style {
        let targets = steps.clone().filter_map(|step| step.target().filter(|&target| step.unit != Some(target)));
        Style { names_units: differ(steps.filter_map(|step| step.unit)), names_targets: differ(targets) }
    }
}

/// What a plan calls a move, if its label doesn't say.
fn name_beside(step: &Step) -> Option<String> {
    Some(step.name()).filter(|name| *name != step.label())
}

fn differ(mut units: impl Iterator<Item = usize>) -> bool {
    units.next().is_some_and(|first| units.any(|unit| unit != first))
}

impl Column {
    fn hp(&self, board: &Board) -> Option<Number> {
        match self {
            Column::Unit(unit) => board.units()[*unit].hp.clone(),
            Column::Side(side) => {
                let units = board.units().iter().filter(|unit| unit.side == *side);
                let hp = units.filter_map(|unit| unit.hp.clone().map(|hp| if unit.alive { hp } else { Number::ZERO }));
                hp.reduce(|sum, hp| &sum + &hp)
            }
        }
    }
}

fn hp_text(hp: &Option<Number>) -> Text {
    match hp {
        Some(hp) if *hp <= Number::ZERO => Text::from(figure(hp)).bad(),
        _ => hp.as_ref().map(figure).unwrap_or_default().into(),
    }
}
