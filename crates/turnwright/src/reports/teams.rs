//! The reports of the best teams, of the meta, and of matchups.

use turnwright_report::{Cell, Datum, Document, Figure, HeatMap, Look, Media, Quantity, Row, Section, Table, Tone};

use super::Runs;
use super::phrases::{heads, partial_warning, seed_fact};
use super::rate;
use crate::lab::{Counter, Effort, Matchups, Meta, MixedTeam, RankedTeam, Team, Teams};
use crate::words::{percent, thousands};
use crate::{Language, say};

/// The most teams in a heat map.
const MOST_MAPPED: usize = 24;

pub(super) fn teams(lang: Language, runs: &Runs, answer: &Teams) -> Document {
    let row = |RankedTeam { team, win, interval, fights, margin, .. }: &RankedTeam| {
        let [share, ends] = rate(lang, *win, Some(*interval).filter(|[low, high]| low < high));
        let margin = Cell::number(margin, format!("{:+.0}%", 100.0 * margin));
        Row::new(
            names(lang, team, runs.between(&[team])),
            [share, ends, margin, Cell::number(fights, thousands(*fights)), keys(team)],
        )
    };
    let table = Table::new(
        heads(lang, ["head-team", "head-wins", "head-interval", "head-margin", "head-fights", "head-keys"]),
        answer.teams.iter().map(row),
    );
    let is_sampled = answer.teams.iter().any(|team| team.interval[0] < team.interval[1]);
    let dice = if answer.fresh && is_sampled { lang.text("teams-fresh-dice") } else { String::new() };
    let note = lang.sentences([dice, lang.text("teams-margin-note")]);
    let bias = if answer.fresh { String::new() } else { lang.text("teams-bias") };
    let screened = answer.screened.then(|| lang.text("teams-screened"));
    Document {
        kind: lang.text("teams-kind"),
        headline: teams_headline(lang, answer),
        facts: screened.into_iter().chain(facts(lang, &answer.effort)).collect(),
        warning: partial_warning(lang, answer.effort.partial, answer.effort.stopped)
            .map(|warning| lang.sentences([warning, bias])),
        sections: vec![Section::table(lang.text("teams-kind"), note, gauges(table)).wide()],
        ..Document::default()
    }
}

fn teams_headline(lang: Language, Teams { side, teams, screened, effort, .. }: &Teams) -> String {
    let Some(best) = teams.first() else { return String::new() };
    let (team, win) = (lang.list(&best.team.names), percent(best.win, 1));
    let proved = effort.exhaustive && !effort.partial && !screened;
    match teams.get(1) {
        _ if best.win == 0.0 => say!(lang, "teams-none-wins", proved, side, team),
        Some(next) if next.win >= best.interval[0] => {
            say!(lang, "teams-best-narrowly", proved, side, team, win)
        }
        _ => say!(lang, "teams-best", proved, side, team, win),
    }
}

fn facts(lang: Language, effort: &Effort) -> impl Iterator<Item = String> {
    let tried = match effort.candidates {
        Some(all) if effort.exhaustive => say!(lang, "teams-tried-all", teams = all),
        Some(all) => say!(lang, "teams-tried-some", tried = effort.tried, teams = all),
        None => say!(lang, "teams-tried", teams = effort.tried),
    };
    let unfinished = (effort.unfinished > 0).then(|| say!(lang, "teams-unfinished", fights = effort.unfinished));
    [tried, say!(lang, "common-fights", fights = effort.fights)]
        .into_iter()
        .chain(unfinished)
        .chain(seed_fact(lang, Some(effort.seed)))
}

/// A table of teams that ends with their keys. As gauges, a long list of names has room on a phone.
fn gauges(table: Table) -> Table {
    let keys = table.columns.len() - 1;
    table.words_in(&[0, keys]).look(Look::Gauges).without_empty_columns()
}

/// A team's heroes, marked with its first fight.
fn names(lang: Language, team: &Team, runs: Runs) -> Cell {
    Cell::from(lang.list(&team.names)).running(runs.first())
}

/// The same, for a fight against the team that is played most.
fn against_leader(lang: Language, runs: &Runs, answer: &Meta, team: &Team) -> Cell {
    names(lang, team, answer.mix.first().map(|leader| runs.between(&[team, &leader.team])).unwrap_or_default())
}

/// A team as a param is set to it, unless its names say as much.
fn keys(team: &Team) -> Cell {
    if team.members == team.names { Cell::default() } else { Cell::from(team.members.join(",")).tone(Tone::Faint) }
}

pub(super) fn meta(lang: Language, runs: &Runs, answer: &Meta) -> Document {
    let of_mix = [Some(mix(lang, runs, answer)), Some(heroes(lang, answer)), mix_map(lang, answer)]
        .into_iter()
        .filter(|_| !answer.given);
    let mut sections: Vec<Section> = of_mix.flatten().collect();
    sections.splice(sections.len().min(1)..sections.len().min(1), counters(lang, runs, answer));
    Document {
        kind: lang.text(if answer.given { "teams-counters-kind" } else { "teams-meta-kind" }),
        headline: meta_headline(lang, answer),
        facts: facts(lang, &answer.effort).collect(),
        warning: partial_warning(lang, answer.effort.partial, answer.effort.stopped),
        sections,
        ..Document::default()
    }
}

