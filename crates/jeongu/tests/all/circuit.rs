//! Whether a board lights the lamp, by the statement's rule and nothing cleverer.

use gridkit::{Grid, Pos, Size};

/// Whether wire joins the top left corner to the bottom right.
pub fn is_lit(tiles: &Grid<u8>) -> bool {
    let Size { rows, cols } = tiles.size();
    let ends = |Pos { row, col }: Pos| match tiles[Pos { row, col }] {
        b'/' => (Pos::new(row + 1, col), Pos::new(row, col + 1)),
        _ => (Pos::new(row, col), Pos::new(row + 1, col + 1)),
    };

    let mut powered = Grid::filled(Size::new(rows + 1, cols + 1), false);
    powered[Pos::new(0, 0)] = true;
    let mut spreading = true;
    while spreading {
        spreading = false;
        for (one_end, other_end) in tiles.size().positions().map(ends) {
            if powered[one_end] != powered[other_end] {
                powered[one_end] = true;
                powered[other_end] = true;
                spreading = true;
            }
        }
    }
    powered[Pos::new(rows, cols)]
}
