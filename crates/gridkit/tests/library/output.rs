//! The writer, against `fmt`.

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
    let text = written(|out| values.iter().for_each(|value| out.line(value)));
    assert!(text.lines().eq(values.iter().map(T::to_string)));
}

#[test]
fn integers_of_every_type_and_length_print_as_fmt_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    let powers = || (0..39).flat_map(|digits| [-1, 0, 1].map(|near| 10_i128.pow(digits) + near));
    assert_prints_as_fmt(powers().flat_map(|it| [it, -it]).chain([i128::MIN, i128::MAX]));
    assert_prints_as_fmt(powers().map(|it| it as u128).chain([u128::MAX]));
    assert_prints_as_fmt((0..100_000).map(|_| rng.i64(..) >> rng.u32(..64)).chain([i64::MIN]));
    assert_prints_as_fmt((0..10_000).map(|it| it * 10_001).chain([u64::MAX]));
    assert_prints_as_fmt(i8::MIN..=i8::MAX);
    assert_prints_as_fmt(['a', '한']);
    assert_prints_as_fmt(["x".repeat(200_000), "y".into()]);
}

#[test]
fn a_table_has_spaces_and_a_board_has_symbols() {
    assert_eq!(written(|out| out.table(&Grid::from_rows(&[[3_u8, 4, 8, 12]], 0))), "3 4 8 12\n");
    assert_eq!(written(|out| out.board(&Grid::from_rows(&["#.", ".#"], 0))), "#.\n.#\n");
    assert_eq!(written(|out| out.words([0; 0])), "\n");
}

#[test]
fn the_first_error_of_the_sink_is_kept() {
    struct FailsOnce(bool);
    impl Write for FailsOnce {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            match std::mem::replace(&mut self.0, true) {
                true => Ok(bytes.len()),
                false => Err(io::ErrorKind::BrokenPipe.into()),
            }
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut out = Writer::new(FailsOnce(false));
    out.words(0..100_000);
    assert_eq!(out.finish().unwrap_err().kind(), io::ErrorKind::BrokenPipe);
}
