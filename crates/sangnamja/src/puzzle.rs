//! The input format.

use gridkit::{BitGrid, InputError, Legend, Pos, Scanner};

const MAP: Legend<1> = Legend::new("a cell", b"01").with_markers([(b'2', "start")]);

pub struct Puzzle {
    /// The budgets: the most moves left and the most moves right that a path may have.
    pub lefts: usize,
    pub rights: usize,
    /// The cells that hold `0`, so not the start.
    pub free: BitGrid,
    pub start: Pos,
}

impl Puzzle {
    pub fn read(input: &mut Scanner) -> Result<Self, InputError> {
        let size = input.size(1..=10_000)?;
        // A path needs no more moves than there are cells.
        let mut budget = |what| {
            input.number(what, 0..=u64::MAX).map(|moves| moves.min(size.area() as u64) as usize)
        };
        let lefts = budget("the left budget")?;
        let rights = budget("the right budget")?;
        let (free, [start]) = BitGrid::read(input, size, &MAP, b'0')?;
        Ok(Self { lefts, rights, free, start })
    }
}
