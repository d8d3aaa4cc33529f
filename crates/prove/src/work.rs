//! The budget of an analysis.

/// How much is spent between two looks at whether to stop.
const SLICE: usize = 1 << 16;

/// Why an analysis proved nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaveUp {
    /// It might with more work.
    OutOfWork,
    /// The code does something that it can't follow, or the fact doesn't hold.
    Unproved,
}

pub(crate) type Result<T> = std::result::Result<T, GaveUp>;

/// What an analysis may still do. The unit is about one operation of the code, so the outcome never turns on a clock.
pub struct Work<'a> {
    left: usize,
    bytes: usize,
    must_stop: &'a dyn Fn() -> bool,
}

impl<'a> Work<'a> {
    /// So many units in about so many bytes, unless the search that wants the proof has to stop first.
    pub fn new(units: usize, bytes: usize, must_stop: &'a dyn Fn() -> bool) -> Work<'a> {
        Work { left: units, bytes, must_stop }
    }

    /// For an analysis that may keep so many bytes for each unit that it spends.
    pub(crate) fn keep_for_each(&mut self, bytes: usize) {
        self.left = self.left.min(self.bytes / bytes);
    }

    /// Fails if there is no room for so many bytes.
    pub(crate) fn hold(&self, bytes: usize) -> Result<()> {
        if bytes <= self.bytes { Ok(()) } else { Err(GaveUp::Unproved) }
    }

    #[inline]
    pub(crate) fn spend(&mut self, units: usize) -> Result<()> {
        let left = self.left.checked_sub(units);
        let left = left.filter(|left| left / SLICE == self.left / SLICE || !(self.must_stop)());
        self.left = left.unwrap_or(0);
        left.map(drop).ok_or(GaveUp::OutOfWork)
    }
}
