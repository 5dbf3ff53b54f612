//! An input as a plain value, which can be read and printed.

use std::fmt;

use gridkit::{Grid, InputError, Legend, Pos, Scanner};

#[derive(Clone)]
pub struct Case {
    /// The budgets: the most moves left and the most moves right that a path may have.
    pub lefts: u64,
    pub rights: u64,
    pub walls: Grid<bool>,
    pub start: Pos,
}

/// A case whose map still holds the input's symbols. The reference starts from this, as making the
/// grid of walls would add to its time.
pub struct RawCase {
    pub lefts: u64,
    pub rights: u64,
    pub symbols: Grid<u8>,
    pub start: Pos,
}

impl RawCase {
    pub fn read(input: &mut Scanner) -> Result<Self, InputError> {
        let size = input.size(1..=10_000)?;
        let lefts = input.number("the left budget", 0..=u64::MAX)?;
        let rights = input.number("the right budget", 0..=u64::MAX)?;
        let legend = Legend::new("a cell", b"01").with_markers([(b'2', "start")]);
        let (symbols, [start]) = Grid::read(input, size, &legend)?;
        Ok(Self { lefts, rights, symbols, start })
    }
}

impl Case {
    pub fn read(input: &mut Scanner) -> Result<Self, InputError> {
        let RawCase { lefts, rights, symbols, start } = RawCase::read(input)?;
        Ok(Self { lefts, rights, walls: symbols.map(|&cell| cell == b'1'), start })
    }

    pub fn is_in_statement(&self) -> bool {
        let size = self.walls.size();
        size.rows.max(size.cols) <= 1000 && self.lefts.max(self.rights) <= size.cols as u64
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut map = self.walls.map(|&wall| if wall { '1' } else { '0' });
        map[self.start] = '2';
        let size = map.size();
        writeln!(out, "{} {}\n{} {}\n{map}", size.rows, size.cols, self.lefts, self.rights)
    }
}
