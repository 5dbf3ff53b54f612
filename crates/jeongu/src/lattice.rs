//! The board as blocks of even corners.
//!
//! Blocks at the edge stick out past the board, with no wires there. That makes no path cheaper.
//! Fold the plane onto the board, by mirroring in the board's four edges. A mirror keeps the parity
//! of a row or a column, so a path folds to a path with the same ends. Its steps on the board stay
//! as they are, and each step off the board, which cost 1, becomes one that costs at most 1.

use gridkit::{BitGrid, Pos, Size};

use crate::block::Wires;
use crate::diamonds::cut_diamonds;
use crate::layout::{Corner, Layout, ORIGIN};

pub struct Lattice {
    pub layout: Layout,
    pub wires: Vec<Wires>,
    /// The blocks around the board, which nothing enters. They keep every neighbour in range.
    pub is_margin: Vec<bool>,
    pub power: Corner,
    pub lamp: Corner,
}

impl Lattice {
    /// The lamp must be on an even corner.
    pub fn new(backslashes: BitGrid) -> Self {
        let Size { rows, cols } = backslashes.size();
        let tiles = conducting(backslashes);

        // These are the last blocks that touch the board. A block reaches 7 columns left of its top.
        let (last_row, last_col) = (ORIGIN + rows / 8, ORIGIN + (cols + 7) / 8);
        let layout = Layout::new(last_col);
        // One row of margin lies below them.
        let blocks = layout.index(last_row + 2, 0) + 1;
        let mut wires = vec![Wires::default(); blocks];
        let mut is_margin = vec![true; blocks];

        for block_col in ORIGIN..=last_col {
            // A column has a block in every other row. An odd column starts half above the board.
            let is_raised = block_col % 2 == 1;
            let first_row = ORIGIN - usize::from(is_raised);
            let strip = strip(&tiles, 8 * (block_col - ORIGIN));
            for (band, top_row) in (first_row..last_row + 1).step_by(8).enumerate() {
                let four = four_blocks(&strip, band, is_raised);
                for (block_row, own) in (top_row..last_row + 1).step_by(2).zip(four) {
                    let block = layout.index(block_row, block_col);
                    wires[block] = own;
                    is_margin[block] = false;
                }
            }
        }

        let power = layout.locate(Pos::new(0, 0));
        let lamp = layout.locate(Pos::new(rows, cols));
        Self { layout, wires, is_margin, power, lamp }
    }
}

/// The tiles whose wire joins even corners: `\` where row + column is even, and `/` elsewhere.
fn conducting(mut backslashes: BitGrid) -> BitGrid {
    const ODD_ROWS: u64 = 0xAAAA_AAAA_AAAA_AAAA;
    // Flip the tiles whose row + column is odd.
    for col in 0..backslashes.size().cols {
        backslashes.update_column(col, |word| word ^ (ODD_ROWS >> (col % 2)));
    }
    backslashes
}

/// The 8 columns of tiles on each side of the corners in `col`. One off the board is empty.
fn strip(tiles: &BitGrid, col: usize) -> [&[u64]; 16] {
    std::array::from_fn(|i| match (col + i).wrapping_sub(8) {
        col if col < tiles.size().cols => tiles.column(col),
        _ => &[],
    })
}

/// The 64 rows from `64 * band` on, or from 8 rows higher if the column of blocks `is_raised`.
/// Nothing conducts off the board.
fn rows_of(column: &[u64], band: usize, is_raised: bool) -> u64 {
    let word = |band| column.get(band).copied().unwrap_or(0);
    if is_raised {
        (word(band) << 8) | (word(band.wrapping_sub(1)) >> 56)
    } else {
        word(band)
    }
}

/// The wires of four blocks, one below another, from 64 rows of their strip.
fn four_blocks(strip: &[&[u64]; 16], band: usize, is_raised: bool) -> [Wires; 4] {
    let mut tiles = [0; 16];
    for (word, column) in tiles.iter_mut().zip(strip) {
        *word = rows_of(column, band, is_raised);
    }
    // A corner's east wire is in the tile below right of it, and its south wire below left.
    let east = cut_diamonds(&tiles[1..]);
    let south = cut_diamonds(&tiles[..15]);
    std::array::from_fn(|i| Wires { east: east[i], south: south[i] })
}
