//! The format of a game file, as data. The reader and the JSON Schema both follow it.

use super::shape::{Key, Mode, Shape, Sort, key};

const SCRIPT: Shape = Shape::Formula(Mode::Script);
const FORMULA: Shape = Shape::Formula(Mode::Pure);
const JUDGEMENT: Shape = Shape::Formula(Mode::Tactic);
const NAMES: Shape = Shape::Many(&Shape::Text);
const NAMES_OR_FORMULA: Shape = Shape::Either(&FORMULA, &NAMES);
const FORMULAS: Shape = Shape::Map(&FORMULA);

pub(crate) static GAME: Shape = Shape::Record(&[
    key("format", Shape::Data, "The version of the format, which is 2 for a new game."),
    key("title", Shape::Text, "What the game is, in a line.").not_a_rule(),
    key("extends", NAMES, "Built-in turn orders or games, or paths to game files, that this one builds on.")
        .naming(&[Sort::BuiltIn])
        .not_a_rule(),
    key("params", Shape::Map(&Shape::Short("default", &PARAM)), "All that a user may set from outside.")
        .naming(&[Sort::Param]),
    key("requires", Shape::Many(&Shape::Short("that", &REQUIREMENT)), "Conditions across the params."),
    key("stats", Shape::Map(&Shape::Short("default", &STAT)), "The values of a unit.").naming(&[Sort::Stat]),
    key("vars", Shape::Map(&Shape::Short("default", &STAT)), "Values that belong to the whole fight.")
        .naming(&[Sort::Var]),
    key("sides", Shape::Many(&SIDE), "The sides, in order."),
    key("roster", ROSTER, "One table that holds the units of every side."),
    key("field", FORMULA, "How many of a side's units are on the field at once. The rest wait in reserve."),
    key("replacement", REPLACEMENT, "Who replaces a unit that leaves the field: the next reserve, or one chosen.")
        .since_2(),
    key("targets", Shape::Map(&SCRIPT), "The game's own words for a skill's target.").since_2(),
    key("every_skill", EVERY_SKILL, "What skills have in common, and a table of more skills."),
    key("skills", Shape::Map(&Shape::Short("do", &Shape::Open(SKILL))), "The skills.").naming(&[Sort::Skill]),
    key("statuses", Shape::Map(&STATUS), "The statuses, in the order that their triggers run.").naming(&[Sort::Status]),
    key("clocks", NAMES, "Status clocks that the game fires itself, with tick(clock)."),
    key("on", Shape::Record(HOOKS.split_at(STATUS_ONLY_HOOKS).1), "Fight-wide triggers."),
    key("functions", Shape::Map(&SCRIPT), "Formulas and procedures. Each key is a head, such as \"blow(a, b)\"."),
    key("tactics", Shape::Map(&TACTICS), "Named ways of choosing.").naming(&[Sort::Tactics]),
    key("round", SCRIPT, "The turn order: what happens in a round."),
    key("declarations", FORMULA, "How many actions a unit can have declared at once. It is 1 unless given.").since_2(),
    key("deaths", Shape::Word(&["at_once", "turn_end", "round_end"]), "").only_in_1(),
    key("deaths", Shape::Word(&["at_once", "skill_end", "turn_end", "round_end"]), "When deaths are settled.")
        .since_2(),
    key("timing", TIMING, "Rules of timing on which games differ. Each holds unless it is set to false.").since_2(),
    key("dead_when", FORMULA, "The test for death, on the stats of self. It is self.hp <= 0 unless given."),
    key("ending", SCRIPT, "Replaces last_side_standing(). It runs after deaths, turns and rounds."),
    key("tie", FORMULA, "The side that wins if every side falls at once. It is a draw unless given."),
    key("max_rounds", FORMULA, "The fight is a draw after this many rounds."),
    key("measures", Shape::Map(&Shape::Short("formula", &MEASURE)), "Named figures of a finished fight.")
        .naming(&[Sort::Measure]),
    key("prefer", Shape::Many(&PREFERENCE), "What is never worse to have more, or less, of.").not_a_rule(),
    key("lower_bounds", Shape::Many(&LOWER_BOUND), "How fast a side can be beaten, at most.").not_a_rule().since_2(),
    key("checks", Shape::Many(&CHECK), "Questions whose answers `check` guards.").not_a_rule(),
    key("questions", Shape::Map(&Shape::Short("ask", &QUESTION)), "What `report` answers, by name.")
        .not_a_rule()
        .since_2(),
    key("judge", JUDGE, "A plain text layout for `judge`.").not_a_rule(),
]);

