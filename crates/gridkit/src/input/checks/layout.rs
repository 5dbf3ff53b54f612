//! The rule that a row ends its line, unless the whole input is on one line.

use crate::input::{InputError, Result, Scanner};

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    OneLineSoFar,
    /// More followed a row on its line.
    OneLineOnly,
    ManyLines,
}

impl Layout {
    /// Only then may a fast path cross a line end, as there is nothing more to find out.
    #[inline]
    pub fn has_many_lines(self) -> bool {
        self == Layout::ManyLines
    }
}

impl Scanner<'_> {
    /// Marks the start of a value at the next byte, and checks that it may stand on this line.
    #[inline]
    pub(in crate::input) fn check_layout(&mut self) -> Result<()> {
        if self.has_begun && !self.layout.has_many_lines() {
            self.check_line_change()?;
        }
        self.buffer.tracker.mark_value(self.buffer.at);
        Ok(())
    }

    fn check_line_change(&mut self) -> Result<()> {
        let (line, previous) = (self.buffer.location().line, self.buffer.value_location().line);
        if line != previous && self.layout == Layout::OneLineOnly {
            return Err(InputError(format!(
                "line {previous}: expected one row to a line, or the whole input on one line, \
                 found more after a row here and more on line {line}"
            )));
        } else if line != previous {
            self.layout = Layout::ManyLines;
        }
        Ok(())
    }

    /// Says whether more may follow a row on its line, and if so holds the input to that one line.
    pub(super) fn may_share_line(&mut self) -> bool {
        if self.layout == Layout::OneLineSoFar {
            self.layout = Layout::OneLineOnly;
        }
        self.layout == Layout::OneLineOnly
    }

    /// The line of any text that is left. Unless it `may_wait`, it sees only what has arrived.
    pub(crate) fn leftover_line(&mut self, may_wait: bool) -> Option<usize> {
        if !may_wait {
            self.buffer.source = None;
        }
        self.buffer.skip_space().then(|| self.buffer.location().line)
    }
}
