//! One side's results at each level of skill, from its tactics to deep thought.

use turnwright_fight::{Control, Error, NonExhaustive, Result, Setup, Wide};
use turnwright_rules::{Game, Think, ThinkerAim};

use crate::{Batch, Level, Levels, Simulation, SkillByLevel, sum};

/// The side whose skill varies, and the levels to try.
#[derive(Clone, Debug)]
pub struct Ladder {
    /// The side, if not the first.
    pub side: Option<String>,
    /// The playouts for a choice at each level, where 0 is to follow tactics. Without any, they are 0 for a side that
    /// has tactics, and then 10, 100 and 1,000.
    pub playouts: Vec<u64>,
    /// What the side thinks for.
    pub aim: ThinkerAim,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

impl Default for Ladder {
    fn default() -> Ladder {
        Ladder { side: None, playouts: Vec::new(), aim: ThinkerAim::Win, non_exhaustive: NonExhaustive }
    }
}

/// Runs the same fights at each level of a ladder.
///
/// # Errors
/// As [`sum`], or if the batch has random line-ups.
pub fn levels(game: &Game, ladder: &Ladder, batch: &Batch, control: &Control) -> Result<Levels> {
    if batch.lineups.is_some() {
        return Err(Error::bad_input("levels of skill can't have random line-ups"));
    }
    let first = game.sides().first().map(|side| side.name.clone());
    let side = ladder.side.clone().or(first).unwrap_or_default();
    let setup_at = |playouts| {
        let think = Think::new(&side, playouts).aiming(ladder.aim.clone());
        Setup { think: batch.setup.think.iter().cloned().chain([think]).collect(), ..batch.setup.clone() }
    };
    let index = turnwright_fight::options(game, &Setup::choosing([&side]))?.free[0];
    let mut playouts = ladder.playouts.clone();
    if playouts.is_empty() {
        playouts.extend([0, 10, 100, 1000].into_iter().filter(|&it| it > 0 || game.sides()[index].has_tactics));
    }
    playouts.sort_unstable();
    playouts.dedup();
    playouts.iter().try_for_each(|&playouts| turnwright_fight::options(game, &setup_at(playouts)).map(drop))?;

    let (mut sims, mut stopped) = (Vec::new(), None);
    for &playouts in &playouts {
        match sum(game, &Batch { setup: setup_at(playouts), ..batch.clone() }, control) {
            Err(Error::Budget(budget, _)) if budget.is_interruption() && !sims.is_empty() => stopped = Some(budget),
            sums => sims.push(sums?.summary()),
        }
        stopped = stopped.or(sims.last().and_then(|sim| sim.stopped));
        if stopped.is_some() {
            break;
        }
    }
    let level = |(&playouts, sim): (&u64, &Simulation)| Level {
        playouts,
        fights: sim.fights,
        win: sim.win.get(&side).copied().unwrap_or_default(),
        interval: sim.interval.get(&side).copied().unwrap_or_default(),
        mean: sim.mean.clone(),
    };
    let skills = skills_by_level(&side, &sims);
    let is_thinkers_only =
        |skill: &&SkillByLevel| playouts[0] == 0 && skill.uses[0] == 0.0 && skill.uses[sims.len() - 1] > 0.0;
    Ok(Levels {
        levels: playouts.iter().zip(&sims).map(level).collect(),
        only_thinkers: skills.iter().filter(is_thinkers_only).map(|skill| skill.skill.clone()).collect(),
        skills,
        seed: Wide(batch.setup.dice().unwrap_or_default().0),
        partial: stopped.is_some(),
        stopped,
        side,
    })
}

fn skills_by_level(side: &str, sims: &[Simulation]) -> Vec<SkillByLevel> {
    let (mut skills, mut places) = (Vec::new(), std::collections::HashMap::new());
    for (level, sim) in sims.iter().enumerate() {
        for used in sim.units.iter().filter(|unit| unit.side.as_deref() == Some(side)).flat_map(|unit| &unit.skills) {
            let place = *places.entry(&used.skill).or_insert_with(|| {
                skills.push(SkillByLevel {
                    skill: used.skill.clone(),
                    label: used.label.clone(),
                    uses: vec![0.0; sims.len()],
                });
                skills.len() - 1
            });
            skills[place].uses[level] += used.uses;
        }
    }
    skills
}
