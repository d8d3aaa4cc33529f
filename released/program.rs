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

mod Control {
fn shape(it: turnwright::Control) { match it { turnwright::Control { engine, threads, max_steps, max_memory, max_time, max_positions, cancel, progress, .. } => { let _: turnwright::Engine = engine;let _: usize = threads;let _: u64 = max_steps;let _: u64 = max_memory;let _: Option<std::time::Duration> = max_time;let _: Option<u64> = max_positions;let _: std::sync::Arc<std::sync::atomic::AtomicBool> = cancel;let _: Option<turnwright::OnProgress> = progress; } } }
const DEFAULT_STEPS: u64 = turnwright::Control::DEFAULT_STEPS;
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
fn shape(it: turnwright::Error) { match it { turnwright::Error::Mistakes { 0: field_0 } => { let _: turnwright::Mistakes = field_0; } turnwright::Error::BadInput { 0: field_0 } => { let _: String = field_0; } turnwright::Error::Budget { 0: field_0, 1: field_1 } => { let _: turnwright::Budget = field_0;let _: String = field_1; } turnwright::Error::Rejected { 0: field_0 } => { let _: Box<turnwright::Rejection> = field_0; } _ => {} } }
fn bad_input(message: impl std::fmt::Display) -> turnwright::Error { turnwright::Error::bad_input(message) }
fn traits() where turnwright::Error: Clone + From<turnwright::Budget> + From<turnwright::Mistakes> + From<turnwright::Rejection> + std::error::Error + std::fmt::Debug + std::fmt::Display + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Event {
fn shape(it: turnwright::Event) { match it { turnwright::Event::Round { round, .. } => { let _: u64 = round; } turnwright::Event::Choice { 0: field_0 } => { let _: turnwright::Step = field_0; } turnwright::Event::Damage { 0: field_0 } => { let _: turnwright::Hit = field_0; } turnwright::Event::Heal { 0: field_0 } => { let _: turnwright::Hit = field_0; } turnwright::Event::Modifier { 0: field_0 } => { let _: turnwright::Modifier = field_0; } turnwright::Event::Stat { unit, stat, before, after, .. } => { let _: usize = unit;let _: String = stat;let _: turnwright::Value = before;let _: turnwright::Value = after; } turnwright::Event::Status { unit, status, stacks, time, .. } => { let _: usize = unit;let _: String = status;let _: turnwright::Number = stacks;let _: Option<turnwright::Number> = time; } turnwright::Event::StatusField { unit, status, field, before, after, of_units, .. } => { let _: usize = unit;let _: String = status;let _: String = field;let _: turnwright::Value = before;let _: turnwright::Value = after;let _: bool = of_units; } turnwright::Event::Cooldown { unit, skill, time, .. } => { let _: usize = unit;let _: String = skill;let _: turnwright::Number = time; } turnwright::Event::Charges { unit, skill, left, .. } => { let _: usize = unit;let _: String = skill;let _: turnwright::Number = left; } turnwright::Event::Death { unit, .. } => { let _: usize = unit; } turnwright::Event::Revival { unit, .. } => { let _: usize = unit; } turnwright::Event::Replacement { unit, .. } => { let _: usize = unit; } turnwright::Event::Withdrawal { unit, .. } => { let _: usize = unit; } turnwright::Event::Wave { side, wave, .. } => { let _: String = side;let _: turnwright::Number = wave; } turnwright::Event::ExtraTurn { unit, .. } => { let _: usize = unit; } turnwright::Event::Summon { unit, name, side, stats, .. } => { let _: usize = unit;let _: String = name;let _: String = side;let _: turnwright::Named<turnwright::Value> = stats; } turnwright::Event::Var { name, before, after, of_units, .. } => { let _: String = name;let _: turnwright::Value = before;let _: turnwright::Value = after;let _: bool = of_units; } turnwright::Event::Fizzle { unit, skill, target, .. } => { let _: usize = unit;let _: String = skill;let _: Option<usize> = target; } turnwright::Event::Retarget { unit, skill, target, .. } => { let _: usize = unit;let _: String = skill;let _: Option<usize> = target; } turnwright::Event::Skip { unit, why, .. } => { let _: usize = unit;let _: turnwright::Value = why; } turnwright::Event::Immune { unit, status, .. } => { let _: usize = unit;let _: String = status; } turnwright::Event::Note { unit, text, .. } => { let _: Option<usize> = unit;let _: turnwright::Value = text; } turnwright::Event::Result { 0: field_0 } => { let _: turnwright::Ending = field_0; } turnwright::Event::Other { 0: field_0, 1: field_1 } => { let _: String = field_0;let _: serde_json::Map<String, serde_json::Value> = field_1; } _ => {} } }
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
fn game<'this>(this: &'this turnwright::Fight) -> turnwright::Game { turnwright::Fight::game(this) }
fn undo<'this>(this: &'this mut turnwright::Fight) -> turnwright::Result<bool> { turnwright::Fight::undo(this) }
fn save<'this>(this: &'this turnwright::Fight, record: turnwright::Record, out: & mut dyn std::io::Write) -> turnwright::Result<()> { turnwright::Fight::save(this, record, out) }
fn hint<'this>(this: &'this turnwright::Fight) -> turnwright::Result<turnwright::Hint> { turnwright::Fight::hint(this) }
fn traits() where turnwright::Fight: Clone + Send + Sync + Unpin {}
}

