//! The cells of every hero in every seat, worked out once.

use std::collections::HashMap;
use std::sync::Arc;

use turnwright_fight::{Control, Result, Setup};
use turnwright_machine::Patch;
use turnwright_rules::Game;

use super::dealer::{Deal, Dealer};
use crate::batch::program::{Member, Program};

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
    /// `samples` are games of one family that have every hero in every seat that it can be dealt. It gives `None`
    /// unless a line-up is sure to be no more than its units, each as some sample has it.
    pub fn new(dealer: &Dealer, samples: &[(Deal, Game)], setup: &Setup, control: &Control) -> Result<Option<Seating>> {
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
            let own = &slots[slots.len().saturating_sub(hand.size)..];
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