const REPLACEMENT: Shape = Shape::Word(&["next", "choice"]);

const TIMING: Shape = Shape::Record(&[
    key("scripts_finish", Shape::Flag, "Death triggers, replacements and the ending wait for a skill or a trigger.")
        .or_true(),
    key("new_statuses_wait", Shape::Flag, "A status doesn't age in the turn or the tick that applied it.").or_true(),
    key("refresh_keeps_longer", Shape::Flag, "Applying a status again never shortens it.").or_true(),
    key("remove_on_death", Shape::Flag, "A status's on.remove runs when its holder dies.").or_true(),
    key("stun_stops_hits", Shape::Flag, "A unit that is stunned in the middle of a skill makes no more hits.")
        .or_true(),
    key("taunt_redirects", Shape::Flag, "A taunt draws an attack that was declared before it.").or_true(),
]);

pub(crate) const TYPES: &[&str] = &[
    "number", "whole", "flag", "name", "unit", "skill", "status", "formula", "numbers", "wholes", "names", "units",
    "skills", "statuses",
];

const TYPE: Key = key("type", Shape::Word(TYPES), "The type, where the default doesn't show it.").optional();
const ABOUT: Key = key("about", Shape::Text, "What it means.").not_a_rule();
const OPTIONS: Key = key("options", NAMES, "The only names allowed. Scripts may write them without quotes.");
const MIN: Key = key("min", Shape::Data, "The least allowed.");
const MAX: Key = key("max", Shape::Data, "The most allowed.");
const ABOVE: Key = key("above", Shape::Data, "It must be more than this.");
const IN: Key = key("in", Shape::Text, "A table, one of whose keys it must be.").naming(&[Sort::Table]);
const QUIET: Key = key("quiet", Shape::Flag, "Keeps its changes out of the narration.").since_2();
const LENGTH: Key = key("length", Shape::Data, "How many items a list must have.").since_2();
const DISTINCT: Key = key("distinct", Shape::Flag, "Whether a list's items must all differ.").since_2();

const PARAM: Shape = Shape::Record(&[
    key("default", Shape::Data, "Its value unless set. For a table: rows, a file's path, or CSV text.").not_a_rule(),
    TYPE,
    ABOUT,
    OPTIONS,
    MIN,
    MAX,
    ABOVE,
    IN,
    LENGTH,
    DISTINCT,
    key("optional", Shape::Flag, "Whether it may be left unset. It is then none, or an empty list or table.").since_2(),
    key("fields", Shape::Map(&Shape::Short("default", &COLUMN)), "Makes it a record of these fields.").since_2(),
    key("columns", Shape::Map(&Shape::Short("type", &COLUMN)), "Makes it a table of these columns."),
    key("sorted", Shape::Flag, "Whether a list of keys is kept in the order of the table that they are in.").since_2(),
    key("key", NAMES, "The columns that tell its rows apart, for table[key]."),
    key("like", Shape::Text, "An earlier table, whose columns and key it starts with.")
        .naming(&[Sort::Table])
        .not_a_rule()
        .since_2(),
    key("book", Shape::Text, "The param that holds the path of the table's workbook.")
        .naming(&[Sort::Param])
        .not_a_rule()
        .since_2(),
    key("sheet", Shape::Text, "The table's sheet in that workbook.").not_a_rule().since_2(),
    key("only_headers", Shape::Flag, "Whether columns are found by their `headers` alone.").not_a_rule().since_2(),
]);

const COLUMN: Shape = Shape::Record(&[
    key("default", Shape::Data, "The value of an empty cell."),
    TYPE,
    ABOUT,
    OPTIONS,
    MIN,
    MAX,
    ABOVE,
    IN,
    LENGTH,
    DISTINCT,
    key("optional", Shape::Flag, "Whether a cell may be empty though there is no default."),
    key("headers", NAMES, "Other headings that the column may have in a spreadsheet.").not_a_rule(),
]);

const REQUIREMENT: Shape = Shape::Record(&[
    key("that", FORMULA, "What must be true of the params.").required(),
    key("message", Shape::Text, "What to say if it isn't.").not_a_rule(),
]);

