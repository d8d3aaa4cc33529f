//! Intrinsics that describe the game, its units, and the place where the code runs.

use std::sync::Arc;

use turnwright_ir::BinaryOp;

use super::intrinsics;
use crate::Purpose;
use crate::data::Item;
use crate::file::Node;
use crate::lower::value::{Among, List, Type, Value};
use crate::lower::{Lowered, Lowerer, Nest};
use crate::world::Stat;

intrinsics! {
    /// What the prelude can ask about the game.
    OfGame {
        Has = _has(part, key);
        Entries = _entries(part);
        HasStat = _has_stat(name);
        /// Whether any unit gives this stat.
        Given = _given(name);
        /// Whether anything has a trigger on this hook.
        Hooked = _hooked(hook);
        MayRepeatSkills = _may_repeat_skills();
        SkillsWith = _skills_with(key);
        SkillsNamed = _skills_named(names);
        IsTakenAway = _is_taken_away(skill);
        CanPay = _can_pay(unit, skill);
        AllTactics = _all_tactics();
        Tactics = _tactics(name);
        NameOf = _name_of(tactics);

        IsSmall = _is_small();
        Summons = _summons();
        HasSpareSlots = _has_spare_slots();
        Side = _side(side);
        IsFree = _is_free(side);
        /// Those from a place on.
        Members = _members(side) [first];
        ListsByRank = _lists_by_rank();
        /// The members of its own side, or else of the other of two.
        SideByRank = _side_by_rank(unit, is_own);
        StartingCount = _starting_count(side);
        Everyone = _everyone();
        Slots = _slots();
        Starting = _starting();
        Slot = _slot(unit);
        /// Its place among its side's members.
        Rank = _rank(unit);
        NoUnit = _no_unit() [side];
        /// The names of the vars, and of the stats, that can be given units.
        LinkVars = _link_vars();
        LinkStats = _link_stats();

        IsSearched = _is_searched();
        Resumed = _resumed();
        Deferred = _deferred();
        Held = _held();
        Muted = _muted();
        /// Whether this is inside a skill's effect or a trigger.
        InScript = _in_script();
        /// How many `_nested` blocks of this kind it is inside, up to 2.
        Nesting = _nesting(what);
        Actor = _actor();
        Skill = _skill();
        /// The status whose trigger is running, as a number for `_caused_by`.
        Cause = _cause();
        Logs = _logs();
        BreaksDown = _breaks_down();
        ShowsMenus = _shows_menus();
        ExplainsMenus = _explains_menus();
        KeepsSecrets = _keeps_secrets();
        HasPlayouts = _has_playouts();
        InPlayout = _in_playout();
        OffersDraws = _offers_draws();
        RoundsBegun = _rounds_begun();
        RoundForLimit = _round_for_limit();
    }
}

