//! Valid input, in the forms and sizes that a reader tends to get wrong.

use std::fmt::Debug;
use std::io::{self, Read};

use fastrand::Rng;
use gridkit::{BitGrid, Grid, Legend, Number, Pos, Scanner, Size};

const CELLS: Legend = Legend::new("a cell", b"abc");

fn scan(text: &str) -> Scanner<'_> {
    Scanner::new(text.as_bytes())
}

#[test]
fn every_kind_of_value_is_read_from_a_file_as_people_save_it() {
    let clean = "2 3\n12:30 -7 0.5 u word\n1 3\nab c\nbca\n1 2 3\n4 5 6\n two  words\n #\n##\n";
    let ends = ["\n", "\r\n", "\r\r\n", "\r"].map(|end| clean.replace('\n', end));
    let others = [format!("\u{FEFF}{clean}"), format!("{clean}\x1A"), clean.trim_end().into()];
    for text in ends.iter().chain(&others) {
        let mut input = scan(text);
        let size = input.size(..).unwrap();
        assert_eq!(input.read_until(b':'), Ok(12));
        assert_eq!(input.read(), Ok(30));
        assert_eq!(input.integer("a debt", ..0), Ok(-7));
        assert_eq!(input.read(), Ok(0.5));
        assert_eq!(input.letter("a facing", b"DU"), Ok(1));
        assert_eq!(input.word(), Ok("word"));
        assert_eq!(input.position("the exit", size), Ok(Pos::new(0, 2)));
        assert_eq!(input.board(size, b"abc"), Ok(Grid::from_rows(&["abc", "bca"], 0)));
        assert_eq!(input.table(size, 1..7), Ok(Grid::from_rows(&[[1, 2, 3], [4, 5, 6]], 0)));
        assert_eq!(input.line(), Ok(" two  words"));
        assert_eq!(input.drawing(None), Ok(Grid::from_rows(&[" #", "##"], 0)));
        assert_eq!(input.at_end(), Ok(true));
    }
}

#[test]
fn a_separator_may_be_a_minus_sign() {
    let mut input = scan("-3--4");
    assert_eq!(input.read_until(b'-'), Ok(-3));
    assert_eq!(input.read(), Ok(-4));
}

#[test]
fn a_separator_may_have_blanks_before_its_number_and_after_itself() {
    let mut input = scan(" 5, 6");
    assert_eq!(input.read_until(b','), Ok(5));
    assert_eq!(input.read(), Ok(6));
}

#[test]
fn lists_hold_integers_of_every_length_up_to_the_limits_of_their_type() {
    assert_lists_are_read_back::<i8>(-128, 127);
    assert_lists_are_read_back::<u32>(0, u32::MAX.into());
    assert_lists_are_read_back::<i64>(i64::MIN.into(), i64::MAX.into());
    assert_lists_are_read_back::<u64>(0, u64::MAX.into());
    assert_lists_are_read_back::<i128>(-10_i128.pow(26), 10_i128.pow(26));
}

/// Writes random numbers from `low` to `high`, and reads them back in lists of random lengths.
fn assert_lists_are_read_back<T: Number + Debug + TryFrom<i128>>(low: i128, high: i128) {
    let mut rng = Rng::with_seed(1);
    // A shift shortens a number, so a larger `most_shift` mixes more lengths.
    for most_shift in [1, 8, 30, 64] {
        let mut draw = || match rng.u8(..50) {
            0 => low,
            1 => high,
            _ => rng.i128(low..=high) >> rng.u32(..most_shift),
        };
        let numbers: Vec<T> = (0..20_000).filter_map(|_| T::try_from(draw()).ok()).collect();

        let mut text = String::new();
        for number in &numbers {
            text += &number.to_string();
            text += rng.choice([" ", " ", " ", "\n", "\r\n", "  "]).unwrap();
        }

        let mut input = scan(&text);
        let mut read = Vec::new();
        while read.len() < numbers.len() {
            let count = rng.usize(..500).min(numbers.len() - read.len());
            read.extend(input.list::<T>(count, ..).unwrap());
        }
        assert_eq!(read, numbers);
    }
}

