//! All that the full form of the reader has and the lean form lacks.

#[cfg(not(feature = "lean"))]
mod full;
#[cfg(not(feature = "lean"))]
mod location;
#[cfg(not(feature = "lean"))]
mod utf16;

use std::fmt::Display;
use std::ops::RangeBounds;

use super::error::InputError;
use crate::Size;

/// Locations, messages and UTF-16, for a buffer. The lean form is the default of each method.
///
/// No method takes input or decides whether to accept it, so that both forms read on alike.
pub trait Diagnostics {
    /// What the buffer keeps for these methods.
    type Tracker: Default;

    /// The bytes that were taken are about to leave the buffer.
    fn discard(&mut self) {}

    /// The bytes from that index on have just arrived. They may be the first of all.
    fn decode(&mut self, _: usize, _: bool) {}

    /// A value starts that far ahead.
    fn mark_value(&mut self, _: usize) {}

    /// That many bytes ahead are a row of ASCII.
    fn mark_row(&mut self, _: usize) {}

    /// That many bytes ahead are not what was `expected`. A length of 0 is the end of the input.
    fn refusal(&mut self, expected: &str, _: usize) -> InputError {
        InputError(format!("expected {expected}"))
    }

    /// An error that many characters into the latest value.
    fn at_value(&self, _: usize, message: String) -> InputError {
        InputError(message)
    }

    /// Rows have shared a line, and now another line follows.
    fn mixed_layout(&mut self) -> InputError {
        self.refusal("one row to a line", 0)
    }

    /// The row of that index has ended after that many cells.
    fn short_row(&mut self, _: usize, _: Size, _: usize) -> InputError {
        self.refusal("a longer row", 0)
    }

    /// Text follows the row of that index, on a line that it may or may not share with other rows.
    /// The function counts the cells at the start of a text.
    fn long_row(&mut self, _: usize, _: Size, _: bool, _: &dyn Fn(&str) -> usize) -> InputError {
        self.refusal("a shorter row", 0)
    }

    /// A marker is missing, or if it is repeated, stands at the next byte.
    fn wrong_marker(&mut self, marker: (u8, &str), _: bool) -> InputError {
        self.refusal(&format!("one {}", marker.1), 0)
    }

    /// A name for a number within a range.
    fn with_range<T: Display>(what: &dyn Display, _: &impl RangeBounds<T>) -> String {
        what.to_string()
    }

    /// A name for one of some symbols. `None` stands for all that are visible.
    fn with_symbols(what: &str, _: Option<&[u8]>, _: &[(u8, &str)]) -> String {
        what.into()
    }
}

#[cfg(feature = "lean")]
impl Diagnostics for super::buffer::Buffer<'_> {
    type Tracker = ();
}
