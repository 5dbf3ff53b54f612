//! The grid types against plain loops, on small sizes and across the edges of words.

use std::collections::{BTreeSet, VecDeque};

use fastrand::Rng;
use gridkit::{BitGrid, Dir, Grid, Pos, Positions, Size, KNIGHT_MOVES, SIDES_AND_CORNERS};

/// Every size with sides from 0 to 6.
fn small_sizes() -> impl Iterator<Item = Size> {
    (0..7).flat_map(|rows| (0..7).map(move |cols| Size::new(rows, cols)))
}

fn cells_where(size: Size, rule: impl Fn(Pos) -> bool) -> Vec<Pos> {
    size.positions().filter(|&pos| rule(pos)).collect()
}

fn letters() -> Grid<u8> {
    Grid::from_rows(&["ab", "", "bca"], b'.')
}

fn numbers() -> Grid<i32> {
    Grid::from_rows(&[[1, 2, 3], [4, 5, 6]], 0)
}

#[test]
fn short_rows_are_padded() {
    assert_eq!(letters().text(), "ab.\n...\nbca");
}

#[test]
fn a_grid_from_a_function_has_its_rows_from_the_top() {
    let grid = Grid::from_fn(Size::new(2, 3), |pos| 10 * pos.row + pos.col);
    assert_eq!(grid.rows().collect::<Vec<_>>(), [[0, 1, 2], [10, 11, 12]]);
    assert_eq!(grid.size().area(), 6);
}

#[test]
fn a_format_applies_to_each_cell() {
    assert_eq!(format!("{:#2}", numbers().map(|number| 2 * number)), " 2  4  6\n 8 10 12");
}

#[test]
#[should_panic(expected = "is off a board")]
fn a_column_past_the_edge_does_not_wrap_to_the_next_row() {
    let _ = Grid::filled(Size::new(2, 2), 0)[Pos::new(0, 2)];
}

#[test]
fn values_are_found_in_reading_order() {
    let grid = letters();
    assert_eq!(grid.find_all(b'b').collect::<Vec<_>>(), [Pos::new(0, 1), Pos::new(2, 0)]);
    assert_eq!(grid.find(b'c'), Some(Pos::new(2, 1)));
    assert_eq!(grid.find(b'z'), None);
}

#[test]
fn each_cell_comes_with_its_position() {
    let grid = letters();
    assert!(grid.cells().eq(grid.size().positions().map(|pos| (pos, &grid[pos]))));
}

#[test]
fn get_gives_a_cell_only_on_the_board() {
    let mut grid = letters();
    assert_eq!(grid.get(Pos::new(0, 3)), None);
    assert_eq!(grid.get(Pos::new(2, 2)), Some(&b'a'));
    assert_eq!(grid.get_mut(Pos::new(3, 0)), None);

    *grid.get_mut(Pos::new(1, 0)).unwrap() = b'x';
    assert_eq!(grid.text(), "ab.\nx..\nbca");
}

#[test]
fn a_row_and_a_column_name_the_same_cell_as_a_position() {
    let mut grid = numbers();
    grid[1][0] = 9;
    *grid.at_mut(1, 0) += *grid.at(0, 1);
    assert_eq!(grid[Pos::new(1, 0)], 11);
    assert_eq!(grid[0], [1, 2, 3]);
}

#[test]
fn a_loop_over_a_grid_gives_its_cells_in_reading_order() {
    let mut grid = numbers();
    for cell in &mut grid {
        *cell += 1;
    }
    assert!((&grid).into_iter().eq(&[2, 3, 4, 5, 6, 7]));
    assert!(grid.into_iter().rev().eq([7, 6, 5, 4, 3, 2]));
}

#[test]
fn rows_and_columns_can_be_read_backward() {
    assert!(numbers().rows().rev().eq([[4, 5, 6], [1, 2, 3]]));
    assert!(numbers().column(2).rev().eq(&[6, 3]));
}

#[test]
fn cells_can_be_moved_in_place() {
    let mut grid = numbers();
    grid.row_mut(0).reverse();
    grid.swap(Pos::new(0, 1), Pos::new(1, 2));
    assert_eq!(grid, Grid::from_rows(&[[3, 6, 1], [4, 5, 2]], 0));
}

#[test]
fn filling_changes_every_cell() {
    let mut grid = letters();
    grid.fill(b'o');
    assert_eq!(grid.text(), "ooo\nooo\nooo");
}

#[test]
fn padding_surrounds_the_cells() {
    assert_eq!(letters().padded(2, b'#').rows().nth(4), Some(&b"##bca##"[..]));
}

#[test]
fn transposing_turns_rows_into_columns() {
    assert_eq!(letters().transposed().text(), "a.b\nb.c\n..a");
}

#[test]
fn mirroring_swaps_left_and_right() {
    for size in small_sizes().chain([Size::new(70, 130)]) {
        let mirrored = Grid::from_fn(size, |pos| pos).mirrored();
        assert_eq!(mirrored, Grid::from_fn(size, |pos| Pos::new(pos.row, size.cols - 1 - pos.col)));
    }
}

