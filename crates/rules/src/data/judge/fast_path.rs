//! Reading a word of the input eight bytes at a time, since its length is hard to predict.

use std::hint::select_unpredictable;

use turnwright_number::Number;

use crate::data::{Item, Spec};

/// Reads the usual words of a column, which are small whole numbers and a few repeated names, without building a cell.
pub(super) struct FastPath {
    /// The whole numbers that are allowed, and what to add to one to keep it.
    range: std::ops::RangeInclusive<i64>,
    shift: i64,
    /// The names that it knows, each padded with zeros, and their values.
    names: Vec<([u64; 2], i64)>,
}

/// How many bytes are looked at. A word that fills them is left to the caller.
const WINDOW: usize = 16;
const MAX_NAMES: usize = 8;

/// A 1 in each byte.
const ONES: u64 = u64::MAX / 255;
const POWERS_OF_TEN: [i64; 8] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000];

#[inline(always)]
fn halves(window: &[u8; WINDOW]) -> [u64; 2] {
    let (halves, _) = window.as_chunks();
    [u64::from_le_bytes(halves[0]), u64::from_le_bytes(halves[1])]
}

/// How many bytes come before the first space or control character, and those bytes alone.
#[inline(always)]
fn up_to_a_space(bytes: u64) -> Option<(usize, u64)> {
    let spaces = bytes.wrapping_sub(ONES * 0x21) & !bytes & (ONES * 0x80);
    let len = (spaces != 0).then(|| spaces.trailing_zeros() as usize / 8)?;
    Some((len, bytes & ((1 << (8 * len)) - 1)))
}

/// The value of the first `len` bytes, from 0 to 8, if they are all digits.
#[inline(always)]
fn digits(bytes: u64, len: usize) -> Option<i64> {
    let digits = (bytes ^ (ONES * 0x30)).unbounded_shl(64 - 8 * len as u32);
    ((digits.wrapping_add(ONES * 0x76) | digits) & (ONES * 0x80) == 0).then(|| {
        let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
        i64::from(fours.wrapping_mul(10_000).wrapping_add(fours >> 32) as u32)
    })
}

impl FastPath {
    pub fn new(spec: &Spec) -> FastPath {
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
        FastPath {
            range: lows.into_iter().flatten().fold(0, i64::max)..=high,
            shift: -unit.unwrap_or(0),
            names: Vec::new(),
        }
    }

    /// Whether it would keep this name, were it given its value.
    pub fn has_room_for(&self, word: &[u8]) -> bool {
        self.names.len() < MAX_NAMES && word.len() < WINDOW && self.value_of(padded(word)).is_none()
    }

    /// There must be [room](FastPath::has_room_for) for it.
    pub fn learn(&mut self, word: &[u8], value: i64) {
        self.names.push((padded(word), value));
    }

    /// The length and the value of the word that `text` starts with, if it is a usual one.
    #[inline(always)]
    pub fn read(&self, text: &[u8]) -> Option<(usize, i64)> {
        let [low, high] = halves(text.first_chunk()?);
        let (len, whole) = match (up_to_a_space(low), self.names.is_empty()) {
            (Some((len, low)), false) => return Some((len, self.value_of([low, 0])?)),
            (Some((len, low)), true) => (len, digits(low, len)?),
            (None, is_number) => match up_to_a_space(high)? {
                (more, high) if is_number => (8 + more, digits(low, 8)? * POWERS_OF_TEN[more] + digits(high, more)?),
                (more, high) => return Some((8 + more, self.value_of([low, high])?)),
            },
        };
        self.range.contains(&whole).then_some((len, whole + self.shift))
    }

    #[inline(always)]
    fn value_of(&self, [low, high]: [u64; 2]) -> Option<i64> {
        const UNKNOWN: i64 = i64::MIN;
        let found = self.names.iter().fold(UNKNOWN, |found, &(name, value)| {
            select_unpredictable((name[0] ^ low) | (name[1] ^ high) == 0, value, found)
        });
        (found != UNKNOWN).then_some(found)
    }
}

fn padded(word: &[u8]) -> [u64; 2] {
    let mut window = [0; WINDOW];
    window[..word.len()].copy_from_slice(word);
    halves(&window)
}

#[test]
fn a_word_of_any_length_is_read_as_it_is_or_left() {
    let spec = |item| Spec::plain("x", &turnwright_syntax::Source::whole("", ""), item, false);
    let (numbers, mut names) = (FastPath::new(&spec(Item::Number)), FastPath::new(&spec(Item::Name)));
    let line = |word: &str| format!("{word}\n1234567890123456").into_bytes();
    for len in 1..=17 {
        let word = &"98765432109876543"[..len];
        assert_eq!(numbers.read(&line(word)), (len < WINDOW).then(|| (len, word.parse().unwrap())));
        for (at, other) in (0..len).flat_map(|at| ["/", ":", "é"].map(|other| (at, other))) {
            assert_eq!(numbers.read(&line(&format!("{}{other}{}", &word[..at], &word[at + 1..]))), None);
        }
        assert_eq!(names.read(&line(word)), None);
        if len % 2 == 1 && names.has_room_for(word.as_bytes()) {
            names.learn(word.as_bytes(), len as i64);
            assert_eq!(names.read(&line(word)), Some((len, len as i64)));
        }
    }
    assert_eq!(names.names.len(), MAX_NAMES);
}
