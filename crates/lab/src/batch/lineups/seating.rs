//! The cells of every hero in every seat, worked out once.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use turnwright_fight::{Control, Result, Setup};
use turnwright_machine::Patch;
use turnwright_rules::{Family, Game};

use super::dealer::{Deal, Dealer};
use crate::batch::program::{Member, Program};

/// Where not every hero is tried in every seat, this many line-ups show what varies.
const FIRST_LINEUPS: usize = 16;

/// One program for all line-ups, and what to write into it for each hero in each seat.
pub struct Seating {
    /// Its sums have no lines for the seats, whose units change from one line-up to the next.
    pub program: Arc<Program>,
    /// In the order of a [`Deal`].
    pub seats: Vec<Seat>,
    /// The units that the seats can hold, as the report tells them apart.
    pub members: Vec<Member>,
}

pub struct Seat {
    pub slot: usize,
    pub side: usize,
    /// For each hero, its cells in this seat and its index among the members.
    pub heroes: Vec<(Patch, usize)>,
}

impl Seating {
    /// Shows the family what line-ups can hold, and seats the heroes if it can. The samples are `all`, which are
    /// [`Dealer::every_seating`], or else the line-ups of `some`. A sample that has a mistake is left out, since that
    /// mistake is reported only if such a line-up is to fight.
    pub fn sample(
        dealer: &mut Dealer,
        family: &Family,
        all: Option<Vec<Deal>>,
        some: Range<u64>,
        setup: &Setup,
        control: &Control,
    ) -> Result<Option<Seating>> {
        let is_whole = all.is_some();
        let deals = all.unwrap_or_else(|| some.take(FIRST_LINEUPS).map(|lineup| dealer.deal(lineup)).collect());
        control.within(|| {
            dealer.learn_names(&deals);
            Ok(())
        })?;
        let (wanted, mut samples) = (deals.len(), Vec::new());
        for deal in deals {
            match unless_stopped(control.within(|| dealer.bind(&deal)))? {
                Some(game) if family.expect(&game) => samples.push((deal, game.in_family(family))),
                Some(_) => return Ok(None),
                None => {}
            }
        }
        if !is_whole || samples.len() < wanted {
            return Ok(None);
        }
        // The first samples may fit an older program of the family, and a later one compile a wider. All then fit that.
        let seat = || unless_stopped(Seating::new(dealer, &samples, setup, control)).map(Option::flatten);
        seat()?.map_or_else(seat, |seating| Ok(Some(seating)))
    }

    /// `samples` are games of one family that have every hero in every seat that it can be dealt. It gives `None`
    /// unless a line-up is sure to be no more than its units, each as some sample has it.
    fn new(dealer: &Dealer, samples: &[(Deal, Game)], setup: &Setup, control: &Control) -> Result<Option<Seating>> {
        let Some((_, first)) = samples.first() else { return Ok(None) };
        if !dealer.hands.iter().all(|hand| first.only_lists_units(&hand.param)) {
            return Ok(None);
        }
        let base = Program::of_lineup(first, setup, control)?;
        let mut seats = Vec::new();
        for hand in &dealer.hands {
            // A side's own units come after any that it gets from a shared table.
            let slots: Vec<_> = (0..first.starting_units()).filter(|&slot| first.side_of(slot) == hand.side).collect();
            let heroes = vec![(Patch::default(), 0); dealer.heroes.len()];
            let end = slots.len().saturating_sub(first.units_after(&hand.param));
            let own = &slots[end.saturating_sub(hand.size)..end];
            seats.extend(own.iter().map(|&slot| Seat { slot, side: hand.side, heroes: heroes.clone() }));
        }
        let (mut members, mut indices) = (Vec::new(), HashMap::new());
        for (deal, game) in samples {
            let program = Program::of_lineup(game, setup, control)?;
            if !program.is_open || program.legend.names != base.legend.names || deal.len() != seats.len() {
                return Ok(None);
            }
            let mut whole = Patch::default();
            for (seat, &hero) in seats.iter_mut().zip(deal) {
                let inputs = program.legend.unit_inputs.iter();
                let cells = inputs.map(|&(array, width)| (array, seat.slot * width..(seat.slot + 1) * width));
                let Some(patch) = program.executable.patch(cells) else { return Ok(None) };
                whole.extend(&patch);
                let member = indices.entry(Member::by_name(game, seat.slot)).or_insert_with_key(|member: &Member| {
                    members.push(member.clone());
                    members.len() - 1
                });
                seat.heroes[hero] = (patch, *member);
            }
            if !base.executable.becomes(&whole, &program.executable) {
                return Ok(None);
            }
        }
        let program = Arc::new(base.without(seats.iter().map(|seat| seat.slot)));
        Ok(Some(Seating { program, seats, members }))
    }
}

/// Drops any error but that the work was cancelled or its time is up.
fn unless_stopped<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_interruption() => Err(error),
        result => Ok(result.ok()),
    }
}
