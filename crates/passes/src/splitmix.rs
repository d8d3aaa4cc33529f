//! SplitMix64, the generator that both back ends draw from. Its state only counts, so a position holds just the count.

/// What each draw adds to the state.
pub const STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// The rounds that turn a state into its [`rough`] output. Each xors in a right shift, and then multiplies.
pub const ROUNDS: [(u32, u64); 2] = [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB)];

/// The right shift that is xored into a rough output to finish it. So this many of its top bits are final already.
pub const LAST_SHIFT: u32 = 31;

/// Advances the state, and gives the next 64 bits.
#[inline]
pub fn next(state: &mut u64) -> u64 {
    let bits = rough(*state);
    *state = state.wrapping_add(STEP);
    bits ^ bits >> LAST_SHIFT
}

/// The next output, but for its last step.
#[inline]
pub fn rough(state: u64) -> u64 {
    ROUNDS.iter().fold(state.wrapping_add(STEP), |bits, &(shift, factor)| (bits ^ bits >> shift).wrapping_mul(factor))
}

/// The state after this many draws.
#[inline]
pub fn advance(start: u64, draws: u64) -> u64 {
    start.wrapping_add(draws.wrapping_mul(STEP))
}

/// How many draws lead from one state to another.
#[inline]
pub fn draws_between(start: u64, state: u64) -> u64 {
    const STEP_INVERSE: u64 = 0xF1DE_83E1_9937_733D;
    const { assert!(STEP.wrapping_mul(STEP_INVERSE) == 1) };
    state.wrapping_sub(start).wrapping_mul(STEP_INVERSE)
}