mod Files {
struct Own; impl turnwright::Files for Own { fn read(self: & Self, _: & str) -> std::result::Result<Vec<u8>, String> { unreachable!() } }
fn object(it: &Own) -> &dyn turnwright::Files { it }
}

mod Game {
fn fight<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, control: & turnwright::Control) -> turnwright::Result<turnwright::Fight> { turnwright::Game::fight(this, setup, control) }
fn restore<'this>(this: &'this turnwright::Game, log: turnwright::Log<'_>, control: & turnwright::Control) -> turnwright::Result<turnwright::Fight> { turnwright::Game::restore(this, log, control) }
fn open(game: impl AsRef<std::path::Path>) -> turnwright::Result<turnwright::Game> { turnwright::Game::open(game) }
fn from_json(json: & str) -> turnwright::Result<turnwright::Game> { turnwright::Game::from_json(json) }
fn to_json<'this>(this: &'this turnwright::Game) -> String { turnwright::Game::to_json(this) }
fn title<'this>(this: &'this turnwright::Game) -> &'this str { turnwright::Game::title(this) }
fn params<'this>(this: &'this turnwright::Game) -> turnwright::Params { turnwright::Game::params(this) }
fn sides<'this>(this: &'this turnwright::Game) -> Vec<String> { turnwright::Game::sides(this) }
fn fingerprint<'this>(this: &'this turnwright::Game) -> String { turnwright::Game::fingerprint(this) }
fn check<'this>(this: &'this turnwright::Game) -> turnwright::Result<()> { turnwright::Game::check(this) }
fn run<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, plan: Option<& turnwright::Plan>, control: & turnwright::Control) -> turnwright::Result<turnwright::Run> { turnwright::Game::run(this, setup, plan, control) }
fn run_logged<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, plan: Option<& turnwright::Plan>, record: turnwright::Record, log: & mut dyn std::io::Write, control: & turnwright::Control) -> turnwright::Result<turnwright::Run> { turnwright::Game::run_logged(this, setup, plan, record, log, control) }
fn judge<'this>(this: &'this turnwright::Game, seed: Option<u64>, control: & turnwright::Control) -> turnwright::Result<(String,Option<u64>,)> { turnwright::Game::judge(this, seed, control) }
fn sim<'this>(this: &'this turnwright::Game, batch: & turnwright::lab::Batch, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Simulation> { turnwright::Game::sim(this, batch, control) }
fn sim_share<'this>(this: &'this turnwright::Game, batch: & turnwright::lab::Batch, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Sums> { turnwright::Game::sim_share(this, batch, control) }
fn fight_of<'this>(this: &'this turnwright::Game, batch: & turnwright::lab::Batch, fight: u64) -> turnwright::Result<(turnwright::Game,turnwright::Setup,)> { turnwright::Game::fight_of(this, batch, fight) }
fn compare<'this>(this: &'this turnwright::Game, after: & turnwright::Game, batch: & turnwright::lab::Batch, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Comparison> { turnwright::Game::compare(this, after, batch, control) }
fn odds<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, question: & turnwright::odds::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::odds::Odds> { turnwright::Game::odds(this, setup, question, control) }
fn sure_policy<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, question: & turnwright::solve::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::odds::Policy> { turnwright::Game::sure_policy(this, setup, question, control) }
fn follow<'this>(this: &'this turnwright::Game, policy: & turnwright::odds::Policy, setup: & turnwright::Setup, control: & turnwright::Control) -> turnwright::Result<(turnwright::Setup,turnwright::Plan,)> { turnwright::Game::follow(this, policy, setup, control) }
fn solve<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, question: & turnwright::solve::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::solve::Solution> { turnwright::Game::solve(this, setup, question, control) }
fn worth<'this>(this: &'this turnwright::Game, setup: & turnwright::Setup, question: & turnwright::solve::Question, plan: & [turnwright::Step], control: & turnwright::Control) -> turnwright::Result<Vec<turnwright::solve::Worth>> { turnwright::Game::worth(this, setup, question, plan, control) }
fn hunt<'this>(this: &'this turnwright::Game, seed: u64, control: & turnwright::Control) -> turnwright::Result<turnwright::solve::Hunt> { turnwright::Game::hunt(this, seed, control) }
fn traits() where turnwright::Game: Clone + Send + Sync + Unpin {}
}

