//! Compares the solver with a brute force on small inputs, and with the reference on large ones.
//! Some inputs are also changed in a way that must not change the answer.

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

/// The board whose tiles, in reading order, are the bits of `number`.
fn numbered_board(size: Size, number: usize) -> Case {
    let bit = |pos: Pos| (number >> (pos.row * size.cols + pos.col)) & 1;
    Case { tiles: Grid::from_fn(size, |pos| b"/\\"[bit(pos)]) }
}

/// For each numbered board of `size`, the fewest turns that make it a board that is lit.
fn brute_force(size: Size) -> Vec<Option<u32>> {
    // A lit board needs no turn. Then allow turning the first tile, the second too, and so on.
    let boards = 0..1 << size.area();
    let no_turn_if_lit = |number| is_lit(&numbered_board(size, number).tiles).then_some(0);
    let mut turns = boards.clone().map(no_turn_if_lit).collect_vec();
    for (tile, number) in iproduct!(0..size.area(), boards) {
        let by_turning = turns[number ^ (1 << tile)].map(|turns| turns + 1);
        turns[number] = turns[number].into_iter().chain(by_turning).min();
    }
    turns
}

#[test]
fn every_board_of_up_to_16_tiles_matches_brute_force() {
    let sizes = iproduct!(1..=16, 1..=16).map(|(rows, cols)| Size::new(rows, cols));
    for size in sizes.filter(|size| size.area() <= 16) {
        for (number, turns) in brute_force(size).into_iter().enumerate() {
            let expected = turns.map_or("NO SOLUTION".to_owned(), |turns| turns.to_string());
            let case = numbered_board(size, number);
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
    let random = (0..20).map(|cut| random_of_size(&mut rng, Size::new(500 - cut, 500 - 3 * cut)));
    for (index, case) in shapes.into_iter().chain(random).enumerate() {
        let tiles = &case.tiles;
        let Size { rows, cols } = tiles.size();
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
