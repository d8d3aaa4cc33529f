//! Gathering the chances of endings into an answer.

use std::collections::BTreeMap;

use turnwright_explore::Explorer;
use turnwright_fight::Named;
use turnwright_space::Ending;

use crate::chain::{Arithmetic, Settled};
use crate::{Figure, Odds, Survival, Survivors};

/// The endings that a side which is chosen for has won.
pub(crate) fn wins(explorer: &Explorer<'_>) -> Vec<usize> {
    endings_where(explorer, |ending| ending.is_goal)
}

fn endings_where(explorer: &Explorer<'_>, test: impl Fn(&Ending) -> bool) -> Vec<usize> {
    (0..explorer.endings().len()).filter(|&ending| test(&explorer.endings()[ending])).collect()
}

/// The chance of each key that an ending can have, in order.
fn by_key<'a, K: Ord, L: Arithmetic>(
    explorer: &'a Explorer<'_>,
    settled: &Settled<L>,
    key: impl Fn(&'a Ending) -> K,
) -> impl Iterator<Item = (K, Figure)> {
    let mut groups: BTreeMap<K, Vec<usize>> = BTreeMap::new();
    explorer.endings().iter().enumerate().for_each(|(id, ending)| groups.entry(key(ending)).or_default().push(id));
    groups.into_iter().map(|(key, endings)| (key, settled.chance(&endings))).filter(|(_, chance)| !chance.is_zero())
}

pub(crate) fn summarise<L: Arithmetic>(
    explorer: &Explorer<'_>,
    settled: &Settled<L>,
    measures: Option<&[String]>,
) -> Odds {
    let (space, legend) = (explorer.space(), &explorer.space().legend);
    let sides = || legend.sides.iter().map(|side| side.name.as_str());
    let won_by = |side| settled.chance(&endings_where(explorer, |ending| ending.winner == side));
    let is_wanted =
        |&(column, name): &(usize, &str)| column == 0 || measures.is_none_or(|names| names.iter().any(|it| it == name));
    let mean = |(column, name)| Some((name, settled.mean(explorer.graph(), column)?));
    let survivors = |(alive, chance): (&Vec<u32>, _)| Survivors { alive: sides().zip(alive.clone()).collect(), chance };
    let survival = |(bit, &unit): (usize, _)| {
        let (name, side) = space.starting_unit(unit);
        let survives = settled.chance(&endings_where(explorer, |ending| ending.living >> bit & 1 == 1));
        Survival { unit, name, side, survives }
    };
    Odds {
        win: sides().enumerate().map(|(side, name)| (name, won_by(Some(side)))).collect(),
        draw: won_by(None),
        endless: settled.endless(),
        mean: space.total_names().enumerate().filter(is_wanted).map(mean).collect(),
        error: 0.0,
        explosions_cut: legend.analysis.cuts_explosions,
        states: explorer.positions() as u64,
        reasons: by_key(explorer, settled, |ending| legend.names[ending.reason].as_str()).collect(),
        survivors: by_key(explorer, settled, |ending| &ending.alive).map(survivors).collect(),
        units: space.distinct_units().iter().enumerate().map(survival).collect(),
        distributions: Named::default(),
        best: None,
        policy: None,
    }
}
