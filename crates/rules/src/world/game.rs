//! A game with its data, ready to lower.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use turnwright_budget::{Lease, charge, measure};
use turnwright_syntax::ast::ExprKind;
use turnwright_syntax::{Datum, Mistake, Mistakes, Source};

use super::{Family, Stat, World};
use crate::check::{Checked, check};
use crate::data::Column;
use crate::file::Node;
use crate::lower;
use crate::{Compiled, Files, NoFiles, Options, Params, Purpose, Rules, Side};

/// Rules with their data: all that decides a fight, but the choices and the seed. Cheap to clone.
#[derive(Clone)]
pub struct Game(Arc<BoundGame>, Option<Family>);

/// A fingerprint hashes the params in pieces of about this many bytes, and never holds all of their JSON.
const HASHED_AT_ONCE: usize = 1 << 16;

struct BoundGame {
    world: World,
    bytes: usize,
    sides: OnceLock<Vec<Side>>,
    fingerprint: OnceLock<String>,
    cache: OnceLock<Box<dyn Any + Send + Sync>>,
}

impl Params {
    /// Checks the params against each other, and builds the units.
    pub fn bind(&self) -> Result<Game, Mistakes> {
        let (world, bytes) = measure(|| {
            charge(self.bytes())?;
            World::bind(self)
        })?;
        let (sides, fingerprint, cache) = Default::default();
        Ok(Game(Arc::new(BoundGame { world, bytes, sides, fingerprint, cache }), None))
    }
}

impl Game {
    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.0.world.params.rules
    }

    /// The params.
    pub fn params(&self) -> &Params {
        &self.0.world.params
    }

    pub(super) fn world(&self) -> &World {
        &self.0.world
    }

    /// The variants that it shares programs with, if it has any.
    pub fn family(&self) -> Option<&Family> {
        self.1.as_ref()
    }

    /// The same game, as one of a family.
    pub fn in_family(&self, family: &Family) -> Game {
        Game(self.0.clone(), Some(family.clone()))
    }

    /// The same game, with programs of its own in which nothing is left open.
    pub fn closed(&self) -> Game {
        Game(self.0.clone(), None)
    }

    /// The sides, in order.
    pub fn sides(&self) -> &[Side] {
        self.0.sides.get_or_init(|| {
            self.0
                .world
                .root
                .all("sides")
                .iter()
                .enumerate()
                .map(|(index, side)| self.0.world.side(index, side))
                .collect()
        })
    }

    /// Checks every script, and lowers the game.
    pub fn compile(&self, options: &Options) -> Result<Compiled, Mistakes> {
        let _game = Lease::new(self.bytes())?;
        let (mut compiled, _) = measure(|| lower::compile(&self.0.world, self.checked()?, options))?;
        compiled.legend.sides = self.sides().to_vec();
        Ok(compiled)
    }

    /// Room for what a caller makes of the game, for as long as the game lives. It holds one type, the first asked for.
    pub fn cache<T: Any + Default + Send + Sync>(&self) -> Option<&T> {
        self.0.cache.get_or_init(|| Box::<T>::default()).downcast_ref()
    }

    /// Checks every script, whether or not these params reach it. It then lowers the game, to find the mistakes that
    /// only the values of these params show.
    pub fn check(&self) -> Result<(), Mistakes> {
        self.compile(&Options { purpose: Purpose::Log, compact: Some(true), ..Options::default() }).map(drop)
    }

    /// The mistakes that its format lets pass, since no fight may reach them.
    pub fn warnings(&self) -> Result<&[Mistake], Mistakes> {
        Ok(&self.checked()?.warnings)
    }

    pub(crate) fn checked(&self) -> Result<&Checked, Mistakes> {
        let known = &self.params().values.checked;
        if let Some(checked) = known.get() {
            return Ok(checked);
        }
        let (checked, _) = measure(|| check(&self.0.world))?;
        Ok(known.get_or_init(|| checked))
    }

    /// The sides that have no units, and can summon none.
    pub fn empty_sides(&self) -> impl Iterator<Item = &str> {
        let sides = self.0.world.side_names().iter().enumerate();
        sides.filter(|&(side, _)| self.0.world.roster.members(side).is_empty()).map(|(_, name)| &**name)
    }

    /// How many units start a fight.
    pub fn starting_units(&self) -> usize {
        self.0.world.roster.starting
    }

    /// The index of the side that a slot belongs to.
    pub fn side_of(&self, slot: usize) -> usize {
        Column::whole(&self.0.world.roster.side, slot) as usize
    }

    /// The name of a starting unit.
    pub fn name_of(&self, slot: usize) -> &str {
        let World { roster, names, .. } = &self.0.world;
        roster.stat("name").map_or("", |name| names.text(Column::whole(name.values.cells(), slot)))
    }

    /// Whether some skill has a cost in this stat or var.
    pub fn is_spent(&self, name: &str) -> bool {
        let World { tables, skills, .. } = &self.0.world;
        tables[*skills].spec.columns.iter().any(|column| column.name.strip_prefix("cost.") == Some(name))
    }

    /// The skills that a starting unit has, each once.
    pub fn skills_of(&self, slot: usize) -> Vec<usize> {
        self.0.world.skills_of(slot)
    }

    /// About how many bytes it holds: its rules, its params and its units.
    pub fn bytes(&self) -> usize {
        self.0.bytes
    }

    /// About how many bytes a list of its starting units takes in an answer, where each has its own copy of its names.
    pub fn unit_list_bytes(&self) -> Result<usize, Mistakes> {
        const UNIT_BYTES: usize = 128;
        const VALUE_BYTES: usize = 48;
        let World { roster, names, .. } = &self.0.world;
        let side_bytes = self.0.world.side_names().iter().map(|side| side.len()).max().unwrap_or(0);
        let mut total = roster.starting.saturating_mul(UNIT_BYTES + side_bytes);
        for stat in roster.stats.iter().filter(|stat| stat.given || stat.spec.name == "name") {
            total =
                total.saturating_add(stat.values.expanded_bytes(&stat.spec, roster.starting, names, VALUE_BYTES)?);
        }
        Ok(total)
    }

    /// About how many bytes [`write_json`](Game::write_json) appends.
    pub fn json_bytes(&self) -> Result<usize, Mistakes> {
        let files: usize = self.rules().0.texts.iter().map(|(_, text)| text.len()).sum();
        Ok(self.params().json_bytes()?.saturating_add(files))
    }

    /// Hex digits that identify the rules and the data. Comments, layout and file names don't count.
    pub fn fingerprint(&self) -> String {
        let hash = || {
            let mut rules = String::new();
            self.0.world.root.write_canonical(&mut rules);
            let (mut bytes, mut hasher) = (rules.into_bytes(), blake3::Hasher::new());
            self.params().write_json(&mut bytes, &mut |bytes| {
                if bytes.len() >= HASHED_AT_ONCE {
                    hasher.update(bytes);
                    bytes.clear();
                }
            });
            hasher.update(&bytes).finalize().to_hex().to_string()
        };
        self.0.fingerprint.get_or_init(hash).clone()
    }

    /// Appends one JSON object that holds the whole game, with its params and tables.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        let mut files = serde_json::Map::new();
        files.extend(self.rules().0.texts.iter().map(|(name, text)| (name.clone(), text.as_str().into())));
        out.extend(format!("{{\"files\":{},\"params\":", serde_json::Value::from(files)).bytes());
        self.params().write_json(out, &mut |_| {});
        out.push(b'}');
    }

    /// Reads what `write_json` wrote. It opens no file.
    pub fn from_json(name: &str, json: &str) -> Result<Game, Mistakes> {
        measure(|| Game::params_from_json(name, json))?.0.bind()
    }

    fn params_from_json(name: &str, json: &str) -> Result<Params, Mistakes> {
        charge(json.len())?;
        let game = Datum::from_json(&Source::whole(name, json))?;
        let broken = || Mistake::at(&game.span, "this is no game: it needs `files` and `params`");
        let (files, values) = game.get("files").zip(game.get("params")).ok_or_else(broken)?;
        let main = files.members().first().ok_or_else(broken)?;
        let mut params =
            Rules::read(&main.key, main.value.text().ok_or_else(broken)?.as_bytes(), &Embedded(files), true)?
                .defaults();
        params.set_all(values, &NoFiles)?;
        Ok(params)
    }
}

