//! Whether to follow a roll's outcomes in stretches, which is interpreted, or one by one, which may be native.
//!
//! Both give the same edges, so this decides only the speed, and each thread decides for itself.

use turnwright_machine::{Place, Stretch};

/// Rough costs, in the processor's instructions: of any answer, and of an operation in native code or in a stretch.
const ANSWER: i64 = 450;
const NATIVE_OP: i64 = 3;
const STRETCH_OP: i64 = 60;

/// What a place may have saved up against a run of bad luck.
const MOST_CREDIT: i64 = 1 << 16;

/// A place in debt earns this for each roll, and so is tried again at a small share of the cost.
const INCOME: i64 = 64;

const PLACES: usize = 256;

/// What stretches have lately saved at each place.
#[derive(Clone)]
pub(super) struct StretchCredit(Box<[i64; PLACES]>);

impl Default for StretchCredit {
    fn default() -> StretchCredit {
        StretchCredit(Box::new([0; PLACES]))
    }
}

impl StretchCredit {
    #[inline]
    pub fn favours_stretches(&mut self, place: Place) -> bool {
        let credit = self.credit(place);
        *credit += if *credit < 0 { INCOME } else { 0 };
        *credit >= 0
    }

    #[inline]
    pub fn note(&mut self, place: Place, stretch: &Stretch) {
        let (spared, ops) = (stretch.len as i64 - 1, stretch.work as i64);
        let credit = self.credit(place);
        *credit = (*credit + spared * (ANSWER + ops * NATIVE_OP) - ops * STRETCH_OP).min(MOST_CREDIT);
    }

    #[inline]
    fn credit(&mut self, place: Place) -> &mut i64 {
        &mut self.0[place.0 as usize % PLACES]
    }
}
