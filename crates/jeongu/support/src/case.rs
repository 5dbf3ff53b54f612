//! An input as a plain value, which can be read and printed.

use std::fmt;

use gridkit::{Grid, InputError, Legend, Scanner};

#[derive(Clone)]
pub struct Case {
    pub tiles: Grid<u8>,
}

impl Case {
    pub fn read(input: &mut Scanner) -> Result<Self, InputError> {
        let size = input.size(1..=5000)?;
        let (tiles, []) = Grid::read(input, size, &Legend::new("a tile", br"/\"))?;
        Ok(Self { tiles })
    }

    pub fn is_in_statement(&self) -> bool {
        let size = self.tiles.size();
        size.rows.max(size.cols) <= 500
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let size = self.tiles.size();
        writeln!(out, "{} {}\n{}", size.rows, size.cols, self.tiles.map(|&tile| tile as char))
    }
}