const STAT: Shape = Shape::Record(&[
    key("default", Shape::Data, "Its starting value, or a formula for it."),
    TYPE,
    ABOUT,
    OPTIONS,
    key("min", FORMULA, "It never goes below this."),
    key("max", FORMULA, "It never goes above this."),
    key("formula", FORMULA, "Makes it a derived stat, worked out whenever it is read."),
    key("most", FORMULA, "Lets a list change, and gives its greatest length."),
    QUIET,
    key("secret", Shape::Flag, "Hides a stat from other sides in `play`, or a var from every side.").since_2(),
]);

const UNITS: Shape = Shape::Either(&FORMULA, &Shape::Many(&UNIT));
const CATALOGUE_1: Key = key("catalogue", Shape::Text, "").only_in_1();
const CATALOGUE: Key =
    key("catalogue", NAMES, "Tables whose entries the units name by their `key`.").naming(&[Sort::Table]).since_2();

const UNIT: Shape = Shape::Open(&[
    key("count", FORMULA, "How many such units there are. `it` is 1, 2 and so on."),
    key("each", FORMULA, "A list, with one such unit for each item. `it` is the item."),
]);

const SIDE: Shape = Shape::Record(&[
    key("name", Shape::Text, "Its name.").required(),
    key("units", UNITS, "Its units: written out, or a formula that gives rows of a table.").naming(&[Sort::Stat]),
    CATALOGUE_1,
    CATALOGUE,
    key("tactics", Shape::Either(&Shape::Text, &TACTICS), "Its tactics, their name, or a param that holds it.")
        .naming(&[Sort::Tactics]),
    key("field", FORMULA, "How many of its units are on the field at once."),
    key("replacement", REPLACEMENT, "Who replaces a unit that leaves its field.").optional().since_2(),
    key("room", FORMULA, "How many summoned units it can have alive at once."),
    key("summons", UNITS, "What it can summon, by key or by name.").naming(&[Sort::Stat]),
]);

const ROSTER: Shape = Shape::Record(&[
    key("units", FORMULA, "A formula that gives rows of a table.").required(),
    key("side", Shape::Text, "The column that names each row's side.").required(),
    CATALOGUE_1,
    CATALOGUE,
]);

pub(crate) const SKILL: &[Key] = EVERY_SKILL_KEYS.split_at(2).1;
const EVERY_SKILL: Shape = Shape::Record(EVERY_SKILL_KEYS);
const EVERY_SKILL_KEYS: &[Key] = &[
    key("from", Shape::Text, "A table with a skill in each row.").naming(&[Sort::Table]),
    key("fields", Shape::Map(&Shape::Short("default", &FIELD)), "The game's own fields of a skill."),
    key("label", Shape::Text, "What people call it."),
    ABOUT,
    key("target", SCRIPT, "enemy, ally, self, all_enemies and so on; one(list); each(list); or a unit."),
    key("cost", FORMULAS, "What it takes from each stat of its user, or from a var.").naming(&[Sort::Stat, Sort::Var]),
    key("cooldown", FORMULA, "How many of its user's turns must start before it is used again."),
    key("charges", FORMULA, "How often each unit can use it."),
    key("when", FORMULA, "A condition on self and target."),
    key("hits", SCRIPT, "How many times its effect runs."),
    key("priority", FORMULA, "Higher goes first, where actions are declared."),
    key("if_gone", Shape::Word(&["fizzle", "retarget"]), "What it does if its target has gone.").optional(),
    key("tags", NAMES, "Groups that it belongs to."),
    key("do", SCRIPT, "Its effect on each target."),
];

const FIELD_DEFAULT: Key = key("default", Shape::Data, "Its value unless given.");
const FIELD: Shape = Shape::Record(&[FIELD_DEFAULT, TYPE, ABOUT, OPTIONS]);
const STATUS_FIELD: Shape = Shape::Record(&[FIELD_DEFAULT, TYPE, ABOUT, OPTIONS, QUIET]);

