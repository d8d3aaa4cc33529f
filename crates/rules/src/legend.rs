//! What a program's arrays, events and failures mean.

use std::sync::Arc;

use compact_str::CompactString;
use turnwright_ir::{ArrayId, Cells, Program};

use crate::Failure;
use crate::variables::StateArray;

/// The text of each name, by its number. A roster may have a name for each unit, so short ones take no allocation.
pub type NameTexts = Arc<Vec<CompactString>>;

/// A game, lowered.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The code and its data.
    pub program: Program,
    /// How to read what it does.
    pub legend: Legend,
}

/// How to read a running program. Every array that it names is observed, unless its field says otherwise.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    /// The text of every name, by its number.
    pub names: NameTexts,
    /// The sides, in order.
    pub sides: Vec<Side>,
    /// The skills, in order.
    pub skills: Vec<Labelled>,
    /// The statuses, in order.
    pub statuses: Vec<Labelled>,
    /// The units.
    pub units: Units,
    /// Where the ending is left.
    pub ending: Ending,
    /// The measures, in order.
    pub measures: Vec<Measure>,
    /// The shape of each event, by its id.
    pub events: Vec<EventShape>,
    /// The names of the engine's own events in this game's log. Any other is the game's.
    pub log_events: &'static [&'static str],
    /// Each way to fail, by its id.
    pub failures: Vec<Failure>,
    /// The game's `prefer` declarations. Their arrays need not be observed.
    pub preferences: Vec<Preference>,
    /// In a search, the game's `lower_bounds`. Their arrays need not be observed.
    pub lower_bounds: Vec<LowerBound>,
    /// What a batch adds up.
    pub tallies: Option<Tallies>,
    /// All that a fight carries from round to round. Observed under `pause_rounds` or `observe_state`.
    pub saved: Vec<ArrayId>,
    /// What a program has for the sake of a search.
    pub analysis: Analysis,
    /// Whether the program can roll, for the rules or for tactics. An open one may, though some variants never do.
    pub has_dice: bool,
    /// The count of rounds that only `max_rounds` reads, if the game has that rule. It need not be observed.
    pub round_limit: Option<ArrayId>,
    /// The open arrays that hold the units' starting stats, each with how many cells a unit has in it.
    pub unit_inputs: Vec<(ArrayId, usize)>,
    /// Whether some list has no bound that was known on loading, so that it may run out of room.
    pub(crate) has_unbounded_list: bool,
    pub(crate) starting_names: Option<Cells>,
    pub(crate) state: Vec<StateArray>,
}

/// What a program has for the sake of a search. An array that stands alone has one cell.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    /// The index of the side that the program has stopped to ask, or -1 for a draw of a shuffle.
    pub chooser: Option<ArrayId>,
    /// A flag of state: whether declarations are being made, which are secret. There is none if nothing can be.
    pub declaring: Option<ArrayId>,
    /// An input flag: whether to give the menu before each choice. There is none if the dice are seeded, unless the
    /// state is observed.
    pub menus: Option<ArrayId>,
    /// An input flag: whether a playout has begun, in which the free sides follow their tactics and nothing stops.
    pub playout: Option<ArrayId>,
    /// The index that the dice gave, at a draw of a shuffle. Playouts stop there only if a script can hold the order.
    pub drawn: Option<ArrayId>,
    /// For playouts, the stored lists that can be in an order that no side has seen.
    pub shuffled: Vec<ShuffledList>,
    /// For playouts that must imagine what is hidden, the arrays of state that every side sees.
    pub seen: Vec<ArrayId>,
    /// Whether it stops an exploding die that has gone on against great odds, so that it has a greatest outcome.
    pub cuts_explosions: bool,
    /// The starting units whose order no rule can see.
    pub unordered: Vec<usize>,
}

/// A list var, or a list stat of every unit.
#[derive(Clone, Copy, Debug)]
pub struct ShuffledList {
    /// The items. Each owner has the same number of cells.
    pub items: ArrayId,
    /// How many items each owner has.
    pub lengths: ArrayId,
}

