//! Whole numbers, of which a long list takes no more bytes for each than it needs.

/// A shorter list is never narrow. It saves little memory, and whole words are the quickest to compute with.
const MIN_NARROW_LEN: usize = 1 << 16;

/// A list of whole numbers that fit in 64 bits.
#[derive(Clone, Debug)]
pub enum Integers {
    I8(Vec<i8>),
    I32(Vec<i32>),
    I64(Vec<i64>),
}

/// Evaluates `$body` on whichever vector there is.
macro_rules! with_vector {
    ($integers:expr, $vector:ident => $body:expr) => {
        match $integers {
            Integers::I8($vector) => $body,
            Integers::I32($vector) => $body,
            Integers::I64($vector) => $body,
        }
    };
}

impl Integers {
    /// An empty list that is to have about `len` numbers.
    pub fn with_capacity(len: usize) -> Integers {
        if len < MIN_NARROW_LEN {
            Integers::I64(Vec::with_capacity(len))
        } else {
            Integers::I8(Vec::with_capacity(len))
        }
    }

    /// Adds a number, and widens the others if it doesn't fit beside them.
    #[inline]
    pub fn push(&mut self, value: i64) {
        match self {
            Integers::I8(all) if let Ok(value) = value.try_into() => all.push(value),
            Integers::I32(all) if let Ok(value) = value.try_into() => all.push(value),
            Integers::I64(all) => all.push(value),
            _ => self.widen_and_push(value),
        }
    }

    #[cold]
    fn widen_and_push(&mut self, value: i64) {
        let mut wider = match i32::try_from(value) {
            Ok(_) => Integers::I32(Vec::with_capacity(self.capacity())),
            Err(_) => Integers::I64(Vec::with_capacity(self.capacity())),
        };
        self.iter().chain([value]).for_each(|value| wider.push(value));
        *self = wider;
    }

    /// How many numbers there are.
    #[inline]
    pub fn len(&self) -> usize {
        with_vector!(self, all => all.len())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many there is room for.
    pub fn capacity(&self) -> usize {
        with_vector!(self, all => all.capacity())
    }

    /// The number at `index`, if there is one.
    #[inline]
    pub fn get(&self, index: usize) -> Option<i64> {
        match self {
            Integers::I8(all) => all.get(index).map(|&value| value.into()),
            Integers::I32(all) => all.get(index).map(|&value| value.into()),
            Integers::I64(all) => all.get(index).copied(),
        }
    }

    /// Every number, in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = i64> + '_ {
        (0..self.len()).map(|index| self.get(index).unwrap_or_default())
    }

    /// Where the first number is, for compiled code to load from.
    pub fn address(&self) -> usize {
        with_vector!(self, all => all.as_ptr().expose_provenance())
    }

    /// How many bytes each number takes. They are signed.
    pub fn width(&self) -> usize {
        match self {
            Integers::I8(_) => 1,
            Integers::I32(_) => 4,
            Integers::I64(_) => 8,
        }
    }
}

impl Default for Integers {
    fn default() -> Integers {
        Integers::I64(Vec::new())
    }
}

impl PartialEq for Integers {
    fn eq(&self, other: &Integers) -> bool {
        self.iter().eq(other.iter())
    }
}

impl FromIterator<i64> for Integers {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Integers {
        let values = values.into_iter();
        let mut all = Integers::with_capacity(values.size_hint().0);
        values.for_each(|value| all.push(value));
        all
    }
}
