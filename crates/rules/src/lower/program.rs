//! Putting the program and its legend together.

use std::sync::Arc;

use turnwright_ir::{ArrayId, Dice, Program, Role, Roster};

use super::code::reached;
use super::state::Life;
use super::value::Among;
use super::{Lowered, Lowerer};
use crate::check::{Preferred, bounded, preferred};
use crate::data::Item;
use crate::file::Node;
use crate::model;
use crate::variables::StateArray;
use crate::{
    Analysis, Compiled, Ending, Kind, Labelled, Legend, LowerBound, Measure, Preference, Purpose, Stat, Tallies,
};
use crate::{ShuffledList, Units};

impl Lowerer<'_> {
    pub(super) fn fight(&mut self) -> Lowered<()> {
        self.taken_away()?;
        reached(self.prelude("_fight", Vec::new()))?;
        self.count_kept_updates();
        self.work()?;
        let weighs_odds = self.options.purpose == Purpose::Search && self.options.dice == Dice::Asked;
        if weighs_odds && !self.stale && !self.facts.swaps_units && !self.unordered().is_empty() {
            (self.facts.swaps_units, self.stale) = (true, true);
        }
        Ok(())
    }

    pub(super) fn finish(&mut self) -> Lowered<Compiled> {
        let (world, options) = (self.world, self.options);
        let measure = |node: &Arc<Node>| Measure {
            name: node.name.clone(),
            cell: self.measure_cell(node),
            running: node.flag("total"),
            never_negative: node.flag("total"),
        };
        let measures = world.root.all("measures").iter().map(measure).collect();
        let text = |name| world.names.text(name).to_owned();
        let mut legend = Legend {
            skills: world
                .skill_column("name")
                .zip(world.skill_column("label"))
                .map(|(name, label)| Labelled { name: text(name), label: text(label) })
                .collect(),
            statuses: world.statuses.all.clone(),
            units: self.units(),
            ending: Ending {
                winner: self.cell_named("winner", Role::Note),
                reason: self.cell_named("reason", Role::Note),
                rounds: self.cell_named("rounds", Role::Total),
                goal: options.goal.as_ref().map(|_| self.cell_named("goal", Role::Note)),
            },
            measures,
            events: std::mem::take(&mut self.events),
            log_events: world.format().log_events(),
            failures: std::mem::take(&mut self.failures),
            preferences: self.preferences()?,
            lower_bounds: if options.purpose == Purpose::Search { self.lower_bounds()? } else { Vec::new() },
            tallies: (options.purpose == Purpose::Batch).then(|| self.tallies()),
            round_limit: self.round_limit(),
            analysis: self.analysis(),
            has_dice: self.found.has_dice,
            has_unbounded_list: self.memory.has_unbounded_list,
            starting_names: world.roster.stat("name").map(|name| name.values.cells().clone()),
            ..Legend::default()
        };
        legend.saved = self.saved();
        legend.state = legend.saved.iter().filter_map(|&array| self.state_array_of(array)).collect();
        legend.names = match self.new_names.is_empty() {
            true => world.names.texts().clone(),
            false => {
                Arc::new(world.names.texts().iter().cloned().chain(self.new_names.drain(..).map(Into::into)).collect())
            }
        };
        if options.playouts {
            self.prepare_playouts(&mut legend);
        }
        self.observe(&legend);
        let roster = (options.purpose == Purpose::Search).then(|| self.roster(legend.units.alive));
        let mut functions: Vec<_> =
            [self.code.finish(0)].into_iter().chain(self.instances.functions.drain(..)).collect();
        self.update_kept_stats(&mut functions);
        let (magnitudes, arrays) = (self.magnitudes(), std::mem::take(&mut self.memory.arrays));
        Ok(Compiled { program: Program { functions, arrays, magnitudes, dice: options.dice, roster }, legend })
    }

    fn units(&mut self) -> Units {
        let roster = &self.world.roster;
        let shown: Vec<String> = self.shown_stats().map(|stat| stat.spec.name.clone()).collect();
        let stats = shown.iter().filter_map(|name| roster.stat(name)).map(|stat| {
            let layout = self.stat_arrays(stat, true);
            let kind = match stat.spec.item {
                Item::Number | Item::Formula => Kind::Number,
                Item::Flag => Kind::Flag,
                Item::Unit => Kind::Unit,
                Item::Name | Item::Skill | Item::Status => Kind::Name,
            };
            let max = stat
                .formula("max")
                .map(|max| max.text.trim().trim_start_matches("self.").to_owned())
                .filter(|max| shown.contains(max));
            Stat { name: stat.spec.name.clone(), kind, cells: layout.cells, list: layout.list, max }
        });
        Units {
            stats: stats.collect(),
            starting: roster.starting,
            slots: roster.slots,
            id: self.id_array(),
            name: self.stat_arrays(&roster.stats[0], true).cells,
            side: self.side_array(),
            alive: self.alive().array,
        }
    }

    fn tallies(&mut self) -> Tallies {
        Tallies {
            uses: self.tally_array("uses"),
            damage: self.tally_array("damage"),
            healing: self.tally_array("healing"),
            breakdown: self.breaks_down().then(|| self.breakdown_tallies()),
        }
    }

    /// All that can have changed between rounds.
    fn saved(&self) -> Vec<ArrayId> {
        let arrays = self.memory.arrays.iter().zip(&self.memory.notes).enumerate();
        let is_saved = |(array, notes): (&turnwright_ir::Array, &super::state::Notes)| match (notes.life, array.role) {
            (Life::State, _) => notes.stored != 0 || self.options.start.is_some(),
            (Life::Passing, Role::Note) => {
                ["id", "next id"].contains(&&*array.name) || array.name.starts_with("instance")
            }
            (Life::Passing, Role::State | Role::Clock | Role::Total) => !["length", "chain"].contains(&&*array.name),
            _ => false,
        };
        arrays.filter(|&(_, pair)| is_saved(pair)).map(|(index, _)| ArrayId(index as u32)).collect()
    }

    /// A saved array, unless it can't steer the fight.
    fn state_array_of(&self, id: ArrayId) -> Option<StateArray> {
        let (array, notes) = (&self.memory.arrays[id.index()], &self.memory.notes[id.index()]);
        let by_skill = ["cooldown", "charges"].contains(&&*array.name).then(|| format!("_{}_index", array.name));
        let indices = by_skill.iter().flat_map(|column| self.world.skill_column(column));
        matches!(array.role, Role::State | Role::Clock).then(|| StateArray {
            array: id,
            name: array.name.clone(),
            len: array.cells.len(),
            per_unit: notes.per_unit,
            holds_names: notes.holds_names,
            is_list: notes.is_list,
            locates_a_list: notes.locates_a_list,
            skills: indices.enumerate().filter(|&(_, index)| index >= 0).map(|(skill, _)| skill).collect(),
        })
    }

    fn analysis(&self) -> Analysis {
        let stored = |array: &ArrayId| self.memory.notes[array.index()].stored != 0;
        Analysis {
            chooser: self.memory.find("chooser"),
            declaring: self.memory.find("declaring").filter(stored),
            menus: self.memory.find("input.menus"),
            playout: self.memory.find("input.playout"),
            cuts_explosions: self.found.cuts_explosions,
            unordered: self.unordered().concat(),
            drawn: self.memory.find("drawn"),
            ..Analysis::default()
        }
    }

    /// Says what a thinker must not see, and keeps what it reads.
    fn prepare_playouts(&mut self, legend: &mut Legend) {
        let world = self.world;
        let lists = world.vars.iter().map(|var| ("var", var)).chain(world.roster.stats.iter().map(|it| ("stat", it)));
        let shuffled = lists.filter(|(_, stat)| world.shuffles().reach(stat)).filter_map(|(kind, stat)| {
            let [items, lengths] =
                ["", ".length"].map(|part| self.memory.find(&format!("{kind}.{}{part}", stat.spec.name)));
            Some(ShuffledList { items: items?, lengths: lengths? })
        });
        let analysis = &mut legend.analysis;
        analysis.shuffled = shuffled.collect();
        if analysis.declaring.is_some() || analysis.drawn.is_some() {
            // A script moves on only when tactics choose, so its place would tell who chose.
            let is_seen = |state: &&StateArray| {
                let is_shuffled = analysis.shuffled.iter().any(|list| list.items == state.array);
                !(is_shuffled || state.is_declaration() || state.name.starts_with("script."))
            };
            analysis.seen = legend.state.iter().filter(is_seen).map(|state| state.array).collect();
        }
        let hp = legend.units.stats.iter().filter(|stat| stat.name == "hp").map(|stat| stat.cells);
        let lists = analysis.shuffled.iter().flat_map(|list| [list.items, list.lengths]);
        let read = hp.chain(lists).chain(analysis.seen.iter().copied()).chain(analysis.drawn);
        read.for_each(|array| self.memory.arrays[array.index()].observed = true);
    }

    fn observe(&mut self, legend: &Legend) {
        let (units, ending) = (&legend.units, &legend.ending);
        let mut observed = vec![ending.winner, ending.reason, ending.rounds, units.alive];
        observed.extend(ending.goal.into_iter().chain(legend.measures.iter().map(|measure| measure.cell)));
        observed.extend(legend.tallies.iter().flat_map(Tallies::arrays));
        observed.extend((self.options.purpose != Purpose::Judge).then_some(units.side));
        if matches!(self.options.purpose, Purpose::Result | Purpose::Log) {
            observed.extend(units.id.into_iter().chain([units.name]));
            observed.extend(
                units
                    .stats
                    .iter()
                    .flat_map(|stat| stat.list.into_iter().flat_map(<[ArrayId; 2]>::from).chain([stat.cells])),
            );
        }
        observed.extend(legend.analysis.chooser.into_iter().chain(legend.analysis.declaring));
        // A policy tells summoned units apart by their names.
        observed.extend(legend.analysis.menus.map(|_| units.name));
        if self.options.pause_rounds || self.options.observe_state {
            // A counter that only a folded branch reads would make every round of a policy's fight a new position.
            let is_unwanted = |array: &turnwright_ir::Array| {
                let counter = array.name.strip_suffix(", as read").filter(|_| array.role == Role::State);
                !self.options.pause_rounds
                    && counter.is_some_and(|it| !self.options.counters.iter().any(|own| own == it))
            };
            observed.extend(legend.saved.iter().filter(|array| !is_unwanted(&self.memory.arrays[array.index()])));
        }
        observed.into_iter().for_each(|array| self.memory.arrays[array.index()].observed = true);
    }

    fn roster(&self, alive: ArrayId) -> Roster {
        let notes = self.memory.notes.iter().enumerate();
        let arrays = notes
            .filter(|(_, notes)| notes.per_unit > 0)
            .map(|(index, _)| ArrayId(index as u32))
            .filter(|&array| array != alive);
        let arrays: Vec<ArrayId> = arrays.collect();
        let read = arrays.iter().copied().filter(|array| self.memory.notes[array.index()].is_read).collect();
        Roster { alive, arrays, read, unordered: self.unordered() }
    }

    /// The sets of slots whose order no rule can see. A summoned unit takes the first free slot, and the test for a
    /// stalemate sees which that was. So the slots for summons are a set only in a game with no such test.
    fn unordered(&self) -> Vec<Vec<usize>> {
        if self.options.purpose != Purpose::Search {
            return Vec::new();
        }
        let roster = &self.world.roster;
        let sides = (0..self.world.side_names().len()).filter(|&side| self.ordered & Among::bit(side) == 0);
        let sets = |side| {
            let slots = roster.members(side);
            let (starting, summoned): (Vec<_>, Vec<_>) =
                slots.iter().map(|&slot| slot as usize).partition(|&slot| slot < roster.starting);
            [starting, if self.found.has_stalemates { Vec::new() } else { summoned }]
        };
        sides.flat_map(sets).filter(|set| set.len() > 1).collect()
    }

    fn lower_bounds(&mut self) -> Lowered<Vec<LowerBound>> {
        let (world, mut bounds) = (self.world, Vec::new());
        for declared in &world.model().lower_bounds {
            let (stat, side, per_round) = bounded(world, declared)?;
            let text = format!("{} of {} at {per_round} a round", stat.spec.name, world.side_names()[side]);
            let units = world.roster.members(side).iter().map(|&slot| slot as usize).collect();
            bounds.push(LowerBound { text, cells: self.stat_arrays(stat, true).cells, units, per_round });
        }
        Ok(bounds)
    }

    fn preferences(&mut self) -> Lowered<Vec<Preference>> {
        self.world.model().prefer.iter().map(|declared| self.preference(declared)).collect()
    }

    fn preference(&mut self, declared: &model::Preference) -> Lowered<Preference> {
        let (world, more) = (self.world, declared.more.is_some());
        let word = if more { "more" } else { "less" };
        let (name, arrays, side) = match preferred(world, declared)? {
            Preferred::Var(var) => {
                let cells = vec![(self.stat_arrays(var, false).cells, 0)];
                return Ok(Preference { text: format!("{word} {}", var.spec.name), more, cells });
            }
            Preferred::Stat(stat, side) => (&*stat.spec.name, vec![self.stat_arrays(stat, true).cells], side),
            Preferred::Status(name, side) => {
                let array =
                    |part| self.state_array(&format!("{part}.{name}"), Role::State, 1, world.roster.slots, 0.into());
                (name, ["time", "stacks"].map(array).into(), side)
            }
        };
        let members = world.roster.members(side);
        let cells =
            arrays.into_iter().flat_map(|array| members.iter().map(move |&slot| (array, slot as usize))).collect();
        Ok(Preference { text: format!("{word} {name} of {}", world.side_names()[side]), more, cells })
    }
}
