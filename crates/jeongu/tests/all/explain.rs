//! The picture is a certificate: turning the listed tiles lights the lamp, along the marked path.

use gridkit::{Grid, Pos};
use itertools::Itertools;

use crate::circuit;
use support::{explain::explain, generate::GENERATOR};

#[test]
fn turning_the_listed_tiles_lights_the_lamp() {
    for index in 0..300 {
        let case = GENERATOR.case(1, index, 400);
        let (size, text) = (case.tiles.size(), explain(&case).plain());
        let answer = devkit::answer_of(jeongu::solve, &case);
        if answer == "NO SOLUTION" {
            assert!(
                text.ends_with(&format!("= {}, which is odd.", size.rows + size.cols)),
                "{text}"
            );
            continue;
        }
        let list = text.split_once("from 1:").map_or("", |(_, list)| list);
        let numbers = list.split(|c: char| !c.is_ascii_digit()).filter_map(|n| n.parse().ok());
        let listed =
            numbers.map(|n: usize| n - 1).tuples().map(|(r, c)| Pos::new(r, c)).collect_vec();
        assert_eq!(listed.len().to_string(), answer, "{text}");

        let rows = text.lines().map(str::as_bytes).collect_vec();
        let on_the_path_alone = Grid::from_fn(size, |pos| {
            let (bracket, tile) = (rows[pos.row][3 * pos.col], rows[pos.row][3 * pos.col + 1]);
            assert_eq!((bracket == b'[', tile), (listed.contains(&pos), case.tiles[pos]), "{text}");
            match bracket {
                b'(' => tile,
                b'[' => b'/' + b'\\' - tile,
                // Off the path, lay each wire where the power cannot come.
                _ => b"/\\"[(pos.row + pos.col) % 2],
            }
        });
        assert!(circuit::is_lit(&on_the_path_alone), "{text}");
    }
}