#[test]
fn a_quarter_turn_is_a_transposition_and_a_mirror() {
    for size in small_sizes().chain([Size::new(70, 130)]) {
        let grid = Grid::from_fn(size, |pos| pos);
        let mut turned = grid.clone();
        for quarters in 0..6 {
            assert_eq!(grid.rotated(quarters), turned);
            turned = turned.transposed().mirrored();
        }
    }
}

/// This compiles only while the iterators do not borrow the grid. CI also builds it as edition 2024.
#[test]
fn positions_and_neighbours_outlive_their_grid() {
    fn of_a_dropped_grid() -> impl Iterator<Item = Pos> {
        let grid = Grid::filled(Size::new(1, 2), ());
        grid.positions().chain(grid.neighbours(Pos::new(0, 0)))
    }
    assert!(of_a_dropped_grid().map(|pos| pos.col).eq([0, 1, 1]));
}

#[test]
fn a_grid_can_be_changed_in_a_loop_over_its_positions() {
    let mut grid = Grid::filled(Size::new(2, 2), 0);
    for pos in grid.positions() {
        grid[pos] = pos.row + pos.col;
    }
    assert_eq!(grid, Grid::from_rows(&[[0, 1], [1, 2]], 0));
}

/// Takes `positions` from both ends at random, and folds what is left before each step.
#[track_caller]
fn assert_positions(mut positions: Positions, expected: impl Iterator<Item = Pos>) {
    let mut rng = Rng::with_seed(1);
    let mut expected = VecDeque::from_iter(expected);
    for _ in 0..expected.len() + 2 {
        let mut folded = Vec::new();
        positions.clone().for_each(|pos| folded.push(pos));
        assert_eq!(expected, folded);
        assert_eq!(positions.len(), expected.len());

        if rng.bool() {
            assert_eq!(positions.next(), expected.pop_front());
        } else {
            assert_eq!(positions.next_back(), expected.pop_back());
        }
    }
}

#[test]
fn positions_come_in_reading_order() {
    for size in small_sizes() {
        let expected = (0..size.area()).map(|index| Pos::new(index / size.cols, index % size.cols));
        assert_positions(size.positions(), expected);
    }
}

#[test]
fn a_row_or_a_column_has_its_own_positions() {
    for size in small_sizes() {
        for row in 0..size.rows {
            assert_positions(size.row(row), (0..size.cols).map(|col| Pos { row, col }));
        }
        for col in 0..size.cols {
            assert_positions(size.column(col), (0..size.rows).map(|row| Pos { row, col }));
        }
    }
}

#[test]
#[should_panic(expected = "row 2 is off a board of 2 rows")]
fn a_row_off_the_board_has_no_positions() {
    let _ = Size::new(2, 3).row(2);
}

#[test]
#[should_panic(expected = "column 2 is off a board of 2 columns")]
fn a_column_off_the_board_has_no_positions() {
    let _ = Size::new(3, 2).column(2);
}

#[test]
fn the_last_cell_ends_the_positions() {
    for size in small_sizes().filter(|size| size.area() > 0) {
        assert_eq!(size.positions().next_back(), Some(size.last()));
    }
}

#[test]
fn neighbours_run_clockwise_and_stay_on_the_board() {
    let grid = Grid::filled(Size::new(3, 4), ());
    let around = |row, col| -> Vec<_> {
        grid.neighbours(Pos::new(row, col)).map(|pos| (pos.row, pos.col)).collect()
    };
    assert_eq!(around(1, 1), [(0, 1), (1, 2), (2, 1), (1, 0)]);
    assert_eq!(around(0, 0), [(0, 1), (1, 0)]);
    assert_eq!(around(2, 3), [(1, 3), (2, 2)]);
}

#[test]
fn neighbours_that_were_taken_are_not_counted_again() {
    let mut neighbours = Grid::filled(Size::new(3, 3), ()).neighbours(Pos::new(0, 1));
    assert_eq!(neighbours.next(), Some(Pos::new(0, 2)));
    assert_eq!(neighbours.count(), 2);
}

#[test]
fn sides_and_corners_run_clockwise() {
    let ring = Size::new(3, 3).steps(Pos::new(1, 1), &SIDES_AND_CORNERS);
    assert!(ring.map(|pos| 3 * pos.row + pos.col).eq([1, 2, 5, 8, 7, 6, 3, 0]));
}

#[test]
fn the_border_is_the_cells_with_fewer_than_eight_around_them() {
    for size in small_sizes() {
        let is_outer = |pos| size.steps(pos, &SIDES_AND_CORNERS).count() < 8;
        assert_eq!(Vec::from_iter(size.border()), cells_where(size, is_outer));
    }
}

#[test]
fn a_knight_moves_by_one_and_two() {
    for size in small_sizes() {
        for from in size.positions() {
            let mut jumps = Vec::from_iter(size.steps(from, &KNIGHT_MOVES));
            jumps.sort();
            let is_jump = |to: Pos| to.row.abs_diff(from.row) * to.col.abs_diff(from.col) == 2;
            assert_eq!(jumps, cells_where(size, is_jump));
        }
    }
}

