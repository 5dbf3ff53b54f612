//! The grid types against plain loops, on small sizes and across the edges of words.

use gridkit::{BitGrid, Dir, Grid, Pos, Size, KNIGHT_MOVES, SIDES_AND_CORNERS};

#[test]
fn neighbours_run_clockwise_and_stay_on_the_board() {
    let grid = Grid::filled(Size::new(3, 4), ());
    let around = |row, col| -> Vec<_> {
        grid.neighbours(Pos::new(row, col)).map(|pos| (pos.row, pos.col)).collect()
    };
    assert_eq!(around(1, 1), [(0, 1), (1, 2), (2, 1), (1, 0)]);
    assert_eq!(around(0, 0), [(0, 1), (1, 0)]);
    assert_eq!(around(2, 3), [(1, 3), (2, 2)]);
    assert_eq!(Dir::ALL.map(Dir::reversed), [Dir::Down, Dir::Left, Dir::Up, Dir::Right]);
}

#[test]
fn rows_come_from_the_top() {
    let grid = Grid::from_fn(Size::new(2, 3), |pos| 10 * pos.row + pos.col);
    assert_eq!(grid.rows().collect::<Vec<_>>(), [[0, 1, 2], [10, 11, 12]]);
    assert_eq!(format!("{grid:#2}"), " 0  1  2\n10 11 12");
    assert_eq!(grid.size().area(), 6);
}

#[test]
#[should_panic(expected = "is off a board")]
fn a_column_past_the_edge_does_not_wrap_to_the_next_row() {
    let _ = Grid::filled(Size::new(2, 2), 0)[Pos::new(0, 2)];
}

#[test]
fn cells_are_found_changed_and_reshaped() {
    let mut grid = Grid::from_rows(&["ab", "", "bca"], b'.');
    let text = |grid: &Grid<u8>| grid.map(|&cell| cell as char).to_string();
    assert_eq!(text(&grid), "ab.\n...\nbca");
    assert_eq!(grid.find_all(b'b').collect::<Vec<_>>(), [Pos::new(0, 1), Pos::new(2, 0)]);
    assert_eq!((grid.find(b'c'), grid.find(b'z')), (Some(Pos::new(2, 1)), None));
    assert!(grid.cells().eq(grid.size().positions().map(|pos| (pos, &grid[pos]))));
    assert_eq!((grid.get(Pos::new(0, 3)), grid.get(Pos::new(2, 2))), (None, Some(&b'a')));
    assert_eq!(grid.get_mut(Pos::new(3, 0)), None);
    *grid.get_mut(Pos::new(1, 0)).unwrap() = b'x';
    assert_eq!(text(&grid.transposed()), "axb\nb.c\n..a");
    assert_eq!(grid.padded(2, b'#').rows().nth(3), Some(&b"##x..##"[..]));
    grid.fill(b'o');
    assert_eq!(text(&grid), "ooo\nooo\nooo");
}

#[test]
fn moves_and_letters_name_the_same_directions() {
    let (size, middle) = (Size::new(3, 3), Pos::new(1, 1));
    let ring: Vec<_> =
        size.steps(middle, &SIDES_AND_CORNERS).map(|pos| 3 * pos.row + pos.col).collect();
    assert_eq!(ring, [1, 2, 5, 8, 7, 6, 3, 0]);
    for (dir, letter) in Dir::ALL.into_iter().zip("NESW".chars()) {
        assert_eq!(Dir::between(middle, middle + dir), Some(dir));
        assert_eq!((dir.letter(b"NESW"), Dir::from_letter(letter, b"NESW")), (letter, Some(dir)));
    }
    assert_eq!(Dir::between(middle, Pos::new(0, 0)), None);
    assert_eq!(
        b"xXy".map(|it| Dir::from_letter(it, b"XAxa")),
        [Some(Dir::Down), Some(Dir::Up), None]
    );
}

#[test]
fn a_bit_grid_follows_a_plain_one_and_keeps_its_padding_clear() {
    let mut rng = fastrand::Rng::with_seed(1);
    for rows in [1, 63, 64, 65, 130] {
        let size = Size::new(rows, 3);
        let (mut bits, mut plain) = (BitGrid::new(size), Grid::filled(size, false));
        for _ in 0..500 {
            let (pos, value) = (Pos::new(rng.usize(..rows), rng.usize(..3)), rng.bool());
            bits.set(pos, value);
            plain[pos] = value;
        }
        bits.update_column(1, |word| !word);
        for (pos, &value) in plain.cells() {
            let (word, bit) = bits.locate(pos);
            let in_column = (bits.column(pos.col)[pos.row / 64] >> (pos.row % 64)) & 1 == 1;
            let views = [bits.get(pos), in_column, bits.words_mut()[word] & bit != 0];
            assert_eq!(views, [value != (pos.col == 1); 3]);
        }
        assert_eq!(bits.count(), size.positions().filter(|&pos| bits.get(pos)).count());
    }
}

fn small_sizes() -> impl Iterator<Item = Size> {
    Size::new(7, 7).positions().map(|sides| Size::new(sides.row, sides.col))
}

