//! The parts of a game that are no scripts, but that only a fight makes use of.

use turnwright_syntax::Mistake;
use turnwright_tables::Cell;

use super::{Checker, HashMap};
use crate::data::{Item, Spec, cell_of};
use crate::file::Node;
use crate::model::{LowerBound, Preference};
use crate::world::{Stat, World};

/// What a `prefer` speaks of.
pub(crate) enum Preferred<'a> {
    Var(&'a Stat),
    /// A stat of the units of this side.
    Stat(&'a Stat, usize),
    /// A status of the units of this side.
    Status(&'a str, usize),
}

pub(crate) fn preferred<'a>(world: &'a World, preference: &'a Preference) -> Result<Preferred<'a>, Mistake> {
    let ((Some(subject), None) | (None, Some(subject))) = (&preference.more, &preference.less) else {
        return Err(Mistake::at(&preference.span, "this needs one of `more` and `less`"));
    };
    let name = &*subject.text;
    let var = world.vars.iter().find(|var| is_stored_number(var) && var.spec.name == name);
    if let Some(var) = var.filter(|_| preference.of.is_none()) {
        return Ok(Preferred::Var(var));
    }
    let stats = world.roster.stats.iter().filter(|stat| is_stored_number(stat));
    let statuses = world.statuses.entries.iter().filter(|entry| !entry.is_listed).map(|entry| &entry.node.name);
    let stat = stats.clone().find(|stat| stat.spec.name == name);
    if stat.is_none() && statuses.clone().all(|status| status != name) {
        let known = stats.map(|stat| &stat.spec.name).chain(statuses);
        return Err(Mistake::unknown(&subject.span, "stat, var or status", name, known));
    }
    let Some(of) = &preference.of else {
        return Err(Mistake::at(&preference.span, "this needs `of`, the side whose units it speaks of"));
    };
    let side = world.side_names().iter().position(|side| *side == of.text);
    let side = side.ok_or_else(|| Mistake::unknown(&of.span, "side", &of.text, world.side_names()))?;
    Ok(stat.map_or(Preferred::Status(name, side), |stat| Preferred::Stat(stat, side)))
}

/// The stat and the side of a lower bound, and the most that a round takes.
pub(crate) fn bounded<'a>(world: &'a World, bound: &LowerBound) -> Result<(&'a Stat, usize, i64), Mistake> {
    let (LowerBound { stat, of, per_round }, sides) = (bound, world.side_names());
    let stats = world.roster.stats.iter().filter(|stat| is_stored_number(stat));
    let unknown = || Mistake::unknown(&stat.span, "stat", &stat.text, stats.clone().map(|it| &it.spec.name));
    let stat = stats.clone().find(|it| it.spec.name == stat.text).ok_or_else(unknown)?;
    let side = sides.iter().position(|side| *side == of.text);
    let side = side.ok_or_else(|| Mistake::unknown(&of.span, "side", &of.text, sides))?;
    match world.whole(per_round, i32::MAX.into())? {
        0 => Err(Mistake::at(&per_round.body.span, "this must be at least 1")),
        most => Ok((stat, side, most as i64)),
    }
}

fn is_stored_number(stat: &Stat) -> bool {
    stat.is_number() && !stat.is_derived()
}

impl<'a> Checker<'a> {
    pub(super) fn declarations(&mut self) {
        let (world, model) = (self.world, self.model);
        let mut mistakes: Vec<Mistake> = model.prefer.iter().filter_map(|it| preferred(world, it).err()).collect();
        mistakes.extend(model.lower_bounds.iter().filter_map(|it| bounded(world, it).err()));
        for status in &model.statuses {
            // A fight can store these names though no script spells them out.
            for word in [&status.name].into_iter().chain(&status.label).chain(&status.tags) {
                self.spelt(&word.text);
            }
            mistakes.extend(status.fields.iter().filter_map(|field| self.status_field(field).err()));
        }
        mistakes.into_iter().for_each(|mistake| drop(self.refuse(|_| mistake)));
    }

    fn status_field(&mut self, field: &Node) -> Result<(), Mistake> {
        let spec = Spec::read(field, Item::Name)?;
        if spec.list || spec.item == Item::Formula {
            return Err(Mistake::at(&field.span, "a status's field holds one plain value"));
        }
        if let Some(Cell::Text(name)) = spec.default.as_ref().map(|it| cell_of(it, spec.cell_kind())).transpose()? {
            self.spelt(&name);
        }
        Ok(())
    }

    /// Each column of the skills that is a cost, with the stat or the var that it takes from.
    pub(super) fn costs(&mut self) -> Vec<(&'a str, &'a Stat)> {
        let (world, mut costs) = (self.world, Vec::new());
        for column in &world.tables[world.skills].spec.columns {
            let Some(name) = column.name.strip_prefix("cost.") else { continue };
            let named = [self.index.stats.get(name).copied(), self.index.vars.get(name).copied()];
            match named.into_iter().flatten().find(|stat| is_stored_number(stat)) {
                Some(resource) => costs.push((&*column.name, resource)),
                None => {
                    let known = world.roster.stats.iter().chain(&world.vars).filter(|stat| is_stored_number(stat));
                    self.refuse(|_| Mistake::unknown(&column.span, "stat or var", name, known.map(|it| &it.spec.name)));
                }
            }
        }
        costs
    }

    /// Refuses tactics whose phases can lead back to themselves.
    pub(super) fn refuse_endless_phases(&mut self) {
        let all = &self.model.tactics;
        let index: HashMap<&str, usize> = all.iter().enumerate().map(|(at, tactics)| (&*tactics.name, at)).collect();
        // A depth-first search, whose path holds tactics and how many of their phases have been followed.
        let (mut is_seen, mut is_on_path) = (vec![false; all.len()], vec![false; all.len()]);
        for start in 0..all.len() {
            let mut path: Vec<(usize, usize)> = (!is_seen[start]).then_some((start, 0)).into_iter().collect();
            while let Some((at, followed)) = path.pop() {
                let phase = all[at].phases.get(followed);
                (is_seen[at], is_on_path[at]) = (true, phase.is_some());
                let Some(phase) = phase else { continue };
                if self.constant_flag(&phase.when) == Some(true) {
                    path.push((at, all[at].phases.len()));
                } else {
                    path.push((at, followed + 1));
                }
                match index.get(&*phase.tactics.text).filter(|_| self.constant_flag(&phase.when) != Some(false)) {
                    Some(&next) if is_on_path[next] => {
                        let message = format!("the phases of `{}` lead back to it", phase.tactics.text);
                        self.refuse(|_| Mistake::at(&phase.tactics.span, message).help("nothing may recurse"));
                    }
                    Some(&next) if !is_seen[next] => path.push((next, 0)),
                    _ => {}
                }
            }
        }
    }
}
