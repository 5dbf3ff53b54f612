//! Inputs of 1,000 by 1,000 cells: a typical one for each problem, and one that is awkward for it.

use fastrand::Rng;
use gridkit::{Grid, Pos, Size};

const SIDE: usize = 1000;
const LARGE: i64 = 1_000_000_000;

fn cells(cell: impl FnMut(Pos) -> i64) -> Grid<i64> {
    Grid::from_fn(Size::new(SIDE, SIDE), cell)
}

/// The size, and numbers with blanks between.
fn table(cell: impl FnMut(Pos) -> i64) -> String {
    format!("{SIDE} {SIDE}\n{:#}\n", cells(cell))
}

/// The size, and digits that touch. The first and the last row hold only 0.
fn board(mut is_one: impl FnMut(Pos) -> bool) -> String {
    format!("{SIDE} {SIDE}\n{}\n", cells(|pos| (pos.row % (SIDE - 1) > 0 && is_one(pos)).into()))
}

/// Whether the cell is a wall beside one corridor that goes back and forth.
fn is_beside_corridor(Pos { row, col }: Pos) -> bool {
    row % 3 > 0 && col != if row % 6 < 3 { SIDE - 1 } else { 0 }
}

fn tomato(rng: &mut Rng) -> i64 {
    match rng.u32(..1000) {
        0 => 1,
        1..=200 => -1,
        _ => 0,
    }
}

fn with_queries(table: String, rng: &mut Rng) -> String {
    let count = SIDE * SIDE / 4;
    let queries = (0..count).map(|_| {
        let [a, b, c, d] = [0; 4].map(|_| rng.usize(1..=SIDE));
        gridkit::words([a.min(b), c.min(d), a.max(b), c.max(d)])
    });
    format!("{table}{count}\n{}\n", gridkit::lines(queries))
}

/// Each input of `problem`, with the name of its shape.
pub fn of(problem: &str) -> [(&'static str, String); 2] {
    let rng = &mut Rng::with_seed(1);
    match problem {
        "tomatoes" => [
            ("scattered", table(|_| tomato(rng))),
            ("one source", table(|pos| (pos == Pos::new(0, 0)).into())),
        ],
        "islands" => [
            ("random", table(|_| (rng.f64() < 0.4).into()) + "0 0\n"),
            ("stripes", table(|pos| pos.col as i64 % 2) + "0 0\n"),
        ],
        "shore" => {
            [("random", board(|_| rng.f64() < 0.35)), ("stripes", board(|it| it.col % 2 > 0))]
        }
        "walls" => {
            [("random", board(|_| rng.f64() < 0.25)), ("corridor", board(is_beside_corridor))]
        }
        "tolls" => {
            [("digits", table(|_| rng.i64(0..10))), ("large", table(|_| rng.i64(0..1_000_000)))]
        }
        "rectangles" => [
            ("small", with_queries(table(|_| rng.i64(0..1000)), rng)),
            ("large", with_queries(table(|_| rng.i64(-LARGE..LARGE)), rng)),
        ],
        _ => [("small", table(|_| rng.i64(0..1000))), ("large", table(|_| rng.i64(-LARGE..LARGE)))],
    }
}
