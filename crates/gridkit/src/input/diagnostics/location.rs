//! Lines and columns. They are counted only for a message, or before bytes leave the buffer.

use std::fmt;

use crate::simd;

#[derive(Clone, Copy)]
pub struct Location {
    pub line: usize,
    pub column: usize,
    /// How many CRs come just before it. Up to two of them form one line end with an LF.
    returns: usize,
}

impl Default for Location {
    fn default() -> Self {
        Self { line: 1, column: 1, returns: 0 }
    }
}

impl Location {
    /// Where the text goes on after `bytes`, if they start here.
    fn after(mut self, bytes: &[u8]) -> Self {
        let mut line_start = 0;
        let mut count_line_end = |index: usize| {
            let returns = if index == line_start { self.returns } else { 0 };
            (self.line, self.returns) = match bytes[index] {
                b'\r' => (self.line + 1, returns + 1),
                _ => (self.line + 1 - returns.min(2), 0),
            };
            (self.column, line_start) = (1, index + 1);
        };
        for (index, chunk) in bytes.chunks_exact(64).enumerate() {
            let mut ends = simd::among(chunk, b"\n\r");
            while ends != 0 {
                count_line_end(64 * index + ends.trailing_zeros() as usize);
                ends &= ends - 1;
            }
        }
        let rest = bytes.len() / 64 * 64..bytes.len();
        rest.filter(|&index| matches!(bytes[index], b'\n' | b'\r')).for_each(count_line_end);

        let tail = &bytes[line_start..];
        // A byte from 0x80 to 0xBF continues a character.
        let characters = || tail.iter().filter(|byte| !matches!(byte, 0x80..=0xBF)).count();
        self.column += if tail.is_ascii() { tail.len() } else { characters() };
        self.returns = if tail.is_empty() { self.returns } else { 0 };
        self
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}, column {}", self.line, self.column)
    }
}

/// Follows the bytes of a buffer. In its methods, `taken` is all of them before the next one.
#[derive(Default)]
pub struct Lines {
    /// How many bytes of the buffer are counted, and the location after them.
    counted: usize,
    location: Location,
    /// Where the latest value starts: as an index if it is not yet counted, or else as a location.
    value_index: Option<usize>,
    value_location: Location,
}

impl Lines {
    #[inline(always)]
    pub fn mark_value(&mut self, index: usize) {
        self.value_index = Some(index);
    }

    /// The location of the next byte.
    pub fn after(&mut self, taken: &[u8]) -> Location {
        self.value_location = self.of_value(taken);
        if let Some(index) = self.value_index.take() {
            (self.counted, self.location) = (index, self.value_location);
        }
        (self.counted, self.location) = (taken.len(), self.location.after(&taken[self.counted..]));
        self.location
    }

    /// Where the latest value starts.
    pub fn of_value(&self, bytes: &[u8]) -> Location {
        let count = |index| self.location.after(&bytes[self.counted..index]);
        self.value_index.map_or(self.value_location, count)
    }

    /// The location after all `bytes`, taken or not.
    pub fn of_end(&self, bytes: &[u8]) -> Location {
        self.location.after(&bytes[self.counted..])
    }

    /// Counts `taken` before it leaves the buffer.
    pub fn discard(&mut self, taken: &[u8]) {
        self.after(taken);
        self.counted = 0;
    }

    /// Counts the next `length` bytes, which are ASCII with no line end.
    pub fn pass_ascii(&mut self, taken: &[u8], length: usize) {
        let Location { line, column, .. } = self.after(taken);
        self.location = Location { line, column: column + length, returns: 0 };
        self.counted += length;
    }
}
