//! A set of cells as one long row of bits, in which every move is a shift.

use super::numbering::Numbering;
use crate::{simd, Grid, Offset, Pos};

/// The clear bits at each end of a mask, beyond those that a move can reach. They let a whole word
/// be read or written at any bit that a move leads to.
const MARGIN: usize = 128;

/// A bit for each index of a [`Numbering`], set for the cells of the set. The gaps between the rows
/// are clear, and so is a margin before and after the board. So no move leads from a cell to a
/// wrong cell, or out of `words`.
#[derive(Clone, Debug)]
pub struct Mask {
    numbering: Numbering,
    /// The bit of the top left cell.
    origin: usize,
    pub words: Vec<u64>,
    /// How many bits further each move leads.
    pub shifts: Vec<isize>,
}

impl Mask {
    /// The set of the cells that `belongs` accepts.
    #[inline(always)]
    pub fn new<T>(grid: &Grid<T>, moves: &[Offset], mut belongs: impl FnMut(&T) -> bool) -> Self {
        let numbering = Numbering::new(grid.size, moves);
        let shifts: Vec<_> = moves.iter().map(|&offset| numbering.shift(offset)).collect();
        let origin = MARGIN + shifts.iter().map(|shift| shift.unsigned_abs()).max().unwrap_or(0);

        let mut words = vec![0; (2 * origin + grid.size.rows * numbering.stride) / 64 + 1];
        for (row, cells) in grid.cells.chunks(grid.size.cols.max(1)).enumerate() {
            let mut first = origin + row * numbering.stride;
            for chunk in cells.chunks(64) {
                let mut flags = [0; 64];
                for (flag, cell) in flags.iter_mut().zip(chunk) {
                    *flag = belongs(cell).into();
                }
                let bits = u128::from(simd::among(&flags, &[1])) << (first % 64);
                words[first / 64] |= bits as u64;
                words[first / 64 + 1] |= (bits >> 64) as u64;
                first += 64;
            }
        }
        Self { numbering, origin, words, shifts }
    }

    #[track_caller]
    pub fn bit_of(&self, pos: Pos) -> usize {
        self.origin + self.numbering.locate(pos)
    }

    pub fn pos_of(&self, bit: usize) -> Pos {
        self.numbering.pos(bit - self.origin)
    }
}

/// The 64 bits of `words` from bit `first` on.
#[inline(always)]
pub fn window(words: &[u64], first: usize) -> u64 {
    let pair = u128::from(words[first / 64]) | (u128::from(words[first / 64 + 1]) << 64);
    (pair >> (first % 64)) as u64
}

/// The indices of the set bits, from the lowest.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if bits == 0 {
            return None;
        }
        let index = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(index)
    })
}
