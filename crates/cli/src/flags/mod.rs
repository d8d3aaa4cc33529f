//! The flags that several commands share.

mod global;

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use turnwright::request::{Environment, Names, Playouts, Source, Start, Subject, Thinking};
use turnwright::{Control, Error, Game, Log, Params, Result, Setup};

pub use self::global::GlobalFlags;
use crate::context::Context;

/// `--params` and `--set`.
#[derive(Args, Clone)]
pub struct ParamFlags {
    /// Set params from a JSON or TOML object
    #[arg(long, value_name = "FILE")]
    pub params: Vec<PathBuf>,
    /// Set one param: a list as a,b,c and a table as a file's path
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// Let the game read tables from this folder, as well as from its own; may repeat
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub allow: Vec<PathBuf>,
}

impl ParamFlags {
    /// Opens a game, by its path or built-in name, and sets these params.
    pub fn open(&self, game: &str) -> Result<Params> {
        let mut params = Params::open_allowing(game, &self.allow)?;
        self.apply(&mut params)?;
        Ok(params)
    }

    pub fn apply(&self, params: &mut Params) -> Result<()> {
        self.params.iter().try_for_each(|path| params.set_from_file(path))?;
        set_each(params, "--set", &self.set)
    }

    pub fn is_empty(&self) -> bool {
        self.params.is_empty() && self.set.is_empty() && self.allow.is_empty()
    }
}

/// Sets each `NAME=VALUE` that followed a flag.
pub fn set_each(params: &mut Params, flag: &str, settings: &[String]) -> Result<()> {
    settings.iter().try_for_each(|setting| match setting.split_once('=') {
        Some((name, value)) => params.set_by(flag, name.trim(), value),
        None => Err(Error::bad_input(format!("{flag} {setting} gives no value\nhelp: write {flag} {setting}=VALUE"))),
    })
}

/// `GAME`, with its params.
#[derive(Args, Clone)]
pub struct GameFlags {
    /// A game file, or the name of a built-in game
    #[arg(value_hint = ValueHint::AnyPath)]
    pub game: String,
    #[command(flatten)]
    pub params: ParamFlags,
}

impl GameFlags {
    pub fn open(&self) -> Result<Params> {
        self.params.open(&self.game)
    }

    pub fn subject(&self) -> Result<Subject> {
        self.open().map(Subject::Params)
    }
}

/// `GAME`, with its params, and how its fight is set up.
#[derive(Args, Clone)]
pub struct FightFlags {
    /// A game file, or the name of a built-in game [default with --from: the log's game]
    #[arg(value_hint = ValueHint::AnyPath, required_unless_present = "from")]
    pub game: Option<String>,
    #[command(flatten)]
    pub params: ParamFlags,
    /// Choose for this side in place of its tactics; may repeat [default: the first side]
    #[arg(long = "side", value_name = "SIDE")]
    pub sides: Vec<String>,
    /// Take a skill away from the sides chosen for; may repeat
    #[arg(long, value_name = "SKILL", value_delimiter = ',')]
    pub without: Vec<String>,
    /// Begin in the middle of this log's fight
    #[arg(long, value_name = "LOG")]
    pub from: Option<PathBuf>,
    /// The round of --from to begin with [default: the last that the log begins]
    #[arg(long, value_name = "N", requires = "from")]
    pub round: Option<NonZeroU64>,
}

impl FightFlags {
    /// The game that is named, if one is. Without it, a request takes the game of `--from`.
    pub fn subject(&self) -> Result<Subject> {
        Ok(self.named_game()?.map_or(Subject::None, Subject::Game))
    }

    pub fn start(&self, context: &Context) -> Start {
        Start {
            sides: Names(self.sides.clone()),
            without: Names(self.without.clone()),
            seed: context.seed(),
            from_log: self.from.as_deref().map(log_source),
            from_round: self.round,
        }
    }

    /// The game and its set-up. `Setup::sides` is empty without `--side`, and `Setup::seed` is `--seed`, if given.
    pub fn load(&self, context: &Context) -> Result<(Game, Setup)> {
        let control = context.flags.control();
        let mut env = Environment::new(self.subject()?, &control).reading_files();
        let setup = self.start(context).setup(&mut env)?;
        Ok((env.game()?, setup))
    }

    /// The game that is named, or else the log's own.
    pub fn game_of(&self, log: &Log<'_>) -> Result<Game> {
        self.named_game()?.map_or_else(|| log.game(), Ok)
    }

    fn named_game(&self) -> Result<Option<Game>> {
        if self.game.is_none() && !self.params.is_empty() {
            return Err(Error::bad_input("a fight that is taken from a log has the params of that log"));
        }
        self.game.as_ref().map(|game| self.params.open(game)?.bind()).transpose()
    }
}

/// `--think`, with its aim.
#[derive(Args, Clone)]
pub struct ThinkFlags {
    /// Look ahead, with at most N playouts for a choice. SIDE=N gives one side its own number, and may repeat
    #[arg(long, value_name = "[SIDE=]N")]
    pub think: Vec<String>,
    /// Think for the least mean of `rounds` or of a measure, in place of a win
    #[arg(long, value_name = "MEASURE", requires = "think", conflicts_with = "maximize")]
    minimize: Option<String>,
    /// Think for the greatest mean of `rounds` or of a measure, in place of a win
    #[arg(long, value_name = "MEASURE", requires = "think")]
    maximize: Option<String>,
}

impl ThinkFlags {
    pub fn thinking(&self) -> Result<Thinking> {
        let think = Playouts::parse(&self.think).map_err(|why| Error::bad_input(format!("--think: {why}")))?;
        Ok(Thinking { think, minimize: self.minimize.clone(), maximize: self.maximize.clone() })
    }
}

/// The same, for a command that has no other use for `--side`.
#[derive(Args, Clone)]
pub struct ThinkerFlags {
    #[command(flatten)]
    pub think: ThinkFlags,
    /// The side that thinks; may repeat [default: the first side]
    #[arg(long = "side", value_name = "SIDE", requires = "think")]
    pub sides: Vec<String>,
}

/// A log file, or standard input for `-`.
pub fn log_source(path: &Path) -> Source {
    if path == Path::new("-") { Source::StandardInput } else { Source::File { path: path.into() } }
}

/// Opens a log file, or standard input for `-`. It isn't kept from being an output, so that `play` can save a fight
/// to the log that it was resumed from.
pub fn open_log(path: &Path, control: &Control) -> Result<Log<'static>> {
    match path == Path::new("-") {
        true => Log::read("standard input", std::io::stdin().lock(), control),
        false => Log::open(path, control),
    }
}