mod Header {
fn shape(it: turnwright::Header) { match it { turnwright::Header { format, compact, fingerprint, title, generator, seed, fight, sides, free, without, from, skill_labels, status_labels, caps, unit_stats, field, units, lineup, game, .. } => { let _: u64 = format;let _: bool = compact;let _: String = fingerprint;let _: String = title;let _: Option<String> = generator;let _: Option<turnwright::Wide> = seed;let _: turnwright::Wide = fight;let _: Vec<String> = sides;let _: Vec<String> = free;let _: Vec<String> = without;let _: Vec<turnwright::Leg> = from;let _: std::collections::BTreeMap<String, String> = skill_labels;let _: std::collections::BTreeMap<String, String> = status_labels;let _: std::collections::BTreeMap<String, String> = caps;let _: Vec<String> = unit_stats;let _: std::collections::BTreeMap<String, std::collections::BTreeSet<usize>> = field;let _: Option<Vec<turnwright::Unit>> = units;let _: Option<Vec<turnwright::Entrant>> = lineup;let _: Option<Box<serde_json::value::RawValue>> = game; } } }
fn skill_label<'a>(this: &'a turnwright::Header, skill: &'a str) -> &'a str { turnwright::Header::skill_label(this, skill) }
fn status_label<'a>(this: &'a turnwright::Header, status: &'a str) -> &'a str { turnwright::Header::status_label(this, status) }
fn traits() where turnwright::Header: serde::Deserialize<'static> + serde::Serialize + Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Hint {
fn shape(it: turnwright::Hint) { match it { turnwright::Hint { basis, option, rounds, chances, .. } => { let _: turnwright::Basis = basis;let _: Option<usize> = option;let _: Option<u64> = rounds;let _: Vec<f64> = chances; } } }
fn traits() where turnwright::Hint: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Hit {
fn shape(it: turnwright::Hit) { match it { turnwright::Hit { source, target, amount, before, after, raw, .. } => { let _: Option<usize> = source;let _: usize = target;let _: turnwright::Number = amount;let _: turnwright::Number = before;let _: turnwright::Number = after;let _: Option<turnwright::Number> = raw; } } }
fn traits() where turnwright::Hit: serde::Deserialize<'static> + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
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
fn name<'this>(this: &'this turnwright::Narrator, unit: usize) -> String { turnwright::Narrator::name(this, unit) }
fn option<'this>(this: &'this turnwright::Narrator, step: & turnwright::Step) -> String { turnwright::Narrator::option(this, step) }
fn working<'this>(this: &'this turnwright::Narrator) -> Option<&'this turnwright::Working> { turnwright::Narrator::working(this) }
fn tell<'this>(this: &'this mut turnwright::Narrator, event: & turnwright::Event) -> Option<String> { turnwright::Narrator::tell(this, event) }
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
fn sweep<'this>(this: &'this turnwright::Params, grid: & turnwright::lab::Grid, question: & turnwright::lab::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Sweep> { turnwright::Params::sweep(this, grid, question, control) }
fn sweep_share<'this>(this: &'this turnwright::Params, grid: & turnwright::lab::Grid, points: std::ops::Range<u64>, question: & turnwright::lab::Question, control: & turnwright::Control) -> turnwright::Result<Vec<turnwright::lab::Reply>> { turnwright::Params::sweep_share(this, grid, points, question, control) }
fn sweep_from_shares<'this>(this: &'this turnwright::Params, grid: & turnwright::lab::Grid, question: & turnwright::lab::Question, replies: Vec<turnwright::lab::Reply>) -> turnwright::Result<turnwright::lab::Sweep> { turnwright::Params::sweep_from_shares(this, grid, question, replies) }
fn tune<'this>(this: &'this turnwright::Params, axis: & turnwright::lab::Axis, aim: & turnwright::lab::Aim, question: & turnwright::lab::Question, control: & turnwright::Control) -> turnwright::Result<turnwright::lab::Tuning> { turnwright::Params::tune(this, axis, aim, question, control) }
fn open(game: impl AsRef<std::path::Path>) -> turnwright::Result<turnwright::Params> { turnwright::Params::open(game) }
fn builtin(name: & str) -> turnwright::Result<turnwright::Params> { turnwright::Params::builtin(name) }
fn from_text(name: & str, text: & str) -> turnwright::Result<turnwright::Params> { turnwright::Params::from_text(name, text) }
fn load(name: & str, bytes: & [u8], files: & dyn turnwright::Files) -> turnwright::Result<turnwright::Params> { turnwright::Params::load(name, bytes, files) }
fn title<'this>(this: &'this turnwright::Params) -> &'this str { turnwright::Params::title(this) }
fn names<'this>(this: &'this turnwright::Params) -> Vec<String> { turnwright::Params::names(this) }
fn get<'this>(this: &'this turnwright::Params, name: & str) -> turnwright::Result<serde_json::Value> { turnwright::Params::get(this, name) }
fn set<'this>(this: &'this mut turnwright::Params, name: & str, text: & str) -> turnwright::Result<()> { turnwright::Params::set(this, name, text) }
fn set_json<'this>(this: &'this mut turnwright::Params, json: & str) -> turnwright::Result<()> { turnwright::Params::set_json(this, json) }
fn set_from_file<'this>(this: &'this mut turnwright::Params, path: impl AsRef<std::path::Path>) -> turnwright::Result<()> { turnwright::Params::set_from_file(this, path) }
fn set_judge_input<'this>(this: &'this mut turnwright::Params, name: & str, input: impl std::io::Read) -> turnwright::Result<()> { turnwright::Params::set_judge_input(this, name, input) }
fn bind<'this>(this: &'this turnwright::Params) -> turnwright::Result<turnwright::Game> { turnwright::Params::bind(this) }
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
fn comparison<'this>(this: &'this turnwright::Report<'_>, comparison: & turnwright::lab::Comparison) -> String { turnwright::Report::comparison(this, comparison) }
fn odds<'this>(this: &'this turnwright::Report<'_>, odds: & turnwright::odds::Odds) -> String { turnwright::Report::odds(this, odds) }
fn simulation<'this>(this: &'this turnwright::Report<'_>, sim: & turnwright::lab::Simulation) -> String { turnwright::Report::simulation(this, sim) }
fn solution<'this>(this: &'this turnwright::Report<'_>, solution: & turnwright::solve::Solution) -> String { turnwright::Report::solution(this, solution) }
fn sweep<'this>(this: &'this turnwright::Report<'_>, sweep: & turnwright::lab::Sweep) -> String { turnwright::Report::sweep(this, sweep) }
fn new<'a>(game: &'a str, command: &'a str) -> turnwright::Report<'a> { turnwright::Report::new(game, command) }
fn traits() where turnwright::Report<'static>: Clone + std::fmt::Debug + Copy + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Result {
fn alias(it: turnwright::Result<turnwright::Number, turnwright::Number>) -> std::result::Result<turnwright::Number, turnwright::Number> { it }
}

