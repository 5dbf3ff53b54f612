//! Finds the line and the column of a byte in the scanner's buffer.
//!
//! Counting at each value would slow down right input. So the scanner notes only an index, and lines
//! are counted when a message needs them, or just before a refill drops their bytes.

use std::fmt;

use crate::simd;

/// A place in the input. Lines and columns count from 1, and a column counts characters.
#[derive(Clone, Copy)]
pub struct Location {
    pub line: usize,
    pub column: usize,
    /// How many CRs come just before this place.
    returns: usize,
}

impl Default for Location {
    fn default() -> Self {
        Self { line: 1, column: 1, returns: 0 }
    }
}

impl Location {
    /// The location that follows `bytes`, if they start at this one.
    fn after(mut self, bytes: &[u8]) -> Self {
        let mut line_start = 0;
        for_each_line_end(bytes, |index| {
            if index > line_start {
                self.returns = 0;
            }
            self.pass_line_end(bytes[index]);
            line_start = index + 1;
        });

        let last_line = &bytes[line_start..];
        if !last_line.is_empty() {
            self.column += count_characters(last_line);
            self.returns = 0;
        }
        self
    }

    /// Moves past `byte`, which is a CR or an LF.
    fn pass_line_end(&mut self, byte: u8) {
        self.line += 1;
        self.column = 1;
        if byte == b'\r' {
            self.returns += 1;
        } else {
            // Each CR was counted as a line end, but CR LF and CR CR LF are only one.
            self.line -= self.returns.min(2);
            self.returns = 0;
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}, column {}", self.line, self.column)
    }
}

/// Calls `visit` with the index of each CR and each LF, in order. It tests 64 bytes at a time.
fn for_each_line_end(bytes: &[u8], mut visit: impl FnMut(usize)) {
    for (number, chunk) in bytes.chunks_exact(64).enumerate() {
        let mut ends = simd::among(chunk, b"\n\r");
        while ends != 0 {
            visit(64 * number + ends.trailing_zeros() as usize);
            ends &= ends - 1;
        }
    }

    let rest_start = bytes.len() / 64 * 64;
    for (offset, byte) in bytes[rest_start..].iter().enumerate() {
        if matches!(byte, b'\n' | b'\r') {
            visit(rest_start + offset);
        }
    }
}

fn count_characters(utf8: &[u8]) -> usize {
    if utf8.is_ascii() {
        return utf8.len();
    }
    // A byte from 0x80 to 0xBF only continues a character.
    utf8.iter().filter(|byte| !matches!(byte, 0x80..=0xBF)).count()
}

/// Counts the lines of the scanner's buffer, and remembers how far it has come.
///
/// The methods get the buffer as a parameter: `buffer` is all of it, and `taken` is the part before
/// the scanner's next byte.
#[derive(Default)]
pub struct Lines {
    /// How many bytes of the buffer are counted.
    counted: usize,
    /// The location that follows the counted bytes.
    location: Location,
    /// The index at which the latest value starts, for as long as the count has not passed it.
    value_index: Option<usize>,
    /// Where the latest value starts, once the count has passed it.
    value_location: Location,
}

impl Lines {
    #[inline(always)]
    pub fn mark_value(&mut self, index: usize) {
        self.value_index = Some(index);
    }

    /// Counts all of `taken`, and returns the location of the next byte.
    pub fn after(&mut self, taken: &[u8]) -> Location {
        if let Some(index) = self.value_index.take() {
            self.value_location = self.count(&taken[..index]);
        }
        self.count(taken)
    }

    /// Where the latest value starts.
    pub fn of_value(&self, buffer: &[u8]) -> Location {
        match self.value_index {
            Some(index) => self.of_end(&buffer[..index]),
            None => self.value_location,
        }
    }

    /// The location that follows all of `buffer`, taken or not.
    pub fn of_end(&self, buffer: &[u8]) -> Location {
        self.location.after(&buffer[self.counted..])
    }

    /// Counts `taken`, which is about to be dropped from the front of the buffer.
    pub fn discard(&mut self, taken: &[u8]) {
        self.after(taken);
        self.counted = 0;
    }

    /// Counts the `length` bytes after `taken` without a look at them. They must be ASCII, with no
    /// line end.
    pub fn pass_ascii(&mut self, taken: &[u8], length: usize) {
        self.after(taken);
        self.location.column += length;
        self.location.returns = 0;
        self.counted += length;
    }

    /// Moves the count on to the end of `front`, which is a front part of the buffer.
    fn count(&mut self, front: &[u8]) -> Location {
        self.location = self.of_end(front);
        self.counted = front.len();
        self.location
    }
}
