//! Text that is read some whole lines at a time, so that a long input is never all in memory.

use std::borrow::Cow;
use std::io::Read;

use turnwright_budget::Lease;
use turnwright_syntax::{Mistake, Source, Span};

/// Small enough to stay in the cache, and large enough that leasing it reads the clock.
const BLOCK_BYTES: usize = 1 << 18;

pub(super) struct Lines<'a> {
    pub name: &'a str,
    input: &'a mut dyn Read,
    /// The lines in hand, in UTF-8.
    pub text: Vec<u8>,
    /// How many lines came before them.
    passed: usize,
    /// The start of the line after them.
    next: Vec<u8>,
    is_all_read: bool,
    /// What to tell the user, if the encoding had to be guessed.
    pub note: Option<String>,
    lease: Lease,
}

impl<'a> Lines<'a> {
    pub fn new(name: &'a str, input: &'a mut dyn Read) -> Lines<'a> {
        let (text, passed, next, is_all_read, note, lease) = Default::default();
        Lines { name, input, text, passed, next, is_all_read, note, lease }
    }

    /// Moves on to the next lines, and gives whether there were any. If not, the last stay in hand.
    #[cold]
    pub fn advance(&mut self) -> Result<bool, Mistake> {
        let (mut is_ascii, mut end) = (true, None);
        // Only ASCII can be read before the encoding is known, and that takes all of the rest.
        while !self.is_all_read && (end.is_none() || !is_ascii) {
            let start = self.next.len();
            self.read_block()?;
            is_ascii &= self.next[start..].is_ascii();
            end = self.next[start..].iter().rposition(|&byte| byte == b'\n').map(|last| start + last + 1);
        }
        if self.next.is_empty() {
            return Ok(false);
        }
        self.passed += count_lines(&self.text);
        let rest = self.next.split_off(end.filter(|_| !self.is_all_read).unwrap_or(self.next.len()));
        self.text = std::mem::replace(&mut self.next, rest);
        if !is_ascii {
            self.decode()?;
        }
        Ok(true)
    }

    fn read_block(&mut self) -> Result<(), Mistake> {
        self.next.reserve(BLOCK_BYTES);
        let read = self.input.take(BLOCK_BYTES as u64).read_to_end(&mut self.next);
        self.is_all_read = read.map_err(|why| Mistake::new(format!("can't read {}: {why}", self.name)))? < BLOCK_BYTES;
        self.lease.grow((self.text.len() + self.next.len()).saturating_sub(self.lease.bytes()))?;
        // A read can wait for any time, and a mere poll seldom reads the clock.
        Ok(Lease::new(BLOCK_BYTES).map(drop)?)
    }

    /// Empty lines stand in for those that have passed, so that a mistake in the encoding has the right line.
    fn decode(&mut self) -> Result<(), Mistake> {
        self.lease.grow(self.passed)?;
        self.text.splice(..0, std::iter::repeat_n(b'\n', std::mem::take(&mut self.passed)));
        let (text, note) = crate::decode_file(self.name, &self.text)?;
        self.note = note;
        match text {
            Cow::Borrowed(same) => {
                let byte_order_mark = self.text.len() - same.len();
                self.text.drain(..byte_order_mark);
            }
            Cow::Owned(other) => {
                self.lease.grow(other.len())?;
                self.text = other.into_bytes();
            }
        }
        Ok(())
    }

    /// The place of some bytes of the lines in hand.
    pub fn place(&self, bytes: std::ops::Range<usize>) -> Span {
        let before = "\n".repeat(self.passed) + &String::from_utf8_lossy(&self.text[..bytes.start]);
        let text = format!("{before}{}", String::from_utf8_lossy(&self.text[bytes]));
        Source::whole(self.name, &text).at(before.len()..text.len())
    }
}

/// A count that fits in a byte is summed many bytes at a time.
fn count_lines(text: &[u8]) -> usize {
    text.chunks(128).map(|chunk| usize::from(chunk.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>())).sum()
}
