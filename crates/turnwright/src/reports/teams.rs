//! The reports of the best teams, of the meta, and of matchups.

use turnwright_report::{Cell, Datum, Document, Figure, HeatMap, Look, Media, Quantity, Row, Section, Table, Tone};

use super::{partial_warning, rate, seed_fact};
use crate::lab::{Counter, Effort, Matchups, Meta, MixedTeam, RankedTeam, Team, Teams};
use crate::words::{count, list, percent, thousands};

/// The most teams in a heat map.
const MOST_MAPPED: usize = 24;

pub(super) fn teams(answer: &Teams) -> Document {
    let row = |RankedTeam { team, win, interval, fights, margin, .. }: &RankedTeam| {
        let [share, ends] = rate(*win, Some(*interval).filter(|[low, high]| low < high));
        let margin = Cell::number(margin, format!("{:+.0}%", 100.0 * margin));
        Row::new(list(&team.names), [share, ends, margin, Cell::number(fights, thousands(*fights)), keys(team)])
    };
    let table = Table::new(["team", "wins", "interval", "margin", "fights", "keys"], answer.teams.iter().map(row));
    let is_sampled = answer.teams.iter().any(|team| team.interval[0] < team.interval[1]);
    let dice = if answer.fresh && is_sampled { "The rates come from fresh dice, with 95% intervals. " } else { "" };
    let note = format!("{dice}The margin is the share of its HP that a team ends with, less that of its opponents.");
    let flattery = if answer.fresh { "" } else { " These rates picked the teams, so they flatter them." };
    let screened = answer.screened.then(|| "short-listed by tactics".into());
    Document {
        kind: "Best teams",
        headline: teams_headline(answer),
        facts: screened.into_iter().chain(facts(&answer.effort)).collect(),
        warning: partial_warning(answer.effort.partial, answer.effort.stopped).map(|warning| warning + flattery),
        sections: vec![Section::table("Best teams", note, gauges(table)).wide()],
        ..Document::default()
    }
}

fn teams_headline(Teams { side, teams, screened, effort, .. }: &Teams) -> String {
    let Some(best) = teams.first() else { return String::new() };
    let (names, win) = (list(&best.team.names), percent(best.win, 1));
    let found = if effort.exhaustive && !effort.partial && !screened { "" } else { " found" };
    match teams.get(1) {
        _ if best.win == 0.0 => format!("No team{found} wins for {side}. The closest is {names}."),
        Some(next) if next.win >= best.interval[0] => {
            format!("The best team{found} for {side} is {names}, which wins {win}, though the next is about as good.")
        }
        _ => format!("The best team{found} for {side} is {names}, which wins {win}."),
    }
}

fn facts(effort: &Effort) -> impl Iterator<Item = String> {
    let tried = match effort.candidates {
        Some(all) if effort.exhaustive => format!("{} tried, which is all of them", count(all, "team")),
        Some(all) => format!("{} of {} tried", thousands(effort.tried), count(all, "team")),
        None => format!("{} tried", count(effort.tried, "team")),
    };
    let unfinished = (effort.unfinished > 0).then(|| format!("{} ran out of steps", thousands(effort.unfinished)));
    [tried, count(effort.fights, "fight")].into_iter().chain(unfinished).chain(seed_fact(Some(effort.seed)))
}

/// A table of teams that ends with their keys. As gauges, a long list of names has room on a phone.
fn gauges(table: Table) -> Table {
    let keys = table.columns.len() - 1;
    table.words_in(&[0, keys]).look(Look::Gauges).without_empty_columns()
}

/// A team as a param is set to it, unless its names say as much.
fn keys(team: &Team) -> Cell {
    if team.members == team.names { Cell::default() } else { Cell::from(team.members.join(",")).tone(Tone::Faint) }
}

pub(super) fn meta(answer: &Meta) -> Document {
    let of_mix = [Some(mix(answer)), Some(heroes(answer)), mix_map(answer)].into_iter().filter(|_| !answer.given);
    let mut sections: Vec<Section> = of_mix.flatten().collect();
    sections.splice(sections.len().min(1)..sections.len().min(1), counters(answer));
    Document {
        kind: if answer.given { "Counters" } else { "Meta" },
        headline: meta_headline(answer),
        facts: facts(&answer.effort).collect(),
        warning: partial_warning(answer.effort.partial, answer.effort.stopped),
        sections,
        ..Document::default()
    }
}

