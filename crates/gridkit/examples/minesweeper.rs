//! The lower row of a two-row minesweeper: `X` for a mine, or the count of mines around the cell.
//! Prints for each upper cell `X` (surely a mine), `S` (surely not) or `O` (either), or `fel` if no
//! board fits. ("Miniröj", Programmeringsolympiaden 2013)

use gridkit::prelude::*;

// A *window* is the three upper cells that touch a lower cell, as bits, with the leftmost highest.
// Two windows side by side share a *pair* of upper cells. A set of pairs has a flag for each.
const WINDOWS: usize = 0b1000;
type Pairs = [bool; 0b100];

/// No mine lies beyond an end of the board, so the outer cell of the pair at that end is clear.
const AT_LEFT_END: Pairs = [true, true, false, false];
const AT_RIGHT_END: Pairs = [true, false, true, false];

fn left_pair(window: usize) -> usize {
    window >> 1
}

fn right_pair(window: usize) -> usize {
    window & 0b11
}

/// Whether the lower cell in `col` allows `window` above it.
fn fits(lower: &[u8], col: usize, window: usize) -> bool {
    let mines_at = |col: usize| u8::from(lower.get(col) == Some(&b'X'));
    let mines = window.count_ones() as u8 + mines_at(col.wrapping_sub(1)) + mines_at(col + 1);
    lower[col] == b'X' || lower[col] == b'0' + mines
}

/// For each column, the left pairs from which the board can be completed to its right end.
fn completable_pairs(lower: &[u8]) -> Vec<Pairs> {
    let mut pairs = vec![Pairs::default(); lower.len()];
    pairs.push(AT_RIGHT_END);
    for col in (0..lower.len()).rev() {
        for window in (0..WINDOWS).filter(|&window| fits(lower, col, window)) {
            pairs[col][left_pair(window)] |= pairs[col + 1][right_pair(window)];
        }
    }
    pairs
}

/// Walks from the left, through just the windows that are part of some whole board.
fn upper_row(lower: &[u8]) -> Option<String> {
    let completable = completable_pairs(lower);
    let mut pairs = AT_LEFT_END;
    let mut upper = String::new();
    for col in 0..lower.len() {
        let mut next_pairs = Pairs::default();
        let mut can_be_mine = false;
        let mut can_be_safe = false;
        for window in (0..WINDOWS).filter(|&window| fits(lower, col, window)) {
            if pairs[left_pair(window)] && completable[col + 1][right_pair(window)] {
                next_pairs[right_pair(window)] = true;
                can_be_mine |= window & 0b010 != 0;
                can_be_safe |= window & 0b010 == 0;
            }
        }

        pairs = next_pairs;
        upper.push(match (can_be_mine, can_be_safe) {
            (true, true) => 'O',
            (true, false) => 'X',
            (false, true) => 'S',
            (false, false) => return None,
        });
    }
    Some(upper)
}

fn main() {
    let lower: String = read();
    match upper_row(lower.as_bytes()) {
        Some(upper) => println!("{upper}"),
        None => println!("fel"),
    }
}
