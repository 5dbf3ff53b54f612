//! An input as a plain value, which can be read and printed.

use std::fmt;

use gridkit::{Dir, Grid, InputError, Legend, Pos, Scanner};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub pos: Pos,
    pub facing: Dir,
}

#[derive(Clone)]
pub struct Case {
    pub trap: Pos,
    pub bacteria: Vec<Bacterium>,
}

#[derive(Clone)]
pub struct Bacterium {
    pub start: State,
    /// The digits as numbers, from 0 to 9.
    pub digits: Grid<u8>,
}

impl Bacterium {
    /// The state one second after the given one.
    #[inline]
    pub fn next(&self, State { pos, facing }: State) -> State {
        let step = |facing: Dir| {
            let pos = self.digits.size().step(pos, facing.offset())?;
            Some(State { pos, facing })
        };
        let turned = facing.turned(self.digits[pos].into());
        step(turned).or_else(|| step(turned.reversed())).expect("sides are at least 2")
    }
}

impl Case {
    pub fn read(input: &mut Scanner) -> Result<Self, InputError> {
        let size = input.size(2..=500)?;
        let count = input.number("the number of bacteria", 1..=5)?;
        let trap = input.position("the trap", size)?;

        let mut bacteria = Vec::new();
        for _ in 0..count {
            let pos = input.position("a start", size)?;
            let facing = Dir::ALL[input.letter("a facing", b"URDL")?];
            let (symbols, []) = Grid::read(input, size, &Legend::new("a digit", b"0123456789"))?;
            let digits = symbols.map(|symbol| symbol - b'0');
            bacteria.push(Bacterium { start: State { pos, facing }, digits });
        }
        Ok(Self { trap, bacteria })
    }

    pub fn is_in_statement(&self) -> bool {
        let size = self.bacteria[0].digits.size();
        [size.rows, size.cols].iter().all(|side| (3..=50).contains(side))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let size = self.bacteria[0].digits.size();
        writeln!(out, "{} {} {}", size.rows, size.cols, self.bacteria.len())?;
        writeln!(out, "{} {}", self.trap.row + 1, self.trap.col + 1)?;
        for Bacterium { start: State { pos, facing }, digits } in &self.bacteria {
            let letter = facing.letter(b"URDL");
            writeln!(out, "{} {} {letter}\n{digits}", pos.row + 1, pos.col + 1)?;
        }
        Ok(())
    }
}