fn meta_headline(Meta { mix, counters, settled, given, .. }: &Meta) -> String {
    let Some(first) = mix.first() else { return String::new() };
    let names = list(&first.team.names);
    let played = match mix.len() {
        1 => format!("one team, {names}"),
        teams => format!("a mix of {teams} teams, led by {names} at {}", percent(first.share, 0)),
    };
    let Some(counter) = counters.first() else { return format!("So far, play comes to {played}.") };
    let score = percent(counter.score, 1);
    match (given, settled) {
        (true, _) => {
            format!("The best counter found to {names} is {}, which scores {score}.", list(&counter.team.names))
        }
        (_, true) => format!("Play settles on {played}. The best reply found scores {score}."),
        (_, false) => format!("Play has not settled: a reply scores {score} against {played}."),
    }
}

fn mix(answer: &Meta) -> Section {
    let row = |(index, MixedTeam { team, share, .. }): (usize, &MixedTeam)| {
        let [share, _] = rate(*share, None);
        Row::new(list(&team.names), [share, Cell::number(index + 1, format!("#{}", index + 1)), keys(team)])
    };
    let table = Table::new(["team", "share", "rank", "keys"], answer.mix.iter().enumerate().map(row));
    let note = "How often each team is played. Shares move far more with the dice than scores do.";
    Section::table("The mix", note, gauges(table)).wide()
}

fn counters(answer: &Meta) -> Option<Section> {
    let row = |Counter { team, score, interval, fights, .. }: &Counter| {
        let [score, ends] = rate(*score, Some(*interval).filter(|[low, high]| low < high));
        Row::new(list(&team.names), [score, ends, Cell::number(fights, thousands(*fights)), keys(team)])
    };
    let table = Table::new(["team", "score", "interval", "fights", "keys"], answer.counters.iter().map(row));
    let even = if answer.given { "" } else { " No team scores above 50% against an equilibrium." };
    let note = format!("On fresh dice and in both seats, with a draw as half a win.{even}");
    let title = if answer.given { "Best counters" } else { "Best replies to the mix" };
    (!answer.counters.is_empty()).then(|| Section::table(title, note, gauges(table)).wide())
}

fn heroes(answer: &Meta) -> Section {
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
        Row::new(name.as_str(), rate((share * 1e9).round() / 1e9, None).into_iter().take(1))
    };
    let table = Table::new(["hero", "share"], shares.into_iter().map(row));
    Section::table("Heroes in the mix", "How often each hero is played.", table)
}

fn mix_map(answer: &Meta) -> Option<Section> {
    let ranks = (1..=answer.mix.len()).map(|rank| format!("#{rank}")).collect();
    let scores = answer.mix.iter().flat_map(|team| &team.scores);
    let map = score_map("Who beats whom", ranks, scores).only_in(Media::PAGE);
    (2..=MOST_MAPPED).contains(&answer.mix.len()).then_some(map)
}

fn score_map<'a>(title: &str, teams: Vec<String>, scores: impl Iterator<Item = &'a f64>) -> Section {
    let datum = |&score: &f64| Datum { text: percent(score, 0), value: Some(score), colour: None };
    let (is_wide, data) = (teams.len() > 6, scores.map(datum).collect());
    let map = HeatMap {
        down: ("team".into(), teams.clone()),
        across: ("rival".into(), teams),
        quantity: Quantity::Chance,
        data,
    };
    let note = "What each team scores against each rival over both seats, with a draw as half a win.";
    Section { is_wide, ..Section::new(title, note, Figure::HeatMap(map)) }
}

/// The report of a sweep, led by its matchups if it has any.
pub(super) fn with_matchups(mut document: Document, matchups: Option<&Matchups>) -> Document {
    let Some(Matchups { teams, scores, sides, first_seat, advantage, .. }) = matchups else { return document };
    let mean = |row: &Vec<f64>| (row.iter().sum::<f64>() - 0.5) / (row.len() - 1).max(1) as f64;
    let best = teams.iter().zip(scores.iter().map(mean)).reduce(|best, team| if team.1 > best.1 { team } else { best });
    let best = best.filter(|_| teams.len() > 1);
    let best = best.map(|(team, score)| {
        format!("Over both seats, {team} scores the most against the others, at {}. ", percent(score, 1))
    });
    let seat = match advantage {
        Some(side) => {
            let score = if *side == sides[0] { *first_seat } else { 1.0 - first_seat };
            format!("The seat of {side} has an advantage: it scores {}.", percent(score, 1))
        }
        None => "Neither seat has a clear advantage.".into(),
    };
    document.headline = best.unwrap_or_default() + &seat;
    if teams.len() <= MOST_MAPPED {
        document.sections.insert(0, score_map("Over both seats", teams.clone(), scores.iter().flatten()));
    }
    document
}
