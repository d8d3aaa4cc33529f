// Written by `record_rust.py`. It uses each public item of the release as the release declared it.

mod Action {
fn shape(it: turnwright::Action) { match it { turnwright::Action::Skill { skill, label, target, .. } => { let _: String = skill;let _: String = label;let _: Option<usize> = target; } turnwright::Action::Answer { prompt, option, of_units, .. } => { let _: String = prompt;let _: turnwright::Value = option;let _: bool = of_units; } _ => {} } }
fn traits() where turnwright::Action: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Basis {
fn shape(it: turnwright::Basis) { match it { turnwright::Basis::Solver {  } => {  } turnwright::Basis::Odds {  } => {  } turnwright::Basis::Samples {  } => {  } _ => {} } }
fn traits() where turnwright::Basis: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Board {
fn round<'this>(this: &'this turnwright::Board) -> Option<u64> { turnwright::Board::round(this) }
fn units<'this>(this: &'this turnwright::Board) -> &'this [turnwright::Unit] { turnwright::Board::units(this) }
fn is_waiting<'this>(this: &'this turnwright::Board, unit: usize) -> bool { turnwright::Board::is_waiting(this, unit) }
fn has_left<'this>(this: &'this turnwright::Board, unit: usize) -> bool { turnwright::Board::has_left(this, unit) }
fn status<'this>(this: &'this turnwright::Board, unit: usize, name: & str) -> Option<&'this turnwright::Status> { turnwright::Board::status(this, unit, name) }
fn statuses<'this>(this: &'this turnwright::Board, unit: usize) -> impl Iterator<Item = (&'this str,&'this turnwright::Status,)> { turnwright::Board::statuses(this, unit) }
fn traits() where turnwright::Board: Clone + Eq + PartialEq + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Budget {
fn shape(it: turnwright::Budget) { match it { turnwright::Budget::Steps {  } => {  } turnwright::Budget::Size {  } => {  } turnwright::Budget::Memory {  } => {  } turnwright::Budget::Time {  } => {  } turnwright::Budget::Positions {  } => {  } turnwright::Budget::Cancelled {  } => {  } _ => {} } }
fn traits() where turnwright::Budget: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe, turnwright::Error: From<turnwright::Budget> {}
}

mod Builtin {
fn shape(it: turnwright::Builtin) { match it { turnwright::Builtin { name, is_turn_order, .. } => { let _: &'static str = name;let _: bool = is_turn_order; } } }
fn traits() where turnwright::Builtin: serde::Serialize + Clone + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod ColumnAsRead {
fn shape(it: turnwright::ColumnAsRead) { match it { turnwright::ColumnAsRead { name, heading, .. } => { let _: String = name;let _: Option<String> = heading; } } }
fn traits() where turnwright::ColumnAsRead: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Control {
fn shape(it: turnwright::Control) { match it { turnwright::Control { engine, threads, max_steps, max_memory, max_time, max_positions, cancel, progress, language, .. } => { let _: turnwright::Engine = engine;let _: usize = threads;let _: u64 = max_steps;let _: u64 = max_memory;let _: Option<std::time::Duration> = max_time;let _: Option<u64> = max_positions;let _: std::sync::Arc<std::sync::atomic::AtomicBool> = cancel;let _: Option<turnwright::OnProgress> = progress;let _: turnwright::Language = language; } } }
const DEFAULT_STEPS: u64 = turnwright::Control::DEFAULT_STEPS;
fn started<'this>(this: &'this turnwright::Control) -> turnwright::Control { turnwright::Control::started(this) }
fn within<'this, T: >(this: &'this turnwright::Control, work: impl FnOnce() -> turnwright::Result<T>) -> turnwright::Result<T> { turnwright::Control::within(this, work) }
fn traits() where turnwright::Control: Clone + Default + std::fmt::Debug + Send + Sync + Unpin {}
fn literal() -> turnwright::Control { turnwright::Control { ..Default::default() } }
}

mod Ending {
fn shape(it: turnwright::Ending) { match it { turnwright::Ending { winner, reason, rounds, measures, .. } => { let _: Option<String> = winner;let _: String = reason;let _: u64 = rounds;let _: turnwright::Named<turnwright::Number> = measures; } } }
fn traits() where turnwright::Ending: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Engine {
fn shape(it: turnwright::Engine) { match it { turnwright::Engine::Auto {  } => {  } turnwright::Engine::Native {  } => {  } turnwright::Engine::Interpreter {  } => {  } _ => {} } }
fn traits() where turnwright::Engine: Clone + Eq + PartialEq + Default + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Entrant {
fn shape(it: turnwright::Entrant) { match it { turnwright::Entrant { name, side, key, .. } => { let _: String = name;let _: String = side;let _: Option<turnwright::Value> = key; } } }
fn traits() where turnwright::Entrant: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Error {
fn shape(it: turnwright::Error) { match it { turnwright::Error::Mistakes { 0: field_0 } => { let _: turnwright::Mistakes = field_0; } turnwright::Error::BadInput { 0: field_0 } => { let _: String = field_0; } turnwright::Error::Budget { 0: field_0, 1: field_1 } => { let _: turnwright::Budget = field_0;let _: String = field_1; } turnwright::Error::Rejected { 0: field_0 } => { let _: Box<turnwright::Rejection> = field_0; } turnwright::Error::Internal { 0: field_0 } => { let _: String = field_0; } _ => {} } }
fn bad_input(message: impl std::fmt::Display) -> turnwright::Error { turnwright::Error::bad_input(message) }
fn traits() where turnwright::Error: Clone + From<turnwright::Budget> + From<turnwright::Mistakes> + From<turnwright::Rejection> + std::error::Error + std::fmt::Debug + std::fmt::Display + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Event {
fn shape(it: turnwright::Event) { match it { turnwright::Event::Round { round, .. } => { let _: u64 = round; } turnwright::Event::Choice { 0: field_0 } => { let _: turnwright::Step = field_0; } turnwright::Event::Damage { 0: field_0 } => { let _: turnwright::Hit = field_0; } turnwright::Event::Heal { 0: field_0 } => { let _: turnwright::Hit = field_0; } turnwright::Event::Modifier { 0: field_0 } => { let _: turnwright::Modifier = field_0; } turnwright::Event::Stat { unit, stat, before, after, .. } => { let _: usize = unit;let _: String = stat;let _: turnwright::Value = before;let _: turnwright::Value = after; } turnwright::Event::Status { unit, status, stacks, time, instance, source, .. } => { let _: usize = unit;let _: String = status;let _: turnwright::Number = stacks;let _: Option<turnwright::Number> = time;let _: Option<u64> = instance;let _: Option<usize> = source; } turnwright::Event::StatusField { unit, status, field, before, after, of_units, instance, .. } => { let _: usize = unit;let _: String = status;let _: String = field;let _: turnwright::Value = before;let _: turnwright::Value = after;let _: bool = of_units;let _: Option<u64> = instance; } turnwright::Event::Cooldown { unit, skill, time, .. } => { let _: usize = unit;let _: String = skill;let _: turnwright::Number = time; } turnwright::Event::Charges { unit, skill, left, .. } => { let _: usize = unit;let _: String = skill;let _: turnwright::Number = left; } turnwright::Event::Death { unit, .. } => { let _: usize = unit; } turnwright::Event::Revival { unit, .. } => { let _: usize = unit; } turnwright::Event::Replacement { unit, .. } => { let _: usize = unit; } turnwright::Event::Withdrawal { unit, .. } => { let _: usize = unit; } turnwright::Event::Leave { unit, .. } => { let _: usize = unit; } turnwright::Event::Wave { side, wave, .. } => { let _: String = side;let _: turnwright::Number = wave; } turnwright::Event::ExtraTurn { unit, .. } => { let _: usize = unit; } turnwright::Event::Summon { unit, name, side, stats, .. } => { let _: usize = unit;let _: String = name;let _: String = side;let _: turnwright::Named<turnwright::Value> = stats; } turnwright::Event::Var { name, before, after, of_units, .. } => { let _: String = name;let _: turnwright::Value = before;let _: turnwright::Value = after;let _: bool = of_units; } turnwright::Event::Fizzle { unit, skill, target, .. } => { let _: usize = unit;let _: String = skill;let _: Option<usize> = target; } turnwright::Event::Retarget { unit, skill, target, .. } => { let _: usize = unit;let _: String = skill;let _: Option<usize> = target; } turnwright::Event::Skip { unit, why, .. } => { let _: usize = unit;let _: turnwright::Value = why; } turnwright::Event::Immune { unit, status, .. } => { let _: usize = unit;let _: String = status; } turnwright::Event::Note { unit, text, values, units, .. } => { let _: Option<usize> = unit;let _: turnwright::Value = text;let _: Vec<turnwright::Value> = values;let _: Vec<Option<usize>> = units; } turnwright::Event::Result { 0: field_0 } => { let _: turnwright::Ending = field_0; } turnwright::Event::Other { 0: field_0, 1: field_1 } => { let _: String = field_0;let _: serde_json::Map<String, serde_json::Value> = field_1; } _ => {} } }
fn traits() where turnwright::Event: serde::Deserialize<'static> + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Fight {
fn advance<'this>(this: &'this mut turnwright::Fight) -> turnwright::Result<Vec<turnwright::Event>> { turnwright::Fight::advance(this) }
fn advance_with<'this>(this: &'this mut turnwright::Fight, each: impl FnMut(turnwright::Moment<'_>) -> turnwright::Result<()>) -> turnwright::Result<()> { turnwright::Fight::advance_with(this, each) }
fn menu<'this>(this: &'this turnwright::Fight) -> Option<&'this turnwright::Menu> { turnwright::Fight::menu(this) }
fn choose<'this>(this: &'this mut turnwright::Fight, option: usize) -> turnwright::Result<()> { turnwright::Fight::choose(this, option) }
fn choose_word<'this>(this: &'this mut turnwright::Fight, word: & str) -> turnwright::Result<()> { turnwright::Fight::choose_word(this, word) }
fn outcome<'this>(this: &'this turnwright::Fight) -> Option<turnwright::Outcome> { turnwright::Fight::outcome(this) }
fn board<'this>(this: &'this turnwright::Fight) -> &'this turnwright::Board { turnwright::Fight::board(this) }
fn header<'this>(this: &'this turnwright::Fight) -> &'this turnwright::Header { turnwright::Fight::header(this) }
fn chooser<'this>(this: &'this turnwright::Fight) -> Option<&'this str> { turnwright::Fight::chooser(this) }
fn game<'this>(this: &'this turnwright::Fight) -> turnwright::Game { turnwright::Fight::game(this) }
fn undo<'this>(this: &'this mut turnwright::Fight) -> turnwright::Result<bool> { turnwright::Fight::undo(this) }
fn save<'this>(this: &'this turnwright::Fight, record: turnwright::Record, out: & mut dyn std::io::Write) -> turnwright::Result<()> { turnwright::Fight::save(this, record, out) }
fn hint<'this>(this: &'this turnwright::Fight) -> turnwright::Result<turnwright::Hint> { turnwright::Fight::hint(this) }
fn think<'this>(this: &'this turnwright::Fight, playouts: u64) -> turnwright::Result<turnwright::Hint> { turnwright::Fight::think(this, playouts) }
fn traits() where turnwright::Fight: Clone + Send + Sync + Unpin {}
}