impl Lowerer<'_> {
    pub(super) fn of_game(&mut self, intrinsic: OfGame, args: &[Value]) -> Lowered<Value> {
        let (world, setting) = (self.world, self.context.setting);
        let word = args.last().map(|arg| self.word(arg)).unwrap_or_default();
        let roster = &world.roster;
        Ok(match intrinsic {
            OfGame::Has => Value::truth(self.node(&args[0])?.get(&word).is_some()),
            OfGame::Entries => {
                let entries = self.node(&args[0])?.children();
                Value::List(List::plain(entries.iter().map(|it| self.name(&it.name)).collect::<Vec<_>>()))
            }
            OfGame::HasStat => Value::truth(roster.stat(&word).is_some()),
            OfGame::Given => Value::truth(roster.stat(&word).is_some_and(|stat| !stat.values.cells().is_empty())),
            OfGame::Hooked => Value::truth(world.is_hooked(&word)),
            OfGame::MayRepeatSkills => Value::truth(world.may_repeat_skills()),
            OfGame::SkillsWith => {
                let column = format!("_{word}_index");
                let rows = world.skill_column(&column).enumerate().filter(|&(_, index)| index >= 0);
                Value::List(List::plain(rows.map(|(row, _)| Value::row(world.skills, row))))
            }
            OfGame::SkillsNamed => Value::List(self.skills_named(&args[0])?),
            OfGame::IsTakenAway => Value::flag(self.is_taken_away(&args[0])?),
            OfGame::CanPay => self.can_pay(&args[0], &args[1])?,
            OfGame::AllTactics => {
                nodes(world.tactics.iter().filter(|(name, _)| self.may_be_followed(name)).map(|(_, node)| node))
            }
            OfGame::Tactics => {
                let tactics = world.tactics.iter().find(|(name, _)| *name == word);
                tactics.map_or(Value::none(), |(_, node)| Value::Node(node.clone()))
            }
            OfGame::NameOf => {
                let node = self.node(&args[0])?;
                self.name(world.tactics.iter().find(|(_, other)| Arc::ptr_eq(node, other)).map_or("", |(name, _)| name))
            }

            OfGame::IsSmall => Value::truth(self.is_small()),
            OfGame::Summons => Value::truth(roster.slots > roster.starting || !roster.summons.is_empty()),
            OfGame::HasSpareSlots => Value::truth(world.has_spare_slots()),
            OfGame::Side => Value::Node(world.root.all("sides")[self.known_index(&args[0])?].clone()),
            OfGame::IsFree => {
                let free = self.options.free.iter().fold(0.into(), |any, &free| {
                    let same = self.code.binary(BinaryOp::Eq, args[0].part(), free as i64);
                    self.code.binary(BinaryOp::Or, any, same)
                });
                Value::flag(free)
            }
            OfGame::Members => {
                let first = args.get(1).map_or(0.into(), |first| first.part());
                Value::List(self.members(self.known_index(&args[0])?, first)?)
            }
            OfGame::ListsByRank => Value::truth(self.lists_by_rank()),
            OfGame::SideByRank => Value::List(self.side_by_rank(&args[0], args[1].known() == Some(1))?),
            OfGame::StartingCount => {
                let members = roster.members(self.known_index(&args[0])?);
                Value::count(members.partition_point(|&slot| (slot as usize) < roster.starting))
            }
            OfGame::Everyone => Value::List(self.everyone()?),
            OfGame::Slots => Value::count(roster.slots),
            OfGame::Starting => Value::count(roster.starting),
            OfGame::Slot => Value::number(args[0].part()),
            OfGame::Rank => self.rank(&args[0]),
            OfGame::NoUnit => {
                let mask = args.first().map(|side| self.known_index(side)).transpose()?.map_or(0, Among::bit);
                Value::Scalar(Type::Unit(Among { mask, none: true }), (-1).into())
            }
            OfGame::LinkVars => self.link_names(&world.vars),
            OfGame::LinkStats => self.link_names(&roster.stats),

            OfGame::IsSearched => Value::truth(self.options.purpose == Purpose::Search),
            OfGame::Resumed => Value::truth(self.options.start.is_some()),
            OfGame::Deferred => Value::truth(setting.deferred),
            OfGame::Held => Value::truth(setting.held),
            OfGame::Muted => Value::truth(setting.muted),
            OfGame::InScript => Value::truth(setting.depth > 0),
            OfGame::Nesting => Value::count(setting.nesting[Nest::named(&word) as usize].into()),
            OfGame::Actor => {
                self.instances.context_reads += 1;
                self.context.actor.clone()
            }
            OfGame::Skill => {
                self.instances.context_reads += 1;
                self.skill(&self.context.skill.clone(), &world.root.span)?
            }
            OfGame::Cause => {
                self.instances.context_reads += 1;
                Value::number(self.context.cause.clone())
            }
            OfGame::Logs => Value::truth(self.logs()),
            OfGame::BreaksDown => Value::truth(self.breaks_down()),
            OfGame::ShowsMenus => Value::flag(self.shows_menus()),
            OfGame::ExplainsMenus => Value::truth(matches!(self.options.purpose, Purpose::Result | Purpose::Log)),
            OfGame::KeepsSecrets => Value::truth(self.keeps_secrets()),
            OfGame::HasPlayouts => Value::truth(self.options.playouts),
            OfGame::InPlayout => Value::flag(self.in_playout()),
            OfGame::OffersDraws => Value::truth(self.offers_draws()),
            OfGame::RoundsBegun => Value::number(self.rounds_begun()),
            OfGame::RoundForLimit => Value::number(self.round_for_limit()),
        })
    }

    /// The skills that a name or a list of names means, without any that is none.
    fn skills_named(&mut self, named: &Value) -> Lowered<List> {
        let (site, list) = (self.site.clone(), self.listed(named)?);
        self.collect(&list, &mut |this, item| {
            let skill = this.skill(&item, &site)?;
            let missing = this.is_none(&skill);
            let there = this.code.not(missing);
            Ok(List::of(vec![(there, if skill.known() == Some(-1) { skill } else { this.some(&skill)? })]))
        })
    }

    fn link_names(&mut self, stats: &[Stat]) -> Value {
        let can_change = |stat: &&Stat| !stat.is_derived() && (!stat.spec.list || stat.most.is_some());
        self.known_names(
            stats.iter().filter(|stat| stat.spec.item == Item::Unit).filter(can_change).map(|it| &*it.spec.name),
        )
    }

    /// Names that stay known on loading in a `for` loop, which is so for any list whose items have no type.
    pub(super) fn known_names<'n>(&mut self, names: impl Iterator<Item = &'n str>) -> Value {
        let list = List::plain(names.map(|name| self.name(name)).collect::<Vec<_>>());
        Value::List(List { item: Type::None, ..list })
    }
}

pub(super) fn nodes<'n>(nodes: impl Iterator<Item = &'n Arc<Node>>) -> Value {
    Value::List(List::plain(nodes.cloned().map(Value::Node)))
}