fn meta_headline(lang: Language, Meta { mix, counters, settled, given, .. }: &Meta) -> String {
    let Some(first) = mix.first() else { return String::new() };
    let team = lang.list(&first.team.names);
    let played = match mix.len() {
        1 => say!(lang, "teams-one", team),
        teams => say!(lang, "teams-several", teams = teams.to_string(), team, share = percent(first.share, 0)),
    };
    let Some(counter) = counters.first() else { return say!(lang, "teams-so-far", played) };
    let score = percent(counter.score, 1);
    match (given, settled) {
        (true, _) => {
            say!(lang, "teams-counter", team, score, counter = lang.list(&counter.team.names))
        }
        (_, true) => say!(lang, "teams-settled", played, score),
        (_, false) => say!(lang, "teams-unsettled", played, score),
    }
}

fn mix(lang: Language, runs: &Runs, answer: &Meta) -> Section {
    let row = |(index, MixedTeam { team, share, .. }): (usize, &MixedTeam)| {
        let [share, _] = rate(lang, *share, None);
        Row::new(
            against_leader(lang, runs, answer, team),
            [share, Cell::number(index + 1, format!("#{}", index + 1)), keys(team)],
        )
    };
    let table = Table::new(
        heads(lang, ["head-team", "head-share", "head-rank", "head-keys"]),
        answer.mix.iter().enumerate().map(row),
    );
    let note = lang.text("teams-mix-note");
    Section::table(lang.text("teams-mix"), note, gauges(table)).wide()
}

fn counters(lang: Language, runs: &Runs, answer: &Meta) -> Option<Section> {
    let row = |Counter { team, score, interval, fights, .. }: &Counter| {
        let [score, ends] = rate(lang, *score, Some(*interval).filter(|[low, high]| low < high));
        Row::new(
            against_leader(lang, runs, answer, team),
            [score, ends, Cell::number(fights, thousands(*fights)), keys(team)],
        )
    };
    let table = Table::new(
        heads(lang, ["head-team", "head-score", "head-interval", "head-fights", "head-keys"]),
        answer.counters.iter().map(row),
    );
    let even = if answer.given { String::new() } else { lang.text("teams-equilibrium-note") };
    let note = lang.sentences([lang.text("teams-counters-note"), even]);
    let title = lang.text(if answer.given { "teams-counters" } else { "teams-replies" });
    (!answer.counters.is_empty()).then(|| Section::table(title, note, gauges(table)).wide())
}

fn heroes(lang: Language, answer: &Meta) -> Section {
    let mut shares = Vec::<(&String, f64)>::new();
    for (name, share) in answer.mix.iter().flat_map(|it| it.team.names.iter().map(|name| (name, it.share))) {
        match shares.iter_mut().find(|(other, _)| *other == name) {
            Some((_, sum)) => *sum += share,
            None => shares.push((name, share)),
        }
    }
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    // A hero of every team has a sum that is only nearly 1.
    let row = |(name, share): (&String, f64)| {
        Row::new(name.as_str(), rate(lang, (share * 1e9).round() / 1e9, None).into_iter().take(1))
    };
    let table = Table::new(heads(lang, ["head-hero", "head-share"]), shares.into_iter().map(row));
    Section::table(lang.text("teams-heroes"), lang.text("teams-heroes-note"), table)
}

fn mix_map(lang: Language, answer: &Meta) -> Option<Section> {
    let ranks = (1..=answer.mix.len()).map(|rank| format!("#{rank}")).collect();
    let scores = answer.mix.iter().flat_map(|team| &team.scores);
    let map = score_map(lang, lang.text("teams-map"), ranks, scores).only_in(Media::PAGE);
    (2..=MOST_MAPPED).contains(&answer.mix.len()).then_some(map)
}

fn score_map<'a>(lang: Language, title: String, teams: Vec<String>, scores: impl Iterator<Item = &'a f64>) -> Section {
    let datum = |&score: &f64| Datum { text: percent(score, 0), value: Some(score), ..Datum::default() };
    let (is_wide, data) = (teams.len() > 6, scores.map(datum).collect());
    let map = HeatMap {
        down: (lang.text("head-team"), teams.clone()),
        across: (lang.text("head-rival"), teams),
        quantity: Quantity::Chance,
        data,
    };
    let note = lang.text("teams-map-note");
    Section { is_wide, ..Section::new(title, note, Figure::HeatMap(map)) }
}

/// The report of a sweep, led by its matchups if it has any.
pub(super) fn with_matchups(lang: Language, mut document: Document, matchups: Option<&Matchups>) -> Document {
    let Some(Matchups { teams, scores, sides, first_seat, advantage, .. }) = matchups else { return document };
    let mean = |row: &Vec<f64>| (row.iter().sum::<f64>() - 0.5) / (row.len() - 1).max(1) as f64;
    let best = teams.iter().zip(scores.iter().map(mean)).reduce(|best, team| if team.1 > best.1 { team } else { best });
    let best = best.filter(|_| teams.len() > 1);
    let best = best.map(|(team, score)| say!(lang, "teams-top-scorer", team, score = percent(score, 1)));
    let seat = match advantage {
        Some(side) => {
            let score = if *side == sides[0] { *first_seat } else { 1.0 - first_seat };
            say!(lang, "teams-seat-advantage", side, score = percent(score, 1))
        }
        None => lang.text("teams-no-seat-advantage"),
    };
    document.headline = lang.sentences(best.into_iter().chain([seat]));
    if teams.len() <= MOST_MAPPED {
        document
            .sections
            .insert(0, score_map(lang, lang.text("teams-both-seats"), teams.clone(), scores.iter().flatten()));
    }
    document
}
