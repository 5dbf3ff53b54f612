//! The grid types against plain loops, across vector, word and buffer edges.

use gridkit::{BitGrid, Dir, Grid, Legend, Pos, Scanner, Size, SIDES_AND_CORNERS};

const CELLS: Legend = Legend::new("a cell", b"abc");

#[test]
fn both_grids_hold_what_was_written() {
    let mut rng = fastrand::Rng::with_seed(1);
    let sides = [1, 15, 16, 17, 63, 64, 65, 127, 128, 129, 300];
    let sizes = sides.iter().flat_map(|&rows| sides.map(|cols| Size::new(rows, cols)));
    for size in sizes.chain([Size::new(3, 100_000)]) {
        let cells = Grid::from_fn(size, |_| rng.u8(b'a'..=b'c'));
        let symbols = cells.map(|&cell| cell as char);
        let stride = size.rows / 64 + 1;
        let mut words = vec![0; stride * size.cols];
        for pos in size.positions().filter(|&pos| cells[pos] == b'b') {
            words[pos.col * stride + pos.row / 64] |= 1 << (pos.row % 64);
        }
        for text in [format!("{symbols}"), format!("{symbols:#}")] {
            let input = || Scanner::new(text.as_bytes());
            assert_eq!(Grid::read(&mut input(), size, &CELLS).unwrap().0, cells);
            let (bits, []) = BitGrid::read(&mut input(), size, &CELLS, b'b').unwrap();
            assert_eq!((bits.size(), bits.stride()), (size, stride));
            assert_eq!(bits.into_words(), words, "{size:?}");
        }
    }
}

#[test]
fn a_stray_byte_is_found_in_every_column() {
    for cols in 1..=200 {
        for col in 0..cols {
            let mut row = vec![b'a'; cols];
            row[col] = b'd';
            let read = Grid::read(&mut Scanner::new(&row[..]), Size::new(1, cols), &CELLS);
            let expected = "expected a cell, 'a', 'b' or 'c', found 'd'";
            assert_eq!(
                read.unwrap_err().to_string(),
                format!("line 1, column {}: {expected}", col + 1)
            );
        }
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
#[should_panic(expected = "visible ASCII")]
fn a_blank_cannot_be_a_symbol() {
    Legend::new("a cell", b"# ");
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
        assert_eq!(Dir::between(middle, dir.step(middle, size).unwrap()), Some(dir));
        assert_eq!((dir.letter(b"NESW"), Dir::from_letter(letter, b"NESW")), (letter, Some(dir)));
    }
    assert_eq!(Dir::between(middle, Pos::new(0, 0)), None);
    assert_eq!(
        ["x", "X", "y"].map(|it| Dir::from_letter(it.parse().unwrap(), b"XAxa")),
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