const STATUS: Shape = Shape::Record(&[
    key("label", Shape::Text, "What people call it."),
    ABOUT,
    key("from", Shape::Text, "A table. The entry then stands for a status in each of its rows.")
        .naming(&[Sort::Table])
        .since_2(),
    key("instances", Shape::Word(&["one", "source", "application"]), "How many a unit can hold: one, or one for each.")
        .since_2(),
    key("most", FORMULA, "The most instances, or rows of the table, that a unit can hold at once.").since_2(),
    key("lasts", SCRIPT, "How many ticks of its clock it lasts. It has no limit unless given."),
    key("clock", Shape::Text, "The start or end of a round, a turn or the source's turn, or one of `clocks`.")
        .naming(&[Sort::Clock])
        .or("round_end"),
    key("stacking", Shape::Word(&["refresh", "ignore", "extend", "stack", "replace"]), "What applying it again does."),
    key("max_stacks", FORMULA, "The most stacks."),
    key("tags", NAMES, "Groups that it belongs to."),
    key("add", FORMULAS, "Adds to stats.").naming(&[Sort::Stat]),
    key("increase", FORMULAS, "Raises stats by a share. Shares are summed.").naming(&[Sort::Stat]),
    key("multiply", FORMULAS, "Multiplies stats.").naming(&[Sort::Stat]),
    key("set", FORMULAS, "Replaces stats.").naming(&[Sort::Stat]),
    key("stuns", Shape::Either(&FORMULA, &Shape::Flag), "Whether its holder loses its turns."),
    key("taunts", Shape::Either(&FORMULA, &Shape::Flag), "Whether enemies that pick one target must pick its holder."),
    key("silences", NAMES, "").only_in_1(),
    key("silences", NAMES_OR_FORMULA, "Skills or tags that its holder can't use, or a formula on skill.")
        .naming(&[Sort::Skill])
        .since_2(),
    key("immune_to", NAMES, "").only_in_1(),
    key("immune_to", NAMES_OR_FORMULA, "Statuses or tags that its holder can't get, or a formula on changed.")
        .naming(&[Sort::Status])
        .since_2(),
    key("fields", Shape::Map(&Shape::Short("default", &STATUS_FIELD)), "Values that each holder's status carries."),
    key("on", Shape::Record(HOOKS), "Its triggers."),
]);

const TRIGGERS: Shape = Shape::Many(&Shape::Short("do", &TRIGGER));
const TRIGGER: Shape = Shape::Record(&[
    key("do", SCRIPT, "What it does.").required(),
    key("chain", Shape::Flag, "Whether what a reaction does can set off more reactions."),
    key("label", Shape::Text, "What to call it when a figure is explained."),
]);

const STATUS_ONLY_HOOKS: usize = 4;
pub(crate) const HOOKS: &[Key] = &[
    key("apply", TRIGGERS, "This status has been applied."),
    key("tick", TRIGGERS, "This status's clock ticks, before its time drops."),
    key("expire", TRIGGERS, "This status has run out."),
    key("remove", TRIGGERS, "This status has run out or been removed."),
    key("fight_start", TRIGGERS, "Before the first round."),
    key("fight_end", TRIGGERS, "The fight is decided."),
    key("round_start", TRIGGERS, "A round starts."),
    key("round_end", TRIGGERS, "A round ends."),
    key("turn_start", TRIGGERS, "The turn of self starts."),
    key("turn_end", TRIGGERS, "The turn of self ends."),
    key("use", TRIGGERS, "self has paid for skill, whose effect comes next."),
    key("used", TRIGGERS, "self has used skill, which reached targets.").since_2(),
    key("no_move", TRIGGERS, "self has no skill to use."),
    key("outgoing_damage", TRIGGERS, "self is about to deal amount, which this may change."),
    key("incoming_damage", TRIGGERS, "self is about to take amount, which this may change."),
    key("dealt_damage", TRIGGERS, "self has dealt amount to target."),
    key("damaged", TRIGGERS, "self has taken amount from source."),
    key("outgoing_healing", TRIGGERS, "self is about to heal target by amount, which this may change."),
    key("incoming_healing", TRIGGERS, "self is about to be healed by amount, which this may change."),
    key("healed", TRIGGERS, "self has been healed by amount."),
    key("kill", TRIGGERS, "self has killed target."),
    key("death", TRIGGERS, "self has died, killed by source."),
    key("enter", TRIGGERS, "self has come onto the field."),
    key("leave", TRIGGERS, "self has left the field alive.").since_2(),
    key("status_applied", TRIGGERS, "self has got the status named changed."),
    key("status_removed", TRIGGERS, "self has lost the status named changed."),
    key("wave", TRIGGERS, "The next wave of side is about to enter."),
];