mod Run {
fn shape(it: turnwright::Run) { match it { turnwright::Run { outcome, unused_steps, setup, .. } => { let _: turnwright::Outcome = outcome;let _: usize = unused_steps;let _: turnwright::Setup = setup; } } }
fn traits() where turnwright::Run: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Session {
fn new(control: & turnwright::Control) -> turnwright::Session { turnwright::Session::new(control) }
fn start<'this>(this: &'this mut turnwright::Session, fight: turnwright::Fight) -> turnwright::Result<String> { turnwright::Session::start(this, fight) }
fn fight<'this>(this: &'this turnwright::Session) -> Option<&'this turnwright::Fight> { turnwright::Session::fight(this) }
fn send<'this>(this: &'this mut turnwright::Session, request: & [u8]) -> String { turnwright::Session::send(this, request) }
fn traits() where turnwright::Session: Send + Sync + Unpin {}
}

mod Setup {
fn shape(it: turnwright::Setup) { match it { turnwright::Setup { sides, without, seed, fight, from, .. } => { let _: Vec<String> = sides;let _: Vec<String> = without;let _: Option<u64> = seed;let _: u64 = fight;let _: Option<turnwright::Origin> = from; } } }
fn choosing<T: Into<String>>(sides: impl IntoIterator<Item = T>) -> turnwright::Setup { turnwright::Setup::choosing(sides) }
fn seeded(this: turnwright::Setup, seed: u64) -> turnwright::Setup { turnwright::Setup::seeded(this, seed) }
fn traits() where turnwright::Setup: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::Setup { turnwright::Setup { ..Default::default() } }
}