/// A side.
#[derive(Clone, Debug)]
pub struct Side {
    /// Its name.
    pub name: String,
    /// Whether the game gives it tactics.
    pub has_tactics: bool,
    /// How it thinks, if its tactics say that it does.
    pub think: Option<crate::Think>,
    /// The skills that its starting units have.
    pub skills: Vec<usize>,
    /// The param that holds its units, or their keys, if one does.
    pub roster: Option<String>,
    /// The table param whose entries those keys name.
    pub catalogue: Option<String>,
}

/// A skill or a status.
#[derive(Clone, Debug)]
pub struct Labelled {
    /// Its name.
    pub name: String,
    /// What people call it, which is its name unless the game says otherwise.
    pub label: String,
}

/// Where units are kept: a cell for each slot. Only `alive` and `side` are observed in a search or a batch.
#[derive(Clone, Debug, Default)]
pub struct Units {
    /// How many units start the fight. Their slots are their ids.
    pub starting: usize,
    /// How many slots there are. Those past `starting` are for summoned units and get used again, so if there are any,
    /// `Purpose::Result` gives every event, and the events are the only full record of the units.
    pub slots: usize,
    /// The id of the unit in each slot, if there are slots for summoned units.
    pub id: Option<ArrayId>,
    /// Its name.
    pub name: ArrayId,
    /// The index of its side.
    pub side: ArrayId,
    /// Whether it lives.
    pub alive: ArrayId,
    /// Its stored stats, before modifiers, in the order declared. `hp` is among them if the game has it, and so is
    /// `key` if units come from a catalogue.
    pub stats: Vec<Stat>,
}

/// The stat that says whether a unit has HP. A game has it only if some of its units have HP and others don't.
pub const HAS_HP: &str = "_has_hp";

/// A stored stat.
#[derive(Clone, Debug)]
pub struct Stat {
    /// Its name.
    pub name: String,
    /// What a cell means. A unit is its slot here.
    pub kind: Kind,
    /// Its value for each slot, or the items of every slot's list.
    pub cells: ArrayId,
    /// For a list, where each slot's items start in `cells`, and how many they are.
    pub list: Option<(ArrayId, ArrayId)>,
    /// The stat that caps it, if one does, for drawing a bar.
    pub max: Option<String>,
}

/// What a number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Itself.
    Number,
    /// False if 0, and true if 1.
    Flag,
    /// An index into [`Legend::names`], or -1 for none.
    Name,
    /// A unit, or -1 for none.
    Unit,
}

/// One-cell arrays that describe the ending.
#[derive(Clone, Debug, Default)]
pub struct Ending {
    /// The index of the side that won, or -1.
    pub winner: ArrayId,
    /// The reason, as a name: `last_side_standing`, `tie`, `stalemate`, `max_rounds`, or one of the game's own.
    pub reason: ArrayId,
    /// The rounds begun, as a running total.
    pub rounds: ArrayId,
    /// Whether the goal was met, if one was given.
    pub goal: Option<ArrayId>,
}

/// A named figure of a finished fight.
#[derive(Clone, Debug)]
pub struct Measure {
    /// Its name.
    pub name: String,
    /// Its one cell.
    pub cell: ArrayId,
    /// Whether it is a running total. If not, it is 0 until the fight ends, so a search can add up either kind by edge.
    pub running: bool,
    /// Whether the rules show that it never goes down, nor ends below 0.
    pub never_negative: bool,
}

/// The events of a log that have a meaning to the engine, in the order that formats added them.
pub const LOG_EVENTS: [&str; 25] = [
    "round",
    "choice",
    "damage",
    "heal",
    "modifier",
    "stat",
    "status",
    "status_field",
    "cooldown",
    "charges",
    "death",
    "revival",
    "replacement",
    "withdrawal",
    "wave",
    "extra_turn",
    "summon",
    "var",
    "fizzle",
    "retarget",
    "skip",
    "immune",
    "note",
    "result",
    "leave",
];

/// The event that follows a roll which the program makes in another form than the game wrote, such as `between` as a
/// die. Its fields are the roll's text, its outcome, and a number for each `{}` of the text. It comes only where the
/// caller answers rolls and gets menus. No game can have an event of this name.
pub const ROLL_EVENT: &str = "roll as written";

