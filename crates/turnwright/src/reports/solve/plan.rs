//! A plan's fight, as a table of moves and HP.

use std::collections::VecDeque;

use turnwright_report::{Cell, Row, Table, Tone};

use crate::reports::phrases::heads;
use crate::request::Staged;
use crate::words::figure;
use crate::{Board, Budget, Control, Error, Event, Narrator, Number, Result, Step, Unit};

/// With more units than this, HP is added up by side.
const MOST_UNITS: usize = 6;
/// How many of the moves of tactics a row names.
const MOST_OTHERS: usize = 4;

/// Whose HP a column shows.
enum Holder {
    Unit(usize),
    Side(String),
}

/// One step of the plan.
struct Move {
    step: Step,
    /// What picks it in a plan, such as `strike@2`.
    word: String,
    /// What tactics chose in the round: after the step, and also before it if it is the round's first.
    others: Vec<Step>,
    /// At the plan's next step in the round, or else at the round's end. For the last step, at the fight's end.
    hp: Vec<Option<Number>>,
}

/// Fights the plan's fight again. There is no table if there is no time for that.
pub fn table(staged: &Staged, control: &Control) -> Result<Option<Table>> {
    let watch = control.with_grace(&control.watch()).watch();
    let (mut fight, plan) =
        (staged.game.fight(&staged.setup, &control.unhurried())?, staged.plan.clone().unwrap_or_default());
    let mut holders: Vec<_> = match fight.board().units().len() {
        units @ ..=MOST_UNITS => (0..units).map(Holder::Unit).collect(),
        _ => staged.game.sides().into_iter().map(Holder::Side).collect(),
    };
    holders.retain(|holder| holder.hp(fight.board()).is_some());
    let hp = |board: &Board| holders.iter().map(|holder| holder.hp(board)).collect::<Vec<_>>();
    let (mut narrator, start) = (Narrator::new(fight.header()).in_language(control.language), hp(fight.board()));
    let (mut moves, mut early) = (Vec::<Move>::new(), Vec::new());
    // The plan's own moves whose events have yet to come. That of a secret move comes late.
    let mut untold = VecDeque::<Step>::new();
    loop {
        // The newest move is open until its round ends.
        let mut open = moves.last_mut();
        let advanced = fight.advance_with(|moment| {
            match moment.event {
                Event::Choice(step) if untold.pop_front_if(|own| own == step).is_some() => {}
                Event::Choice(other) => open.as_mut().map_or(&mut early, |it| &mut it.others).push(other.clone()),
                Event::Round { .. } => {
                    early.clear();
                    open.take().into_iter().for_each(|it| it.hp = hp(moment.board));
                }
                Event::Summon { .. } => drop(narrator.tell(moment.event)),
                _ => {}
            }
            watch.check()
        });
        if let Err(Error::Budget(Budget::Time, _)) = advanced {
            return Ok(None);
        }
        advanced?;
        if let Some(last) = moves.last_mut().filter(|last| last.hp.is_empty() || fight.menu().is_none()) {
            last.hp = hp(fight.board());
        }
        let Some(menu) = fight.menu() else { break };
        let option = plan.pick(moves.len(), menu, || fight.board().units().to_vec())?;
        let (step, word) = (menu.options[option].clone(), menu.word(option));
        untold.push_back(step.clone());
        moves.push(Move { step, word, others: std::mem::take(&mut early), hp: Vec::new() });
        fight.choose(option)?;
    }
    Ok(Some(lay_out(&narrator, &holders, &start, &moves)))
}

fn lay_out(narrator: &Narrator, holders: &[Holder], start: &[Option<Number>], moves: &[Move]) -> Table {
    let lang = narrator.language();
    let own_wording = Wording::of(narrator, moves.iter().map(|it| &it.step));
    let others_wording = Wording::of(narrator, moves.iter().flat_map(|it| &it.others));
    let needs_words = moves.iter().any(|it| it.word != it.step.label());
    let rows = moves.iter().map(|Move { step, word, others, hp }| {
        let named = others.iter().take(MOST_OTHERS).map(|step| others_wording.words(step));
        let others = Cell::list(lang, named.chain((others.len() > MOST_OTHERS).then(|| "…".into())).collect());
        let name = if needs_words { word.as_str() } else { "" };
        let words = [Cell::from(own_wording.words(step)).tone(Tone::Strong), name.into(), others];
        Row::new(step.round.to_string(), words.into_iter().chain(hp.iter().map(hp_cell)))
    });
    let blanks = std::iter::repeat_n(Cell::default(), 3);
    let before =
        (!moves.is_empty()).then(|| Row::new("", blanks.chain(start.iter().map(|hp| hp_cell(hp).tone(Tone::Faint)))));
    let names = holders.iter().map(|holder| match holder {
        Holder::Unit(unit) => narrator.name(*unit),
        Holder::Side(side) => side.clone(),
    });
    let heads = heads(lang, ["head-round", "head-move", "head-name", "head-other-moves"]).into_iter().chain(names);
    Table::new(heads, before.into_iter().chain(rows)).words_in(&[1, 2, 3]).without_empty_columns()
}

/// Puts the moves of one column into words, naming units only where that tells the moves apart.
struct Wording<'a> {
    narrator: &'a Narrator,
    names_units: bool,
    names_targets: bool,
}

impl<'a> Wording<'a> {
    fn of<'s>(narrator: &'a Narrator, steps: impl Iterator<Item = &'s Step> + Clone) -> Wording<'a> {
        let names_units = differ(steps.clone().filter_map(|step| step.unit));
        Wording { narrator, names_units, names_targets: differ(steps.filter_map(other_target)) }
    }

    fn words(&self, step: &Step) -> String {
        let name = |unit: usize| self.narrator.name(unit);
        let lang = self.narrator.language();
        let what = match (self.narrator.prompt(step), other_target(step).filter(|_| self.names_targets)) {
            (Some(prompt), _) => lang.labelled(&prompt, &self.narrator.option(step)),
            (None, Some(target)) => format!("{} → {}", step.label(), name(target)),
            (None, None) => step.label(),
        };
        step.unit.filter(|_| self.names_units).map(|unit| lang.labelled(&name(unit), &what)).unwrap_or(what)
    }
}

/// A move's target, unless that is the unit that moves.
fn other_target(step: &Step) -> Option<usize> {
    step.target().filter(|&target| step.unit != Some(target))
}

fn differ(mut units: impl Iterator<Item = usize>) -> bool {
    units.next().is_some_and(|first| units.any(|unit| unit != first))
}

impl Holder {
    fn hp(&self, board: &Board) -> Option<Number> {
        let living = |unit: &Unit| unit.hp.clone().map(|hp| if unit.alive { hp } else { Number::ZERO });
        match self {
            Holder::Unit(unit) => board.units()[*unit].hp.clone(),
            Holder::Side(side) => {
                board.units().iter().filter(|unit| unit.side == *side).filter_map(living).reduce(|sum, hp| &sum + &hp)
            }
        }
    }
}

fn hp_cell(hp: &Option<Number>) -> Cell {
    let Some(hp) = hp else { return Cell::default() };
    Cell::number(hp.to_f64(), figure(hp)).tone(if *hp <= Number::ZERO { Tone::Bad } else { Tone::Plain })
}
