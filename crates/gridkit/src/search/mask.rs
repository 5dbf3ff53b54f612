//! A set of cells as one long row of bits, in which every move is a shift.

use crate::{simd, Grid, Offset, Pos, Size};

/// The cells are in reading order. Clear bits lie between the rows and around the board, so that
/// no move leads from a cell to a wrong one, or out of `words`.
#[derive(Clone, Debug)]
pub struct Mask {
    pub size: Size,
    pub words: Vec<u64>,
    /// The bit of the first cell, and the distance from one row to the next.
    origin: usize,
    stride: usize,
    /// How many bits further each move leads, for the moves that fit the board.
    pub shifts: Vec<isize>,
}

impl Mask {
    #[inline(always)]
    pub fn new<T>(grid: &Grid<T>, moves: &[Offset], mut belongs: impl FnMut(&T) -> bool) -> Self {
        let (size, mut shifts) = (grid.size, Vec::with_capacity(moves.len()));
        let fits =
            |it: &&Offset| it.0.unsigned_abs() < size.rows && it.1.unsigned_abs() < size.cols;
        let moves = moves.iter().filter(fits);
        let stride = size.cols + moves.clone().fold(0, |most, it| it.1.unsigned_abs().max(most));
        shifts.extend(moves.map(|(down, right)| down * stride as isize + right));
        let origin = 128 + shifts.iter().fold(0, |most, it| it.unsigned_abs().max(most));
        let mut words = vec![0; (2 * origin + size.rows * stride) / 64 + 1];
        for (row, cells) in grid.cells.chunks(size.cols.max(1)).enumerate() {
            for (chunk, at) in cells.chunks(64).zip((origin + row * stride..).step_by(64)) {
                let mut flags = [0; 64];
                flags.iter_mut().zip(chunk).for_each(|(flag, cell)| *flag = belongs(cell).into());
                let bits = u128::from(simd::among(&flags, &[1])) << (at % 64);
                words[at / 64] |= bits as u64;
                words[at / 64 + 1] |= (bits >> 64) as u64;
            }
        }
        Self { size, words, origin, stride, shifts }
    }

    #[track_caller]
    pub fn bit_of(&self, pos: Pos) -> usize {
        self.size.assert_contains(pos);
        self.origin + pos.row * self.stride + pos.col
    }

    pub fn pos_of(&self, bit: usize) -> Pos {
        Pos::new((bit - self.origin) / self.stride, (bit - self.origin) % self.stride)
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
        let index = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}