#[test]
fn a_ray_runs_to_the_edge() {
    for size in small_sizes() {
        for from in size.positions() {
            let is_on_ray = |to: Pos| to.row > from.row && to.row + to.col == from.row + from.col;
            assert_eq!(Vec::from_iter(size.ray(from, (1, -1))), cells_where(size, is_on_ray));
        }
    }
}

#[test]
fn directions_run_clockwise_from_up() {
    assert_eq!(Dir::ALL.map(Dir::offset), [(-1, 0), (0, 1), (1, 0), (0, -1)]);
    assert_eq!(Dir::ALL.map(Dir::reversed), [Dir::Down, Dir::Left, Dir::Up, Dir::Right]);
}

#[test]
fn a_cell_and_a_facing_can_be_sorted() {
    let states = Dir::ALL.map(|dir| (Pos::new(0, 0), dir));
    assert!(BTreeSet::from_iter(states.into_iter().rev()).into_iter().eq(states));
}

#[test]
fn whole_boards_can_be_sorted() {
    let boards = [["a.", ".b"], ["a.", "b."]].map(|rows| Grid::from_rows(&rows, b'.'));
    assert!(boards[0] < boards[1]);
}

#[test]
fn only_cells_that_share_a_side_have_a_direction_between_them() {
    let middle = Pos::new(1, 1);
    for dir in Dir::ALL {
        assert_eq!(Dir::between(middle, middle + dir), Some(dir));
    }
    assert_eq!(Dir::between(middle, Pos::new(0, 0)), None);
}

#[test]
fn a_direction_and_its_letter_give_each_other() {
    for (dir, letter) in Dir::ALL.into_iter().zip("NESW".chars()) {
        assert_eq!(dir.letter(b"NESW"), letter);
        assert_eq!(Dir::from_letter(letter, b"NESW"), Some(dir));
    }
}

#[test]
fn a_letter_in_the_same_case_comes_first() {
    let dirs = b"xXy".map(|letter| Dir::from_letter(letter, b"XAxa"));
    assert_eq!(dirs, [Some(Dir::Down), Some(Dir::Up), None]);
}

#[test]
fn subtraction_undoes_addition_also_off_the_board() {
    let start = Pos::new(1, 0);
    for dir in &Dir::ALL {
        assert_eq!(start - *dir, start + dir.reversed());
        let mut far = start;
        for _ in 0..40 {
            far -= dir;
            assert_eq!(far + (start - far), start);
            assert_eq!(far - (far - start), start);
        }
    }
}

#[test]
fn wrapping_once_matches_wrapping_after_each_step() {
    let size = Size::new(3, 5);
    for dir in Dir::ALL {
        let (down, right) = dir.offset();
        let mut far = Pos::new(1, 0);
        let (mut row, mut col) = (1, 0);
        for _ in 0..40 {
            far += dir;
            row = (row + 3 + down) % 3;
            col = (col + 5 + right) % 5;
            assert_eq!(size.wrap(far), Pos::new(row as usize, col as usize));
        }
    }
}

#[test]
fn a_bit_grid_follows_a_plain_one_and_keeps_its_padding_clear() {
    let mut rng = Rng::with_seed(1);
    for rows in [1, 63, 64, 65, 130] {
        let size = Size::new(rows, 3);
        let mut bits = BitGrid::new(size);
        let mut plain = Grid::filled(size, false);
        for _ in 0..500 {
            let pos = Pos::new(rng.usize(..rows), rng.usize(..3));
            plain[pos] = rng.bool();
            bits.set(pos, plain[pos]);
        }

        bits.update_column(1, |word| !word);
        for row in 0..rows {
            plain[row][1] ^= true;
        }

        for (pos, &value) in plain.cells() {
            let (word, bit) = bits.locate(pos);
            assert_eq!(bits.get(pos), value);
            assert_eq!(bits.words_mut()[word] & bit != 0, value);
            assert_eq!((bits.column(pos.col)[pos.row / 64] >> (pos.row % 64)) & 1 == 1, value);
        }
        assert_eq!(bits.count(), plain.find_all(true).count());
    }
}

#[test]
fn the_sum_of_a_rectangle_is_that_of_its_cells() {
    let mut rng = Rng::with_seed(1);
    for size in small_sizes() {
        let table = Grid::from_fn(size, |_| rng.i64(..) >> 8);
        let sums = table.clone().prefix_sums();
        for corner in size.positions() {
            for opposite in size.positions() {
                let rows = corner.row.min(opposite.row)..=corner.row.max(opposite.row);
                let cols = corner.col.min(opposite.col)..=corner.col.max(opposite.col);
                let plain: i64 = rows.flat_map(|row| &table[row][cols.clone()]).sum();
                assert_eq!(sums.sum(corner, opposite), plain);
            }
        }
    }
}

#[test]
#[should_panic(expected = "a sum overflows")]
fn a_sum_that_overflows_is_never_returned() {
    let sums = Grid::from_rows(&[[-1, i64::MAX, 1]], 0).prefix_sums();
    sums.sum(Pos::new(0, 1), Pos::new(0, 2));
}
