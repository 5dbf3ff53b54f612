//! An input in plain form.

use std::fmt;

use gridkit::{Dir, Grid, InputError, Legend, Pos, Scanner};

/// A cell and a facing.
pub type State = (Pos, Dir);

#[derive(Clone)]
pub struct Case {
    pub trap: Pos,
    pub bacteria: Vec<Bacterium>,
}

#[derive(Clone)]
pub struct Bacterium {
    pub start: State,
    /// From 0 to 9.
    pub digits: Grid<u8>,
}

impl Bacterium {
    #[inline]
    pub fn next(&self, (pos, facing): State) -> State {
        let turned = facing.turned(self.digits[pos].into());
        let go = |facing: Dir| Some((self.digits.size().step(pos, facing.offset())?, facing));
        go(turned).or_else(|| go(turned.reversed())).expect("sides are at least 2")
    }
}

impl Case {
    pub fn read(input: &mut Scanner) -> Result<Self, InputError> {
        let size = input.size(2..=500)?;
        let count = input.number("the number of bacteria", 1..=5)?;
        let trap = input.position("the trap", size)?;
        let bacteria = (0..count).map(|_| {
            let pos = input.position("a start", size)?;
            let start = (pos, Dir::ALL[input.letter("a facing", b"URDL")?]);
            let (digits, []) = Grid::read(input, size, &Legend::new("a digit", b"0123456789"))?;
            Ok(Bacterium { start, digits: digits.map(|digit| digit - b'0') })
        });
        Ok(Self { trap, bacteria: bacteria.collect::<Result<_, _>>()? })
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
        for Bacterium { start: (pos, facing), digits } in &self.bacteria {
            let letter = facing.letter(b"URDL");
            writeln!(out, "{} {} {letter}\n{digits}", pos.row + 1, pos.col + 1)?;
        }
        Ok(())
    }
}
