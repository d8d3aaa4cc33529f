//! The short cuts of a search, each with the argument that it changes no answer.

/// Which short cuts a search may take. With [none](ShortCuts::NONE), a position is the whole state of the fight, and
/// every move is run by the machine. That is the reference which the others are tested against.
///
/// The state is every cell that steers the fight, with the registers and lists that the code has yet to read. Running
/// totals are no part of it. They are the rewards of moves, and a rule that reads one reads a copy which is state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShortCuts {
    /// Leaves out a cell that is sure to be written before a rule reads it.
    ///
    /// It assumes that only rules read the state. The stalemate test reads it too, so the cell is restored as
    /// forgotten. If that test ever turns on such a cell, the search starts again and keeps it.
    pub dead_cells: bool,

    /// Leaves out the cells of dead units.
    ///
    /// It assumes that nothing reads them. They are restored as forgotten. If a rule or the stalemate test reads one, or
    /// its unit comes back to life, the search starts again and keeps that array.
    pub dead_units: bool,

    /// Sorts like units, so that positions merge which differ only in which unit is in which state.
    ///
    /// It assumes that the rules can't tell the units apart. The lowering enforces that: any use of a list sees its
    /// order unless it is declared commutative, and so does keeping a unit in the state. The units must also agree in
    /// every constant that a rule reads, and they are sorted only where no register can hold one of them.
    ///
    /// A plan is read off one real fight, whose units are never sorted. If that fight comes to a position which was
    /// stored only in another order, the search starts again without this.
    pub like_units: bool,

    /// Runs a stretch of a roll's outcomes at once, such as all the misses of a d20.
    ///
    /// It assumes that the outcomes take the same branches, and that each value is linear in the outcome. The
    /// interpreter tracks each value's slope, and ends the stretch at the first operation for which that may not hold.
    pub stretches: bool,

    /// Gives a position the edges of an earlier one that agrees on every word which the moves read.
    ///
    /// It assumes that the other words are only copied. The interpreter traces each move, and any use of a word but a
    /// copy counts as reading it.
    pub edge_cache: bool,

    /// In a cheapest-first search, gives a position the moves of an earlier one, shifted by the difference in a few
    /// words such as HP.
    ///
    /// It assumes that the moves only add to those words, and compare them with the same results. The interpreter traces
    /// each move, and narrows the range of each word at every comparison. Any other use of a word fixes its value.
    pub shifted_moves: bool,

    /// Between rivals, makes a `chance` or a small roll that comes straight after an option a part of that move.
    ///
    /// It assumes that nobody chooses in between, and that the analysis takes a move for a lottery. The fight is run
    /// through every outcome, as it would be from the position.
    pub inline_rolls: bool,

    /// Makes a roll that only ever comes straight after another a part of that one, and no position.
    ///
    /// It assumes that the analysis needs only the chances and rewards of where a roll leads. Those of the two are
    /// multiplied and added, which is right for any two rolls in a row. So which ones are fused decides only the speed.
    pub fused_rolls: bool,

    /// In a game with `max_rounds`, drops a position that was reached in an earlier round at no greater cost.
    ///
    /// It assumes that the limit can only prevent a win. The limit is a draw, and has a counter of its own that no rule
    /// reads. So this is used only to find a win, and only for a cost that is a sum along the way.
    pub round_limit: bool,

    /// Drops a position when one that the game's `prefer` calls no worse was reached as soon.
    ///
    /// It assumes that the declarations are true, which nothing can enforce. An answer that leaned on them lists them.
    pub dominance: bool,

    /// Drops a position when one was reached at no greater cost that the rules prove to be no worse.
    ///
    /// The two differ only in stats and vars of which more, or less, is never worse. The proof is a simulation: every
    /// move from the worse has an answer from the better, which costs no more and leaves it the better again, or wins.
    /// It is worked out from the code that the search runs, for every position that can follow the start.
    ///
    /// It assumes that the dice are seeded, that the cost never falls and that units are not sorted, and is off
    /// otherwise. It never takes a stalemate for a win, so it is off for any other goal. Where every
    /// optimal plan is wanted, the better position must have been reached at a lower cost.
    pub monotone_stats: bool,

    /// Drops a position from which no win can beat a plan that is in hand.
    ///
    /// The bound is the HP that must still be taken, over the most that a unit of cost can take. Both that it must be
    /// taken and how fast it can be are worked out from the code, with every choice and roll left open. The plan comes
    /// from a beam search, and is followed on a real fight.
    ///
    /// It assumes that the dice are seeded, that the cost never falls and that units are not sorted, and is off
    /// otherwise. Where every optimal plan is wanted, a position that may tie is kept.
    pub lower_bound: bool,

    /// Does the same by the game's `lower_bounds`.
    ///
    /// It assumes that the declarations are true, which nothing can enforce. An answer that leaned on them lists them.
    pub declared_bounds: bool,
}

impl ShortCuts {
    /// Every short cut.
    pub const ALL: ShortCuts = ShortCuts::each(true);
    /// No short cut.
    pub const NONE: ShortCuts = ShortCuts::each(false);

    const fn each(on: bool) -> ShortCuts {
        ShortCuts {
            dead_cells: on,
            dead_units: on,
            like_units: on,
            stretches: on,
            edge_cache: on,
            shifted_moves: on,
            inline_rolls: on,
            fused_rolls: on,
            round_limit: on,
            dominance: on,
            monotone_stats: on,
            lower_bound: on,
            declared_bounds: on,
        }
    }

    /// These, or none if a question is `plain`.
    pub fn unless(self, plain: bool) -> ShortCuts {
        if plain { ShortCuts::NONE } else { self }
    }
}

impl Default for ShortCuts {
    fn default() -> ShortCuts {
        ShortCuts::ALL
    }
}
