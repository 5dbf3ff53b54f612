//! Checks the explanation against the solver, and against the statement's rule for a lit lamp.

use gridkit::{Grid, Pos};
use itertools::Itertools;

use crate::circuit;
use support::{case::Case, explain::explain, generate::GENERATOR};

fn cases() -> impl Iterator<Item = Case> {
    (0..300).map(|index| GENERATOR.case(1, index, 400))
}

fn solve(case: &Case) -> String {
    devkit::answer_of(jeongu::solve, case)
}

/// The tiles that the explanation says to turn.
fn listed_tiles(text: &str) -> Vec<Pos> {
    let list = text.split_once("from 1:").map_or("", |(_, list)| list);
    let words = list.split(|symbol: char| !symbol.is_ascii_digit());
    let numbers = words.filter_map(|word| word.parse::<usize>().ok());
    numbers.tuples().map(|(row, col)| Pos::new(row - 1, col - 1)).collect()
}

#[test]
fn a_board_with_no_solution_is_explained_by_parity() {
    let unsolvable = cases().filter(|case| solve(case) == "NO SOLUTION").collect_vec();
    assert!(!unsolvable.is_empty());
    for case in unsolvable {
        let size = case.tiles.size();
        let text = explain(&case).plain();
        assert!(text.ends_with(&format!("= {}, which is odd.", size.rows + size.cols)), "{text}");
    }
}

#[test]
fn turning_the_listed_tiles_lights_the_lamp_along_the_marked_path() {
    for case in cases().filter(|case| solve(case) != "NO SOLUTION") {
        let text = explain(&case).plain();
        let listed = listed_tiles(&text);
        assert_eq!(listed.len().to_string(), solve(&case), "{text}");

        // Each tile is drawn as three characters, of which the first may be a bracket.
        let rows = text.lines().map(str::as_bytes).collect_vec();
        let on_the_path_alone = Grid::from_fn(case.tiles.size(), |pos| {
            let bracket = rows[pos.row][3 * pos.col];
            let tile = rows[pos.row][3 * pos.col + 1];
            assert_eq!(tile, case.tiles[pos], "{text}");
            assert_eq!(bracket == b'[', listed.contains(&pos), "{text}");
            match (bracket, tile) {
                (b'(', _) => tile,
                (b'[', b'/') => b'\\',
                (b'[', _) => b'/',
                // Off the path, lay each wire where the power cannot come.
                _ => b"/\\"[(pos.row + pos.col) % 2],
            }
        });
        assert!(circuit::is_lit(&on_the_path_alone), "{text}");
    }
}
