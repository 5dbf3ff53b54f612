//! Random inputs for `stress`, and shapes for `bench`.

use devkit::Generator;
use fastrand::Rng;
use gridkit::{Grid, Pos, Size};

use crate::case::Case;

pub const GENERATOR: Generator<Case> = Generator {
    random,
    cap: 80,
    shapes: &[
        ("all-wired", |_, side| square(side, |_, _| true)),
        ("none-wired", |_, side| square(side, |_, _| false)),
        ("wired-25", |rng, side| square(side, |_, _| rng.f64() < 0.25)),
        // Wires begin to span the board when half of them conduct.
        ("percolation", |rng, side| square(side, |_, _| rng.bool())),
        // One straight wire, which a cell-by-cell search follows at once.
        ("straight-wire", |_, side| square(side, |row, col| (row + col) % 2 == 0)),
        ("slanting-frontier", |_, side| square(side, |row, col| (row + col) % 2 == 1)),
        // Each row is a wire that zigzags, and the next is one turn away.
        ("staircases", |_, side| square(side, |row, _| row % 2 == 0)),
        ("serpentine", serpentine),
        ("spiral", spiral),
        ("lamp-maze", lamp_maze),
    ],
    full_size: 500,
};

fn random(rng: &mut Rng, side: usize) -> Case {
    let rows = rng.usize(1..=side);
    let mut cols = rng.usize(1..=side);
    // An odd N + M needs no search, so it is made rare.
    if (rows + cols) % 2 == 1 && rng.u8(..8) > 0 {
        cols = if cols == 1 { 2 } else { cols - 1 };
    }
    random_of_size(rng, Size::new(rows, cols))
}

pub fn random_of_size(rng: &mut Rng, size: Size) -> Case {
    let share = 0.65 * rng.f64();
    board(size, |_, _| rng.f64() < share)
}

/// A board on which just the tiles that `conducts` picks do so. A tile *conducts* if its wire joins
/// corners that the power could reach: those whose row + column is even.
fn board(size: Size, mut conducts: impl FnMut(usize, usize) -> bool) -> Case {
    let tiles = Grid::from_fn(size, |pos| {
        let needs_backslash = (pos.row + pos.col) % 2 == 0;
        if needs_backslash == conducts(pos.row, pos.col) {
            b'\\'
        } else {
            b'/'
        }
    });
    Case { tiles }
}

fn square(side: usize, conducts: impl FnMut(usize, usize) -> bool) -> Case {
    board(Size::new(side, side), conducts)
}

/// One wire through every corner, along a row and back along the next.
fn serpentine(_: &mut Rng, side: usize) -> Case {
    square(side, |row, col| {
        let bend = if row / 2 % 2 == 0 { side - 1 } else { 0 };
        row % 2 == 0 || col == bend
    })
}

/// One wire that winds in from the power, and stays a turn away from the lamp.
fn spiral(_: &mut Rng, side: usize) -> Case {
    square(side, |row, col| {
        let ring = row.min(col).min(side - 1 - row.max(col));
        let at_lamp = row.min(col) == side - 1;
        !at_lamp && (ring % 2 == 0) != (col == ring && row == ring + 1)
    })
}

/// A straight wire that stops a turn short of the lamp, from which a depth-first maze hangs. A
/// search from the power ends at once, and one from the lamp may lose itself.
fn lamp_maze(rng: &mut Rng, side: usize) -> Case {
    let gap = side - 3;
    let is_on_the_wire = |tile: Pos| tile.row == tile.col && tile.row != gap;
    let mut conducts = Grid::from_fn(Size::new(side, side), is_on_the_wire);

    let corners = Size::new(side + 1, side + 1);
    let mut is_new = Grid::from_fn(corners, |corner| corner.row != corner.col);
    let mut trail = vec![Pos::new(side - 1, side - 1)];
    while let Some(&from) = trail.last() {
        let around = corners.steps(from, &[(-1, -1), (-1, 1), (1, -1), (1, 1)]);
        let ways: Vec<Pos> = around.filter(|&to| is_new[to]).collect();
        let Some(to) = rng.choice(ways) else {
            trail.pop();
            continue;
        };

        conducts[Pos::new(from.row.min(to.row), from.col.min(to.col))] = true;
        is_new[to] = false;
        trail.push(to);
    }
    square(side, |row, col| conducts[Pos { row, col }])
}