#[test]
fn the_border_rays_and_knight_moves_are_the_cells_that_their_rules_name() {
    for size in small_sizes() {
        let cells =
            |rule: &dyn Fn(Pos) -> bool| Vec::from_iter(size.positions().filter(|&it| rule(it)));
        let is_outer = |pos| size.steps(pos, &SIDES_AND_CORNERS).count() < 8;
        assert_eq!(Vec::from_iter(size.border()), cells(&is_outer));
        for from in size.positions() {
            assert_eq!(size.positions().last(), Some(size.last()));
            let mut jumps = Vec::from_iter(size.steps(from, &KNIGHT_MOVES));
            jumps.sort();
            assert_eq!(
                jumps,
                cells(&|to| to.row.abs_diff(from.row) * to.col.abs_diff(from.col) == 2)
            );
            let is_on_ray = |to: Pos| to.row > from.row && to.row + to.col == from.row + from.col;
            assert_eq!(Vec::from_iter(size.ray(from, (1, -1))), cells(&is_on_ray));
        }
    }
    assert_eq!(Dir::ALL.map(Dir::offset), [(-1, 0), (0, 1), (1, 0), (0, -1)]);
}

#[test]
fn a_quarter_turn_is_a_transposition_and_a_mirror() {
    for size in small_sizes().chain([Size::new(70, 130)]) {
        let grid = Grid::from_fn(size, |pos| pos);
        assert!(grid
            .mirrored()
            .cells()
            .all(|(at, was)| *was == Pos::new(at.row, size.cols - 1 - at.col)));
        let mut turned = grid.clone();
        for quarters in 0..6 {
            assert_eq!(grid.rotated(quarters), turned);
            turned = turned.transposed().mirrored();
        }
    }
    let mut grid = Grid::from_rows(&[[1, 2], [3, 4]], 0);
    *grid.at_mut(1, 0) += *grid.at(0, 1);
    assert_eq!(grid, Grid::from_rows(&[[1, 2], [5, 4]], 0));
}

#[test]
fn the_sum_of_a_rectangle_is_that_of_its_cells() {
    let mut rng = fastrand::Rng::with_seed(1);
    for size in small_sizes() {
        let table = Grid::from_fn(size, |_| rng.i64(..) >> 8);
        let sums = table.clone().prefix_sums();
        for (a, b) in size.positions().flat_map(|a| size.positions().map(move |b| (a, b))) {
            let between = |it, a: usize, b: usize| a.min(b) <= it && it <= a.max(b);
            let inside =
                |pos: Pos| between(pos.row, a.row, b.row) && between(pos.col, a.col, b.col);
            let plain: i64 = table.cells().filter(|it| inside(it.0)).map(|it| it.1).sum();
            assert_eq!(sums.sum(a, b), plain);
        }
    }
}

#[test]
#[should_panic(expected = "a sum overflows")]
fn a_sum_that_overflows_is_never_returned() {
    let sums = Grid::from_rows(&[[-1, i64::MAX, 1]], 0).prefix_sums();
    sums.sum(Pos::new(0, 1), Pos::new(0, 2));
}

#[test]
fn rows_and_columns_can_be_read_both_ways_and_changed() {
    let mut grid = Grid::from_rows(&[[1, 2, 3], [4, 5, 6]], 0);
    grid.row_mut(0).reverse();
    grid.swap(Pos::new(0, 1), Pos::new(1, 2));
    assert!(grid.rows().rev().eq([[4, 5, 2], [3, 6, 1]]));
    assert!(grid.column(2).rev().eq(&[2, 1]));
    assert_eq!(grid.size().positions().next_back(), Some(Pos::new(1, 2)));
}

#[test]
fn rows_are_an_index_and_cells_come_in_reading_order() {
    let mut grid = Grid::from_rows(&[[1, 2, 3], [4, 5, 6]], 0);
    grid[1][0] = 9;
    for cell in &mut grid {
        *cell += 1;
    }
    assert_eq!((&grid[0], grid[Pos::new(1, 0)]), (&[2, 3, 4][..], 10));
    assert!((&grid).into_iter().eq(&[2, 3, 4, 10, 6, 7]));
    assert!(grid.into_iter().rev().eq([7, 6, 10, 4, 3, 2]));
}

#[test]
fn subtraction_undoes_addition_and_wrapping_matches_single_steps() {
    let (size, start) = (Size::new(3, 5), Pos::new(1, 0));
    for dir in &Dir::ALL {
        let (mut far, mut wrapped) = (start, (1, 0));
        for _ in 0..40 {
            far -= dir;
            wrapped = ((wrapped.0 + 3 - dir.offset().0) % 3, (wrapped.1 + 5 - dir.offset().1) % 5);
            assert_eq!(size.wrap(far) - Pos::default(), wrapped);
            assert_eq!((far + (start - far), far - (far - start)), (start, start));
        }
        assert_eq!(start - *dir, start + dir.reversed());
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

#[test]
fn positions_can_be_taken_from_both_ends_and_then_folded() {
    let mut rng = fastrand::Rng::with_seed(1);
    for size in small_sizes() {
        let mut expected = std::collections::VecDeque::new();
        for row in 0..size.rows {
            expected.extend((0..size.cols).map(|col| Pos { row, col }));
        }

        let mut positions = size.positions();
        for _ in 0..size.area() + 2 {
            let mut folded = Vec::new();
            positions.clone().for_each(|pos| folded.push(pos));
            assert_eq!(expected, folded);

            if rng.bool() {
                assert_eq!(positions.next(), expected.pop_front());
            } else {
                assert_eq!(positions.next_back(), expected.pop_back());
            }
        }
    }
}