mod Files {
struct Own; impl turnwright::Files for Own { fn read(self: & Self, _: & str) -> std::result::Result<Vec<u8>, String> { unreachable!() } }
fn object(it: &Own) -> &dyn turnwright::Files { it }
}

mod Game {
fn fight<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, control: & turnwright::Control) -> turnwright::Result<turnwright::Fight> { turnwright::Game::fight(this, setup, control) }
fn fight_against<'this>(this: &'this turnwright::Game, policy: & turnwright::odds::Policy, setup: & turnwright::Setup, control: & turnwright::Control) -> turnwright::Result<turnwright::Fight> { turnwright::Game::fight_against(this, policy, setup, control) }
fn restore<'this>(this: &'this turnwright::Game, log: turnwright::Log<'_>, control: & turnwright::Control) -> turnwright::Result<turnwright::Fight> { turnwright::Game::restore(this, log, control) }
fn open(game: impl AsRef<std::path::Path>) -> turnwright::Result<turnwright::Game> { turnwright::Game::open(game) }
fn from_json(json: & str) -> turnwright::Result<turnwright::Game> { turnwright::Game::from_json(json) }
fn to_json<'this>(this: &'this turnwright::Game) -> String { turnwright::Game::to_json(this) }
fn title<'this>(this: &'this turnwright::Game) -> &'this str { turnwright::Game::title(this) }
fn params<'this>(this: &'this turnwright::Game) -> turnwright::Params { turnwright::Game::params(this) }
fn leave_open<'this, T: Into<String>>(this: &'this turnwright::Game, names: impl IntoIterator<Item = T>) -> turnwright::Result<turnwright::Game> { turnwright::Game::leave_open(this, names) }
fn compilations<'this>(this: &'this turnwright::Game) -> Option<usize> { turnwright::Game::compilations(this) }
fn sides<'this>(this: &'this turnwright::Game) -> Vec<String> { turnwright::Game::sides(this) }
fn fingerprint<'this>(this: &'this turnwright::Game) -> String { turnwright::Game::fingerprint(this) }
fn check<'this>(this: &'this turnwright::Game) -> turnwright::Result<()> { turnwright::Game::check(this) }
fn run<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, plan: Option<& turnwright::Plan>, control: & turnwright::Control) -> turnwright::Result<turnwright::Run> { turnwright::Game::run(this, setup, plan, control) }
fn run_logged<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, plan: Option<& turnwright::Plan>, record: turnwright::Record, log: & mut dyn std::io::Write, control: & turnwright::Control) -> turnwright::Result<turnwright::Run> { turnwright::Game::run_logged(this, setup, plan, record, log, control) }
fn judge<'this>(this: &'this turnwright::Game, seed: Option<u64>, control: & turnwright::Control) -> turnwright::Result<(String,Option<u64>,)> { turnwright::Game::judge(this, seed, control) }
fn teams<'this>(this: &'this turnwright::Game, search: & turnwright::lab::TeamSearch, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Teams> { turnwright::Game::teams(this, search, control) }
fn meta<'this>(this: &'this turnwright::Game, search: & turnwright::lab::TeamSearch, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Meta> { turnwright::Game::meta(this, search, control) }
fn weights<'this>(this: &'this turnwright::Game, steps: & turnwright::lab::Steps, batch: & turnwright::lab::Batch, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Weights> { turnwright::Game::weights(this, steps, batch, control) }
fn sim<'this>(this: &'this turnwright::Game, batch: & turnwright::lab::Batch, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Simulation> { turnwright::Game::sim(this, batch, control) }
fn sim_share<'this>(this: &'this turnwright::Game, batch: & turnwright::lab::Batch, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Sums> { turnwright::Game::sim_share(this, batch, control) }
fn fight_of<'this>(this: &'this turnwright::Game, batch: & turnwright::lab::Batch, fight: u64) -> turnwright::Result<(turnwright::Game,turnwright::Setup,)> { turnwright::Game::fight_of(this, batch, fight) }
fn compare<'this>(this: &'this turnwright::Game, after: & turnwright::Game, batch: & turnwright::lab::Batch, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Comparison> { turnwright::Game::compare(this, after, batch, control) }
fn levels<'this>(this: &'this turnwright::Game, ladder: & turnwright::lab::Ladder, batch: & turnwright::lab::Batch, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Levels> { turnwright::Game::levels(this, ladder, batch, control) }
fn odds<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, question: & turnwright::odds::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::odds::Odds> { turnwright::Game::odds(this, setup, question, control) }
fn sure_policy<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, question: & turnwright::solve::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::odds::Policy> { turnwright::Game::sure_policy(this, setup, question, control) }
fn follow<'this>(this: &'this turnwright::Game, policy: & turnwright::odds::Policy, setup: & turnwright::Setup, control: & turnwright::Control) -> turnwright::Result<(turnwright::Setup,turnwright::Plan,)> { turnwright::Game::follow(this, policy, setup, control) }
fn solve<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, question: & turnwright::solve::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::solve::Solution> { turnwright::Game::solve(this, setup, question, control) }
fn worth<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, question: & turnwright::solve::Question, plan: & [turnwright::Step], control: & turnwright::Control) -> turnwright::Result<Vec<turnwright::solve::Worth>> { turnwright::Game::worth(this, setup, question, plan, control) }
fn hunt<'this>(this: &'this turnwright::Game, seed: u64, control: & turnwright::Control) -> turnwright::Result<turnwright::solve::Hunt> { turnwright::Game::hunt(this, seed, control) }
fn versus<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, question: & turnwright::versus::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::versus::Versus> { turnwright::Game::versus(this, setup, question, control) }
fn traits() where turnwright::Game: Clone + Send + Sync + Unpin {}
}

mod Header {
fn shape(it: turnwright::Header) { match it { turnwright::Header { format, compact, fingerprint, game_format, title, generator, seed, fight, sides, free, think, without, from, skill_labels, status_labels, caps, unit_stats, field, no_skills, quiet_stats, quiet_vars, quiet_fields, secret_stats, secret_vars, units, lineup, game, .. } => { let _: u64 = format;let _: bool = compact;let _: String = fingerprint;let _: Option<u64> = game_format;let _: String = title;let _: Option<String> = generator;let _: Option<turnwright::Wide> = seed;let _: turnwright::Wide = fight;let _: Vec<String> = sides;let _: Vec<String> = free;let _: Vec<turnwright::Think> = think;let _: Vec<String> = without;let _: Vec<turnwright::Leg> = from;let _: std::collections::BTreeMap<String, String> = skill_labels;let _: std::collections::BTreeMap<String, String> = status_labels;let _: std::collections::BTreeMap<String, String> = caps;let _: Vec<String> = unit_stats;let _: std::collections::BTreeMap<String, std::collections::BTreeSet<usize>> = field;let _: std::collections::BTreeSet<usize> = no_skills;let _: std::collections::BTreeSet<String> = quiet_stats;let _: std::collections::BTreeSet<String> = quiet_vars;let _: std::collections::BTreeSet<String> = quiet_fields;let _: std::collections::BTreeSet<String> = secret_stats;let _: std::collections::BTreeSet<String> = secret_vars;let _: Option<Vec<turnwright::Unit>> = units;let _: Option<Vec<turnwright::Entrant>> = lineup;let _: Option<Box<serde_json::value::RawValue>> = game; } } }
fn played<'this>(this: &'this turnwright::Header) -> Vec<&'this str> { turnwright::Header::played(this) }
fn has_secrets<'this>(this: &'this turnwright::Header) -> bool { turnwright::Header::has_secrets(this) }
fn skill_label<'a>(this: &'a turnwright::Header, skill: &'a str) -> &'a str { turnwright::Header::skill_label(this, skill) }
fn status_label<'a>(this: &'a turnwright::Header, status: &'a str) -> &'a str { turnwright::Header::status_label(this, status) }
fn traits() where turnwright::Header: serde::Deserialize<'static> + serde::Serialize + Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Hint {
fn shape(it: turnwright::Hint) { match it { turnwright::Hint { basis, option, rounds, chances, playouts, .. } => { let _: turnwright::Basis = basis;let _: Option<usize> = option;let _: Option<u64> = rounds;let _: Vec<f64> = chances;let _: Vec<u64> = playouts; } } }
fn traits() where turnwright::Hint: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Hit {
fn shape(it: turnwright::Hit) { match it { turnwright::Hit { source, target, amount, before, after, raw, status, .. } => { let _: Option<usize> = source;let _: usize = target;let _: turnwright::Number = amount;let _: turnwright::Number = before;let _: turnwright::Number = after;let _: Option<turnwright::Number> = raw;let _: Option<String> = status; } } }
fn traits() where turnwright::Hit: serde::Deserialize<'static> + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Language {
const ENGLISH: turnwright::Language = turnwright::Language::ENGLISH;
fn all() -> impl Iterator<Item = turnwright::Language> { turnwright::Language::all() }
fn code(this: turnwright::Language) -> &'static str { turnwright::Language::code(this) }
fn traits() where String: From<turnwright::Language>, turnwright::Language: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::convert::TryFrom<String, Error = String> + Default + std::fmt::Debug + std::fmt::Display + std::hash::Hash + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe + std::str::FromStr<Err = String> {}
}

mod LeftOut {
fn shape(it: turnwright::LeftOut) { match it { turnwright::LeftOut { kind, at, text, why, .. } => { let _: &'static str = kind;let _: String = at;let _: String = text;let _: &'static str = why; } } }
fn traits() where turnwright::LeftOut: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Leg {
fn shape(it: turnwright::Leg) { match it { turnwright::Leg { seed, fight, free, without, choices, round, .. } => { let _: Option<turnwright::Wide> = seed;let _: turnwright::Wide = fight;let _: Vec<String> = free;let _: Vec<String> = without;let _: Vec<u32> = choices;let _: u64 = round; } } }
fn traits() where turnwright::Leg: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Log {
fn open<'a>(path: impl AsRef<std::path::Path>, control: & turnwright::Control) -> turnwright::Result<turnwright::Log<'a>> { turnwright::Log::open(path, control) }
fn read<'a>(name: & str, source: impl std::io::BufRead + 'a, control: & turnwright::Control) -> turnwright::Result<turnwright::Log<'a>> { turnwright::Log::read(name, source, control) }
fn header<'a, 'this>(this: &'this turnwright::Log<'a>) -> &'this turnwright::Header { turnwright::Log::header(this) }
fn game<'a, 'this>(this: &'this turnwright::Log<'a>) -> turnwright::Result<turnwright::Game> { turnwright::Log::game(this) }
fn verify<'a>(this: turnwright::Log<'a>, control: & turnwright::Control) -> turnwright::Result<turnwright::Outcome> { turnwright::Log::verify(this, control) }
fn replay<'a>(this: turnwright::Log<'a>) -> turnwright::Result<turnwright::Replay<'a>> { turnwright::Log::replay(this) }
fn origin<'a>(this: turnwright::Log<'a>, game: & turnwright::Game, round: Option<u64>, control: & turnwright::Control) -> turnwright::Result<turnwright::Origin> { turnwright::Log::origin(this, game, round, control) }
fn traits() where turnwright::Log<'static>: Unpin {}
}

