//! A slow and simple reader, which the tests compare `Scanner` with. It follows the same rules of
//! input on a list of characters, and has none of gridkit's code.

use std::str::FromStr;

/// A value, or the start of a message: its line, and its column if it has one.
pub type Outcome<T> = Result<T, String>;

pub struct Plain {
    lines: Vec<Vec<char>>,
    line: usize,
    column: usize,
    /// The line of the first value.
    first_line: Option<usize>,
    /// Whether more text followed a row on the first line. Then all input must be on that line.
    is_one_line: bool,
}

impl Plain {
    pub fn new(text: &str) -> Self {
        // Up to two CRs belong to the LF after them. Any other CR ends a line of its own.
        let feeds = text.split_inclusive('\n').map(|line| {
            let ended = ["\r\r\n", "\r\n"].iter().find_map(|end| line.strip_suffix(end));
            ended.map_or(line.to_owned(), |line| line.to_owned() + "\n")
        });
        let text: String = feeds.collect();
        let lines = text.split(['\n', '\r']).map(|line| line.chars().collect()).collect();
        Self { lines, line: 0, column: 0, first_line: None, is_one_line: false }
    }

    fn rest(&self) -> &[char] {
        &self.lines[self.line][self.column..]
    }

    fn error_on_line<T>(&self) -> Outcome<T> {
        Err(format!("line {}:", self.line + 1))
    }

    fn error_here<T>(&self) -> Outcome<T> {
        Err(format!("line {}, column {}:", self.line + 1, self.column + 1))
    }

    /// Skips blanks, and says whether the line goes on.
    fn goes_on(&mut self) -> bool {
        self.column += self.rest().iter().take_while(|symbol| symbol.is_whitespace()).count();
        !self.rest().is_empty()
    }

    fn next_word(&self) -> String {
        self.rest().iter().take_while(|symbol| !symbol.is_whitespace()).collect()
    }

    /// Moves to the next text, on this line or a later one.
    fn seek(&mut self) -> Outcome<()> {
        while !self.goes_on() {
            if self.line + 1 == self.lines.len() {
                return self.error_on_line();
            }
            self.line += 1;
            self.column = 0;
        }

        let first_line = *self.first_line.get_or_insert(self.line);
        if self.is_one_line && first_line != self.line {
            return Err(format!("line {}:", first_line + 1));
        }
        Ok(())
    }

    pub fn at_end(&self) -> bool {
        self.rest()
            .iter()
            .chain(self.lines[self.line + 1..].iter().flatten())
            .all(|symbol| symbol.is_whitespace())
    }

    pub fn value<T: FromStr>(&mut self, allows: impl Fn(&T) -> bool) -> Outcome<T> {
        self.seek()?;
        let word = self.next_word();
        let Some(value) = word.parse().ok().filter(allows) else { return self.error_here() };
        self.column += word.chars().count();
        Ok(value)
    }

    pub fn character(&mut self) -> Outcome<char> {
        self.seek()?;
        self.column += 1;
        Ok(self.lines[self.line][self.column - 1])
    }

    /// `is_cell` tells whether a word that follows a full row begins with a further cell.
    fn rows<T>(
        &mut self,
        (rows, cols): (usize, usize),
        mut cell: impl FnMut(&mut Self) -> Outcome<T>,
        is_cell: impl Fn(&str) -> bool,
    ) -> Outcome<Vec<T>> {
        let mut cells = Vec::new();
        for _ in 0..rows {
            self.seek()?;
            for _ in 0..cols {
                if !self.goes_on() {
                    return self.error_on_line();
                }
                cells.push(cell(self)?);
            }

            let is_apart = self.next_word().is_empty();
            if self.goes_on() {
                self.is_one_line = is_apart && self.first_line == Some(self.line);
                if !self.is_one_line {
                    return if is_cell(&self.next_word()) {
                        self.error_on_line()
                    } else {
                        self.error_here()
                    };
                }
            }
        }
        Ok(cells)
    }

    pub fn table(
        &mut self,
        size: (usize, usize),
        allows: impl Fn(&i32) -> bool,
    ) -> Outcome<Vec<i32>> {
        self.rows(size, |plain| plain.value(&allows), |word| word.parse::<i32>().is_ok())
    }

    pub fn board(
        &mut self,
        size: (usize, usize),
        symbols: &str,
        marker: char,
    ) -> Outcome<Vec<char>> {
        let is_cell = |cell: char| cell == marker || symbols.contains(cell);
        let mut markers = 0;
        let cell = |plain: &mut Self| {
            markers += usize::from(plain.rest()[0] == marker);
            if is_cell(plain.rest()[0]) && markers < 2 {
                plain.character()
            } else {
                plain.error_here()
            }
        };
        let cells = self.rows(size, cell, |word| word.starts_with(is_cell))?;
        if markers == 1 {
            Ok(cells)
        } else {
            self.error_on_line()
        }
    }
}