/// The shape of an event, whose arguments are its fields in order. A unit is its id here.
///
/// Most events are lines of the log. These are for the caller alone:
/// - `option`: the next option of the coming choice, with the fields of its `choice` event;
/// - `unavailable`: a skill that the coming choice lacks, with `skill`, `label` and `why`;
/// - `item`: one `value` of a list. Those since the last list fill the next event's `List` field;
/// - `print`: one `value` for the judge to print, with nothing around it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EventShape {
    /// Its `event` field.
    pub name: String,
    /// Its other fields.
    pub fields: Vec<(String, Field)>,
}

/// A field of an event.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// One argument.
    One(Kind),
    /// One argument, which is how many of the waiting `item` events it takes, oldest first.
    List,
    /// No argument: the text is always this.
    Text(String),
    /// An object of these fields.
    Record(Vec<(String, Field)>),
}

/// A game's word that more, or less, of something is never worse for the free sides.
#[derive(Clone, Debug)]
pub struct Preference {
    /// The declaration in words, such as `more hp of player`.
    pub text: String,
    /// Whether it is more that is never worse.
    pub more: bool,
    /// The cells that it speaks of, each on its own.
    pub cells: Vec<(ArrayId, usize)>,
}

/// A game's word that a win must take all of a stat off some units, and can take it only so fast.
#[derive(Clone, Debug)]
pub struct LowerBound {
    /// The declaration in words, such as `hp of boss at 20 a round`.
    pub text: String,
    /// The stat's array.
    pub cells: ArrayId,
    /// The slots of the units. Only those that live count.
    pub units: Vec<usize>,
    /// The most that a round takes off their total.
    pub per_round: i64,
}

/// What a batch adds up, over all the fights of one machine. The cell for a slot and a skill is
/// `slot * (skills + 1) + skill`, and the last of a slot's cells is for what no skill did.
#[derive(Clone, Debug)]
pub struct Tallies {
    /// How often the unit used the skill.
    pub uses: ArrayId,
    /// The damage that it dealt.
    pub damage: ArrayId,
    /// The healing that it gave.
    pub healing: ArrayId,
    /// The rest, if [`Options::breakdown`](crate::Options) asks for it.
    pub breakdown: Option<BreakdownTallies>,
}

/// What a breakdown adds up. The first two are laid out as [`Tallies`] are. In the others, the cell for a slot and a
/// status is `slot * (statuses + 1) + status + 1`, and the first of a slot's cells is for no status.
#[derive(Clone, Debug)]
pub struct BreakdownTallies {
    /// The part of the unit's damage that no status dealt.
    pub direct_damage: ArrayId,
    /// The part of its healing that no status gave.
    pub direct_healing: ArrayId,
    /// The part of its damage that the status dealt.
    pub damage: ArrayId,
    /// The part of its healing that the status gave.
    pub healing: ArrayId,
    /// The damage that the status absorbed, on any holder, where the unit applied it.
    pub shielding: ArrayId,
    /// The damage that the unit took.
    pub damage_taken: ArrayId,
    /// The healing that it got.
    pub healing_taken: ArrayId,
    /// The damage that the status kept off it.
    pub absorbed: ArrayId,
    /// Its turns, all under no status.
    pub turns: ArrayId,
    /// Those in which it was stunned, or made to skip.
    pub lost_turns: ArrayId,
    /// How many turns, of any unit, began while it held the status. Under no status are all of the fight's turns.
    pub time_held: ArrayId,
}

impl Tallies {
    pub(crate) fn arrays(&self) -> impl Iterator<Item = ArrayId> {
        let breakdown = self.breakdown.iter().flat_map(|it| it.by_skill().into_iter().chain(it.by_status()));
        [self.uses, self.damage, self.healing].into_iter().chain(breakdown)
    }
}

impl BreakdownTallies {
    /// Those that are laid out by skill, in the order declared.
    pub fn by_skill(&self) -> [ArrayId; 2] {
        [self.direct_damage, self.direct_healing]
    }

    /// Those that are laid out by status, in the order declared.
    pub fn by_status(&self) -> [ArrayId; 9] {
        let Self { damage, healing, shielding, damage_taken, healing_taken, absorbed, .. } = *self;
        [damage, healing, shielding, damage_taken, healing_taken, absorbed, self.turns, self.lost_turns, self.time_held]
    }
}