mod Menu {
fn shape(it: turnwright::Menu) { match it { turnwright::Menu { options, unavailable, .. } => { let _: Vec<turnwright::Step> = options;let _: Vec<turnwright::Unavailable> = unavailable; } } }
fn round<'this>(this: &'this turnwright::Menu) -> u64 { turnwright::Menu::round(this) }
fn traits() where turnwright::Menu: serde::Serialize + Clone + Eq + PartialEq + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Mistake {
fn shape(it: turnwright::Mistake) { match it { turnwright::Mistake { message, help, .. } => { let _: String = message;let _: Option<String> = help; } } }
fn file<'this>(this: &'this turnwright::Mistake) -> Option<&'this str> { turnwright::Mistake::file(this) }
fn position<'this>(this: &'this turnwright::Mistake) -> Option<(usize,usize,)> { turnwright::Mistake::position(this) }
fn render<'this>(this: &'this turnwright::Mistake, colour: bool) -> String { turnwright::Mistake::render(this, colour) }
fn traits() where turnwright::Mistake: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe, turnwright::Mistakes: From<turnwright::Mistake> {}
}

mod Mistakes {
fn shape(it: turnwright::Mistakes) { match it { turnwright::Mistakes { 0: field_0 } => { let _: Vec<turnwright::Mistake> = field_0; } } }
fn render<'this>(this: &'this turnwright::Mistakes, colour: bool) -> String { turnwright::Mistakes::render(this, colour) }
fn traits() where turnwright::Mistakes: Clone + From<turnwright::Mistake> + std::error::Error + std::fmt::Debug + std::fmt::Display + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Modifier {
fn shape(it: turnwright::Modifier) { match it { turnwright::Modifier { by, unit, before, after, .. } => { let _: turnwright::Value = by;let _: Option<usize> = unit;let _: turnwright::Number = before;let _: turnwright::Number = after; } } }
fn traits() where turnwright::Modifier: serde::Deserialize<'static> + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Moment {
fn shape(it: turnwright::Moment<'static>) { match it { turnwright::Moment { event, json, board, .. } => { let _: &'static turnwright::Event = event;let _: &'static str = json;let _: &'static turnwright::Board = board; } } }
fn traits() where turnwright::Moment<'static>: Clone + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Named {
fn get<'this>(this: &'this turnwright::Named<turnwright::Number>, name: & str) -> Option<&'this turnwright::Number> { turnwright::Named::get(this, name) }
fn iter<'this>(this: &'this turnwright::Named<turnwright::Number>) -> impl Iterator<Item = (&'this str,&'this turnwright::Number,)> { turnwright::Named::iter(this) }
fn is_empty<'this>(this: &'this turnwright::Named<turnwright::Number>) -> bool { turnwright::Named::is_empty(this) }
fn traits() where turnwright::Named<turnwright::Number>: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + Default + std::fmt::Debug + FromIterator<(String,turnwright::Number,)> + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Narrator {
fn new(header: & turnwright::Header) -> turnwright::Narrator { turnwright::Narrator::new(header) }
fn in_language(this: turnwright::Narrator, language: turnwright::Language) -> turnwright::Narrator { turnwright::Narrator::in_language(this, language) }
fn language<'this>(this: &'this turnwright::Narrator) -> turnwright::Language { turnwright::Narrator::language(this) }
fn name<'this>(this: &'this turnwright::Narrator, unit: usize) -> String { turnwright::Narrator::name(this, unit) }
fn option<'this>(this: &'this turnwright::Narrator, step: & turnwright::Step) -> String { turnwright::Narrator::option(this, step) }
fn working<'this>(this: &'this turnwright::Narrator) -> Option<&'this turnwright::Working> { turnwright::Narrator::working(this) }
fn tell<'this>(this: &'this mut turnwright::Narrator, event: & turnwright::Event) -> Option<String> { turnwright::Narrator::tell(this, event) }
fn tell_in<'this>(this: &'this mut turnwright::Narrator, view: & turnwright::View, event: & turnwright::Event, board: & turnwright::Board) -> Option<String> { turnwright::Narrator::tell_in(this, view, event, board) }
fn traits() where turnwright::Narrator: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Number {
fn checked_div<'this>(this: &'this turnwright::Number, divisor: & turnwright::Number) -> Option<turnwright::Number> { turnwright::Number::checked_div(this, divisor) }
fn floor<'this>(this: &'this turnwright::Number) -> turnwright::Number { turnwright::Number::floor(this) }
fn floor_sqrt<'this>(this: &'this turnwright::Number) -> Option<turnwright::Number> { turnwright::Number::floor_sqrt(this) }
fn numerator<'this>(this: &'this turnwright::Number) -> turnwright::Number { turnwright::Number::numerator(this) }
fn denominator<'this>(this: &'this turnwright::Number) -> turnwright::Number { turnwright::Number::denominator(this) }
const ZERO: turnwright::Number = turnwright::Number::ZERO;
const ONE: turnwright::Number = turnwright::Number::ONE;
fn whole(value: i64) -> turnwright::Number { turnwright::Number::whole(value) }
fn ratio(top: i64, bottom: i64) -> Option<turnwright::Number> { turnwright::Number::ratio(top, bottom) }
fn to_i64<'this>(this: &'this turnwright::Number) -> Option<i64> { turnwright::Number::to_i64(this) }
fn to_f64<'this>(this: &'this turnwright::Number) -> f64 { turnwright::Number::to_f64(this) }
fn is_whole<'this>(this: &'this turnwright::Number) -> bool { turnwright::Number::is_whole(this) }
fn is_zero<'this>(this: &'this turnwright::Number) -> bool { turnwright::Number::is_zero(this) }
fn traits() where &'static turnwright::Number: std::ops::Add<Output = turnwright::Number> + std::ops::Mul<Output = turnwright::Number> + std::ops::Neg<Output = turnwright::Number> + std::ops::Sub<Output = turnwright::Number>, turnwright::Number: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + Ord + PartialEq + PartialOrd + From<i64> + Default + std::fmt::Debug + std::fmt::Display + std::hash::Hash + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod OnProgress {
fn alias(it: turnwright::OnProgress) -> std::sync::Arc<dyn Fn(& turnwright::Progress<'_>) + Send + Sync> { it }
}

