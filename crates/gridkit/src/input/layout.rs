//! Whether the input has one row to a line, or is all on one line.
//!
//! A row of a board or a table must end its line, so that a row of the wrong length is caught on its
//! own line. But a sample that is copied from a web page may have lost its line breaks, so more may
//! follow a row if the whole input is on one line. The scanner learns which is the case as it reads:
//!
//! ```text
//!          a value               a line end
//! Unread ----------> FirstLine --------------> ManyLines
//!                        |
//!                        | text after a row
//!                        v       a line end
//!                    SharedLine -------------> Closed
//! ```

/// What the scanner has learnt about the lines of its input.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layout {
    /// No value has been read. Blank lines at the top do not count as line ends.
    #[default]
    Unread,
    /// The shared line has ended. Only white space may follow, so any further value is refused.
    Closed,
    /// All values so far stand on one line, and no text has followed a row there.
    FirstLine,
    /// Text has followed a row on its line, so the whole input must be on this line.
    SharedLine,
    /// A line has ended after a value, so each row must end its line.
    ManyLines,
}

impl Layout {
    /// Notes that the scanner has passed a line end.
    pub fn end_line(&mut self) {
        match self {
            Self::FirstLine => *self = Self::ManyLines,
            Self::SharedLine => *self = Self::Closed,
            _ => {}
        }
    }
}
