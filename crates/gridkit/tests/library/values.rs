//! Each kind of value: what it accepts, its exact messages, and its limits.

use std::fmt::Debug;
use std::io::{self, Read};

use gridkit::{BitGrid, Grid, InputError, Legend, Scanner, Size};

const LONGEST: usize = 1 << 24;

/// The value, or the message.
fn scan<T: Debug>(text: &str, read: impl Fn(&mut Scanner) -> Result<T, InputError>) -> String {
    let scanned = read(&mut Scanner::new(text.as_bytes()));
    scanned.map_or_else(|error| error.to_string(), |value| format!("{value:?}"))
}

fn picture(board: Grid<u8>) -> String {
    board.map(|&cell| cell as char).to_string().replace('\n', "/")
}

#[test]
fn numbers_of_every_type_reach_their_limits() {
    assert_eq!(scan(&i128::MIN.to_string(), |it| it.read::<i128>()), i128::MIN.to_string());
    assert_eq!(scan(&u128::MAX.to_string(), |it| it.read::<u128>()), u128::MAX.to_string());
    let thirds = format!("0.{} -1e3 7", "3".repeat(100_000));
    assert_eq!(scan(&thirds, |it| it.list::<f64>(3, ..)), format!("{:?}", [1.0 / 3.0, -1e3, 7.0]));
    assert_eq!(scan(&thirds, |it| it.number("a share", 0.0..=1.0)), format!("{:?}", 1.0 / 3.0));
}

#[test]
fn a_refused_number_is_told_its_type_or_its_range() {
    let refusal =
        |expected, found| format!("line 1, column 3: expected {expected}, found '{found}'");
    assert_eq!(scan("1 256", |it| it.list::<u8>(2, ..)), refusal("an integer that fits u8", "256"));
    assert_eq!(scan("1 0", |it| it.list(2, 1..=6)), refusal("an integer, 1 to 6", "0"));
    let half_open = "an integer that fits i32, at least 1, below 6";
    assert_eq!(scan("1 6", |it| it.list(2, 1..6)), refusal(half_open, "6"));
    for word in ["NaN", "inf", "1e999", "1,5"] {
        let scanned = scan(&format!("1 {word}"), |it| it.list::<f64>(2, ..));
        assert_eq!(scanned, refusal("a number that fits f64", word));
    }
}

#[test]
fn a_count_or_a_size_beyond_the_input_is_an_error_and_not_an_allocation() {
    assert!(scan("1", |it| it.list::<u64>(usize::MAX, ..)).ends_with("the end of the input"));
    let huge = Size::new(usize::MAX, 1);
    assert!(scan("1", |it| it.table::<u64>(huge, ..)).ends_with("the end of the input"));
    assert!(scan("1", |it| it.any_board(huge)).ends_with("the end of the input"));

    let (size, legend) = (Size::new(100_000, 100_000), Legend::new("a cell", b"."));
    let rows = format!("{}\n", ".".repeat(size.cols)).repeat(70);
    let counted = allocation_counter::measure(|| {
        let message = scan(&rows, |it| BitGrid::read(it, size, &legend, b'.').map(drop));
        assert_eq!(message, "line 71: expected row 71 of 100000, found the end of the input");
    });
    assert!(counted.bytes_max < 32 << 20, "{counted:?}");
}

#[test]
fn an_endless_drawing_is_refused_before_it_fills_the_memory() {
    let text = "####\n".repeat(LONGEST / 4 + 9);
    let counted = allocation_counter::measure(|| {
        assert!(scan(&text, |it| it.drawing(None)).ends_with("has over 16777216 cells"));
    });
    assert!(counted.bytes_max < 128 << 20, "{counted:?}");
}

#[test]
fn open_ranges_and_separators_are_named_in_messages() {
    let expected = "line 1, column 3: expected the number of columns, a number that fits usize";
    assert_eq!(scan("1 0", |it| it.size(1..)), format!("{expected}, at least 1, found '0'"));
    assert_eq!(scan("1 x", |it| it.size(..)), format!("{expected}, found 'x'"));
    assert_eq!(
        scan("12.30", |it| it.read_until::<u8>(b':')),
        "line 1, column 1: expected an integer that fits u8, and then ':', found '12.30'"
    );
}

