//! Reads whole lines, with their blanks, and tells whether the input is at its end.

use super::{Layout, Result, Scanner, CTRL_Z, LONGEST};
use crate::{Grid, Size};

impl Scanner<'_> {
    /// Whether only white space is left. It takes nothing, not even a blank line.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// let mut input = Scanner::new("1 2\n3\n\n".as_bytes());
    /// let mut sum = 0;
    /// while !input.at_end()? {
    ///     sum += input.read::<i32>()?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn at_end(&mut self) -> Result<bool> {
        // Without this test, a loop over many blank lines would scan all the rest for each of them.
        if self.at < self.next_text {
            return Ok(false);
        }

        let distance = self.span(char::is_whitespace)?;
        if distance > LONGEST {
            return Err(self.error(format_args!("over {LONGEST} bytes of white space follow")));
        }

        let is_at_end = distance == self.ahead().len();
        self.next_text = if is_at_end { 0 } else { self.at + distance };
        Ok(is_at_end)
    }

    /// Reads the next line as it stands, blank or not, without its line end. If text is left on
    /// the line of the value just read, it reads that.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// let mut input = Scanner::new("2\n a b \n\n7 days".as_bytes());
    /// assert_eq!(input.read(), Ok(2));
    /// assert_eq!(input.line(), Ok(" a b "));
    /// assert_eq!(input.line(), Ok(""));
    /// assert_eq!(input.read(), Ok(7));
    /// assert_eq!(input.line(), Ok("days"));
    /// ```
    pub fn line(&mut self) -> Result<&str> {
        // After a value, the scanner still stands on the line of that value.
        let follows_value = !matches!(self.layout, Layout::Unread | Layout::Closed);
        if follows_value && !self.skip_blanks()? {
            self.skip_line_end()?;
        }
        self.begin_value()?;

        let length = self.span(|next| !matches!(next, '\n' | '\r'))?;
        let trimmed_length = |line: &str| Some(line.trim_end_matches(CTRL_Z as char).len());
        let kept = self.take(&"a line of up to 16777216 bytes", length, trimmed_length)?;

        // The nothing that follows the last line end is not a line.
        if kept == 0 && self.ahead().is_empty() {
            return Err(self.refusal(&"a line", 0));
        }
        Ok(&self.text[self.at - length..][..kept])
    }

    /// Takes one line end, if the scanner stands at one.
    fn skip_line_end(&mut self) -> Result<()> {
        // Wait only while what has arrived may be the start of a longer line end.
        while matches!(self.ahead(), b"\r" | b"\r\r") && self.refill()? {}

        let ends: [&[u8]; 4] = [b"\n", b"\r\n", b"\r\r\n", b"\r"];
        if let Some(end) = ends.iter().find(|end| self.ahead().starts_with(end)) {
            self.at += end.len();
            self.layout.end_line();
        }
        Ok(())
    }

    /// Reads `rows` lines as a board in which spaces count, and pads short lines with spaces.
    /// With `None` it reads to the end of the input. The board may have up to 16,777,216 cells.
    ///
    /// ```
    /// # use gridkit::{Pos, Scanner, Size};
    /// let maze = Scanner::new("+-+\n|\n+ +\n".as_bytes()).drawing(None)?;
    /// assert_eq!((maze.size(), maze[Pos::new(1, 2)]), (Size::new(3, 3), b' '));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn drawing(&mut self, rows: impl Into<Option<usize>>) -> Result<Grid<u8>> {
        let rows = rows.into();

        // The lines share one vector, as a vector for each would take far more than its cells.
        let mut lines = Vec::new();
        let mut size = Size::new(0, 0);
        loop {
            let is_complete = match rows {
                Some(rows) => size.rows == rows,
                None => self.at_end()?,
            };
            if is_complete {
                break;
            }

            let width = self.drawn_row(&mut lines)?;
            size = Size::new(size.rows + 1, size.cols.max(width));
            if size.rows > LONGEST / size.cols.max(1) {
                return Err(self.error(format_args!("the board has over {LONGEST} cells")));
            }
        }
        if rows.is_none() && size.rows == 0 {
            return Err(self.refusal(&"a board", 0));
        }

        // Only now is the width known, to which each line is padded.
        let mut cells = Vec::with_capacity(size.area());
        for (line, count) in lines.split(|&byte| byte == b'\n').zip(1..=size.rows) {
            cells.extend_from_slice(line);
            cells.resize(count * size.cols, b' ');
        }
        Ok(Grid { size, cells })
    }

    /// Appends the cells of the next line to `lines`, and a line end. Returns how many cells it has.
    fn drawn_row(&mut self, lines: &mut Vec<u8>) -> Result<usize> {
        let start = lines.len();
        let line = self.line()?;
        lines.extend(line.chars().map_while(cell_of));
        let width = lines.len() - start;

        if let Some(found) = line.chars().nth(width) {
            let message = format!("expected a cell, ' ' to '~', found '{}'", found.escape_debug());
            return Err(self.error_in_value(width, message));
        }
        lines.push(b'\n');
        Ok(width)
    }
}

/// The cell that a character of a drawing stands for. A tab is no cell, as its width is unknown.
fn cell_of(character: char) -> Option<u8> {
    match character {
        '!'..='~' => Some(character as u8),
        '\t' => None,
        _ => character.is_whitespace().then_some(b' '),
    }
}
