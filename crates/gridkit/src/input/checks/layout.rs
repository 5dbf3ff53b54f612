//! The rule that a row ends its line, unless the whole input is on one line.

use crate::input::{InputError, Result, Scanner};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layout {
    #[default]
    OneLineSoFar,
    /// More followed a row on its line.
    OneLineOnly,
    ManyLines,
}

impl Scanner<'_> {
    /// Whether a fast path may cross a line end, as there is nothing more to find out.
    #[inline]
    pub(in crate::input) fn may_cross_lines(&self) -> bool {
        self.buffer.tracker.layout == Layout::ManyLines
    }

    /// Marks the start of a value at the next byte, and checks that it may stand on this line.
    #[inline]
    pub(in crate::input) fn begin_value(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.has_begun, true) && !self.may_cross_lines() {
            self.check_line_change()?;
        }
        self.buffer.tracker.mark_value(self.buffer.at);
        Ok(())
    }

    fn check_line_change(&mut self) -> Result<()> {
        let (line, previous) = (self.buffer.location().line, self.buffer.value_location().line);
        let layout = &mut self.buffer.tracker.layout;
        if line != previous && *layout == Layout::OneLineOnly {
            return Err(InputError(format!(
                "line {previous}: expected one row to a line, or the whole input on one line, \
                 found more after a row here and more on line {line}"
            )));
        } else if line != previous {
            *layout = Layout::ManyLines;
        }
        Ok(())
    }

    /// Says whether more may follow a row on its line, and if so holds the input to that one line.
    pub(super) fn may_share_line(&mut self) -> bool {
        if !self.may_cross_lines() {
            self.buffer.tracker.layout = Layout::OneLineOnly;
        }
        !self.may_cross_lines()
    }

    /// The line of any text that is left. Unless it `may_wait`, it sees only what has arrived.
    pub(crate) fn leftover_line(&mut self, may_wait: bool) -> Option<usize> {
        if !may_wait {
            self.buffer.source = None;
        }
        self.buffer.skip_space().then(|| self.buffer.location().line)
    }
}