#[test]
fn a_row_of_numbers_of_the_wrong_length_is_named() {
    let table = |text| scan(text, |it| Ok(format!("{:#}", it.table(Size::new(2, 2), -9..=99)?)));
    assert_eq!(table("10 -1 0 7"), r#""10 -1\n0 7""#);
    assert_eq!(table("10\n-1 0 7\n"), "line 1: row 1 has 1 cell, expected 2");
    assert_eq!(table("1 2\n3"), "line 2: row 2 has 1 cell, expected 2");
    assert_eq!(table("1 2\n3 4 55 66\n"), "line 2: row 2 has 4 cells, expected 2");
    assert_eq!(table("1 2\n3 4 x\n"), "line 2, column 5: expected the end of row 2, found 'x'");
    assert_eq!(table("1 2\n"), "line 2: expected row 2 of 2, found the end of the input");
}

#[test]
fn a_long_word_comes_back_whole_up_to_the_limit() {
    let word = "Ab한".repeat(20);
    assert_eq!(
        scan(&word, |it| it.number("a name", String::new()..="z".into())),
        format!("{word:?}")
    );
    let length = |reader: Box<dyn Read>| Scanner::new(reader).word().map(str::len);
    assert_eq!(length(Box::new(io::repeat(b'a').take(LONGEST as u64))), Ok(LONGEST));
    let message = length(Box::new(io::repeat(b'a'))).unwrap_err().to_string();
    assert!(message.contains("a word of up to 16777216 bytes") && message.ends_with("aaa...'"));
    assert!(Scanner::new(io::repeat(b' ')).line().is_err());
    assert!(Scanner::new(io::repeat(b'\n')).at_end().is_err());
    assert!(Scanner::new(&b"a\xFF"[..]).word().unwrap_err().to_string().ends_with("0xFF"));
}

#[test]
fn a_drawing_keeps_its_spaces_and_blank_lines() {
    let counted =
        |it: &mut Scanner| it.read::<usize>().and_then(|rows| it.drawing(rows)).map(picture);
    assert_eq!(scan("3 \r\n #\u{A0}#\r\n\r\n#\x1A", counted), r#"" # #/    /#   ""#);
    assert_eq!(scan("2\n#\n", counted), "line 3: expected a line, found the end of the input");
    let tab = r"line 2, column 2: expected a cell, ' ' to '~', found '\t'";
    assert_eq!(scan("1\n#\t#", counted), tab);

    let whole = |it: &mut Scanner| it.drawing(None).map(picture);
    assert_eq!(scan("\n##\n#\n\n\n", whole), r#""  /##/# ""#);
    assert_eq!(scan("", whole), "line 1: expected a board, found the end of the input");
    let ragged = "#".repeat(5000) + &"\n#".repeat(5000);
    assert!(scan(&ragged, whole).ends_with("the board has over 16777216 cells"));
}

#[test]
fn a_board_may_hold_any_visible_symbol() {
    let any = |it: &mut Scanner| it.any_board(Size::new(1, 3)).map(picture);
    assert_eq!(scan("!a ~", any), r#""!a~""#);
    assert_eq!(scan("a₩b", any), "line 1, column 2: expected a cell, '!' to '~', found '₩'");
}

#[test]
fn a_value_that_is_read_correctly_allocates_nothing() {
    let text = "12 -3.5 7\n2 3 u\u{A0}wörd UR rest of it\r\n".repeat(5000);
    let mut input = Scanner::new(text.as_bytes());
    let counted = allocation_counter::measure(|| {
        while !input.at_end().unwrap() {
            assert_eq!((input.read(), input.read()), (Ok(12), Ok(-3.5)));
            assert_eq!(input.number("a count", 0..=9), Ok(7));
            assert!(input.position("the exit", Size::new(3, 3)).is_ok());
            assert_eq!(input.letter("a facing", b"URDL"), Ok(0));
            assert_eq!(input.word(), Ok("wörd"));
            assert_eq!((input.character(), input.character()), (Ok('U'), Ok('R')));
            assert_eq!(input.line(), Ok("rest of it"));
        }
    });
    assert_eq!(counted.count_total, 0);
}
