//! Reading by lines, which keeps blanks and blank lines, and looking for the end of the input.

use super::cursor::{Next, LONGEST};
use super::{Result, Scanner};
use crate::Grid;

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
        // Or a loop over lines would scan a long run of blank ones again for each.
        if self.cursor.line < self.text_line {
            return Ok(false);
        }
        let (mut distance, mut feeds, mut returns) = (0, 0, 0);
        while distance <= LONGEST {
            let (next, length) = self.cursor.look(distance)?;
            match next {
                Next::End => return Ok(true),
                Next::Text(_) => {
                    // There is a line for each LF, and for at least every other CR.
                    self.text_line = self.cursor.line + usize::max(feeds, returns / 2);
                    return Ok(false);
                }
                Next::LineEnd if self.cursor.ahead()[distance] == b'\n' => feeds += 1,
                Next::LineEnd => returns += 1,
                Next::Blank => {}
            }
            distance += length;
        }
        Err(self.error(format_args!("over {LONGEST} bytes of white space follow")))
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
        let expected = || format!("a line of up to {LONGEST} bytes of UTF-8");
        let line = self.cursor.line;
        if self.column > 0 && self.cursor.skip_blanks()? == Next::LineEnd {
            self.cursor.skip_line_end()?;
        }
        self.arrive_from(line)?;
        let length = self.take(&expected, true, |line| Some(line.len()))?;
        // `take` has looked for the line end, so that is here unless the input has ended.
        let is_last = self.cursor.ahead().is_empty();
        match self.just_read(length).trim_end_matches('\x1A') {
            "" if is_last => Err(self.cursor.cut_off("a line".into())),
            line => Ok(line),
        }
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
        let (rows, mut lines, mut width) = (rows.into(), Vec::new(), 1);
        while !rows.map_or_else(|| self.at_end(), |rows| Ok(lines.len() == rows))? {
            // How wide a tab was drawn is anyone's guess.
            let cells = self.line()?.chars().enumerate().map(|(col, symbol)| match symbol {
                ' '..='~' => Ok(symbol as u8),
                _ if symbol.is_whitespace() && symbol != '\t' => Ok(b' '),
                _ => Err((col, symbol.escape_debug())),
            });
            let line =
                cells.collect::<std::result::Result<Vec<u8>, _>>().map_err(|(col, found)| {
                    let message = format!("expected a cell, ' ' to '~', found '{found}'");
                    self.cursor.error_at(self.column + col, message)
                })?;
            width = width.max(line.len());
            lines.push(line);
            if lines.len() > LONGEST / width {
                return Err(self.error(format_args!("the board has over {LONGEST} cells")));
            }
        }
        match rows {
            None if lines.is_empty() => Err(self.cursor.cut_off("a board".into())),
            _ => Ok(Grid::from_rows(&lines, b' ')),
        }
    }
}