mod Status {
fn shape(it: turnwright::Status) { match it { turnwright::Status { stacks, time, .. } => { let _: turnwright::Number = stacks;let _: Option<turnwright::Number> = time; } } }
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

mod Unavailable {
fn shape(it: turnwright::Unavailable) { match it { turnwright::Unavailable { skill, label, why, .. } => { let _: String = skill;let _: String = label;let _: String = why; } } }
fn traits() where turnwright::Unavailable: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Unit {
fn shape(it: turnwright::Unit) { match it { turnwright::Unit { name, side, alive, hp, stats, .. } => { let _: String = name;let _: String = side;let _: bool = alive;let _: Option<turnwright::Number> = hp;let _: turnwright::Named<turnwright::Value> = stats; } } }
fn traits() where turnwright::Unit: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod Value {
fn shape(it: turnwright::Value) { match it { turnwright::Value::Null {  } => {  } turnwright::Value::Flag { 0: field_0 } => { let _: bool = field_0; } turnwright::Value::Number { 0: field_0 } => { let _: turnwright::Number = field_0; } turnwright::Value::Name { 0: field_0 } => { let _: String = field_0; } turnwright::Value::List { 0: field_0 } => { let _: Vec<turnwright::Value> = field_0; } _ => {} } }
fn number<'this>(this: &'this turnwright::Value) -> Option<&'this turnwright::Number> { turnwright::Value::number(this) }
fn traits() where turnwright::Value: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + Default + std::fmt::Debug + std::fmt::Display + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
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

mod lab_Aim {
fn shape(it: turnwright::lab::Aim) { match it { turnwright::lab::Aim::First { 0: field_0 } => { let _: String = field_0; } turnwright::lab::Aim::Last { 0: field_0 } => { let _: String = field_0; } turnwright::lab::Aim::Closest { figure, target, exhaustive } => { let _: String = figure;let _: turnwright::Number = target;let _: bool = exhaustive; } _ => {} } }
fn traits() where turnwright::lab::Aim: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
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

mod lab_Comparison {
fn shape(it: turnwright::lab::Comparison) { match it { turnwright::lab::Comparison { fights, win, draw, mean, before, after, seed, partial, stopped, .. } => { let _: u64 = fights;let _: turnwright::Named<turnwright::lab::Difference> = win;let _: turnwright::lab::Difference = draw;let _: turnwright::Named<turnwright::lab::Difference> = mean;let _: turnwright::lab::Simulation = before;let _: turnwright::lab::Simulation = after;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::Comparison: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Counts {
fn shape(it: turnwright::lab::Counts<turnwright::Number>) { match it { turnwright::lab::Counts { win, draw, unfinished, .. } => { let _: turnwright::Named<turnwright::Number> = win;let _: turnwright::Number = draw;let _: turnwright::Number = unfinished; } } }
fn traits() where turnwright::lab::Counts<turnwright::Number>: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Difference {
fn shape(it: turnwright::lab::Difference) { match it { turnwright::lab::Difference { change, interval, clear, example, .. } => { let _: f64 = change;let _: [f64; 2] = interval;let _: bool = clear;let _: Option<u64> = example; } } }
fn traits() where turnwright::lab::Difference: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Grid {
fn new(axes: Vec<turnwright::lab::Axis>, show: Vec<String>) -> turnwright::Result<turnwright::lab::Grid> { turnwright::lab::Grid::new(axes, show) }
fn points<'this>(this: &'this turnwright::lab::Grid) -> u64 { turnwright::lab::Grid::points(this) }
fn traits() where turnwright::lab::Grid: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_HeroRank {
fn shape(it: turnwright::lab::HeroRank) { match it { turnwright::lab::HeroRank { hero, lineups, fights, win, interval, .. } => { let _: String = hero;let _: u64 = lineups;let _: u64 = fights;let _: f64 = win;let _: [f64; 2] = interval; } } }
fn traits() where turnwright::lab::HeroRank: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Lineups {
fn shape(it: turnwright::lab::Lineups) { match it { turnwright::lab::Lineups { sides, pool, each, .. } => { let _: Vec<(String,Option<usize>,)> = sides;let _: Option<Vec<serde_json::Value>> = pool;let _: u64 = each; } } }
fn traits() where turnwright::lab::Lineups: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::lab::Lineups { turnwright::lab::Lineups { ..Default::default() } }
}

mod lab_Point {
fn shape(it: turnwright::lab::Point) { match it { turnwright::lab::Point { at, figures, result, stopped, .. } => { let _: turnwright::Named<turnwright::Value> = at;let _: turnwright::Named<serde_json::Value> = figures;let _: serde_json::Value = result;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::Point: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Question {
fn shape(it: turnwright::lab::Question) { match it { turnwright::lab::Question::Run { 0: field_0, 1: field_1 } => { let _: turnwright::Setup = field_0;let _: Option<turnwright::Plan> = field_1; } turnwright::lab::Question::Sim { 0: field_0 } => { let _: turnwright::lab::Batch = field_0; } turnwright::lab::Question::Solve { 0: field_0, 1: field_1 } => { let _: turnwright::Setup = field_0;let _: turnwright::solve::Question = field_1; } turnwright::lab::Question::Odds { 0: field_0, 1: field_1 } => { let _: turnwright::Setup = field_0;let _: turnwright::odds::Question = field_1; } _ => {} } }
fn traits() where turnwright::lab::Question: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Reply {
fn traits() where turnwright::lab::Reply: serde::Deserialize<'static> + serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Simulation {
fn shape(it: turnwright::lab::Simulation) { match it { turnwright::lab::Simulation { fights, win, draw, unfinished, interval, mean, spread, lengths, counts, examples, reasons, units, unused_skills, ranking, seed, partial, stopped, .. } => { let _: u64 = fights;let _: turnwright::Named<f64> = win;let _: f64 = draw;let _: f64 = unfinished;let _: turnwright::Named<[f64; 2]> = interval;let _: turnwright::Named<Option<f64>> = mean;let _: turnwright::Named<turnwright::lab::Spread> = spread;let _: Vec<(u64,u64,)> = lengths;let _: turnwright::lab::Counts<u64> = counts;let _: turnwright::lab::Counts<Option<u64>> = examples;let _: turnwright::Named<u64> = reasons;let _: Vec<turnwright::lab::UnitFigures> = units;let _: Vec<String> = unused_skills;let _: Vec<turnwright::lab::HeroRank> = ranking;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn traits() where turnwright::lab::Simulation: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_SkillFigures {
fn shape(it: turnwright::lab::SkillFigures) { match it { turnwright::lab::SkillFigures { skill, label, uses, damage, healing, .. } => { let _: String = skill;let _: String = label;let _: f64 = uses;let _: f64 = damage;let _: f64 = healing; } } }
fn traits() where turnwright::lab::SkillFigures: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Spread {
fn shape(it: turnwright::lab::Spread) { match it { turnwright::lab::Spread { deviation, interval, least, least_at, most, most_at, .. } => { let _: f64 = deviation;let _: [f64; 2] = interval;let _: turnwright::Number = least;let _: u64 = least_at;let _: turnwright::Number = most;let _: u64 = most_at; } } }
fn traits() where turnwright::lab::Spread: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Sums {
fn summary<'this>(this: &'this turnwright::lab::Sums) -> turnwright::lab::Simulation { turnwright::lab::Sums::summary(this) }
fn fights<'this>(this: &'this turnwright::lab::Sums) -> u64 { turnwright::lab::Sums::fights(this) }
fn merge<'this>(this: &'this mut turnwright::lab::Sums, other: turnwright::lab::Sums) -> turnwright::Result<()> { turnwright::lab::Sums::merge(this, other) }
fn traits() where turnwright::lab::Sums: serde::Deserialize<'static> + serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Sweep {
fn shape(it: turnwright::lab::Sweep) { match it { turnwright::lab::Sweep { axes, columns, points, seed, partial, stopped, .. } => { let _: Vec<turnwright::lab::AxisValues> = axes;let _: Vec<String> = columns;let _: Vec<turnwright::lab::Point> = points;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped; } } }
fn to_csv<'this>(this: &'this turnwright::lab::Sweep) -> String { turnwright::lab::Sweep::to_csv(this) }
fn traits() where turnwright::lab::Sweep: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Trial {
fn shape(it: turnwright::lab::Trial) { match it { turnwright::lab::Trial { value, figure, .. } => { let _: turnwright::Value = value;let _: Option<f64> = figure; } } }
fn traits() where turnwright::lab::Trial: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_Tuning {
fn shape(it: turnwright::lab::Tuning) { match it { turnwright::lab::Tuning { name, value, result, tried, exhaustive, trials, seed, partial, stopped, stopped_at, .. } => { let _: String = name;let _: Option<turnwright::Value> = value;let _: serde_json::Value = result;let _: u64 = tried;let _: bool = exhaustive;let _: Vec<turnwright::lab::Trial> = trials;let _: Option<turnwright::Wide> = seed;let _: bool = partial;let _: Option<turnwright::Budget> = stopped;let _: Option<turnwright::Value> = stopped_at; } } }
fn traits() where turnwright::lab::Tuning: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod lab_UnitFigures {
fn shape(it: turnwright::lab::UnitFigures) { match it { turnwright::lab::UnitFigures { name, side, survival, damage, healing, skills, .. } => { let _: String = name;let _: Option<String> = side;let _: Option<f64> = survival;let _: f64 = damage;let _: f64 = healing;let _: Vec<turnwright::lab::SkillFigures> = skills; } } }
fn traits() where turnwright::lab::UnitFigures: serde::Serialize + Clone + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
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
fn shape(it: turnwright::odds::Odds) { match it { turnwright::odds::Odds { win, draw, endless, mean, error, states, reasons, survivors, units, distributions, best, policy, .. } => { let _: turnwright::Named<turnwright::odds::Figure> = win;let _: turnwright::odds::Figure = draw;let _: turnwright::odds::Figure = endless;let _: Option<turnwright::Named<turnwright::odds::Figure>> = mean;let _: f64 = error;let _: u64 = states;let _: turnwright::Named<turnwright::odds::Figure> = reasons;let _: Vec<turnwright::odds::Survivors> = survivors;let _: Vec<turnwright::odds::Survival> = units;let _: turnwright::Named<turnwright::odds::Distribution> = distributions;let _: Option<turnwright::odds::Best> = best;let _: Option<turnwright::odds::Policy> = policy; } } }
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
fn traits() where turnwright::odds::Policy: Clone + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod odds_Question {
fn shape(it: turnwright::odds::Question) { match it { turnwright::odds::Question { exact, best, keep_policy, policy, measures, distributions, .. } => { let _: bool = exact;let _: Option<turnwright::odds::Objective> = best;let _: bool = keep_policy;let _: Option<turnwright::odds::Policy> = policy;let _: Option<Vec<String>> = measures;let _: Vec<String> = distributions; } } }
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
fn shape(it: turnwright::solve::Hunt) { match it { turnwright::solve::Hunt { declared, states, complete, counter_examples, .. } => { let _: Vec<String> = declared;let _: u64 = states;let _: bool = complete;let _: Vec<turnwright::solve::CounterExample> = counter_examples; } } }
fn traits() where turnwright::solve::Hunt: serde::Serialize + Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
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
fn shape(it: turnwright::solve::Question) { match it { turnwright::solve::Question { objective, tie_break, goal, count, exhaustive, luck, opening, .. } => { let _: turnwright::solve::Objective = objective;let _: Option<turnwright::solve::Objective> = tie_break;let _: Option<String> = goal;let _: bool = count;let _: bool = exhaustive;let _: Option<turnwright::solve::Luck> = luck;let _: Vec<usize> = opening; } } }
fn traits() where turnwright::solve::Question: Clone + Default + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
fn literal() -> turnwright::solve::Question { turnwright::solve::Question { ..Default::default() } }
}

mod solve_Rolled {
fn shape(it: turnwright::solve::Rolled) { match it { turnwright::solve::Rolled { round, roll, outcome, .. } => { let _: u64 = round;let _: String = roll;let _: i64 = outcome; } } }
fn traits() where turnwright::solve::Rolled: serde::Serialize + Clone + Eq + PartialEq + std::fmt::Debug + Send + Sync + Unpin + std::panic::RefUnwindSafe + std::panic::UnwindSafe {}
}

mod solve_Solution {
fn shape(it: turnwright::solve::Solution) { match it { turnwright::solve::Solution { status, objective, value, rounds, plan, assumes, states, count, tie_break, bound, budget, winner, measures, sides, seed, luck, rolls, .. } => { let _: turnwright::solve::Verdict = status;let _: turnwright::solve::Objective = objective;let _: Option<turnwright::Number> = value;let _: Option<u64> = rounds;let _: Option<Vec<turnwright::Step>> = plan;let _: Vec<String> = assumes;let _: u64 = states;let _: Option<turnwright::solve::Count> = count;let _: Option<turnwright::solve::TieBreak> = tie_break;let _: Option<turnwright::Number> = bound;let _: Option<turnwright::Budget> = budget;let _: Option<String> = winner;let _: turnwright::Named<turnwright::Number> = measures;let _: Vec<String> = sides;let _: Option<turnwright::Wide> = seed;let _: Option<turnwright::solve::Luck> = luck;let _: Vec<turnwright::solve::Rolled> = rolls; } } }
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
