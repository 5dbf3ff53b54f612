//! Each kind of value: what it accepts, its exact messages, and its limits.

use std::fmt::Debug;
use std::io::{self, Read};

use gridkit::{BitGrid, Grid, InputError, Legend, Scanner, Size};

/// The most bytes in a word or a line, and the most cells in a drawing.
const LONGEST: usize = 1 << 24;

/// Gives `text` to `read`. Returns the value as `{:?}` prints it, or else the message.
fn scan<T: Debug>(text: &str, read: impl Fn(&mut Scanner) -> Result<T, InputError>) -> String {
    let scanned = read(&mut Scanner::new(text.as_bytes()));
    scanned.map_or_else(|error| error.to_string(), |value| format!("{value:?}"))
}

/// The rows of `board`, with `/` between them.
fn picture(board: Grid<u8>) -> String {
    board.map(|&cell| cell as char).to_string().replace('\n', "/")
}

#[test]
fn the_widest_integers_reach_their_limits() {
    assert_eq!(scan(&i128::MIN.to_string(), |input| input.read::<i128>()), i128::MIN.to_string());
    assert_eq!(scan(&u128::MAX.to_string(), |input| input.read::<u128>()), u128::MAX.to_string());
}

#[test]
fn a_float_may_have_an_exponent_or_any_number_of_digits() {
    let thirds = format!("0.{} -1e3 7", "3".repeat(100_000));
    assert_eq!(
        scan(&thirds, |input| input.list::<f64>(3, ..)),
        format!("{:?}", [1.0 / 3.0, -1e3, 7.0])
    );
    assert_eq!(
        scan(&thirds, |input| input.number("a share", 0.0..=1.0)),
        format!("{:?}", 1.0 / 3.0)
    );
}

/// The message for a wrong second value, after a first one of one digit.
fn refusal(expected: &str, found: &str) -> String {
    format!("line 1, column 3: expected {expected}, found '{found}'")
}

#[test]
fn a_refused_integer_is_told_its_type_or_its_range() {
    assert_eq!(
        scan("1 256", |input| input.list::<u8>(2, ..)),
        refusal("an integer that fits u8", "256")
    );
    assert_eq!(scan("1 0", |input| input.list(2, 1..=6)), refusal("an integer, 1 to 6", "0"));
    let half_open = "an integer that fits i32, at least 1, below 6";
    assert_eq!(scan("1 6", |input| input.list(2, 1..6)), refusal(half_open, "6"));
}

#[test]
fn a_float_must_be_finite_and_have_no_comma() {
    for word in ["NaN", "inf", "1e999", "1,5"] {
        let scanned = scan(&format!("1 {word}"), |input| input.list::<f64>(2, ..));
        assert_eq!(scanned, refusal("a number that fits f64", word));
    }
}

#[test]
fn a_count_or_a_size_beyond_the_input_is_an_error_and_not_an_allocation() {
    assert!(scan("1", |input| input.list::<u64>(usize::MAX, ..)).ends_with("the end of the input"));
    let huge = Size::new(usize::MAX, 1);
    assert!(scan("1", |input| input.table::<u64>(huge, ..)).ends_with("the end of the input"));
    assert!(scan("1", |input| input.any_board(huge)).ends_with("the end of the input"));
}

#[test]
fn a_bit_grid_grows_only_as_its_rows_arrive() {
    let size = Size::new(100_000, 100_000);
    let legend = Legend::new("a cell", b".");
    let rows = format!("{}\n", ".".repeat(size.cols)).repeat(70);
    let counted = allocation_counter::measure(|| {
        let message = scan(&rows, |input| BitGrid::read(input, size, &legend, b'.').map(drop));
        assert_eq!(message, "line 71: expected row 71 of 100000, found the end of the input");
    });
    assert!(counted.bytes_max < 32 << 20, "{counted:?}");
}

#[test]
fn an_endless_drawing_is_refused_before_it_fills_the_memory() {
    let text = "####\n".repeat(LONGEST / 4 + 9);
    let counted = allocation_counter::measure(|| {
        assert!(scan(&text, |input| input.drawing(None)).ends_with("has over 16777216 cells"));
    });
    assert!(counted.bytes_max < 128 << 20, "{counted:?}");
}

#[test]
fn a_message_names_the_type_for_an_open_range() {
    let expected = "line 1, column 3: expected the number of columns, a number that fits usize";
    assert_eq!(scan("1 0", |input| input.size(1..)), format!("{expected}, at least 1, found '0'"));
    assert_eq!(scan("1 x", |input| input.size(..)), format!("{expected}, found 'x'"));
}

#[test]
fn a_message_names_a_missing_separator() {
    assert_eq!(
        scan("12.30", |input| input.read_until::<u8>(b':')),
        "line 1, column 1: expected an integer that fits u8, and then ':', found '12.30'"
    );
}

