//! The commands that run a fight that a report mentions, such as `run --seed 7 --fight 12`.
//!
//! A command names no game, and leaves out the params that the game had when the question was asked.

use serde_json::Value as Json;

use crate::Wide;
use crate::lab::Team;
use crate::request::{Ask, Playouts, Request, Run, Sim, Subject, Thinking, command_line};
use crate::words::as_text;

/// How to run the fights of an answer. It has no way if they rest on a file, such as a policy.
#[derive(Clone, Default)]
pub(crate) struct Runs(Option<Box<Template>>);

/// What the commands of one answer share.
#[derive(Clone, Default)]
struct Template {
    run: Run,
    settings: Vec<(String, String)>,
    /// The settings that make the second version of a comparison.
    with: Vec<(String, String)>,
    /// The params that a search for teams fills.
    seats: Vec<String>,
}

impl Runs {
    pub fn of(request: &Request, subject: &Subject) -> Runs {
        let template = match request {
            Request::Sim(sim) => Template::of_batch(sim),
            Request::Compare(compare) => {
                Template { with: compare.with.clone(), ..Template::of_batch(&compare.sized()) }
            }
            Request::Sweep(sweep) => match &sweep.ask {
                Ask::Run(run) => Template::of(run.clone()),
                Ask::Sim(sim) => Template::of_batch(sim),
                Ask::Solve(_) | Ask::Odds(_) | Ask::Versus(_) => return Runs(None),
            },
            Request::Levels(levels) => {
                let thinking =
                    Thinking { think: None, minimize: levels.minimize.clone(), maximize: levels.maximize.clone() };
                let mut run = Run { thinking, ..Run::default() };
                run.start.sides.0.extend(levels.side.clone());
                Template::of(run)
            }
            Request::Teams(teams) => {
                let mut run = Run { thinking: teams.thinking.clone(), ..Run::default() };
                run.start.sides = teams.sides.clone();
                Template { seats: seats(&teams.picking.pick, subject), ..Template::of(run) }
            }
            Request::Meta(meta) => {
                let mut run = Run { thinking: meta.thinking.clone(), ..Run::default() };
                run.start.sides.0 = subject.game().map(|game| meta.thinkers(&game)).unwrap_or_default();
                Template { seats: seats(&meta.picking.pick, subject), ..Template::of(run) }
            }
            _ => return Runs(None),
        };
        Runs((template.run.policy.is_none() && template.run.start.from_log.is_none()).then(|| Box::new(template)))
    }

    pub fn seeded(&self, seed: Option<Wide>) -> Runs {
        self.changed(|template| template.run.start.seed = seed)
    }

    pub(super) fn setting(&self, settings: impl IntoIterator<Item = (String, String)>) -> Runs {
        self.changed(|template| template.settings.extend(settings))
    }

    /// With this many playouts for whichever sides think.
    pub(super) fn thinking(&self, playouts: u64) -> Runs {
        self.changed(|Template { run, .. }| {
            run.thinking.think = Some(match &run.thinking.think {
                Some(Playouts::BySide(sides)) => {
                    Playouts::BySide(sides.iter().map(|(side, _)| (side, playouts)).collect())
                }
                _ => Playouts::Each(playouts),
            });
        })
    }

    pub(super) fn second_version(&self) -> Runs {
        let template = self.0.as_ref().filter(|template| !template.with.is_empty());
        template.map_or(Runs(None), |template| self.setting(template.with.clone()))
    }

    /// With a team in each of the params that were searched.
    pub(super) fn between(&self, teams: &[&Team]) -> Runs {
        let Some(template) = self.0.as_ref().filter(|template| template.seats.len() == teams.len()) else {
            return Runs(None);
        };
        self.setting(template.seats.iter().cloned().zip(teams.iter().map(|team| team.members.join(","))))
    }

    /// The command for the fight with this index in its batch.
    pub(super) fn fight(&self, index: u64) -> Option<String> {
        self.0.as_ref()?.command(index)
    }

    /// The command for the first fight.
    pub(super) fn first(&self) -> Option<String> {
        self.fight(self.0.as_ref()?.run.fight.unwrap_or(0))
    }

    fn changed(&self, change: impl FnOnce(&mut Template)) -> Runs {
        let mut runs = self.clone();
        if let Some(template) = &mut runs.0 {
            change(template);
        }
        runs
    }
}

impl Template {
    fn of(run: Run) -> Template {
        Template { run, ..Template::default() }
    }

    fn of_batch(sim: &Sim) -> Template {
        let Sim { start, policy, thinking, lineups, first_fight, .. } = sim.clone();
        Template::of(Run { start, policy, thinking, lineups, fight: Some(first_fight), ..Run::default() })
    }

    fn command(&self, index: u64) -> Option<String> {
        let Run { start, plan, thinking, lineups, .. } = &self.run;
        // In a batch, a side that is chosen for needs no plan. In one fight it does.
        if !start.sides.is_empty() && plan.is_none() && !matches!(thinking.think, Some(Playouts::Each(_))) {
            return None;
        }
        let think = match &thinking.think {
            None => Vec::new(),
            Some(Playouts::Each(playouts)) => vec![playouts.to_string()],
            Some(Playouts::BySide(sides)) => {
                sides.iter().map(|(side, playouts)| format!("{side}={playouts}")).collect()
            }
        };
        let draw = |(side, size): (&str, &Option<usize>)| size.map_or(side.into(), |size| format!("{side}={size}"));
        let flags: [(&str, Vec<String>); 12] = [
            ("--seed", start.seed.iter().map(|seed| seed.0.to_string()).collect()),
            ("--fight", start.seed.iter().map(|_| index.to_string()).collect()),
            ("--set", self.settings.iter().map(|(name, value)| format!("{name}={value}")).collect()),
            ("--side", start.sides.to_vec()),
            ("--without", start.without.to_vec()),
            ("--plan", plan.iter().map(|plan| plan.text.clone()).collect()),
            ("--think", think),
            ("--minimize", thinking.minimize.iter().cloned().collect()),
            ("--maximize", thinking.maximize.iter().cloned().collect()),
            ("--draw", lineups.draw.iter().map(draw).collect()),
            ("--each", lineups.each.iter().map(ToString::to_string).collect()),
            ("--pool", lineups.pool.iter().map(as_text).collect()),
        ];
        let words =
            flags.into_iter().flat_map(|(flag, values)| values.into_iter().flat_map(move |it| [flag.into(), it]));
        Some(command_line(words.collect(), None).replacen("turnwright", "run", 1))
    }
}

/// The params that are picked, unless one is a table, which can't be set to a team's keys.
fn seats(picked: &[String], subject: &Subject) -> Vec<String> {
    let value = |name: &String| subject.params().ok()?.get(name).ok();
    let takes_keys = |name| matches!(value(name), Some(Json::Array(team)) if !team.iter().any(Json::is_object));
    if picked.iter().all(takes_keys) { picked.to_vec() } else { Vec::new() }
}
