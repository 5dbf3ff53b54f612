//! The solver against brute force, against the reference, and against laws.

use fastrand::Rng;
use gridkit::{Grid, Pos, Size};
use itertools::{iproduct, Itertools};

use crate::circuit::is_lit;
use support::case::Case;
use support::generate::{random_of_size, GENERATOR};
use support::reference;

fn solve(case: &Case) -> String {
    devkit::answer_of(jeongu::solve, case)
}

#[test]
fn every_board_of_up_to_16_tiles_matches_brute_force() {
    for size in iproduct!(1..=16, 1..=16).map(|(n, m)| Size::new(n, m)).filter(|s| s.area() <= 16) {
        let board = |bits: usize| Case {
            tiles: Grid::from_fn(size, |pos| b"/\\"[(bits >> (pos.row * size.cols + pos.col)) & 1]),
        };
        // A lit board needs no turn. Then allow turning the first tile, the second too, and so on.
        let boards = 0..1 << size.area();
        let mut turns =
            boards.clone().map(|bits| is_lit(&board(bits).tiles).then_some(0)).collect_vec();
        for (tile, bits) in iproduct!(0..size.area(), boards.clone()) {
            let by_turning = turns[bits ^ (1 << tile)].map(|turns: u32| turns + 1);
            turns[bits] = turns[bits].into_iter().chain(by_turning).min();
        }
        for bits in boards {
            let expected = turns[bits].map_or("NO SOLUTION".to_owned(), |turns| turns.to_string());
            let case = board(bits);
            assert_eq!(solve(&case), expected, "\n{case}");
            assert_eq!(reference::answer(&case), expected, "the reference, on\n{case}");
        }
    }
}

#[test]
fn random_boards_across_block_edges_match_the_reference() {
    let mut rng = Rng::with_seed(1);
    let sides = (1..=34).chain(55..=66).chain(119..=130).chain([149, 150]).collect_vec();
    for (&rows, &cols, _) in iproduct!(&sides, &sides, 0..4) {
        if (rows + cols) % 2 == 0 {
            let case = random_of_size(&mut rng, Size::new(rows, cols));
            assert_eq!(solve(&case), reference::answer(&case), "\n{case}");
        }
    }
}

#[test]
fn most_stress_cases_need_a_search() {
    let answers = (0..500).map(|index| solve(&GENERATOR.case(1, index, 500))).collect_vec();
    let unsolvable = answers.iter().filter(|answer| *answer == "NO SOLUTION").count();
    assert!((1..100).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn full_size_boards_match_the_reference_also_transposed_and_turned_half_round() {
    let mut rng = Rng::with_seed(2);
    let shapes = GENERATOR.shapes.iter().map(|(_, recipe)| recipe(&mut rng, 500)).collect_vec();
    let random = (0..20).map(|n| random_of_size(&mut rng, Size::new(500 - n, 500 - 3 * n)));
    for (index, case) in shapes.into_iter().chain(random).enumerate() {
        let (tiles, Size { rows, cols }) = (&case.tiles, case.tiles.size());
        let transposed =
            Grid::from_fn(Size::new(cols, rows), |pos| tiles[Pos::new(pos.col, pos.row)]);
        let half_round = Grid::from_fn(tiles.size(), |pos| {
            tiles[Pos::new(rows - 1 - pos.row, cols - 1 - pos.col)]
        });
        let expected = reference::answer(&case);
        assert_ne!(expected, "NO SOLUTION");
        for tiles in [transposed, half_round, case.tiles] {
            assert_eq!(solve(&Case { tiles }), expected, "board {index}");
        }
    }
}

#[test]
fn damaged_input_gets_what_the_reference_gives() {
    let case = random_of_size(&mut Rng::with_seed(3), Size::new(4, 70));
    devkit::assert_agree_on_damaged_input(&case.to_string(), jeongu::solve, reference::solve);
}
