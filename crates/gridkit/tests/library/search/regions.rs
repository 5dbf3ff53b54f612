//! The connected regions of a board, against a fill that takes one cell at a time.

use fastrand::Rng;
use gridkit::{Components, Grid, Offset, Pos, Size, KNIGHT_MOVES, SIDES, SIDES_AND_CORNERS};

use super::{sizes, ONE_WAY_JUMPS};

const ODD_MOVES: [Offset; 5] = [(0, 64), (0, -64), (1, -3), (-1, 3), (0, 0)];

const LISTS_OF_MOVES: [&[Offset]; 6] =
    [&SIDES, &SIDES_AND_CORNERS, &KNIGHT_MOVES, &ODD_MOVES, &[(1, 0), (-1, 0)], &[]];

/// The region of each cell that belongs.
fn plain_labels(
    belongs: &Grid<bool>,
    moves: &[Offset],
    joins: impl Fn(Pos, Pos) -> bool,
) -> Grid<Option<usize>> {
    let mut labels = belongs.map(|_| None);
    let mut count = 0;
    for first in belongs.find_all(true) {
        if labels[first].is_some() {
            continue;
        }
        let mut stack = vec![first];
        while let Some(pos) = stack.pop() {
            if belongs[pos] && labels[pos].is_none() {
                labels[pos] = Some(count);
                stack.extend(belongs.size().steps(pos, moves).filter(|&to| joins(pos, to)));
            }
        }
        count += 1;
    }
    labels
}

#[track_caller]
fn assert_labels(regions: &Components, labels: &Grid<Option<usize>>, moves: &[Offset]) {
    assert_eq!(Grid::from_fn(labels.size(), |pos| regions.label(pos)), *labels, "{moves:?}");

    let mut sizes = vec![0; regions.count()];
    for &label in labels.iter().flatten() {
        sizes[label] += 1;
    }
    assert_eq!(regions.sizes(), sizes);
    assert!(!sizes.contains(&0));
}

/// Calls `check` with sparse and dense boards of each size, for each list of moves.
fn for_each_board(mut check: impl FnMut(&Grid<bool>, &[Offset])) {
    let mut rng = Rng::with_seed(3);
    for size in sizes().chain([Size::new(200, 70)]) {
        for moves in LISTS_OF_MOVES {
            for percent in [30, 60, 95] {
                check(&Grid::from_fn(size, |_| rng.u8(..100) < percent), moves);
            }
        }
    }
}

#[test]
fn regions_have_the_labels_and_sizes_of_a_plain_fill() {
    for_each_board(|board, moves| {
        let regions = board.components(moves, |&belongs| belongs);
        assert_labels(&regions, &plain_labels(board, moves, |_, _| true), moves);
    });
}

#[test]
fn regions_grow_only_over_the_pairs_that_join() {
    let mut rng = Rng::with_seed(4);
    for_each_board(|board, moves| {
        let heights = board.map(|_| rng.u8(..4));
        let joins = |from: Pos, to: Pos| (1..=2).contains(&heights[from].abs_diff(heights[to]));
        let regions = board.components_by(moves, |&belongs| belongs, joins);
        assert_labels(&regions, &plain_labels(board, moves, joins), moves);
    });
}

#[test]
fn a_region_of_a_million_cells_needs_no_stack() {
    let line = Grid::filled(Size::new(1, 1_000_000), ());
    assert_eq!(line.components(&SIDES, |_| true).count(), 1);
}

#[test]
#[should_panic(expected = "reverse is not among the moves")]
fn regions_need_moves_that_lead_both_ways() {
    Grid::filled(Size::new(2, 2), ()).components(&ONE_WAY_JUMPS, |_| true);
}

#[test]
fn a_checkerboard_takes_a_few_bytes_a_cell() {
    let board = Grid::from_fn(Size::new(500, 500), |pos| (pos.row + pos.col) % 2 == 0);
    let memory = allocation_counter::measure(|| {
        assert_eq!(board.components(&SIDES, |&is_black| is_black).count(), 125_000);
    });
    assert!(memory.bytes_max < 3 * 250_000, "{memory:?}");
}