mod Origin {
fn round<'this>(this: &'this turnwright::Origin) -> u64 { turnwright::Origin::round(this) }
fn board<'this>(this: &'this turnwright::Origin) -> &'this turnwright::Board { turnwright::Origin::board(this) }
fn traits() where turnwright::Origin: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Outcome {
fn shape(it: turnwright::Outcome) { match it { turnwright::Outcome { winner, reason, rounds, units, measures, seed, .. } => { let _: Option<String> = winner;let _: String = reason;let _: u64 = rounds;let _: Vec<turnwright::Unit> = units;let _: turnwright::Named<turnwright::Number> = measures;let _: Option<u64> = seed; } } }
fn traits() where turnwright::Outcome: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Params {
fn fit<'this>(this: &'this turnwright::Params, goal: & turnwright::lab::Goal, question: & turnwright::lab::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Fit> { turnwright::Params::fit(this, goal, question, control) }
fn tune_rows<'this>(this: &'this turnwright::Params, rows: & turnwright::lab::Rows, goal: & turnwright::lab::Goal, question: & turnwright::lab::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::RowTuning> { turnwright::Params::tune_rows(this, rows, goal, question, control) }
fn compare_over<'this>(this: &'this turnwright::Params, after: & turnwright::Params, axes: & [turnwright::lab::Axis], figure: Option<& str>, batch: & turnwright::lab::Batch, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::GridComparison> { turnwright::Params::compare_over(this, after, axes, figure, batch, control) }
fn sweep<'this>(this: &'this turnwright::Params, grid: & turnwright::lab::Grid, question: & turnwright::lab::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Sweep> { turnwright::Params::sweep(this, grid, question, control) }
fn sweep_share<'this>(this: &'this turnwright::Params, grid: & turnwright::lab::Grid, points: std::ops::Range<u64>, question: & turnwright::lab::Question, control: & turnwright::Control) -> turnwright::Result<Vec<turnwright::lab::Reply>> { turnwright::Params::sweep_share(this, grid, points, question, control) }
fn sweep_from_shares<'this>(this: &'this turnwright::Params, grid: & turnwright::lab::Grid, question: & turnwright::lab::Question, replies: Vec<turnwright::lab::Reply>) -> turnwright::Result<turnwright::lab::Sweep> { turnwright::Params::sweep_from_shares(this, grid, question, replies) }
fn tune<'this>(this: &'this turnwright::Params, axis: & turnwright::lab::Axis, aim: & turnwright::lab::Aim, question: & turnwright::lab::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Tuning> { turnwright::Params::tune(this, axis, aim, question, control) }
fn open(game: impl AsRef<std::path::Path>) -> turnwright::Result<turnwright::Params> { turnwright::Params::open(game) }
fn open_allowing(game: impl AsRef<std::path::Path>, folders: & [std::path::PathBuf]) -> turnwright::Result<turnwright::Params> { turnwright::Params::open_allowing(game, folders) }
fn builtin(name: & str) -> turnwright::Result<turnwright::Params> { turnwright::Params::builtin(name) }
fn from_text(name: & str, text: & str) -> turnwright::Result<turnwright::Params> { turnwright::Params::from_text(name, text) }
fn load(name: & str, bytes: & [u8], files: & dyn turnwright::Files) -> turnwright::Result<turnwright::Params> { turnwright::Params::load(name, bytes, files) }
fn title<'this>(this: &'this turnwright::Params) -> &'this str { turnwright::Params::title(this) }
fn names<'this>(this: &'this turnwright::Params) -> Vec<String> { turnwright::Params::names(this) }
fn tables<'this>(this: &'this turnwright::Params) -> turnwright::Result<Vec<turnwright::TableAsRead>> { turnwright::Params::tables(this) }
fn notes<'this>(this: &'this turnwright::Params) -> Vec<String> { turnwright::Params::notes(this) }
fn get<'this>(this: &'this turnwright::Params, name: & str) -> turnwright::Result<serde_json::Value> { turnwright::Params::get(this, name) }
fn set<'this>(this: &'this mut turnwright::Params, name: & str, text: & str) -> turnwright::Result<()> { turnwright::Params::set(this, name, text) }
fn set_json<'this>(this: &'this mut turnwright::Params, json: & str) -> turnwright::Result<()> { turnwright::Params::set_json(this, json) }
fn set_from_file<'this>(this: &'this mut turnwright::Params, path: impl AsRef<std::path::Path>) -> turnwright::Result<()> { turnwright::Params::set_from_file(this, path) }
fn set_judge_input<'this>(this: &'this mut turnwright::Params, name: & str, input: impl std::io::Read) -> turnwright::Result<()> { turnwright::Params::set_judge_input(this, name, input) }
fn bind<'this>(this: &'this turnwright::Params) -> turnwright::Result<turnwright::Game> { turnwright::Params::bind(this) }
fn report<'this>(this: &'this turnwright::Params, only: & [& str], seed: Option<u64>, control: & turnwright::Control) -> turnwright::Result<turnwright::report::Answers> { turnwright::Params::report(this, only, seed, control) }
fn traits() where turnwright::Params: Clone + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Plan {
fn parse(name: & str, text: & str) -> turnwright::Result<turnwright::Plan> { turnwright::Plan::parse(name, text) }
fn from_words<T: Into<String>>(words: impl IntoIterator<Item = T>) -> turnwright::Plan { turnwright::Plan::from_words(words) }
fn from_steps(steps: impl IntoIterator<Item = turnwright::Step>) -> turnwright::Plan { turnwright::Plan::from_steps(steps) }
fn sides<'this>(this: &'this turnwright::Plan) -> &'this [String] { turnwright::Plan::sides(this) }
fn seed<'this>(this: &'this turnwright::Plan) -> Option<u64> { turnwright::Plan::seed(this) }
fn traits() where turnwright::Plan: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Progress {
fn shape(it: turnwright::Progress<'static>) { match it { turnwright::Progress { what, done, total, note, .. } => { let _: &'static str = what;let _: u64 = done;let _: Option<u64> = total;let _: &'static str = note; } } }
fn traits() where turnwright::Progress<'static>: Clone + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Record {
fn shape(it: turnwright::Record) { match it { turnwright::Record::Nothing {  } => {  } turnwright::Record::Compact {  } => {  } turnwright::Record::Full {  } => {  } _ => {} } }
fn traits() where turnwright::Record: Clone + Eq + PartialEq + Default + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Referee {
fn new(game: & turnwright::Game, setup: & turnwright::Setup, control: & turnwright::Control) -> turnwright::Result<turnwright::Referee> { turnwright::Referee::new(game, setup, control) }
fn verify<'this>(this: &'this mut turnwright::Referee, log: turnwright::Log<'_>, seed: Option<u64>) -> turnwright::Result<turnwright::Outcome> { turnwright::Referee::verify(this, log, seed) }
fn verify_variant<'this>(this: &'this turnwright::Referee, variant: & turnwright::Game, log: turnwright::Log<'_>, seed: Option<u64>) -> turnwright::Result<turnwright::Outcome> { turnwright::Referee::verify_variant(this, variant, log, seed) }
fn traits() where turnwright::Referee: Send + Sync + Unpin {}
}

mod Rejection {
fn shape(it: turnwright::Rejection) { match it { turnwright::Rejection { line, expected, found, why, .. } => { let _: u64 = line;let _: serde_json::Value = expected;let _: serde_json::Value = found;let _: String = why; } } }
fn traits() where turnwright::Error: From<turnwright::Rejection>, turnwright::Rejection: serde::Serialize + Clone + PartialEq + std::fmt::Debug + std::fmt::Display + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Replay {
fn header<'a, 'this>(this: &'this turnwright::Replay<'a>) -> &'this turnwright::Header { turnwright::Replay::header(this) }
fn board<'a, 'this>(this: &'this turnwright::Replay<'a>) -> &'this turnwright::Board { turnwright::Replay::board(this) }
fn next_event<'a, 'this>(this: &'this mut turnwright::Replay<'a>) -> turnwright::Result<Option<turnwright::Event>> { turnwright::Replay::next_event(this) }
fn finish<'a>(this: turnwright::Replay<'a>) -> turnwright::Result<turnwright::Outcome> { turnwright::Replay::finish(this) }
fn traits() where turnwright::Replay<'static>: Unpin {}
}

mod ReplayPage {
fn shape(it: turnwright::ReplayPage) { match it { turnwright::ReplayPage { html, objection, .. } => { let _: String = html;let _: Option<turnwright::Error> = objection; } } }
fn open(path: impl AsRef<std::path::Path>, control: & turnwright::Control) -> turnwright::Result<turnwright::ReplayPage> { turnwright::ReplayPage::open(path, control) }
fn of_log(name: & str, log: impl std::io::Read, control: & turnwright::Control) -> turnwright::Result<turnwright::ReplayPage> { turnwright::ReplayPage::of_log(name, log, control) }
fn of_run(game: & turnwright::Game, setup: & turnwright::Setup, plan: Option<& turnwright::Plan>, control: & turnwright::Control) -> turnwright::Result<turnwright::ReplayPage> { turnwright::ReplayPage::of_run(game, setup, plan, control) }
fn traits() where turnwright::ReplayPage: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Report {
fn new<'a>(game: &'a str, command: &'a str) -> turnwright::Report<'a> { turnwright::Report::new(game, command) }
fn in_language<'a>(this: turnwright::Report<'a>, language: turnwright::Language) -> turnwright::Report<'a> { turnwright::Report::in_language(this, language) }
fn solution<'a, 'this>(this: &'this turnwright::Report<'a>, solution: & turnwright::solve::Solution) -> String { turnwright::Report::solution(this, solution) }
fn odds<'a, 'this>(this: &'this turnwright::Report<'a>, odds: & turnwright::odds::Odds) -> String { turnwright::Report::odds(this, odds) }
fn versus<'a, 'this>(this: &'this turnwright::Report<'a>, versus: & turnwright::versus::Versus) -> String { turnwright::Report::versus(this, versus) }
fn simulation<'a, 'this>(this: &'this turnwright::Report<'a>, sim: & turnwright::lab::Simulation) -> String { turnwright::Report::simulation(this, sim) }
fn sweep<'a, 'this>(this: &'this turnwright::Report<'a>, sweep: & turnwright::lab::Sweep) -> String { turnwright::Report::sweep(this, sweep) }
fn comparison<'a, 'this>(this: &'this turnwright::Report<'a>, comparison: & turnwright::lab::Comparison) -> String { turnwright::Report::comparison(this, comparison) }
fn teams<'a, 'this>(this: &'this turnwright::Report<'a>, answer: & turnwright::lab::Teams) -> String { turnwright::Report::teams(this, answer) }
fn meta<'a, 'this>(this: &'this turnwright::Report<'a>, answer: & turnwright::lab::Meta) -> String { turnwright::Report::meta(this, answer) }
fn traits() where turnwright::Report<'static>: Clone + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Result {
fn alias(it: turnwright::Result<turnwright::Number, turnwright::Number>) -> std::result::Result<turnwright::Number, turnwright::Number> { it }
}

mod RuleChange {
fn shape(it: turnwright::RuleChange) { match it { turnwright::RuleChange { rule, setting, place, .. } => { let _: &'static str = rule;let _: Option<&'static str> = setting;let _: String = place; } } }
fn traits() where turnwright::RuleChange: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Run {
fn shape(it: turnwright::Run) { match it { turnwright::Run { outcome, unused_steps, setup, .. } => { let _: turnwright::Outcome = outcome;let _: usize = unused_steps;let _: turnwright::Setup = setup; } } }
fn traits() where turnwright::Run: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Session {
fn start<'this>(this: &'this mut turnwright::Session, fight: turnwright::Fight) -> turnwright::Result<String> { turnwright::Session::start(this, fight) }
fn new(control: & turnwright::Control) -> turnwright::Session { turnwright::Session::new(control) }
fn fight<'this>(this: &'this turnwright::Session) -> Option<&'this turnwright::Fight> { turnwright::Session::fight(this) }
fn send<'this>(this: &'this mut turnwright::Session, request: & [u8]) -> String { turnwright::Session::send(this, request) }
fn traits() where turnwright::Session: Send + Sync + Unpin {}
}

mod Setup {
fn shape(it: turnwright::Setup) { match it { turnwright::Setup { sides, think, without, seed, fight, from, breakdown, .. } => { let _: Vec<String> = sides;let _: Vec<turnwright::Think> = think;let _: Vec<String> = without;let _: Option<u64> = seed;let _: u64 = fight;let _: Option<turnwright::Origin> = from;let _: bool = breakdown; } } }
fn choosing<T: Into<String>>(sides: impl IntoIterator<Item = T>) -> turnwright::Setup { turnwright::Setup::choosing(sides) }
fn seeded(this: turnwright::Setup, seed: u64) -> turnwright::Setup { turnwright::Setup::seeded(this, seed) }
fn thinking(this: turnwright::Setup, side: impl Into<String>, playouts: u64) -> turnwright::Setup { turnwright::Setup::thinking(this, side, playouts) }
fn traits() where turnwright::Setup: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::Setup { turnwright::Setup { ..Default::default() } }
}

mod Status {
fn shape(it: turnwright::Status) { match it { turnwright::Status { stacks, time, instance, source, .. } => { let _: turnwright::Number = stacks;let _: Option<turnwright::Number> = time;let _: Option<u64> = instance;let _: Option<usize> = source; } } }
fn traits() where turnwright::Status: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Step {
fn shape(it: turnwright::Step) { match it { turnwright::Step { round, unit, action, .. } => { let _: u64 = round;let _: Option<usize> = unit;let _: turnwright::Action = action; } } }
fn target<'this>(this: &'this turnwright::Step) -> Option<usize> { turnwright::Step::target(this) }
fn prompt<'this>(this: &'this turnwright::Step) -> Option<&'this str> { turnwright::Step::prompt(this) }
fn chosen_unit<'this>(this: &'this turnwright::Step) -> Option<usize> { turnwright::Step::chosen_unit(this) }
fn name<'this>(this: &'this turnwright::Step) -> String { turnwright::Step::name(this) }
fn label<'this>(this: &'this turnwright::Step) -> String { turnwright::Step::label(this) }
fn traits() where turnwright::Step: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + std::fmt::Display + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod TableAsRead {
fn shape(it: turnwright::TableAsRead) { match it { turnwright::TableAsRead { name, file, sheet, guessed_encoding, columns, rows, left_out, unlisted, .. } => { let _: String = name;let _: Option<String> = file;let _: Option<String> = sheet;let _: Option<&'static str> = guessed_encoding;let _: Vec<turnwright::ColumnAsRead> = columns;let _: Vec<serde_json::Value> = rows;let _: Vec<turnwright::LeftOut> = left_out;let _: usize = unlisted; } } }
fn traits() where turnwright::TableAsRead: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Think {
fn shape(it: turnwright::Think) { match it { turnwright::Think { side, playouts, aim, .. } => { let _: String = side;let _: u64 = playouts;let _: turnwright::ThinkerAim = aim; } } }
const MAX_PLAYOUTS: u64 = turnwright::Think::MAX_PLAYOUTS;
fn new(side: impl Into<String>, playouts: u64) -> turnwright::Think { turnwright::Think::new(side, playouts) }
fn aiming(this: turnwright::Think, aim: turnwright::ThinkerAim) -> turnwright::Think { turnwright::Think::aiming(this, aim) }
fn traits() where turnwright::Think: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod ThinkerAim {
fn shape(it: turnwright::ThinkerAim) { match it { turnwright::ThinkerAim::Win {  } => {  } turnwright::ThinkerAim::Minimize { 0: field_0 } => { let _: String = field_0; } turnwright::ThinkerAim::Maximize { 0: field_0 } => { let _: String = field_0; } _ => {} } }
fn traits() where turnwright::ThinkerAim: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Unavailable {
fn shape(it: turnwright::Unavailable) { match it { turnwright::Unavailable { skill, label, why, .. } => { let _: String = skill;let _: String = label;let _: String = why; } } }
fn why_in<'this>(this: &'this turnwright::Unavailable, language: turnwright::Language) -> String { turnwright::Unavailable::why_in(this, language) }
fn traits() where turnwright::Unavailable: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Unit {
fn shape(it: turnwright::Unit) { match it { turnwright::Unit { name, side, alive, hp, stats, .. } => { let _: String = name;let _: String = side;let _: bool = alive;let _: Option<turnwright::Number> = hp;let _: turnwright::Named<turnwright::Value> = stats; } } }
fn traits() where turnwright::Unit: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Upgrade {
fn shape(it: turnwright::Upgrade) { match it { turnwright::Upgrade { file, from, to, changes, bytes, .. } => { let _: std::path::PathBuf = file;let _: u8 = from;let _: u8 = to;let _: Vec<turnwright::RuleChange> = changes;let _: Option<Vec<u8>> = bytes; } } }
fn of(game: impl AsRef<std::path::Path>) -> turnwright::Result<turnwright::Upgrade> { turnwright::Upgrade::of(game) }
fn traits() where turnwright::Upgrade: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Value {
fn shape(it: turnwright::Value) { match it { turnwright::Value::Null {  } => {  } turnwright::Value::Flag { 0: field_0 } => { let _: bool = field_0; } turnwright::Value::Number { 0: field_0 } => { let _: turnwright::Number = field_0; } turnwright::Value::Name { 0: field_0 } => { let _: String = field_0; } turnwright::Value::List { 0: field_0 } => { let _: Vec<turnwright::Value> = field_0; } _ => {} } }
fn number<'this>(this: &'this turnwright::Value) -> Option<&'this turnwright::Number> { turnwright::Value::number(this) }
fn traits() where turnwright::Value: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + Default + std::fmt::Debug + std::fmt::Display + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod View {
fn new(header: & turnwright::Header, side: Option<& str>) -> turnwright::View { turnwright::View::new(header, side) }
fn header<'this>(this: &'this turnwright::View, header: & turnwright::Header) -> turnwright::Header { turnwright::View::header(this, header) }
fn board<'a, 'this>(this: &'this turnwright::View, board: &'a turnwright::Board) -> std::borrow::Cow<'a, turnwright::Board> { turnwright::View::board(this, board) }
fn outcome<'this>(this: &'this turnwright::View, outcome: turnwright::Outcome) -> turnwright::Outcome { turnwright::View::outcome(this, outcome) }
fn line<'a, 'this>(this: &'this turnwright::View, it_1: turnwright::Moment<'a>) -> turnwright::Result<Option<std::borrow::Cow<'a, str>>> { turnwright::View::line(this, it_1) }
fn traits() where turnwright::View: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Wide {
fn shape(it: turnwright::Wide) { match it { turnwright::Wide { 0: field_0 } => { let _: u64 = field_0; } } }
fn traits() where turnwright::Number: From<turnwright::Wide>, turnwright::Wide: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::convert::TryFrom<turnwright::Number, Error = &'static str> + Default + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::Wide { turnwright::Wide { ..Default::default() } }
}

mod Working {
fn shape(it: turnwright::Working) { match it { turnwright::Working { base, steps, applied, .. } => { let _: turnwright::Number = base;let _: Vec<turnwright::WorkingStep> = steps;let _: turnwright::Number = applied; } } }
fn traits() where turnwright::Working: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod WorkingStep {
fn shape(it: turnwright::WorkingStep) { match it { turnwright::WorkingStep { by, before, after, .. } => { let _: String = by;let _: turnwright::Number = before;let _: turnwright::Number = after; } } }
fn traits() where turnwright::WorkingStep: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod builtin_games {
fn builtin_games() -> impl Iterator<Item = turnwright::Builtin> + Clone { turnwright::builtin_games() }
}

mod control_for_this_machine {
fn control_for_this_machine() -> turnwright::Control { turnwright::control_for_this_machine() }
}

mod import_Import {
fn shape(it: turnwright::import::Import) { match it { turnwright::import::Import { title, version, game, files, kept, left_out, list, notes, .. } => { let _: String = title;let _: &'static str = version;let _: std::path::PathBuf = game;let _: Vec<(std::path::PathBuf,String,)> = files;let _: Vec<std::path::PathBuf> = kept;let _: Vec<turnwright::import::LeftOut> = left_out;let _: std::path::PathBuf = list;let _: Vec<String> = notes; } } }
fn traits() where turnwright::import::Import: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod import_Kind {
fn shape(it: turnwright::import::Kind) { match it { turnwright::import::Kind::BrokenFormula {  } => {  } turnwright::import::Kind::Formula {  } => {  } turnwright::import::Kind::Plugin {  } => {  } turnwright::import::Kind::NoteTag {  } => {  } turnwright::import::Kind::Script {  } => {  } turnwright::import::Kind::EventCommand {  } => {  } turnwright::import::Kind::Entry {  } => {  } _ => {} } }
fn noun(this: turnwright::import::Kind) -> &'static str { turnwright::import::Kind::noun(this) }
fn traits() where turnwright::import::Kind: serde::Serialize + Clone + Eq + Ord + PartialEq + PartialOrd + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod import_LeftOut {
fn shape(it: turnwright::import::LeftOut) { match it { turnwright::import::LeftOut { kind, place, what, .. } => { let _: turnwright::import::Kind = kind;let _: String = place;let _: String = what; } } }
fn traits() where turnwright::import::LeftOut: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + std::fmt::Display + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod import_rpgmaker {
fn rpgmaker(project: & std::path::Path, folder: & std::path::Path) -> turnwright::Result<turnwright::import::Import> { turnwright::import::rpgmaker(project, folder) }
}

mod lab_Aim {
fn shape(it: turnwright::lab::Aim) { match it { turnwright::lab::Aim::First { 0: field_0 } => { let _: String = field_0; } turnwright::lab::Aim::Last { 0: field_0 } => { let _: String = field_0; } turnwright::lab::Aim::Closest { figure, target, exhaustive } => { let _: String = figure;let _: turnwright::Number = target;let _: bool = exhaustive; } _ => {} } }
fn traits() where turnwright::lab::Aim: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Attainment {
fn shape(it: turnwright::lab::Attainment) { match it { turnwright::lab::Attainment { figure, target, within, found, seen, verdict, .. } => { let _: String = figure;let _: f64 = target;let _: f64 = within;let _: Option<f64> = found;let _: Option<[f64; 2]> = seen;let _: turnwright::lab::Verdict = verdict; } } }
fn traits() where turnwright::lab::Attainment: serde::Deserialize<'static> + serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Axis {
fn parse(text: & str) -> turnwright::Result<turnwright::lab::Axis> { turnwright::lab::Axis::parse(text) }
fn listed<T: Into<String>>(name: & str, values: impl IntoIterator<Item = T>) -> turnwright::Result<turnwright::lab::Axis> { turnwright::lab::Axis::listed(name, values) }
fn count<'this>(this: &'this turnwright::lab::Axis) -> u64 { turnwright::lab::Axis::count(this) }
fn traits() where turnwright::lab::Axis: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_AxisValues {
fn shape(it: turnwright::lab::AxisValues) { match it { turnwright::lab::AxisValues { name, values, .. } => { let _: String = name;let _: Vec<turnwright::Value> = values; } } }
fn traits() where turnwright::lab::AxisValues: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Batch {
fn shape(it: turnwright::lab::Batch) { match it { turnwright::lab::Batch { fights, precision, setup, policy, lineups, .. } => { let _: std::ops::Range<u64> = fights;let _: Option<f64> = precision;let _: turnwright::Setup = setup;let _: Option<turnwright::odds::Policy> = policy;let _: Option<turnwright::lab::Lineups> = lineups; } } }
fn of(fights: u64) -> turnwright::lab::Batch { turnwright::lab::Batch::of(fights) }
fn to_precision(precision: f64) -> turnwright::lab::Batch { turnwright::lab::Batch::to_precision(precision) }
fn traits() where turnwright::lab::Batch: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::lab::Batch { turnwright::lab::Batch { ..Default::default() } }
}

mod lab_Breakdown {
fn shape(it: turnwright::lab::Breakdown) { match it { turnwright::lab::Breakdown { shielding, damage_taken, healing_taken, absorbed, turns, lost_turns, lines, statuses, .. } => { let _: f64 = shielding;let _: f64 = damage_taken;let _: f64 = healing_taken;let _: f64 = absorbed;let _: f64 = turns;let _: f64 = lost_turns;let _: Vec<turnwright::lab::Contribution> = lines;let _: Vec<turnwright::lab::StatusFigures> = statuses; } } }
fn traits() where turnwright::lab::Breakdown: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Change {
fn shape(it: turnwright::lab::Change) { match it { turnwright::lab::Change { name, label, before, after, .. } => { let _: String = name;let _: Option<String> = label;let _: serde_json::Value = before;let _: serde_json::Value = after; } } }
fn traits() where turnwright::lab::Change: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Changes {
fn shape(it: turnwright::lab::Changes) { match it { turnwright::lab::Changes { count, listed, .. } => { let _: u64 = count;let _: Vec<turnwright::lab::Change> = listed; } } }
fn traits() where turnwright::lab::Changes: serde::Serialize + Clone + PartialEq + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Comparison {
fn shape(it: turnwright::lab::Comparison) { match it { turnwright::lab::Comparison { fights, win, draw, mean, changes, heroes, before, after, seed, partial, stopped, .. } => { let _: u64 = fights;let _: turnwright::Named<turnwright::lab::Difference> = win;let _: turnwright::lab::Difference = draw;let _: turnwright::Named<turnwright::lab::Difference> = mean;let _: turnwright::lab::Changes = changes;let _: Vec<turnwright::lab::HeroShift> = heroes;let _: turnwright::lab::Simulation = before;let _: turnwright::lab::Simulation = after;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::Comparison: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Contribution {
fn shape(it: turnwright::lab::Contribution) { match it { turnwright::lab::Contribution { kind, name, label, uses, damage, healing, shielding, .. } => { let _: turnwright::lab::ContributionKind = kind;let _: String = name;let _: String = label;let _: Option<f64> = uses;let _: f64 = damage;let _: f64 = healing;let _: f64 = shielding; } } }
fn traits() where turnwright::lab::Contribution: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_ContributionKind {
fn shape(it: turnwright::lab::ContributionKind) { match it { turnwright::lab::ContributionKind::Skill {  } => {  } turnwright::lab::ContributionKind::Status {  } => {  } turnwright::lab::ContributionKind::Other {  } => {  } _ => {} } }
fn traits() where turnwright::lab::ContributionKind: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Counter {
fn shape(it: turnwright::lab::Counter) { match it { turnwright::lab::Counter { team, score, interval, fights, .. } => { let _: turnwright::lab::Team = team;let _: f64 = score;let _: [f64; 2] = interval;let _: u64 = fights; } } }
fn traits() where turnwright::lab::Counter: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Counts {
fn shape(it: turnwright::lab::Counts<turnwright::Number>) { match it { turnwright::lab::Counts { win, draw, unfinished, .. } => { let _: turnwright::Named<turnwright::Number> = win;let _: turnwright::Number = draw;let _: turnwright::Number = unfinished; } } }
fn traits() where turnwright::lab::Counts<turnwright::Number>: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Difference {
fn shape(it: turnwright::lab::Difference) { match it { turnwright::lab::Difference { change, interval, clear, example, .. } => { let _: f64 = change;let _: [f64; 2] = interval;let _: bool = clear;let _: Option<u64> = example; } } }
fn traits() where turnwright::lab::Difference: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Effort {
fn shape(it: turnwright::lab::Effort) { match it { turnwright::lab::Effort { candidates, tried, exhaustive, fights, unfinished, seed, partial, stopped, .. } => { let _: Option<u64> = candidates;let _: u64 = tried;let _: bool = exhaustive;let _: u64 = fights;let _: u64 = unfinished;let _: turnwright::Wide = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::Effort: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Fit {
fn shape(it: turnwright::lab::Fit) { match it { turnwright::lab::Fit { values, targets, reached, result, tried, exhaustive, seed, partial, stopped, .. } => { let _: turnwright::Named<turnwright::Value> = values;let _: Vec<turnwright::lab::Attainment> = targets;let _: bool = reached;let _: serde_json::Value = result;let _: u64 = tried;let _: bool = exhaustive;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::Fit: serde::Deserialize<'static> + serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Goal {
fn new(axes: Vec<turnwright::lab::Axis>, targets: Vec<turnwright::lab::Target>) -> turnwright::Result<turnwright::lab::Goal> { turnwright::lab::Goal::new(axes, targets) }
fn exhaustive(this: turnwright::lab::Goal) -> turnwright::Result<turnwright::lab::Goal> { turnwright::lab::Goal::exhaustive(this) }
fn traits() where turnwright::lab::Goal: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Grid {
fn new(axes: Vec<turnwright::lab::Axis>, show: Vec<String>) -> turnwright::Result<turnwright::lab::Grid> { turnwright::lab::Grid::new(axes, show) }
fn thinking(this: turnwright::lab::Grid, playouts: & [u64]) -> turnwright::Result<turnwright::lab::Grid> { turnwright::lab::Grid::thinking(this, playouts) }
fn points<'this>(this: &'this turnwright::lab::Grid) -> u64 { turnwright::lab::Grid::points(this) }
fn traits() where turnwright::lab::Grid: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_GridComparison {
fn shape(it: turnwright::lab::GridComparison) { match it { turnwright::lab::GridComparison { changes, figure, points, seed, partial, stopped, .. } => { let _: turnwright::lab::Changes = changes;let _: String = figure;let _: Vec<turnwright::lab::PointShift> = points;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::GridComparison: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_HeroPair {
fn shape(it: turnwright::lab::HeroPair) { match it { turnwright::lab::HeroPair { heroes, names, lineups, win, interval, expected, .. } => { let _: [String; 2] = heroes;let _: [String; 2] = names;let _: u64 = lineups;let _: f64 = win;let _: [f64; 2] = interval;let _: f64 = expected; } } }
fn traits() where turnwright::lab::HeroPair: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_HeroRank {
fn shape(it: turnwright::lab::HeroRank) { match it { turnwright::lab::HeroRank { hero, name, lineups, fights, win, interval, clear, .. } => { let _: String = hero;let _: String = name;let _: u64 = lineups;let _: u64 = fights;let _: f64 = win;let _: [f64; 2] = interval;let _: bool = clear; } } }
fn traits() where turnwright::lab::HeroRank: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_HeroShift {
fn shape(it: turnwright::lab::HeroShift) { match it { turnwright::lab::HeroShift { hero, label, fights, shift, .. } => { let _: String = hero;let _: Option<String> = label;let _: u64 = fights;let _: turnwright::lab::Shift = shift; } } }
fn traits() where turnwright::lab::HeroShift: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Ladder {
fn shape(it: turnwright::lab::Ladder) { match it { turnwright::lab::Ladder { side, playouts, aim, .. } => { let _: Option<String> = side;let _: Vec<u64> = playouts;let _: turnwright::ThinkerAim = aim; } } }
fn traits() where turnwright::lab::Ladder: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::lab::Ladder { turnwright::lab::Ladder { ..Default::default() } }
}

mod lab_Level {
fn shape(it: turnwright::lab::Level) { match it { turnwright::lab::Level { playouts, fights, win, interval, mean, .. } => { let _: u64 = playouts;let _: u64 = fights;let _: f64 = win;let _: [f64; 2] = interval;let _: turnwright::Named<Option<f64>> = mean; } } }
fn traits() where turnwright::lab::Level: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Levels {
fn shape(it: turnwright::lab::Levels) { match it { turnwright::lab::Levels { side, levels, skills, only_thinkers, seed, partial, stopped, .. } => { let _: String = side;let _: Vec<turnwright::lab::Level> = levels;let _: Vec<turnwright::lab::SkillByLevel> = skills;let _: Vec<String> = only_thinkers;let _: turnwright::Wide = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::Levels: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Lineups {
fn shape(it: turnwright::lab::Lineups) { match it { turnwright::lab::Lineups { sides, pool, each, .. } => { let _: Vec<(String,Option<usize>,)> = sides;let _: Option<Vec<serde_json::Value>> = pool;let _: u64 = each; } } }
fn traits() where turnwright::lab::Lineups: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::lab::Lineups { turnwright::lab::Lineups { ..Default::default() } }
}

mod lab_Matchups {
fn shape(it: turnwright::lab::Matchups) { match it { turnwright::lab::Matchups { teams, scores, sides, first_seat, interval, advantage, .. } => { let _: Vec<String> = teams;let _: Vec<Vec<f64>> = scores;let _: [String; 2] = sides;let _: f64 = first_seat;let _: [f64; 2] = interval;let _: Option<String> = advantage; } } }
fn traits() where turnwright::lab::Matchups: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Meta {
fn shape(it: turnwright::lab::Meta) { match it { turnwright::lab::Meta { mix, exploitability, counters, settled, given, effort, .. } => { let _: Vec<turnwright::lab::MixedTeam> = mix;let _: Option<f64> = exploitability;let _: Vec<turnwright::lab::Counter> = counters;let _: bool = settled;let _: bool = given;let _: turnwright::lab::Effort = effort; } } }
fn traits() where turnwright::lab::Meta: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_MixedTeam {
fn shape(it: turnwright::lab::MixedTeam) { match it { turnwright::lab::MixedTeam { team, share, scores, .. } => { let _: turnwright::lab::Team = team;let _: f64 = share;let _: Vec<f64> = scores; } } }
fn traits() where turnwright::lab::MixedTeam: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Point {
fn shape(it: turnwright::lab::Point) { match it { turnwright::lab::Point { at, figures, result, stopped, .. } => { let _: turnwright::Named<turnwright::Value> = at;let _: turnwright::Named<serde_json::Value> = figures;let _: serde_json::Value = result;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::Point: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_PointShift {
fn shape(it: turnwright::lab::PointShift) { match it { turnwright::lab::PointShift { at, fights, shift, .. } => { let _: turnwright::Named<turnwright::Value> = at;let _: u64 = fights;let _: turnwright::lab::Shift = shift; } } }
fn traits() where turnwright::lab::PointShift: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Question {
fn shape(it: turnwright::lab::Question) { match it { turnwright::lab::Question::Run { 0: field_0, 1: field_1 } => { let _: turnwright::Setup = field_0;let _: Option<turnwright::Plan> = field_1; } turnwright::lab::Question::Sim { 0: field_0 } => { let _: turnwright::lab::Batch = field_0; } turnwright::lab::Question::Solve { 0: field_0, 1: field_1 } => { let _: turnwright::Setup = field_0;let _: turnwright::solve::Question = field_1; } turnwright::lab::Question::Odds { 0: field_0, 1: field_1 } => { let _: turnwright::Setup = field_0;let _: turnwright::odds::Question = field_1; } turnwright::lab::Question::Versus { 0: field_0, 1: field_1 } => { let _: turnwright::Setup = field_0;let _: turnwright::versus::Question = field_1; } _ => {} } }
fn traits() where turnwright::lab::Question: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_RankedTeam {
fn shape(it: turnwright::lab::RankedTeam) { match it { turnwright::lab::RankedTeam { team, win, interval, fights, margin, .. } => { let _: turnwright::lab::Team = team;let _: f64 = win;let _: [f64; 2] = interval;let _: u64 = fights;let _: f64 = margin; } } }
fn traits() where turnwright::lab::RankedTeam: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Reply {
fn traits() where turnwright::lab::Reply: serde::Deserialize<'static> + serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_RowTuning {
fn shape(it: turnwright::lab::RowTuning) { match it { turnwright::lab::RowTuning { rows, reached, sheet, seed, partial, stopped, .. } => { let _: Vec<turnwright::lab::TunedRow> = rows;let _: bool = reached;let _: Vec<Vec<String>> = sheet;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn to_csv<'this>(this: &'this turnwright::lab::RowTuning) -> String { turnwright::lab::RowTuning::to_csv(this) }
fn traits() where turnwright::lab::RowTuning: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Rows {
fn shape(it: turnwright::lab::Rows) { match it { turnwright::lab::Rows::Table { name, pick } => { let _: String = name;let _: Option<String> = pick; } turnwright::lab::Rows::Sheet { 0: field_0 } => { let _: String = field_0; } turnwright::lab::Rows::Axis { 0: field_0 } => { let _: turnwright::lab::Axis = field_0; } turnwright::lab::Rows::Listed { 0: field_0 } => { let _: Vec<serde_json::Value> = field_0; } _ => {} } }
fn traits() where turnwright::lab::Rows: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Shift {
fn shape(it: turnwright::lab::Shift) { match it { turnwright::lab::Shift { before, after, change, interval, clear, .. } => { let _: f64 = before;let _: f64 = after;let _: f64 = change;let _: [f64; 2] = interval;let _: bool = clear; } } }
fn traits() where turnwright::lab::Shift: serde::Deserialize<'static> + serde::Serialize + Clone + PartialEq + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Simulation {
fn shape(it: turnwright::lab::Simulation) { match it { turnwright::lab::Simulation { fights, win, draw, unfinished, interval, mean, spread, lengths, counts, examples, reasons, units, unused_skills, ranking, pairs, seed, partial, stopped, .. } => { let _: u64 = fights;let _: turnwright::Named<f64> = win;let _: f64 = draw;let _: f64 = unfinished;let _: turnwright::Named<[f64; 2]> = interval;let _: turnwright::Named<Option<f64>> = mean;let _: turnwright::Named<turnwright::lab::Spread> = spread;let _: Vec<(u64,u64,)> = lengths;let _: turnwright::lab::Counts<u64> = counts;let _: turnwright::lab::Counts<Option<u64>> = examples;let _: turnwright::Named<u64> = reasons;let _: Vec<turnwright::lab::UnitFigures> = units;let _: Vec<String> = unused_skills;let _: Vec<turnwright::lab::HeroRank> = ranking;let _: Vec<turnwright::lab::HeroPair> = pairs;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::Simulation: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_SkillByLevel {
fn shape(it: turnwright::lab::SkillByLevel) { match it { turnwright::lab::SkillByLevel { skill, label, uses, .. } => { let _: String = skill;let _: String = label;let _: Vec<f64> = uses; } } }
fn traits() where turnwright::lab::SkillByLevel: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_SkillFigures {
fn shape(it: turnwright::lab::SkillFigures) { match it { turnwright::lab::SkillFigures { skill, label, uses, damage, healing, .. } => { let _: String = skill;let _: String = label;let _: f64 = uses;let _: f64 = damage;let _: f64 = healing; } } }
fn traits() where turnwright::lab::SkillFigures: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Spread {
fn shape(it: turnwright::lab::Spread) { match it { turnwright::lab::Spread { deviation, interval, least, least_at, most, most_at, .. } => { let _: f64 = deviation;let _: [f64; 2] = interval;let _: turnwright::Number = least;let _: u64 = least_at;let _: turnwright::Number = most;let _: u64 = most_at; } } }
fn traits() where turnwright::lab::Spread: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_StatusFigures {
fn shape(it: turnwright::lab::StatusFigures) { match it { turnwright::lab::StatusFigures { status, label, uptime, damage_taken, healing_taken, absorbed, lost_turns, .. } => { let _: String = status;let _: String = label;let _: f64 = uptime;let _: f64 = damage_taken;let _: f64 = healing_taken;let _: f64 = absorbed;let _: f64 = lost_turns; } } }
fn traits() where turnwright::lab::StatusFigures: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Steps {
fn shape(it: turnwright::lab::Steps) { match it { turnwright::lab::Steps { steps, side, figure, .. } => { let _: Vec<(String,Option<turnwright::Number>,)> = steps;let _: Option<String> = side;let _: Option<String> = figure; } } }
fn traits() where turnwright::lab::Steps: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::lab::Steps { turnwright::lab::Steps { ..Default::default() } }
}

mod lab_Sums {
fn summary<'this>(this: &'this turnwright::lab::Sums) -> turnwright::lab::Simulation { turnwright::lab::Sums::summary(this) }
fn fights<'this>(this: &'this turnwright::lab::Sums) -> u64 { turnwright::lab::Sums::fights(this) }
fn merge<'this>(this: &'this mut turnwright::lab::Sums, other: turnwright::lab::Sums) -> turnwright::Result<()> { turnwright::lab::Sums::merge(this, other) }
fn traits() where turnwright::lab::Sums: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Sweep {
fn shape(it: turnwright::lab::Sweep) { match it { turnwright::lab::Sweep { axes, columns, points, matchups, seed, partial, stopped, .. } => { let _: Vec<turnwright::lab::AxisValues> = axes;let _: Vec<String> = columns;let _: Vec<turnwright::lab::Point> = points;let _: Option<turnwright::lab::Matchups> = matchups;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn to_csv<'this>(this: &'this turnwright::lab::Sweep) -> String { turnwright::lab::Sweep::to_csv(this) }
fn traits() where turnwright::lab::Sweep: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Target {
fn new(figure: & str, value: & str) -> turnwright::lab::Target { turnwright::lab::Target::new(figure, value) }
fn within(this: turnwright::lab::Target, tolerance: turnwright::Number) -> turnwright::lab::Target { turnwright::lab::Target::within(this, tolerance) }
fn traits() where turnwright::lab::Target: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Team {
fn shape(it: turnwright::lab::Team) { match it { turnwright::lab::Team { members, names, .. } => { let _: Vec<String> = members;let _: Vec<String> = names; } } }
fn traits() where turnwright::lab::Team: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_TeamSearch {
fn shape(it: turnwright::lab::TeamSearch) { match it { turnwright::lab::TeamSearch { pick, size, pool, include, condition, orders, against, top, fights, precision, setup, .. } => { let _: Vec<String> = pick;let _: Option<usize> = size;let _: Option<Vec<serde_json::Value>> = pool;let _: Vec<String> = include;let _: Option<String> = condition;let _: bool = orders;let _: Vec<String> = against;let _: Option<usize> = top;let _: Option<u64> = fights;let _: Option<f64> = precision;let _: turnwright::Setup = setup; } } }
fn picking<T: Into<String>>(params: impl IntoIterator<Item = T>) -> turnwright::lab::TeamSearch { turnwright::lab::TeamSearch::picking(params) }
fn traits() where turnwright::lab::TeamSearch: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::lab::TeamSearch { turnwright::lab::TeamSearch { ..Default::default() } }
}

mod lab_Teams {
fn shape(it: turnwright::lab::Teams) { match it { turnwright::lab::Teams { side, teams, fresh, screened, effort, .. } => { let _: String = side;let _: Vec<turnwright::lab::RankedTeam> = teams;let _: bool = fresh;let _: bool = screened;let _: turnwright::lab::Effort = effort; } } }
fn traits() where turnwright::lab::Teams: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Trial {
fn shape(it: turnwright::lab::Trial) { match it { turnwright::lab::Trial { value, figure, .. } => { let _: turnwright::Value = value;let _: Option<f64> = figure; } } }
fn traits() where turnwright::lab::Trial: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_TunedRow {
fn shape(it: turnwright::lab::TunedRow) { match it { turnwright::lab::TunedRow { at, values, targets, reached, stopped, .. } => { let _: turnwright::Named<serde_json::Value> = at;let _: turnwright::Named<turnwright::Value> = values;let _: Vec<turnwright::lab::Attainment> = targets;let _: bool = reached;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::TunedRow: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Tuning {
fn shape(it: turnwright::lab::Tuning) { match it { turnwright::lab::Tuning { name, value, values, targets, reached, result, tried, exhaustive, trials, seed, partial, stopped, stopped_at, .. } => { let _: String = name;let _: Option<turnwright::Value> = value;let _: turnwright::Named<turnwright::Value> = values;let _: Vec<turnwright::lab::Attainment> = targets;let _: bool = reached;let _: serde_json::Value = result;let _: u64 = tried;let _: bool = exhaustive;let _: Vec<turnwright::lab::Trial> = trials;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped;let _: Option<turnwright::Value> = stopped_at; } } }
fn traits() where turnwright::lab::Tuning: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_UnitFigures {
fn shape(it: turnwright::lab::UnitFigures) { match it { turnwright::lab::UnitFigures { name, side, survival, damage, healing, skills, breakdown, .. } => { let _: String = name;let _: Option<String> = side;let _: Option<f64> = survival;let _: f64 = damage;let _: f64 = healing;let _: Vec<turnwright::lab::SkillFigures> = skills;let _: Option<turnwright::lab::Breakdown> = breakdown; } } }
fn traits() where turnwright::lab::UnitFigures: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Verdict {
fn shape(it: turnwright::lab::Verdict) { match it { turnwright::lab::Verdict::Reached {  } => {  } turnwright::lab::Verdict::TooHigh {  } => {  } turnwright::lab::Verdict::TooLow {  } => {  } turnwright::lab::Verdict::Missed {  } => {  } turnwright::lab::Verdict::NoFigure {  } => {  } _ => {} } }
fn traits() where turnwright::lab::Verdict: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Weight {
fn shape(it: turnwright::lab::Weight) { match it { turnwright::lab::Weight { name, from, step, shift, per_point, per_point_interval, .. } => { let _: String = name;let _: f64 = from;let _: turnwright::Number = step;let _: turnwright::lab::Shift = shift;let _: f64 = per_point;let _: [f64; 2] = per_point_interval; } } }
fn traits() where turnwright::lab::Weight: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Weights {
fn shape(it: turnwright::lab::Weights) { match it { turnwright::lab::Weights { figure, side, fights, weights, skipped, seed, partial, stopped, .. } => { let _: String = figure;let _: String = side;let _: u64 = fights;let _: Vec<turnwright::lab::Weight> = weights;let _: turnwright::Named<String> = skipped;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::Weights: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_Best {
fn shape(it: turnwright::odds::Best) { match it { turnwright::odds::Best { sides, objective, value, opening, .. } => { let _: Vec<String> = sides;let _: turnwright::odds::Objective = objective;let _: turnwright::odds::Figure = value;let _: Option<turnwright::odds::Opening> = opening; } } }
fn traits() where turnwright::odds::Best: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_Bin {
fn shape(it: turnwright::odds::Bin) { match it { turnwright::odds::Bin { value, chance, .. } => { let _: turnwright::Number = value;let _: turnwright::odds::Figure = chance; } } }
fn traits() where turnwright::odds::Bin: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_Distribution {
fn shape(it: turnwright::odds::Distribution) { match it { turnwright::odds::Distribution { bins, tail, .. } => { let _: Vec<turnwright::odds::Bin> = bins;let _: turnwright::odds::Figure = tail; } } }
fn traits() where turnwright::odds::Distribution: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_Figure {
fn shape(it: turnwright::odds::Figure) { match it { turnwright::odds::Figure::Exact { 0: field_0 } => { let _: turnwright::Number = field_0; } turnwright::odds::Figure::Near { value, error } => { let _: f64 = value;let _: f64 = error; } _ => {} } }
fn to_f64<'this>(this: &'this turnwright::odds::Figure) -> f64 { turnwright::odds::Figure::to_f64(this) }
fn exact<'this>(this: &'this turnwright::odds::Figure) -> Option<&'this turnwright::Number> { turnwright::odds::Figure::exact(this) }
fn is_zero<'this>(this: &'this turnwright::odds::Figure) -> bool { turnwright::odds::Figure::is_zero(this) }
fn traits() where turnwright::odds::Figure: serde::Serialize + Clone + PartialEq + std::fmt::Debug + std::fmt::Display + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_Objective {
fn shape(it: turnwright::odds::Objective) { match it { turnwright::odds::Objective::Win {  } => {  } turnwright::odds::Objective::Minimize { 0: field_0 } => { let _: String = field_0; } turnwright::odds::Objective::Maximize { 0: field_0 } => { let _: String = field_0; } _ => {} } }
fn measure<'this>(this: &'this turnwright::odds::Objective) -> Option<&'this str> { turnwright::odds::Objective::measure(this) }
fn traits() where turnwright::odds::Objective: serde::Serialize + Clone + Eq + PartialEq + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_Odds {
fn shape(it: turnwright::odds::Odds) { match it { turnwright::odds::Odds { win, draw, endless, mean, error, explosions_cut, states, reasons, survivors, units, distributions, best, policy, .. } => { let _: turnwright::Named<turnwright::odds::Figure> = win;let _: turnwright::odds::Figure = draw;let _: turnwright::odds::Figure = endless;let _: Option<turnwright::Named<turnwright::odds::Figure>> = mean;let _: f64 = error;let _: bool = explosions_cut;let _: u64 = states;let _: turnwright::Named<turnwright::odds::Figure> = reasons;let _: Vec<turnwright::odds::Survivors> = survivors;let _: Vec<turnwright::odds::Survival> = units;let _: turnwright::Named<turnwright::odds::Distribution> = distributions;let _: Option<turnwright::odds::Best> = best;let _: Option<turnwright::odds::Policy> = policy; } } }
fn traits() where turnwright::odds::Odds: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_Opening {
fn shape(it: turnwright::odds::Opening) { match it { turnwright::odds::Opening { after, moves, .. } => { let _: Vec<turnwright::solve::Rolled> = after;let _: Vec<turnwright::odds::OpeningMove> = moves; } } }
fn traits() where turnwright::odds::Opening: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_OpeningMove {
fn shape(it: turnwright::odds::OpeningMove) { match it { turnwright::odds::OpeningMove { step, value, best, .. } => { let _: turnwright::Step = step;let _: Option<turnwright::odds::Figure> = value;let _: bool = best; } } }
fn traits() where turnwright::odds::OpeningMove: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_Policy {
fn from_json(name: & str, json: & [u8]) -> turnwright::Result<turnwright::odds::Policy> { turnwright::odds::Policy::from_json(name, json) }
fn to_json<'this>(this: &'this turnwright::odds::Policy) -> String { turnwright::odds::Policy::to_json(this) }
fn sides<'this>(this: &'this turnwright::odds::Policy) -> &'this [String] { turnwright::odds::Policy::sides(this) }
fn fingerprint<'this>(this: &'this turnwright::odds::Policy) -> &'this str { turnwright::odds::Policy::fingerprint(this) }
fn moves<'this>(this: &'this turnwright::odds::Policy) -> usize { turnwright::odds::Policy::moves(this) }
fn is_mixed<'this>(this: &'this turnwright::odds::Policy) -> bool { turnwright::odds::Policy::is_mixed(this) }
fn traits() where turnwright::odds::Policy: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_Question {
fn shape(it: turnwright::odds::Question) { match it { turnwright::odds::Question { exact, best, keep_policy, policy, measures, distributions, plain, .. } => { let _: bool = exact;let _: Option<turnwright::odds::Objective> = best;let _: bool = keep_policy;let _: Option<turnwright::odds::Policy> = policy;let _: Option<Vec<String>> = measures;let _: Vec<String> = distributions;let _: bool = plain; } } }
fn traits() where turnwright::odds::Question: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::odds::Question { turnwright::odds::Question { ..Default::default() } }
}

mod odds_Survival {
fn shape(it: turnwright::odds::Survival) { match it { turnwright::odds::Survival { unit, name, side, survives, .. } => { let _: usize = unit;let _: String = name;let _: String = side;let _: turnwright::odds::Figure = survives; } } }
fn traits() where turnwright::odds::Survival: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_Survivors {
fn shape(it: turnwright::odds::Survivors) { match it { turnwright::odds::Survivors { alive, chance, .. } => { let _: turnwright::Named<u32> = alive;let _: turnwright::odds::Figure = chance; } } }
fn traits() where turnwright::odds::Survivors: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_read_policy {
fn read_policy(path: impl AsRef<std::path::Path>) -> turnwright::Result<turnwright::odds::Policy> { turnwright::odds::read_policy(path) }
}

mod report_Answered {
fn shape(it: turnwright::report::Answered) { match it { turnwright::report::Answered { name, ask, answer, stopped, error, .. } => { let _: String = name;let _: serde_json::Value = ask;let _: serde_json::Value = answer;let _: Option<turnwright::Budget> = stopped;let _: Option<String> = error; } } }
fn traits() where turnwright::report::Answered: serde::Deserialize<'static> + serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod report_Answers {
fn shape(it: turnwright::report::Answers) { match it { turnwright::report::Answers { title, questions, seed, partial, stopped, .. } => { let _: String = title;let _: Vec<turnwright::report::Answered> = questions;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn page<'this>(this: &'this turnwright::report::Answers, command: & str) -> String { turnwright::report::Answers::page(this, command) }
fn workbook<'this>(this: &'this turnwright::report::Answers) -> turnwright::Result<Vec<u8>> { turnwright::report::Answers::workbook(this) }
fn traits() where turnwright::report::Answers: serde::Serialize + Clone + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod schema {
fn schema() -> &'static str { turnwright::schema() }
}

mod solve_Count {
fn shape(it: turnwright::solve::Count) { match it { turnwright::solve::Count::Finite { 0: field_0 } => { let _: turnwright::Number = field_0; } turnwright::solve::Count::Infinite {  } => {  } } }
fn traits() where turnwright::solve::Count: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_CounterExample {
fn shape(it: turnwright::solve::CounterExample) { match it { turnwright::solve::CounterExample { refutes, preferred, other, .. } => { let _: Vec<String> = refutes;let _: turnwright::solve::Witness = preferred;let _: turnwright::solve::Witness = other; } } }
fn traits() where turnwright::solve::CounterExample: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_Hunt {
fn shape(it: turnwright::solve::Hunt) { match it { turnwright::solve::Hunt { declared, states, complete, counter_examples, lower_bounds, .. } => { let _: Vec<String> = declared;let _: u64 = states;let _: bool = complete;let _: Vec<turnwright::solve::CounterExample> = counter_examples;let _: Vec<turnwright::solve::HuntedBound> = lower_bounds; } } }
fn is_refuted<'this>(this: &'this turnwright::solve::Hunt) -> bool { turnwright::solve::Hunt::is_refuted(this) }
fn traits() where turnwright::solve::Hunt: serde::Serialize + Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_HuntedBound {
fn shape(it: turnwright::solve::HuntedBound) { match it { turnwright::solve::HuntedBound { declared, counter_example, claimed, .. } => { let _: String = declared;let _: Option<turnwright::solve::Witness> = counter_example;let _: Option<u64> = claimed; } } }
fn traits() where turnwright::solve::HuntedBound: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_Lemma {
fn shape(it: turnwright::solve::Lemma) { match it { turnwright::solve::Lemma::NeverWorse { 0: field_0 } => { let _: String = field_0; } turnwright::solve::Lemma::LowerBound { 0: field_0 } => { let _: Vec<String> = field_0; } _ => {} } }
fn traits() where turnwright::solve::Lemma: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_Luck {
fn shape(it: turnwright::solve::Luck) { match it { turnwright::solve::Luck::Best {  } => {  } turnwright::solve::Luck::Worst {  } => {  } } }
fn traits() where turnwright::solve::Luck: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_Objective {
fn shape(it: turnwright::solve::Objective) { match it { turnwright::solve::Objective { measure, maximize } => { let _: String = measure;let _: bool = maximize; } } }
fn minimize(measure: impl Into<String>) -> turnwright::solve::Objective { turnwright::solve::Objective::minimize(measure) }
fn maximize(measure: impl Into<String>) -> turnwright::solve::Objective { turnwright::solve::Objective::maximize(measure) }
fn traits() where turnwright::solve::Objective: serde::Serialize + Clone + Eq + PartialEq + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::solve::Objective { turnwright::solve::Objective { ..Default::default() } }
}

mod solve_Question {
fn shape(it: turnwright::solve::Question) { match it { turnwright::solve::Question { objective, tie_break, goal, count, exhaustive, luck, opening, plain, .. } => { let _: turnwright::solve::Objective = objective;let _: Option<turnwright::solve::Objective> = tie_break;let _: Option<String> = goal;let _: bool = count;let _: bool = exhaustive;let _: Option<turnwright::solve::Luck> = luck;let _: Vec<usize> = opening;let _: bool = plain; } } }
fn traits() where turnwright::solve::Question: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::solve::Question { turnwright::solve::Question { ..Default::default() } }
}

mod solve_Rolled {
fn shape(it: turnwright::solve::Rolled) { match it { turnwright::solve::Rolled { round, roll, outcome, value, .. } => { let _: u64 = round;let _: String = roll;let _: i64 = outcome;let _: Option<turnwright::Number> = value; } } }
fn traits() where turnwright::solve::Rolled: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + std::fmt::Display + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_Solution {
fn shape(it: turnwright::solve::Solution) { match it { turnwright::solve::Solution { status, objective, value, rounds, plan, assumes, lemmas, states, count, tie_break, bound, budget, winner, measures, sides, seed, luck, rolls, .. } => { let _: turnwright::solve::Verdict = status;let _: turnwright::solve::Objective = objective;let _: Option<turnwright::Number> = value;let _: Option<u64> = rounds;let _: Option<Vec<turnwright::Step>> = plan;let _: Vec<String> = assumes;let _: Vec<turnwright::solve::Lemma> = lemmas;let _: u64 = states;let _: Option<turnwright::solve::Count> = count;let _: Option<turnwright::solve::TieBreak> = tie_break;let _: Option<turnwright::Number> = bound;let _: Option<turnwright::Budget> = budget;let _: Option<String> = winner;let _: turnwright::Named<turnwright::Number> = measures;let _: Vec<String> = sides;let _: Option<turnwright::Wide> = seed;let _: Option<turnwright::solve::Luck> = luck;let _: Vec<turnwright::solve::Rolled> = rolls; } } }
fn traits() where turnwright::solve::Solution: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_TieBreak {
fn shape(it: turnwright::solve::TieBreak) { match it { turnwright::solve::TieBreak { objective, value, .. } => { let _: turnwright::solve::Objective = objective;let _: Option<turnwright::Number> = value; } } }
fn traits() where turnwright::solve::TieBreak: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_Verdict {
fn shape(it: turnwright::solve::Verdict) { match it { turnwright::solve::Verdict::Optimal {  } => {  } turnwright::solve::Verdict::Impossible {  } => {  } turnwright::solve::Verdict::Unbounded {  } => {  } turnwright::solve::Verdict::Limit {  } => {  } } }
fn traits() where turnwright::solve::Verdict: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_Witness {
fn shape(it: turnwright::solve::Witness) { match it { turnwright::solve::Witness { plan, rounds_left, .. } => { let _: Vec<turnwright::Step> = plan;let _: Option<u64> = rounds_left; } } }
fn traits() where turnwright::solve::Witness: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_Worth {
fn shape(it: turnwright::solve::Worth) { match it { turnwright::solve::Worth { skill, label, uses, status, value, bound, budget, assumes, .. } => { let _: String = skill;let _: String = label;let _: usize = uses;let _: turnwright::solve::Verdict = status;let _: Option<turnwright::Number> = value;let _: Option<turnwright::Number> = bound;let _: Option<turnwright::Budget> = budget;let _: Vec<String> = assumes; } } }
fn traits() where turnwright::solve::Worth: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod versus_BestReply {
fn shape(it: turnwright::versus::BestReply) { match it { turnwright::versus::BestReply { value, gain, error, .. } => { let _: turnwright::odds::Figure = value;let _: turnwright::odds::Figure = gain;let _: f64 = error; } } }
fn traits() where turnwright::versus::BestReply: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod versus_OpeningMove {
fn shape(it: turnwright::versus::OpeningMove) { match it { turnwright::versus::OpeningMove { words, steps, chance, value, cost, against, .. } => { let _: String = words;let _: Vec<turnwright::Step> = steps;let _: turnwright::odds::Figure = chance;let _: turnwright::odds::Figure = value;let _: turnwright::odds::Figure = cost;let _: Vec<turnwright::odds::Figure> = against; } } }
fn traits() where turnwright::versus::OpeningMove: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod versus_Question {
fn shape(it: turnwright::versus::Question) { match it { turnwright::versus::Question { exact, plain, keep_policy, policy, .. } => { let _: bool = exact;let _: bool = plain;let _: bool = keep_policy;let _: Option<turnwright::odds::Policy> = policy; } } }
fn traits() where turnwright::versus::Question: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::versus::Question { turnwright::versus::Question { ..Default::default() } }
}

mod versus_Versus {
fn shape(it: turnwright::versus::Versus) { match it { turnwright::versus::Versus { sides, value, error, bounds, opening, moves, after, replies, explosions_cut, states, partial, stopped, policy, .. } => { let _: [String; 2] = sides;let _: turnwright::odds::Figure = value;let _: f64 = error;let _: [turnwright::odds::Figure; 2] = bounds;let _: turnwright::Named<turnwright::Named<turnwright::odds::Figure>> = opening;let _: turnwright::Named<Vec<turnwright::versus::OpeningMove>> = moves;let _: Vec<turnwright::solve::Rolled> = after;let _: turnwright::Named<turnwright::versus::BestReply> = replies;let _: bool = explosions_cut;let _: u64 = states;let _: bool = partial;let _: Option<turnwright::Budget> = stopped;let _: Option<turnwright::odds::Policy> = policy; } } }
fn traits() where turnwright::versus::Versus: serde::Serialize + Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}
