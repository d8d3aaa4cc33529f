//! The options that have sides think.

use serde::{Deserialize, Serialize};

use super::{Environment, Fields, Source, Start, parse_playouts};
use crate::{Error, Fight, Game, Named, Result, Setup, Think, ThinkerAim};

/// Who thinks, how hard, and to what end.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Thinking {
    pub think: Option<Playouts>,
    /// A measure, or `rounds`, that the thinkers keep low in place of playing to win.
    pub minimize: Option<String>,
    /// One that they raise.
    pub maximize: Option<String>,
}

/// The most playouts for a choice.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a number of playouts, or an object of sides with a number for each")]
pub enum Playouts {
    /// For the sides that the request implies.
    Each(u64),
    BySide(Named<u64>),
}

impl Playouts {
    /// Reads the values of a flag: one `N`, or `SIDE=N` for each side.
    pub fn parse<T: AsRef<str>>(values: &[T]) -> Result<Option<Playouts>, String> {
        let by_side = |value: &T| match value.as_ref().rsplit_once('=') {
            Some((side, playouts)) => Ok((side.trim().to_owned(), parse_playouts(playouts)?)),
            None => Err("give one number, or SIDE=N for each side".to_owned()),
        };
        Ok(match values {
            [] => None,
            [each] if !each.as_ref().contains('=') => Some(Playouts::Each(parse_playouts(each.as_ref())?)),
            _ => Some(Playouts::BySide(values.iter().map(by_side).collect::<Result<_, _>>()?)),
        })
    }
}

impl Fields for Thinking {
    fn conflict(&self) -> Option<&'static str> {
        match (&self.think, &self.minimize, &self.maximize) {
            (_, Some(_), Some(_)) => Some("give `minimize` or `maximize`, and not both"),
            (None, Some(_), _) | (None, _, Some(_)) => {
                Some("`minimize` and `maximize` are a thinker's aim, so they need `think`")
            }
            _ => None,
        }
    }
}

impl Thinking {
    /// `setup`, in which a lone number of playouts is for its `sides`, or else for the first side.
    pub(super) fn for_named_sides(&self, mut setup: Setup, env: &Environment<'_>) -> Result<Setup> {
        if let Some(Playouts::Each(_)) = self.think {
            let (mut sides, params) = (std::mem::take(&mut setup.sides), env.subject.params()?);
            if sides.is_empty() {
                sides.extend(params.rules.side_names().next().map(String::from));
            }
            return self.added_to(setup, sides);
        }
        self.added_to(setup, Vec::new())
    }

    /// `setup` for a fight in which the caller chooses. A lone number of playouts is for all its opponents.
    pub fn for_opponents(&self, setup: Setup, game: &Game) -> Result<Setup> {
        let others: Vec<String> = game.sides().into_iter().filter(|side| !setup.sides.contains(side)).collect();
        let setup = self.added_to(setup, others)?;
        match (&self.think, setup.think.iter().find(|think| setup.sides.contains(&think.side))) {
            (_, Some(think)) => Err(Error::BadInput(format!("`{}` can't both be chosen for and think", think.side))),
            (Some(Playouts::Each(_)), _) if setup.think.is_empty() => {
                Err(Error::bad_input("every side is chosen for, so none is left to think"))
            }
            _ => Ok(setup),
        }
    }

    /// `setup`, choosing for the first side that isn't told to think if it names none.
    pub fn with_chooser(&self, mut setup: Setup, game: &Game) -> Setup {
        let thinks = |side: &str| matches!(&self.think, Some(Playouts::BySide(sides)) if sides.get(side).is_some());
        if setup.sides.is_empty() {
            setup.sides.extend(game.sides().into_iter().find(|side| !thinks(side)));
        }
        setup
    }

    /// `sides` are those that a lone number is for.
    fn added_to(&self, mut setup: Setup, sides: Vec<String>) -> Result<Setup> {
        self.validate()?;
        let think = |side: &str, playouts| Think::new(side, playouts).aiming(aim(&self.minimize, &self.maximize));
        match &self.think {
            None => {}
            Some(Playouts::Each(playouts)) => setup.think.extend(sides.iter().map(|side| think(side, *playouts))),
            Some(Playouts::BySide(sides)) => setup.think.extend(sides.iter().map(|(side, &it)| think(side, it))),
        }
        Ok(setup)
    }
}

pub(super) fn aim(minimize: &Option<String>, maximize: &Option<String>) -> ThinkerAim {
    minimize.clone().map(ThinkerAim::Minimize).or(maximize.clone().map(ThinkerAim::Maximize)).unwrap_or_default()
}

/// How a fight that the caller steps is set up.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Play {
    #[serde(flatten)]
    pub start: Start,
    #[serde(flatten)]
    pub thinking: Thinking,
    /// A policy that `versus` saved, for the opponent to follow.
    pub policy: Option<Source>,
}

impl Fields for Play {
    fn conflict(&self) -> Option<&'static str> {
        self.start.conflict().or(self.thinking.conflict())
    }
}

impl Play {
    /// Begins the fight that has this index in its batch.
    pub fn begin(&self, index: u64, env: &mut Environment<'_>) -> Result<Fight> {
        let (setup, game) = (Setup { fight: index, ..self.start.setup(env)? }, env.game()?);
        let setup = self.thinking.for_opponents(setup, &game)?;
        match &self.policy {
            Some(policy) => game.fight_against(&env.open_policy(policy)?, &setup, env.control),
            None => game.fight(&setup, env.control),
        }
    }
}