struct Embedded<'a>(&'a Datum);

impl Files for Embedded<'_> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.0.get(path).and_then(Datum::text).map(Vec::from).ok_or_else(|| "it isn't among the game's files".into())
    }
}

impl World {
    fn side(&self, index: usize, node: &Node) -> Side {
        let roster = &self.roster;
        let column = |name| roster.stat(name).map(|stat| &stat.values);
        let members = || {
            roster
                .members(index)
                .iter()
                .map(|&slot| slot as usize)
                .filter(|&slot| slot < roster.starting)
                .collect::<Vec<_>>()
        };
        let own_tactics = roster.stat("tactics").is_some_and(|stat| stat.given);
        let has_tactics = match column("tactics").filter(|_| own_tactics || node.get("tactics").is_some()) {
            Some(tactics) => {
                members().iter().any(|&slot| Column::whole(tactics.cells(), slot) >= 0) || members().is_empty()
            }
            None => false,
        };
        let mut skills: Vec<usize> = match column("skills").filter(|skills| !skills.cells().is_empty()) {
            Some(_) => members().into_iter().flat_map(|slot| self.skills_of(slot)).collect(),
            None => Vec::new(),
        };
        skills.sort_unstable();
        skills.dedup();
        let param = node.formula("units").and_then(|units| match &units.body.kind {
            ExprKind::Name(name) => {
                self.param(name).filter(|&at| !self.tables[at].spec.is_record()).map(|_| name.clone())
            }
            _ => None,
        });
        let name = self.side_names()[index].to_string();
        let catalogue = super::lineup::catalogues(node).first().map(|&(table, _)| table.into());
        Side { name, has_tactics, think: self.think_of(node), skills, roster: param, catalogue }
    }

    /// The skills that the unit in a slot starts with, each once.
    pub(crate) fn skills_of(&self, slot: usize) -> Vec<usize> {
        let names = self.roster.stat("skills").into_iter().flat_map(move |stat| stat.values.numbers(slot));
        names.filter_map(|name| self.skill_named(name.to_i64()?)).fold(Vec::new(), |mut skills, skill| {
            skills.extend((!skills.contains(&skill)).then_some(skill));
            skills
        })
    }

    /// Whether a unit's list of skills can ever name one twice.
    pub(crate) fn may_repeat_skills(&self) -> bool {
        let repeats = |stat: &Stat, row| stat.values.numbers(row).count() > self.skills_of(row).len();
        let mut rows = 0..self.roster.slots + self.roster.summons.len();
        let skills = self.roster.stat("skills");
        *self.repeats_skills.get_or_init(|| {
            skills
                .is_some_and(|it| it.most.is_some() || it.values.cells().len() > 1 && rows.any(|row| repeats(it, row)))
        })
    }
}
