//! Reads by lines, which keeps blanks and blank lines, and looks for the end of the input.

use super::{Result, Scanner, LONGEST};
use crate::{Grid, Size};

impl Scanner<'_> {
    /// Whether only white space is left. It takes nothing, not even a blank line.
    ///
    /// ```
    /// # use gridkit::Scanner;
    /// let (mut input, mut sum) = (Scanner::new("1 2\n3\n\n".as_bytes()), 0);
    /// while !input.at_end()? {
    ///     sum += input.read::<i32>()?;
    /// }
    /// assert_eq!(sum, 6);
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn at_end(&mut self) -> Result<bool> {
        // Without this, a loop over lines would scan a long run of blank ones again for each.
        if self.at < self.next_text {
            return Ok(false);
        }
        let distance = self.run(char::is_whitespace)?;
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
        if self.has_begun && !self.skip_blanks()? {
            self.skip_line_end()?;
        }
        self.begin_value()?;
        let length = self.run(|it| !matches!(it, '\n' | '\r'))?;
        let what = &"a line of up to 16777216 bytes";
        let kept = self.take(what, length, |line| Some(line.trim_end_matches('\x1A').len()))?;
        if kept == 0 && self.ahead().is_empty() {
            return Err(self.refusal(&"a line", 0));
        }
        Ok(&self.text[self.at - length..][..kept])
    }

    fn skip_line_end(&mut self) -> Result<()> {
        // It waits only while what has arrived may be the start of a longer line end.
        while matches!(self.ahead(), b"\r" | b"\r\r") && self.refill()? {}
        let ends: [&[u8]; 4] = [b"\n", b"\r\n", b"\r\r\n", b"\r"];
        if let Some(end) = ends.iter().find(|end| self.ahead().starts_with(end)) {
            self.at += end.len();
            self.has_lines = true;
        }
        Ok(())
    }

    /// Reads that many lines as a board in which spaces count, and pads short lines with spaces.
    /// With `None` it reads to the end of the input. It may have up to 16,777,216 cells.
    ///
    /// ```
    /// # use gridkit::{Pos, Scanner, Size};
    /// let maze = Scanner::new("+-+\n|\n+ +\n".as_bytes()).drawing(None)?;
    /// assert_eq!((maze.size(), maze[Pos::new(1, 2)]), (Size::new(3, 3), b' '));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn drawing(&mut self, rows: impl Into<Option<usize>>) -> Result<Grid<u8>> {
        // The lines share one vector, as a vector for each would take far more than its cells.
        let (rows, mut text, mut size) = (rows.into(), Vec::new(), Size::new(0, 0));
        while !rows.map_or_else(|| self.at_end(), |rows| Ok(size.rows == rows))? {
            let start = text.len();
            let line = self.line()?;
            text.extend(line.chars().map_while(cell_of));
            if let Some(found) = line.chars().nth(text.len() - start) {
                let message =
                    format!("expected a cell, ' ' to '~', found '{}'", found.escape_debug());
                return Err(self.at_value(text.len() - start, message));
            }
            size = Size::new(size.rows + 1, size.cols.max(text.len() - start));
            text.push(b'\n');
            if size.rows > LONGEST / size.cols.max(1) {
                return Err(self.error(format_args!("the board has over {LONGEST} cells")));
            }
        }
        if rows.is_none() && size.rows == 0 {
            return Err(self.refusal(&"a board", 0));
        }
        let mut cells = Vec::with_capacity(size.area());
        for (line, count) in text.split(|&byte| byte == b'\n').zip(1..=size.rows) {
            cells.extend_from_slice(line);
            cells.resize(count * size.cols, b' ');
        }
        Ok(Grid { size, cells })
    }
}

/// The cell that a character of a drawing stands for. A tab is none, as its width is unknown.
fn cell_of(character: char) -> Option<u8> {
    match character {
        '!'..='~' => Some(character as u8),
        _ => (character.is_whitespace() && character != '\t').then_some(b' '),
    }
}
