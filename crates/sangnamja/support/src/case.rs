//! An input in plain form.

use std::fmt;

use gridkit::{Grid, InputError, Legend, Pos, Scanner};

#[derive(Clone)]
pub struct Case {
    pub lefts: u64,
    pub rights: u64,
    pub walls: Grid<bool>,
    pub start: Pos,
}

/// The left and right budgets, the map's symbols, and the start.
pub fn read_parts(input: &mut Scanner) -> Result<([u64; 2], Grid<u8>, Pos), InputError> {
    let size = input.size(1..=10_000)?;
    let lefts = input.number("the left budget", 0..=u64::MAX)?;
    let rights = input.number("the right budget", 0..=u64::MAX)?;
    let legend = Legend::new("a cell", b"01").with_markers([(b'2', "start")]);
    let (map, [start]) = Grid::read(input, size, &legend)?;
    Ok(([lefts, rights], map, start))
}

impl Case {
    pub fn read(input: &mut Scanner) -> Result<Self, InputError> {
        let ([lefts, rights], map, start) = read_parts(input)?;
        Ok(Self { lefts, rights, walls: map.map(|&cell| cell == b'1'), start })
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
