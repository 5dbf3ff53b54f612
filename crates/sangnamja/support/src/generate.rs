//! Random inputs for `stress`, and shapes for `bench`.

use devkit::Generator;
use fastrand::Rng;
use gridkit::{Dir, Grid, Pos, Size};

use crate::case::Case;

pub const GENERATOR: Generator<Case> = Generator {
    random,
    // Wrong searches seldom show below 30 a side.
    cap: 100,
    shapes: &[
        ("open", |rng, side| scattered(rng, side, 0.0)),
        ("walls-10", |rng, side| scattered(rng, side, 0.1)),
        ("walls-30", |rng, side| scattered(rng, side, 0.3)),
        // Free cells stop being connected at about 40.7% walls.
        ("percolation", |rng, side| scattered(rng, side, 0.4)),
        ("serpentine", serpentine),
        ("staircases", |rng, side| staircases(rng, side, 3, 0.0)),
        ("rough-staircases", |rng, side| staircases(rng, side, 7, 0.35)),
        ("slanting-frontier", slanting_frontier),
        ("lanes", lanes),
        ("drift", drift),
        ("spiral", spiral),
        ("maze", maze),
    ],
    full_size: 1000,
};

fn random(rng: &mut Rng, side: usize) -> Case {
    let mut length = || if rng.u8(..8) == 0 { rng.usize(1..=side) } else { side };
    let size = Size::new(length(), length());
    random_of_size(rng, size)
}

pub fn random_of_size(rng: &mut Rng, size: Size) -> Case {
    // Half of the maps have 25% to 37% walls: enough to force detours, but too few to shut most in.
    let share = if rng.bool() { 0.25 + 0.12 * rng.f64() } else { 0.45 * rng.f64() };
    let mut walls = Grid::from_fn(size, |_| rng.f64() < share);
    let start = Pos::new(rng.usize(..size.rows), rng.usize(..size.cols));
    walls[start] = false;
    let mut budget = || rng.u64(..=size.cols as u64);
    Case { lefts: budget(), rights: budget(), walls, start }
}

/// A square map with the statement's largest budgets.
fn square(side: usize, start: Pos, mut is_wall: impl FnMut(usize, usize) -> bool) -> Case {
    let walls =
        Grid::from_fn(Size::new(side, side), |pos| pos != start && is_wall(pos.row, pos.col));
    Case { lefts: side as u64, rights: side as u64, walls, start }
}

/// Raises the budgets beyond the statement's limit, which would end a winding walk almost at once.
fn with_large_budgets(case: Case) -> Case {
    let budget = case.walls.size().area() as u64 / 5;
    Case { lefts: budget, rights: budget, ..case }
}

/// Random walls, but for a clearing that keeps the start from being shut in.
fn scattered(rng: &mut Rng, side: usize, share: f64) -> Case {
    const CLEARING_RADIUS: usize = 16;
    let middle = side / 2;
    let in_clearing =
        |row: usize, col: usize| row.abs_diff(middle).max(col.abs_diff(middle)) < CLEARING_RADIUS;
    square(side, Pos::new(middle, middle), |row, col| !in_clearing(row, col) && rng.f64() < share)
}

/// One corridor, down a column and up the next.
fn serpentine(_: &mut Rng, side: usize) -> Case {
    square(side, Pos::default(), |row, col| {
        let door = if col / 2 % 2 == 0 { side - 1 } else { 0 };
        col % 2 == 1 && row != door
    })
}

/// Diagonal lanes, `pitch` cells apart, that reach each of the solver's words at different times. A
/// share `loose` of the cells in a wide lane are walls. Those leave nooks behind, which fill the
/// solver's list of retreats.
fn staircases(rng: &mut Rng, side: usize, pitch: usize, loose: f64) -> Case {
    let inside = 1..side - 1;
    square(side, Pos::default(), |row, col| {
        let across = (row + col) % pitch;
        let is_wall = across == 0 || (across > 2 && rng.f64() < loose);
        is_wall && inside.contains(&row) && inside.contains(&col)
    })
}

/// Corridors that lead back toward the start, each a step behind the one above, so that a word
/// gains one cell at a time.
fn slanting_frontier(_: &mut Rng, side: usize) -> Case {
    square(side, Pos::default(), |row, col| {
        let door = (side + row) / 2;
        col > door + 1 || (row % 2 == 1 && col != door)
    })
}

/// Narrow diagonal lanes that run outward side by side, each a step ahead of the next.
fn lanes(_: &mut Rng, side: usize) -> Case {
    let inside = 1..side - 1;
    square(side, Pos::new(0, side - 1), |row, col| inside.contains(&row) && (row + col) % 3 == 0)
}

/// Long rows, each entered a retreat later than the one above, so that the 32 rows in one of the
/// solver's words never advance together.
fn drift(_: &mut Rng, side: usize) -> Case {
    square(side, Pos::default(), |row, col| row % 2 == 1 && col + row % 64 / 2 != 31)
}

/// One corridor that winds inward. Every other ring is wall, and each ring is changed in one cell, to
/// lead the corridor on to the next.
fn spiral(_: &mut Rng, side: usize) -> Case {
    with_large_budgets(square(side, Pos::default(), |row, col| {
        let ring = row.min(col).min(side - 1 - row.max(col));
        (ring % 2 == 1) != (col == ring && row == ring + 1)
    }))
}

/// A depth-first maze, whose rooms are every other cell of every other row.
fn maze(rng: &mut Rng, side: usize) -> Case {
    let middle_room = Pos::new(side / 4 * 2, side / 4 * 2);
    let mut case = with_large_budgets(square(side, middle_room, |_, _| true));

    let mut trail = vec![case.start];
    while let Some(&room) = trail.last() {
        let leads_to_a_new_room = |&dir: &Dir| case.walls.get(room + dir + dir) == Some(&true);
        let ways: Vec<Dir> = Dir::ALL.into_iter().filter(leads_to_a_new_room).collect();
        let Some(dir) = rng.choice(ways) else {
            trail.pop();
            continue;
        };

        let door = room + dir;
        case.walls[door] = false;
        case.walls[door + dir] = false;
        trail.push(door + dir);
    }
    case
}
