//! The layer that checks and explains. The lean form has `no_checks` in its place.

mod boards;
mod encoding;
mod layout;
mod location;
mod messages;
mod rows;

use std::fmt::Display;
use std::ops::RangeBounds;

pub use self::boards::assert_visible;
pub use self::location::Tracker;
use self::messages::Within;
pub use self::messages::{choices, until};
use super::{Result, Scanner};

#[inline(always)]
pub fn allows<T: PartialOrd>(range: &impl RangeBounds<T>, value: &T) -> bool {
    range.contains(value)
}

impl Scanner<'_> {
    /// Reads a word as the value that `parse` makes of it, within `range`.
    #[inline(never)]
    pub(super) fn ranged<T: PartialOrd + Display>(
        &mut self,
        what: &dyn Display,
        range: &impl RangeBounds<T>,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T> {
        self.value(&Within::new(what, range), |word| parse(word).filter(|it| range.contains(it)))
    }

    /// Takes the next `end` bytes, in which the last value begins at `start`.
    #[inline(always)]
    pub(super) fn advance(&mut self, start: usize, end: usize) {
        self.buffer.tracker.mark_value(self.buffer.at + start);
        self.buffer.at += end;
    }

    pub(super) fn located(&self, message: impl Display) -> String {
        format!("{}: {message}", self.buffer.value_location())
    }
}
