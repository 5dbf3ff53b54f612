//! The lower row of a two-row minesweeper: `X` for a mine, or the count of mines around the cell.
//! Prints for each upper cell `X` (surely a mine), `S` (surely not) or `O` (either), or `fel` if no
//! board fits. ("Miniröj", Programmeringsolympiaden 2013)

use gridkit::prelude::*;

fn main() {
    let lower = read::<String>().into_bytes();
    let cols = lower.len();

    // A window is the upper cells left of, above and right of a lower cell, as bits 2, 1 and 0.
    let fits = |col: usize, window: usize| {
        let beside = [col.wrapping_sub(1), col + 1].map(|col| lower.get(col) == Some(&b'X'));
        let mines = window.count_ones() as u8 + u8::from(beside[0]) + u8::from(beside[1]);
        lower[col] == b'X' || lower[col] == b'0' + mines
    };
    // Gap `col` lies left of that column. Neighbouring windows share the two cells at their gap.
    // First find the pairs that the columns to the right allow, with no mine past the end.
    let mut can_finish = vec![[false; 4]; cols + 1];
    can_finish[cols] = [true, false, true, false];
    for col in (0..cols).rev() {
        for window in (0..8).filter(|&window| fits(col, window)) {
            can_finish[col][window >> 1] |= can_finish[col + 1][window & 3];
        }
    }

    // Then walk from the left, through just the windows that are part of a whole board.
    let (mut pairs, mut upper) = ([true, true, false, false], String::new());
    for col in 0..cols {
        let (mut next, mut can_be) = ([false; 4], [false; 2]);
        for window in (0..8).filter(|&window| pairs[window >> 1] && fits(col, window)) {
            next[window & 3] |= can_finish[col + 1][window & 3];
            can_be[(window >> 1) & 1] |= can_finish[col + 1][window & 3];
        }
        pairs = next;
        upper.push(match can_be {
            [false, false] => return println!("fel"),
            [true, false] => 'S',
            [false, true] => 'X',
            [true, true] => 'O',
        });
    }
    println!("{upper}");
}
