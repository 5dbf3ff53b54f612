//! Two inputs for each problem, most of a million cells: a typical one, and an awkward one.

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
    let inner_rows = 1..SIDE - 1;
    let digits = cells(|pos| (inner_rows.contains(&pos.row) && is_one(pos)).into());
    format!("{SIDE} {SIDE}\n{digits}\n")
}

/// Whether the cell is a wall beside one corridor that goes back and forth.
fn is_beside_corridor(Pos { row, col }: Pos) -> bool {
    let bend = if row % 6 < 3 { SIDE - 1 } else { 0 };
    row % 3 > 0 && col != bend
}

fn tomato(rng: &mut Rng) -> i64 {
    match rng.u32(..1000) {
        0 => 1,
        1..=200 => -1,
        _ => 0,
    }
}

fn with_queries(table: String, count: usize, mut query: impl FnMut() -> [usize; 4]) -> String {
    let lines = (0..count).map(|_| query().map(|number| number.to_string()).join(" ") + "\n");
    format!("{table}{count}\n{}", String::from_iter(lines))
}

fn rectangles(table: String, rng: &mut Rng) -> String {
    with_queries(table, SIDE * SIDE / 4, || {
        let [row, other_row, col, other_col] = [0; 4].map(|_| rng.usize(1..=SIDE));
        [row.min(other_row), col.min(other_col), row.max(other_row), col.max(other_col)]
    })
}

/// Trips of up to `reach` rows and columns.
fn errands(count: usize, reach: usize, rng: &mut Rng) -> String {
    with_queries(table(|_| rng.i64(1..10)), count, || {
        let [row, col] = [0; 2].map(|_| rng.usize(1..=SIDE - reach));
        [row, col, row + rng.usize(..=reach), col + rng.usize(..=reach)]
    })
}

/// A million cells in square buildings of that `side`, each with you in its middle.
fn fires(side: usize, rng: &mut Rng) -> String {
    let count = (SIDE / side).pow(2);
    let buildings = (0..count).map(|_| {
        let cell = |_| if rng.u8(..5) == 0 { '#' } else { '.' };
        let mut map = Grid::from_fn(Size::new(side, side), cell);
        map[Pos::new(rng.usize(..side), rng.usize(..side))] = '*';
        map[Pos::new(side / 2, side / 2)] = '@';
        format!("{side} {side}\n{map}\n")
    });
    format!("{count}\n{}", String::from_iter(buildings))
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
            [("random", board(|_| rng.f64() < 0.35)), ("stripes", board(|pos| pos.col % 2 > 0))]
        }
        "walls" => {
            [("random", board(|_| rng.f64() < 0.25)), ("corridor", board(is_beside_corridor))]
        }
        "tunnel" => {
            [("few walls", board(|_| rng.f64() < 0.25)), ("many walls", board(|_| rng.f64() < 0.7))]
        }
        "tolls" => {
            [("digits", table(|_| rng.i64(0..10))), ("large", table(|_| rng.i64(0..1_000_000)))]
        }
        "rectangles" => [
            ("small", rectangles(table(|_| rng.i64(0..1000)), rng)),
            ("large", rectangles(table(|_| rng.i64(-LARGE..LARGE)), rng)),
        ],
        "fire" => [("one board", fires(SIDE, rng)), ("4 by 4", fires(4, rng))],
        "errands" => [("farther", errands(500, 30, rng)), ("next door", errands(20_000, 2, rng))],
        "sliding" => {
            [("31 slides", "8 6 7 2 5 4 3 0 1".into()), ("unsolvable", "2 1 3 4 5 6 7 8 0".into())]
        }
        "rotate" => {
            [("small", table(|_| rng.i64(0..1000))), ("large", table(|_| rng.i64(-LARGE..LARGE)))]
        }
        _ => panic!("{problem} has no inputs"),
    }
}
