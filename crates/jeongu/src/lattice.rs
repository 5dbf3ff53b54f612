//! The board as blocks of live corners.
//!
//! Blocks at the edge stick out past the board, and have no wires there. Such corners do no harm:
//! a path through them can be mirrored onto the board, where it costs no more.

use gridkit::{BitGrid, Pos, Size};

use crate::block::{cut_diamonds, Wires};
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
    /// The lamp must be on a live corner.
    pub fn new(backslashes: BitGrid) -> Self {
        let Size { rows, cols } = backslashes.size();
        let tiles = ConductingTiles::new(backslashes);
        let (last_tier, last_file) = (ORIGIN + rows / 8, ORIGIN + (cols + 7) / 8);
        let layout = Layout::new(last_file);
        let blocks = layout.index(last_tier + 2, 0) + 1;
        let (mut wires, mut is_margin) = (vec![Wires::default(); blocks], vec![true; blocks]);

        for file in ORIGIN..=last_file {
            let mut above = [0; 16];
            for (band, first_tier) in (ORIGIN - file % 2..=last_tier).step_by(8).enumerate() {
                let mut columns = tiles.around(8 * (file - ORIGIN), band);
                // Odd files start half a block higher.
                if file % 2 == 1 {
                    for (column, above) in columns.iter_mut().zip(&mut above) {
                        (*column, *above) = ((*column << 8) | *above, *column >> 56);
                    }
                }
                // A corner's east wire is in the tile below right of it, its south wire below left.
                let (east, south) = (cut_diamonds(&columns[1..]), cut_diamonds(&columns));
                for (i, tier) in (first_tier..last_tier + 1).step_by(2).take(4).enumerate() {
                    let block = layout.index(tier, file);
                    wires[block] = Wires { east: east[i], south: south[i] };
                    is_margin[block] = false;
                }
            }
        }
        let (power, lamp) = (layout.locate(Pos::new(0, 0)), layout.locate(Pos::new(rows, cols)));
        Self { layout, wires, is_margin, power, lamp }
    }
}

/// The tiles whose wire joins live corners: `\` where row + column is even, and `/` elsewhere.
struct ConductingTiles(BitGrid);

impl ConductingTiles {
    fn new(mut backslashes: BitGrid) -> Self {
        const ODD_ROWS: u64 = 0xAAAA_AAAA_AAAA_AAAA;
        for col in 0..backslashes.size().cols {
            backslashes.update_column(col, |word| word ^ (ODD_ROWS >> (col % 2)));
        }
        Self(backslashes)
    }

    /// 64 rows of the 16 columns from `col - 8` on. Nothing conducts off the board.
    fn around(&self, col: usize, band: usize) -> [u64; 16] {
        let mut columns = [0; 16];
        for (i, column) in columns.iter_mut().enumerate() {
            let col = (col + i).wrapping_sub(8);
            if col < self.0.size().cols {
                *column = self.0.column(col).get(band).copied().unwrap_or(0);
            }
        }
        columns
    }
}
