//! What the lean form forgives and refuses. It also runs gridkit's tests of valid input.

extern crate gridkit_lean as gridkit;

#[path = "../tests/valid_input.rs"]
mod valid_input;

use std::io;

use gridkit::{BitGrid, Grid, Legend, Pos, Scanner, Size};

fn scan(text: &str) -> Scanner<'_> {
    Scanner::new(text.as_bytes())
}

#[test]
fn what_breaks_the_statement_is_read_as_it_stands() {
    let mut input = scan("2 2\n700 0.5 9 9\n.x\n#.\n-5 77\n1 2");
    let size = input.size(3..=500).unwrap();
    assert_eq!(input.integer("a budget", 0..=9), Ok(700));
    assert_eq!(input.number("a share", 1.0..=2.0), Ok(0.5));
    assert_eq!(input.position("the exit", size), Ok(Pos::new(8, 8)));
    assert_eq!(input.board(size, b".#"), Ok(Grid::from_rows(&[".x", "#."], 0)));
    assert_eq!(input.table(size, 0..=1), Ok(Grid::from_rows(&[[-5, 77], [1, 2]], 0)));
}

#[test]
fn junk_and_overflow_are_never_read_as_a_number() {
    // The padding brings each word onto the fast paths.
    let padding = "1 ".repeat(100);
    for word in ["256", "-1", "1x", "x", "1.0", "-", "1-1", "18446744073709551617", "\u{A0}1"] {
        let text = format!("{padding}{word} {padding}");
        assert!(scan(&text).list::<u8>(150, ..).is_err(), "{word}");
        let mut input = scan(&text);
        assert_eq!((0..150).map_while(|_| input.read::<u8>().ok()).count(), 100, "{word}");
    }
    assert!(scan("0 1").position("the exit", Size::new(3, 3)).is_err());
}

#[test]
fn input_that_is_cut_off_or_endless_is_refused() {
    let (size, legend) = (Size::new(2, 2), Legend::new("a cell", b".#"));
    assert_eq!(scan("").read::<u8>().unwrap_err().to_string(), "expected an integer");
    assert!(scan("..\n.").board(size, b".").is_err());
    assert!(scan("1 2 3").table::<u8>(size, ..).is_err());
    assert!(BitGrid::read(&mut scan("..\n"), size, &legend, b'#').is_err());
    assert!(Grid::read(&mut scan("..\n.."), size, &legend.with_markers([(b'S', "start")])).is_err());
    assert!(Scanner::new(io::repeat(b'7')).read::<u64>().is_err());
}