#[test]
fn a_row_of_numbers_of_the_wrong_length_is_named() {
    let table =
        |text| scan(text, |input| Ok(format!("{:#}", input.table(Size::new(2, 2), -9..=99)?)));
    assert_eq!(table("10 -1 0 7"), r#""10 -1\n0 7""#);
    assert_eq!(table("10\n-1 0 7\n"), "line 1: row 1 has 1 cell, expected 2");
    assert_eq!(table("1 2\n3"), "line 2: row 2 has 1 cell, expected 2");
    assert_eq!(table("1 2\n3 4 55 66\n"), "line 2: row 2 has 4 cells, expected 2");
    assert_eq!(table("1 2\n3 4 x\n"), "line 2, column 5: expected the end of row 2, found 'x'");
    assert_eq!(table("1 2\n"), "line 2: expected row 2 of 2, found the end of the input");
}

#[test]
fn a_long_word_is_parsed_whole() {
    let word = "Ab한".repeat(20);
    assert_eq!(
        scan(&word, |input| input.number("a name", String::new()..="z".into())),
        format!("{word:?}")
    );
}

#[test]
fn a_word_may_be_as_long_as_the_limit() {
    let mut input = Scanner::new(io::repeat(b'a').take(LONGEST as u64));
    assert_eq!(input.word().map(str::len), Ok(LONGEST));
}

#[test]
fn an_endless_word_is_refused() {
    let message = Scanner::new(io::repeat(b'a')).word().unwrap_err().to_string();
    assert!(message.contains("a word of up to 16777216 bytes"), "{message}");
    assert!(message.ends_with("aaa...'"), "{message}");
}

#[test]
fn endless_white_space_is_refused_where_it_would_be_kept() {
    assert!(Scanner::new(io::repeat(b' ')).line().is_err());
    assert!(Scanner::new(io::repeat(b'\n')).at_end().is_err());
}

#[test]
fn a_word_does_not_end_at_a_byte_that_is_not_utf8() {
    assert!(Scanner::new(&b"a\xFF"[..]).word().unwrap_err().to_string().ends_with("0xFF"));
}

/// Reads a number of rows, and a drawing of that many.
fn counted_drawing(input: &mut Scanner) -> Result<String, InputError> {
    let rows: usize = input.read()?;
    input.drawing(rows).map(picture)
}

fn whole_drawing(input: &mut Scanner) -> Result<String, InputError> {
    input.drawing(None).map(picture)
}

#[test]
fn a_drawing_keeps_its_spaces_and_blank_lines() {
    assert_eq!(scan("3 \r\n #\u{A0}#\r\n\r\n#\x1A", counted_drawing), r#"" # #/    /#   ""#);
}

#[test]
fn a_drawing_with_no_count_ends_at_its_last_text() {
    assert_eq!(scan("\n##\n#\n\n\n", whole_drawing), r#""  /##/# ""#);
}

#[test]
fn a_drawing_that_is_cut_off_is_refused() {
    let end = "found the end of the input";
    assert_eq!(scan("2\n#\n", counted_drawing), format!("line 3: expected a line, {end}"));
    assert_eq!(scan("", whole_drawing), format!("line 1: expected a board, {end}"));
}

#[test]
fn a_tab_in_a_drawing_is_refused() {
    let message = r"line 2, column 2: expected a cell, ' ' to '~', found '\t'";
    assert_eq!(scan("1\n#\t#", counted_drawing), message);
}

#[test]
fn the_padding_of_a_drawing_counts_towards_its_limit() {
    let ragged = "#".repeat(5000) + &"\n#".repeat(5000);
    assert!(scan(&ragged, whole_drawing).ends_with("the board has over 16777216 cells"));
}

#[test]
fn a_board_may_hold_any_visible_symbol() {
    let any = |input: &mut Scanner| input.any_board(Size::new(1, 3)).map(picture);
    assert_eq!(scan("!a ~", any), r#""!a~""#);
    assert_eq!(scan("a₩b", any), "line 1, column 2: expected a cell, '!' to '~', found '₩'");
}

#[test]
fn a_value_that_is_read_correctly_allocates_nothing() {
    let text = "12 -3.5 7\n2 3 u\u{A0}wörd UR rest of it\r\n".repeat(5000);
    let mut input = Scanner::new(text.as_bytes());
    let counted = allocation_counter::measure(|| {
        while !input.at_end().unwrap() {
            assert_eq!(input.read(), Ok(12));
            assert_eq!(input.read(), Ok(-3.5));
            assert_eq!(input.number("a count", 0..=9), Ok(7));
            assert!(input.position("the exit", Size::new(3, 3)).is_ok());
            assert_eq!(input.letter("a facing", b"URDL"), Ok(0));
            assert_eq!(input.word(), Ok("wörd"));
            assert_eq!(input.character(), Ok('U'));
            assert_eq!(input.character(), Ok('R'));
            assert_eq!(input.line(), Ok("rest of it"));
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_letter_that_is_listed_in_both_cases_gives_its_own_index() {
    let mut input = Scanner::new("r R".as_bytes());
    assert_eq!(input.letter("a move", b"Rr").unwrap(), 1);
    assert_eq!(input.letter("a move", b"Rr").unwrap(), 0);
}
