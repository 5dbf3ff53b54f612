//! Width, height, then rows of `.`, walls `#`, you `S`, the exit `U` and a bear `B`. After each of
//! your moves the bear takes up to two steps toward you: sideways if it can, or else up or down.
//! Prints an escape as the letters `UHNV`, for up, right, down and left.
//! ("Grottflykt", Programmeringsolympiaden 2014)

use gridkit::{bfs, Dir, Grid, InputError, Legend, Pos, Scanner, SIDES};

const CAVE: Legend<3> =
    Legend::new("a cell", b".#").with_markers([(b'S', "start"), (b'U', "exit"), (b'B', "bear")]);

fn bear_step(map: &Grid<u8>, bear: Pos, you: Pos) -> Pos {
    let toward = |from: usize, to: usize| to.clamp(from.saturating_sub(1), from + 1);
    let sideways = Pos::new(bear.row, toward(bear.col, you.col));
    let upright = Pos::new(toward(bear.row, you.row), bear.col);
    [sideways, upright].iter().copied().find(|&to| to != bear && map[to] != b'#').unwrap_or(bear)
}

fn solve(input: &mut Scanner) -> Result<String, InputError> {
    let size = input.width_height(1..=64, 1..=64)?;
    let (map, [start, exit, bear]) = Grid::read(input, size, &CAVE)?;
    // A state is your cell and the bear's.
    let search = bfs((size, size), [(start, bear)], |(you, bear), _, next| {
        for to in size.steps(you, &SIDES).filter(|&to| map[to] != b'#' && to != bear) {
            let bear = bear_step(&map, bear_step(&map, bear, to), to);
            if to == exit || to != bear {
                next.push((to, bear));
            }
        }
    });
    let path = search.path_to(|(you, _)| you == exit).ok_or_else(|| input.error("no escape"))?;
    let cells: Vec<Pos> = path.iter().map(|&((you, _), _)| you).collect();
    let moves = cells.windows(2).filter_map(|pair| Dir::between(pair[0], pair[1]));
    Ok(moves.map(|dir| dir.letter(b"UHNV")).collect())
}

fn main() -> std::process::ExitCode {
    gridkit::run("Finds a way out of the bear's cave.", solve)
}
