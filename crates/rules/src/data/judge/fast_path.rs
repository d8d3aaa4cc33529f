//! Reading a word of the input sixteen bytes at a time.

use turnwright_number::Number;

use crate::data::{Item, Spec};
use crate::file::Node;

/// Reads the usual words of a column, which are small whole numbers and a few repeated names, without building a cell.
pub(super) struct FastPath {
    /// The whole numbers that are allowed, and what to add to one to keep it.
    range: std::ops::RangeInclusive<i64>,
    shift: i64,
    /// Each word that has been seen, with its head and its value.
    pub known: Vec<(Vec<u8>, u128, i64)>,
}

/// A 1 in each of sixteen bytes. Words are looked at that many bytes at a time, since their lengths are hard to predict.
pub(super) const ONES: u128 = u128::MAX / 255;

/// The first sixteen bytes, lowest first, and zeros past the end.
#[inline]
pub(super) fn head(bytes: &[u8]) -> u128 {
    match bytes.first_chunk() {
        Some(chunk) => u128::from_le_bytes(*chunk),
        None => bytes.iter().rfold(0, |head, &byte| head << 8 | u128::from(byte)),
    }
}

/// The value of a word of 1 to 16 digits, from its head.
#[inline]
fn digits(head: u128, len: usize) -> Option<i64> {
    let digits = (head ^ (ONES * 0x30)).checked_shl(8 * 16usize.checked_sub(len)? as u32)?;
    let eight = |digits: u64| {
        let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
        fours.wrapping_mul(10_000).wrapping_add(fours >> 32) as u32 as i64
    };
    let is_digits = (digits.wrapping_add(ONES * 0x76) | digits) & (ONES * 0x80) == 0;
    is_digits.then(|| eight(digits as u64) * 100_000_000 + eight((digits >> 64) as u64))
}

impl FastPath {
    pub fn new(spec: &Spec, judge: &Node) -> FastPath {
        let floor = |bound: &Number| {
            bound.floor().to_i64().unwrap_or(if *bound < Number::ZERO { i64::MIN + 1 } else { i64::MAX })
        };
        let unit = (spec.item == Item::Unit).then_some(1);
        let lows = [
            spec.min.as_ref().map(|min| -floor(&-min).max(-i64::MAX)),
            spec.above.as_ref().map(|it| floor(it).saturating_add(1)),
            unit,
        ];
        let high =
            if matches!(spec.item, Item::Number | Item::Unit) { spec.max.as_ref().map_or(i64::MAX, floor) } else { -1 };
        let flags = [("no", 0), ("yes", 1)].into_iter().filter(|_| spec.item == Item::Flag);
        FastPath {
            range: lows.into_iter().flatten().fold(0, i64::max)..=high,
            shift: -unit.unwrap_or(0),
            known: flags
                .filter_map(|(key, value)| judge.text(key).map(|word| (word.into(), head(word.as_bytes()), value)))
                .collect(),
        }
    }

    #[inline]
    pub fn value(&self, word: &[u8], head: u128) -> Option<i64> {
        if self.known.is_empty() {
            return digits(head, word.len()).filter(|whole| self.range.contains(whole)).map(|whole| whole + self.shift);
        }
        let is_it = |(known, known_head, _): &(Vec<u8>, u128, i64)| {
            if word.len() < 16 { *known_head == head } else { known == word }
        };
        // A bit for each spares a branch on which word it is, which could not be predicted.
        let matches = self.known.iter().rfold(0u32, |bits, known| bits << 1 | u32::from(is_it(known)));
        self.known.get(matches.trailing_zeros() as usize).filter(|_| !word.is_empty()).map(|known| known.2)
    }
}