const TACTICS: Shape = Shape::Record(&[
    ABOUT,
    key("phases", Shape::Many(&PHASE), "Other tactics, of which the first whose condition holds takes over."),
    key("script", JUDGEMENT, "A list of skills, used one a turn.").naming(&[Sort::Skill]),
    key("repeat", FORMULA, "Whether the script starts again.").or("false"),
    key("when_out", Shape::Word(&["wait", "draw"]), "What happens when the script runs out."),
    key("priority", Shape::Many(&Shape::Short("use", &RULE)), "Rules, of which the first that applies is followed."),
    key("score", JUDGEMENT, "A formula on skill and target. The highest is used, the first listed on a tie."),
    key("weight", JUDGEMENT, "A formula on skill and target, which weighs a random pick."),
    key("weights", Shape::Map(&JUDGEMENT), "The weight of each skill in a random pick.").naming(&[Sort::Skill]),
    key("aim", JUDGEMENT, "Gives one of targets. It is the first unless given."),
    key("answers", Shape::Map(&JUDGEMENT), "For each prompt of choose(), gives one of options."),
    key("think", FORMULA, "The playouts that the side spends on a choice. The other keys guide the playouts.")
        .since_2(),
    key("minimize", Shape::Text, "A measure, or rounds, that a thinker keeps low in place of playing to win.")
        .naming(&[Sort::Measure])
        .since_2(),
    key("maximize", Shape::Text, "A measure, or rounds, that a thinker raises in place of playing to win.")
        .naming(&[Sort::Measure])
        .since_2(),
]);

const PHASE: Shape = Shape::Record(&[
    key("when", JUDGEMENT, "A condition on self.").or("true"),
    key("tactics", Shape::Text, "The tactics to follow.").naming(&[Sort::Tactics]).required(),
]);

const RULE: Shape = Shape::Record(&[
    key("use", Shape::NameOrFormula(Mode::Tactic), "A skill, or a list of them.").naming(&[Sort::Skill]).required(),
    key("when", JUDGEMENT, "A condition on self, skill and target.").or("true"),
    key("aim", JUDGEMENT, "Gives one of targets."),
]);

const MEASURE: Shape = Shape::Record(&[
    key("formula", FORMULA, "Worked out when the fight ends."),
    key("total", Shape::Flag, "Makes it a running total, which rules add to with +=."),
    ABOUT,
]);

const PREFERENCE: Shape = Shape::Record(&[
    key("more", Shape::Text, "A stat, var or status of which more is never worse.").naming(&[
        Sort::Stat,
        Sort::Var,
        Sort::Status,
    ]),
    key("less", Shape::Text, "A stat, var or status of which less is never worse.").naming(&[
        Sort::Stat,
        Sort::Var,
        Sort::Status,
    ]),
    key("of", Shape::Text, "The side whose units it speaks of.").naming(&[Sort::Side]),
]);

const LOWER_BOUND: Shape = Shape::Record(&[
    key("stat", Shape::Text, "A stat that a win must bring to 0 for each living unit of a side.").required(),
    key("of", Shape::Text, "That side.").required(),
    key("per_round", FORMULA, "The most that one round can take off their total.").required(),
]);

const CHECK: Shape = Shape::Record(&[
    key("name", Shape::Text, "What it guards.").required(),
    key("ask", Shape::Text, "A command and its flags, such as \"sim -n 10000 --seed 1\".").required(),
    key("set", Shape::Data, "Params to set first.").naming(&[Sort::Param]),
    key("expect", Shape::Text, "A condition on the answer.").required(),
]);

const QUESTION: Shape = Shape::Record(&[
    key("ask", Shape::Data, "A command and its flags, such as \"sim -n 5000\", or a request as a table.").required(),
    key("set", Shape::Data, "Params to set first.").naming(&[Sort::Param]),
    key("about", Shape::Text, "A remark for the report's reader."),
]);

const JUDGE: Shape = Shape::Record(&[
    key("input", Shape::Many(&INPUT), "What the text holds, in order, with white space between."),
    key("yes", Shape::Text, "The word for true.").or("true"),
    key("no", Shape::Text, "The word for false.").or("false"),
    key("output", SCRIPT, "Runs when the fight ends, and calls print(value).").required(),
]);

const INPUT: Shape = Shape::Record(&[
    key("value", Shape::Text, "A param, as one word.").naming(&[Sort::Param]),
    key("count", NAMES, "The length of these tables or lists, as one word.").naming(&[Sort::Param]),
    key("rows", Shape::Text, "The rows of a table, or the items of a list.").naming(&[Sort::Param]),
    key("columns", NAMES, "Which columns each row gives. It is all of them unless given."),
]);