#[test]
fn a_board_with_no_columns_takes_no_input_and_has_its_rows() {
    let mut input = scan("3 0\n7");
    let size = Size::new(3, 0);
    assert_eq!(input.size(..), Ok(size));

    assert_eq!(input.board(size, b".").unwrap().rows().count(), 3);
    assert_eq!(input.table::<u8>(size, ..).unwrap().rows().count(), 3);
    let (bits, []) = BitGrid::read(&mut input, size, &CELLS, b'a').unwrap();
    assert_eq!(bits.size(), size);

    assert_eq!(input.read(), Ok(7));
}

#[test]
fn no_reader_waits_for_more_than_its_value() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("this read would wait for ever")
        }
    }

    let open = |text: &'static str| Scanner::new(text.as_bytes().chain(Silent));
    let size = Size::new(1, 2);
    assert_eq!(open("7\n").read(), Ok(7));
    assert_eq!(open("7:").read_until(b':'), Ok(7));
    assert_eq!(open("<").character(), Ok('<'));
    assert_eq!(open("yes\n").word(), Ok("yes"));
    assert_eq!(open("a b\r").line(), Ok("a b"));
    assert_eq!(open("1 2 ").list(2, ..), Ok(vec![1, 2]));
    assert!(open("1 2\n").table::<u8>(size, ..).is_ok());
    assert!(open("ab\n").board(size, b"ab").is_ok());
    assert!(open("a b\n").drawing(1).is_ok());
}

#[test]
fn a_grid_and_a_bit_grid_hold_what_was_written() {
    let mut rng = Rng::with_seed(1);
    // The sides lie around the 16 bytes of a vector and the 64 bits of a word.
    let sides = [1, 15, 16, 17, 63, 64, 65, 127, 128, 129, 300];
    let sizes = sides.iter().flat_map(|&rows| sides.map(|cols| Size::new(rows, cols)));

    for size in sizes.chain([Size::new(3, 100_000), Size::new(70_000, 2)]) {
        let cells = Grid::from_fn(size, |_| rng.u8(b'a'..=b'c'));
        let stride = size.rows / 64 + 1;
        let mut words = vec![0; stride * size.cols];
        for pos in size.positions().filter(|&pos| cells[pos] == b'b') {
            words[pos.col * stride + pos.row / 64] |= 1 << (pos.row % 64);
        }

        // The second text has blanks between its cells.
        let symbols = cells.map(|&cell| cell as char);
        for text in [format!("{symbols}"), format!("{symbols:#}")] {
            let (grid, []) = Grid::read(&mut scan(&text), size, &CELLS).unwrap();
            assert_eq!(grid, cells);

            let (bits, []) = BitGrid::read(&mut scan(&text), size, &CELLS, b'b').unwrap();
            assert_eq!(bits.size(), size);
            assert_eq!(bits.stride(), stride);
            assert_eq!(bits.into_words(), words, "{size:?}");
        }
    }
}

#[test]
fn numbers_may_be_signed_or_wide() {
    let text = format!("-5 {} {}1", i128::MIN, "0".repeat(100));
    let mut input = Scanner::new(text.as_bytes());
    assert_eq!(input.number("a", -9..=9), Ok(-5));
    assert_eq!(input.number("b", i128::MIN..=0), Ok(i128::MIN));
    assert_eq!(input.number("c", 0..=9), Ok(1));
}

#[test]
fn looking_for_the_end_takes_no_blank_line() {
    for end in ["\n", "\r\n", "\r\r\n", "\r"] {
        let text = format!("{}  a \n\n \n\x1A", "\n".repeat(300_000)).replace('\n', end);
        let mut input = scan(&text);
        let mut lines = Vec::new();
        while !input.at_end().unwrap() {
            lines.push(input.line().unwrap().to_owned());
        }
        assert_eq!(lines.len(), 300_001);
        assert_eq!(lines.concat(), "  a ");
    }
}
