//! What sets one fight of a game apart from another, other than its choices.

use turnwright_machine::Machine;
use turnwright_rules::{Game, Options, Think};

use crate::words::{suggest, thousands};
use crate::{Error, NonExhaustive, Origin, Result};

/// Who chooses freely in a fight, what seeds its dice, and where it begins.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The sides that the caller chooses for, in place of their tactics.
    pub sides: Vec<String>,
    /// The sides that choose by thinking. A side whose tactics think does so too, unless it is here or in `sides`.
    pub think: Vec<Think>,
    /// Those of `sides` that a policy chooses for, while the caller plays the others.
    #[doc(hidden)]
    pub followers: Vec<String>,
    /// Skills, by name or label, that the sides which are chosen for or think may not use.
    pub without: Vec<String>,
    /// The seed. Without one, a fight that begins `from` another goes on with that one's dice.
    pub seed: Option<u64>,
    /// The fight's index in a batch. A lone fight is fight 0.
    pub fight: u64,
    /// Where it begins, if not at the start.
    pub from: Option<Origin>,
    /// Whether a batch also works out each unit's breakdown. It changes no fight, and makes the batch slower.
    pub breakdown: bool,
    #[doc(hidden)]
    pub non_exhaustive: NonExhaustive,
}

impl Setup {
    /// A set-up in which the caller chooses for these sides.
    pub fn choosing<T: Into<String>>(sides: impl IntoIterator<Item = T>) -> Setup {
        Setup { sides: sides.into_iter().map(Into::into).collect(), ..Setup::default() }
    }

    /// The same set-up, with this seed.
    pub fn seeded(self, seed: u64) -> Setup {
        Setup { seed: Some(seed), ..self }
    }

    /// The same set-up, in which this side spends up to `playouts` on each choice and plays to win.
    pub fn thinking(mut self, side: impl Into<String>, playouts: u64) -> Setup {
        self.think.push(Think::new(side, playouts));
        self
    }

    /// The same set-up, with the sides that think by the game's own tactics.
    #[doc(hidden)]
    pub fn with_thinkers_of(&self, game: &Game) -> Setup {
        let is_unnamed =
            |own: &&Think| !self.sides.contains(&own.side) && self.think.iter().all(|it| it.side != own.side);
        let own = game.sides().iter().filter_map(|side| side.think.as_ref()).filter(is_unnamed);
        Setup { think: self.think.iter().chain(own).cloned().collect(), ..self.clone() }
    }

    /// Those of `think` that have any playouts.
    #[doc(hidden)]
    pub fn thinkers(&self) -> impl Iterator<Item = &Think> {
        self.think.iter().filter(|think| think.playouts > 0)
    }

    /// Fails if any side thinks, for work that can follow only tactics.
    #[doc(hidden)]
    pub fn refuse_thinkers(&self, game: &Game) -> Result<()> {
        self.with_thinkers_of(game).thinkers().next().map_or(Ok(()), |think| {
            let help = "ask `run` or `sim`, or give the side tactics whose `think` is 0";
            Err(Error::BadInput(format!(
                "`{}` thinks, and only fixed tactics can be followed here\nhelp: {help}",
                think.side
            )))
        })
    }

    /// The seed and the fight's index, if there is a seed.
    #[doc(hidden)]
    pub fn dice(&self) -> Option<(u64, u64)> {
        self.seed.map(|seed| (seed, self.fight)).or_else(|| self.from.as_ref()?.dice())
    }
}

/// The options that lower `game` for `setup`: `free`, `without`, `start` and `breakdown`. The rest are defaults.
pub fn options(game: &Game, setup: &Setup) -> Result<Options> {
    let names = game.sides().iter().map(|side| side.name.as_str());
    let index = |name: &String| {
        let unknown = || format!("there is no side `{name}`\nhelp: {}", suggest(name, "sides", names.clone()));
        names.clone().position(|side| side == name).ok_or_else(|| Error::BadInput(unknown()))
    };
    for (nth, Think { side, playouts, .. }) in setup.think.iter().enumerate() {
        index(side)?;
        if setup.think[..nth].iter().any(|other| other.side == *side) {
            return Err(Error::BadInput(format!("`{side}` is told twice how to think")));
        }
        if *playouts > Think::MAX_PLAYOUTS {
            return Err(Error::BadInput(format!(
                "a choice may have at most {} playouts",
                thousands(Think::MAX_PLAYOUTS)
            )));
        }
    }
    let free = setup.sides.iter().chain(setup.thinkers().map(|think| &think.side));
    let mut free = free.map(index).collect::<Result<Vec<_>>>()?;
    free.sort_unstable();
    free.dedup();
    if free.is_empty() && !setup.without.is_empty() {
        return Err(Error::bad_input("skills can be taken only from sides that are chosen for, and there are none")
            .advise(crate::Advice::NameSides));
    }
    let start = setup.from.as_ref().map(|origin| origin.start(game)).transpose()?;
    Ok(Options { free, without: setup.without.clone(), start, breakdown: setup.breakdown, ..Options::default() })
}

/// Starts a machine's dice where `setup` says, just as a [`Fight`](crate::Fight) does.
pub fn seed_machine(machine: &mut Machine, setup: &Setup) {
    let (seed, fight) = setup.dice().unwrap_or_default();
    machine.seed(seed, fight);
    if let Some(origin) = &setup.from {
        machine.set_draws(origin.draws());
    }
}
