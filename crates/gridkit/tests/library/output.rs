//! What the writer prints, with `fmt` as the reference.

use std::fmt::Display;
use std::io::{self, Write};

use gridkit::{Grid, Print, Writer};

fn written(write: impl FnOnce(&mut Writer)) -> String {
    let mut bytes = Vec::new();
    write(&mut Writer::new(&mut bytes));
    String::from_utf8(bytes).unwrap()
}

#[track_caller]
fn assert_prints_as_fmt<T: Print + Display>(values: impl IntoIterator<Item = T>) {
    let values = Vec::from_iter(values);
    let text = written(|out| {
        for value in &values {
            out.line(value);
        }
    });
    assert!(text.lines().eq(values.iter().map(T::to_string)));
}

#[test]
fn integers_around_each_power_of_ten_print_as_fmt_does() {
    for digits in 0..39 {
        let power = 10_i128.pow(digits);
        for value in [power - 1, power, power + 1] {
            assert_prints_as_fmt([value, -value]);
            assert_prints_as_fmt([value as u128]);
        }
    }
}

#[test]
fn the_limits_of_the_integer_types_print_as_fmt_does() {
    assert_prints_as_fmt([i128::MIN, i128::MAX]);
    assert_prints_as_fmt([u128::MAX]);
    assert_prints_as_fmt([i64::MIN]);
    assert_prints_as_fmt([u64::MAX]);
    assert_prints_as_fmt(i8::MIN..=i8::MAX);
}

#[test]
fn random_integers_of_every_length_print_as_fmt_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    assert_prints_as_fmt((0..100_000).map(|_| rng.i64(..) >> rng.u32(..64)));
}

#[test]
fn any_four_digits_print_in_both_halves_of_a_group() {
    assert_prints_as_fmt((0..10_000_u64).map(|half| half * 10_001));
}

#[test]
fn characters_print_as_utf8() {
    assert_prints_as_fmt(['a', '한']);
}

#[test]
fn a_text_may_be_longer_than_the_buffer() {
    assert_prints_as_fmt(["x".repeat(200_000), "y".into()]);
}

#[test]
fn a_table_has_spaces_between_its_cells() {
    assert_eq!(written(|out| out.table(&Grid::from_rows(&[[3_u8, 4, 8, 12]], 0))), "3 4 8 12\n");
}

#[test]
fn a_board_has_symbols_that_touch() {
    assert_eq!(written(|out| out.board(&Grid::from_rows(&["#.", ".#"], 0))), "#.\n.#\n");
}

#[test]
fn no_words_make_an_empty_line() {
    assert_eq!(written(|out| out.words([0; 0])), "\n");
}

#[test]
fn the_first_error_of_the_sink_is_kept() {
    struct FailsOnce {
        has_failed: bool,
    }

    impl Write for FailsOnce {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            if self.has_failed {
                return Ok(bytes.len());
            }
            self.has_failed = true;
            Err(io::ErrorKind::BrokenPipe.into())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut out = Writer::new(FailsOnce { has_failed: false });
    out.words(0..100_000);
    assert_eq!(out.finish().unwrap_err().kind(), io::ErrorKind::BrokenPipe);
}
