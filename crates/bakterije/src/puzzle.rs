//! The input format.

use gridkit::{Dir, Grid, InputError, Legend, Pos, Scanner};

const DIGITS: Legend = Legend::new("a digit", b"0123456789");

pub struct Puzzle {
    pub trap: Pos,
    pub bacteria: Vec<Bacterium>,
}

pub struct Bacterium {
    pub start: State,
    /// The digits as ASCII symbols.
    pub digits: Grid<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct State {
    pub pos: Pos,
    pub facing: Dir,
}

impl Puzzle {
    pub fn read(input: &mut Scanner) -> Result<Self, InputError> {
        // With a side of 1, turning about could still face off the board.
        let size = input.size(2..=500)?;
        let count = input.number("the number of bacteria", 1..=5_usize)?;
        let trap = input.position("the trap", size)?;
        let mut bacteria = Vec::new();
        for _ in 0..count {
            let pos = input.position("a start", size)?;
            let facing = Dir::ALL[input.letter("a facing", b"URDL")?];
            let (digits, []) = Grid::read(input, size, &DIGITS)?;
            bacteria.push(Bacterium { start: State { pos, facing }, digits });
        }
        Ok(Self { trap, bacteria })
    }
}
