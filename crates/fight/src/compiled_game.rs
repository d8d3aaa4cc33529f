//! A game that is ready to be fought.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use turnwright_ir::ArrayId;
use turnwright_machine::{Executable, GENERATOR, Machine};
use turnwright_number::Number;
use turnwright_rules::{Game, Labelled, Legend, Options, Purpose};

use crate::compile::Build;
use crate::log::{Entrant, FORMAT, Header, Templates};
use crate::{Control, Ending, Origin, Record, Result, Setup, Unit, UnitColumns, Value, Wide};

/// A game, compiled for one [`Setup`]. Any number of [`Fight`](crate::Fight)s, with any seeds, can share it.
pub struct CompiledGame {
    pub(crate) game: Game,
    pub(crate) setup: Setup,
    pub(crate) legend: Arc<Legend>,
    pub(crate) executable: Arc<Executable>,
    pub(crate) templates: Templates,
    /// The arrays that an [`Origin`] saves, each with its name.
    pub(crate) saved: Vec<(String, ArrayId)>,
}

impl CompiledGame {
    /// Compiles the game for fights that record no more than `record`.
    pub fn new(game: &Game, setup: &Setup, record: Record, control: &Control) -> Result<Arc<CompiledGame>> {
        let purpose = if record == Record::Full { Purpose::Log } else { Purpose::Result };
        let options = Options { purpose, ..crate::options(game, setup)? };
        Ok(CompiledGame::of(game, setup, &options, Build::cached(game, &options, control)?))
    }

    /// Compiles the game with `options`, which are those of [`options`](crate::options) with a purpose.
    pub fn with_options(game: &Game, setup: &Setup, options: &Options, control: &Control) -> Result<Arc<CompiledGame>> {
        Ok(CompiledGame::of(game, setup, options, Build::new(game, options, control)?))
    }

    fn of(
        game: &Game,
        setup: &Setup,
        options: &Options,
        Build { legend, executable, saved, .. }: Build,
    ) -> Arc<CompiledGame> {
        let sides = options.free.iter().map(|&side| game.sides()[side].name.clone()).collect();
        let (setup, templates) = (Setup { sides, ..setup.clone() }, Templates::new(&legend));
        Arc::new(CompiledGame { game: game.clone(), setup, legend, executable, templates, saved })
    }

    /// Makes native code now, for fights that are known to be long.
    pub fn warm_up(&self) {
        self.executable.warm_up();
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The set-up that it was made for, with the free sides in the game's order.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Whether its fights roll, and so need a seed. A thinker's playouts count as rolls.
    pub fn has_dice(&self) -> bool {
        self.legend.has_dice || self.setup.thinkers().next().is_some()
    }

    /// Whether units can be summoned. Their slots are then reused, so only the events tell of every unit.
    pub(crate) fn summons(&self) -> bool {
        self.legend.units.slots > self.legend.units.starting
    }

    /// The header of a fight with these dice, without its `game`.
    pub(crate) fn header(&self, dice: Option<(u64, u64)>, record: Record) -> Header {
        let Setup { sides, without, from, .. } = &self.setup;
        let mut header = Header {
            format: FORMAT,
            compact: record == Record::Compact,
            fingerprint: self.game.fingerprint(),
            generator: dice.map(|_| GENERATOR.into()),
            seed: dice.map(|(seed, _)| Wide(seed)),
            fight: Wide(dice.map_or(0, |(_, fight)| fight)),
            sides: self.legend.sides.iter().map(|side| side.name.clone()).collect(),
            free: sides.clone(),
            think: self.setup.thinkers().cloned().collect(),
            followers: self.setup.followers.clone(),
            without: without.clone(),
            from: from.as_ref().map(Origin::legs).unwrap_or_default(),
            ..Header::default()
        };
        if header.compact {
            let entrant = |unit: Unit| Entrant {
                key: unit.stats.get("key").filter(|key| !matches!(key, Value::Null)).cloned(),
                name: unit.name,
                side: unit.side,
            };
            header.lineup = Some(self.starting_units().into_iter().map(entrant).collect());
        } else {
            let stats = self.legend.units.stats.iter();
            header.caps = stats.filter_map(|stat| Some((stat.name.clone(), stat.max.clone()?))).collect();
            header.game_format = Some(self.game.rules().format() as u64).filter(|&format| format > 1);
            let flagged = |flag| ["stats", "vars"].map(|group| self.game.rules().flagged(group, flag));
            [header.quiet_stats, header.quiet_vars] = flagged("quiet");
            header.quiet_fields = self.game.rules().quiet_fields();
            [header.secret_stats, header.secret_vars] = flagged("secret");
            header.title = self.game.rules().title().into();
            header.skill_labels = labels(&self.legend.skills);
            header.status_labels = labels(&self.legend.statuses);
            header.no_skills = self.units_without_skills();
            header.units = Some(self.starting_units());
        }
        header
    }

    /// Such a unit makes no choice before it hits, so the narration has to say why. That takes fixed lists of skills.
    fn units_without_skills(&self) -> BTreeSet<usize> {
        let Legend { units, sides, .. } = &*self.legend;
        let are_fixed = units.stats.iter().all(|stat| stat.name != "skills");
        let is_told = self.game.rules().format().logs_causes() && sides.iter().any(|side| !side.skills.is_empty());
        (0..units.starting).filter(|&unit| are_fixed && is_told && self.game.skills_of(unit).is_empty()).collect()
    }

    pub(crate) fn starting_units(&self) -> Vec<Unit> {
        match &self.setup.from {
            Some(origin) => origin.board().units().to_vec(),
            None => self.units(&Machine::new(&self.executable)),
        }
    }

    /// The units that started the fight, as they now stand.
    pub(crate) fn units(&self, machine: &Machine) -> Vec<Unit> {
        UnitColumns::read(&self.legend, machine).units().collect()
    }

    pub(crate) fn ending(&self, machine: &Machine) -> Ending {
        let (ending, measures) = (&self.legend.ending, &self.legend.measures);
        Ending {
            winner: self.side(&machine.get(ending.winner, 0)),
            reason: self.name(&machine.get(ending.reason, 0)).unwrap_or_default().into(),
            rounds: machine.get(ending.rounds, 0).to_index().unwrap_or(0) as u64,
            measures: measures.iter().map(|measure| (measure.name.as_str(), machine.get(measure.cell, 0))).collect(),
        }
    }

    fn side(&self, side: &Number) -> Option<String> {
        Some(self.legend.sides.get(side.to_index()?)?.name.clone())
    }

    fn name(&self, name: &Number) -> Option<&str> {
        self.legend.names.get(name.to_index()?).map(|name| name.as_str())
    }
}

fn labels(things: &[Labelled]) -> BTreeMap<String, String> {
    let labelled = things.iter().filter(|thing| thing.label != thing.name);
    labelled.map(|thing| (thing.name.clone(), thing.label.clone())).collect()
}
