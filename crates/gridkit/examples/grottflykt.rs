//! Width, height, then rows of `.`, walls `#`, you `S`, the exit `U` and a bear `B`. After each of
//! your moves the bear takes up to two steps toward you: sideways while it can, then up or down.
//! Prints an escape as the letters `UHNV`, for up, right, down and left.
//! ("Grottflykt", Programmeringsolympiaden 2014)

use gridkit::{bfs, Dir, Grid, InputError, Legend, Pos, Scanner, SIDES};

const CAVE: Legend<3> =
    Legend::new("a cell", b".#").with_markers([(b'S', "start"), (b'U', "exit"), (b'B', "bear")]);

const BEAR_STEPS: usize = 2;

fn bear_after_its_turn(map: &Grid<u8>, mut bear: Pos, you: Pos) -> Pos {
    let mut steps_left = BEAR_STEPS;
    for goes_sideways in [true, false] {
        while steps_left > 0 {
            let (down, right) = you - bear;
            let step = if goes_sideways { (0, right.signum()) } else { (down.signum(), 0) };
            if step == (0, 0) || map[bear + step] == b'#' {
                break;
            }
            bear += step;
            steps_left -= 1;
        }
    }
    bear
}

fn solve(input: &mut Scanner) -> Result<String, InputError> {
    let size = input.width_height(1..=64, 1..=64)?;
    let (map, [start, exit, bear]) = Grid::read(input, size, &CAVE)?;

    // A state is your cell and the bear's.
    let search = bfs((size, size), [(start, bear)], |(you, bear), _, next| {
        for to in size.steps(you, &SIDES).filter(|&to| map[to] != b'#' && to != bear) {
            let bear = bear_after_its_turn(&map, bear, to);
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
