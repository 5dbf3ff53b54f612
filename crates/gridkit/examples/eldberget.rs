//! Rows, columns, K, then rows of `.` and `#`. Prints the fewest steps from the first cell to the
//! last that enter at most K cells of `#`, or `nej`. ("Eldberget", Programmeringsolympiaden 2019)

use gridkit::{bfs, InputError, Pos, Scanner, SIDES};

fn solve(input: &mut Scanner) -> Result<String, InputError> {
    let size = input.size(1..=100)?;
    let most_fires = input.integer("the number of fires", 0..=200)?;
    let map = input.board(size, b".#")?;
    let search = bfs((size, most_fires + 1), [(Pos::new(0, 0), 0)], |(pos, fires), _, next| {
        for to in size.steps(pos, &SIDES) {
            let fires = fires + usize::from(map[to] == b'#');
            if fires <= most_fires {
                next.push((to, fires));
            }
        }
    });
    let steps = search.distance_to(|(pos, _)| pos == size.last());
    Ok(steps.map_or("nej".into(), |steps| steps.to_string()))
}

fn main() -> std::process::ExitCode {
    gridkit::run("Finds the shortest way through at most K fires.", solve)
}
