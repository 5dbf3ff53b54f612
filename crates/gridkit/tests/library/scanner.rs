//! What the scanner accepts, and the exact message for what it refuses.

use std::io::{self, Read};

use gridkit::{Grid, InputError, Legend, Pos, Scanner, Size};

const MAP: Legend<1> = Legend::new("a cell", b".#").with_markers([(b'S', "start")]);

/// Reads a size and a map. Returns the map with `|` between its rows, or else the message.
fn scan(input: impl Read) -> String {
    let read = |input: &mut Scanner| -> Result<String, InputError> {
        let size = input.size(1..=9)?;
        let (map, _) = Grid::read(input, size, &MAP)?;
        Ok(map.map(|&cell| cell as char).to_string().replace('\n', "|"))
    };
    read(&mut Scanner::new(input)).unwrap_or_else(|error| error.to_string())
}

/// Gives one byte at a time, and is interrupted before each.
struct ByteByByte<'a> {
    bytes: &'a [u8],
    was_interrupted: bool,
}

impl<'a> ByteByByte<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, was_interrupted: false }
    }
}

impl Read for ByteByByte<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if !self.was_interrupted {
            self.was_interrupted = true;
            return Err(io::ErrorKind::Interrupted.into());
        }
        self.was_interrupted = false;
        self.bytes.read(&mut out[..1])
    }
}

/// Fails at every read.
struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(io::ErrorKind::Other, "broken"))
    }
}

/// Asserts what `scan` returns, whether the input arrives at once or byte by byte.
#[track_caller]
fn assert_scans(input: impl AsRef<[u8]>, expected: &str) {
    assert_eq!(scan(input.as_ref()), expected);
    assert_eq!(scan(ByteByByte::new(input.as_ref())), expected, "byte by byte");
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// How the message starts if the first word is wrong.
const NOT_ROWS: &str = "line 1, column 1: expected the number of rows, 1 to 9, found";

#[test]
fn a_bad_number_is_shown_as_it_stands() {
    for word in ["0", "10", "-1", "2x", "2.0", "2,2", "Input:", "예제", "18446744073709551617"] {
        assert_scans(format!("{word} 2"), &format!("{NOT_ROWS} '{word}'"));
    }
}

#[test]
fn invisible_characters_are_shown_escaped() {
    assert_scans("\x1B[0m\0\u{200B}", &format!(r"{NOT_ROWS} '\u{{1b}}[0m\0\u{{200b}}'"));
}

#[test]
fn a_long_word_is_shown_cut_short() {
    assert_scans("7".repeat(99), &format!("{NOT_ROWS} '{}...'", "7".repeat(40)));
    let zeros = "0".repeat(40);
    assert_scans(zeros.clone() + &"\x01".repeat(40), &format!("{NOT_ROWS} '{zeros}...'"));
}

fn not_utf8(place: &str, byte: &str) -> String {
    format!("{place}: expected UTF-8 text, found the byte {byte}")
}

#[test]
fn a_byte_that_is_not_utf8_is_refused_at_its_place() {
    assert_scans(b"\xFF\xC2 2", &not_utf8("line 1, column 1", "0xFF"));
    assert_scans(b"\xEF\xBB", &not_utf8("line 1, column 1", "0xEF"));
    assert_scans(b"1 2\nS.\xC2", &not_utf8("line 2, column 3", "0xC2"));
}

#[test]
fn a_byte_that_is_not_utf8_is_refused_only_by_a_call_that_comes_to_it() {
    assert_scans(b"1 2\nS.\n\xFF", "S.");

    let mut input = Scanner::new(&b"7 \n\xFF"[..]);
    assert_eq!(input.read(), Ok(7));
    assert_eq!(input.at_end().unwrap_err().to_string(), not_utf8("line 2, column 1", "0xFF"));
}

#[test]
fn a_position_counts_from_one() {
    assert_eq!(Scanner::new(&b"3 5"[..]).position("it", Size::new(3, 5)), Ok(Pos::new(2, 4)));
}

#[test]
fn a_letter_is_read_as_its_index_in_either_case() {
    assert_eq!(Scanner::new(&b"z"[..]).letter("one", b"XYZ"), Ok(2));
}

#[test]
fn a_wrong_letter_gets_a_list_of_the_choices() {
    let lists = [("A", "'A'"), ("ABCD", "'A' to 'D'"), ("ABCE", "'A', 'B', 'C' or 'E'")];
    for (letters, list) in lists {
        let error = Scanner::new(&b"z"[..]).letter("one", letters.as_bytes()).unwrap_err();
        assert_eq!(error.to_string(), format!("line 1, column 1: expected one, {list}, found 'z'"));
    }
}

#[test]
fn cut_off_input_says_what_is_missing() {
    let end = "found the end of the input";
    assert_scans("", &format!("line 1: expected the number of rows, 1 to 9, {end}"));
    assert_scans("2\n", &format!("line 2: expected the number of columns, 1 to 9, {end}"));
    assert_scans("2 2\nS.\n\x1A", &format!("line 3: expected row 2 of 2, {end}"));
}

#[test]
fn a_row_of_the_wrong_length_is_caught_on_its_line() {
    assert_scans("2 3\nS.\n....\n", "line 2: row 1 has 2 cells, expected 3");
    assert_scans("2 3\nS..\n.", "line 3: row 2 has 1 cell, expected 3");
    assert_scans("2 3\nS...\n..\n", "line 2: row 1 has 4 cells, expected 3");
    assert_scans("1 3\nS........", "line 2: row 1 has 9 cells, expected 3");
    assert_scans("2 3\nS.. ...\n", "line 2: row 1 has 6 cells, expected 3");
    assert_scans("2 3\nS..\n. . . . #\n", "line 3: row 2 has 5 cells, expected 3");
    assert_scans("1 3\nS.. ; end\n", "line 2, column 5: expected the end of row 1, found ';'");
}

#[test]
fn rows_share_a_line_only_if_all_input_does() {
    assert_scans("\n2 2 S. .#\n", "S.|.#");
    assert_scans("2 2 S.\n.#\n", "S.|.#");
    assert_scans("2 2 S.. .#", "line 1: row 1 has 3 cells, expected 2");
    assert_scans(
        "3 2 S. ..\n..\n",
        "line 1: expected one row to a line, or the whole input on one line, \
         found more after a row here and more on line 2",
    );
}

#[test]
fn a_wrong_cell_is_shown_whole_at_its_column() {
    let expected = "expected a cell, '.', '#' or 'S', found";
    assert_scans("1 3\n\u{A0}S ₩.", &format!("line 2, column 4: {expected} '₩'"));
    assert_scans("1 3\nS\x1A.", &format!(r"line 2, column 2: {expected} '\u{{1a}}'"));
    // The low byte of this character is that of '.'.
    assert_scans("1 3\nSĮ.", &format!("line 2, column 2: {expected} 'Į'"));
    assert_scans(utf16("1 3\nS😀."), &format!("line 2, column 2: {expected} '😀'"));
    let cut_short = [utf16("1 3\nS."), vec![b'.']].concat();
    assert_scans(cut_short, &format!("line 2, column 3: {expected} '\u{FFFD}'"));
}

#[test]
fn utf16_is_decoded_in_pieces_of_any_size() {
    let text = "a😀한".repeat(20_000);
    let bytes = utf16(&text);
    assert_eq!(Scanner::new(&bytes[..]).word(), Ok(&*text));
    assert_eq!(Scanner::new(ByteByByte::new(&bytes[..18])).word(), Ok("a😀한a😀한"));
}

#[test]
fn each_marker_stands_once() {
    assert_scans("2 2\n..\n..\n", "line 3: expected one start, 'S', on the board, found none");
    assert_scans("2 2\nS.\n.S\n", "line 3, column 2: expected one start, 'S', found a second");
}

#[test]
fn the_places_of_the_markers_come_in_the_order_of_the_legend() {
    let legend = Legend::new("a cell", b".").with_markers([(b'S', "start"), (b'E', "exit")]);
    let read = Grid::read(&mut Scanner::new(&b".E\nS."[..]), Size::new(2, 2), &legend);
    let (_, places) = read.unwrap();
    assert_eq!(places, [Pos::new(1, 0), Pos::new(0, 1)]);
}

#[test]
fn a_marker_may_be_among_the_symbols() {
    let legend = Legend::new("a cell", b".#S").with_markers([(b'S', "start")]);
    let read = |text: &str| {
        let read = Grid::read(&mut Scanner::new(text.as_bytes()), Size::new(2, 2), &legend);
        read.map(|(_, [start])| start).map_err(|error| error.to_string())
    };
    assert_eq!(read("S.\n.#\n"), Ok(Pos::new(0, 0)));
    let second = "line 1, column 2: expected one start, 'S', found a second";
    assert_eq!(read("SS\n. S\n"), Err(second.into()));
    assert_eq!(
        read("x"),
        Err("line 1, column 1: expected a cell, '.', '#' or 'S', found 'x'".into())
    );
}

#[test]
fn every_line_end_counts_once() {
    for end in ["\n", "\r\n", "\r\r\n", "\r"] {
        assert_scans("2 2\n\nS.\n\n\n.".replace('\n', end), "line 6: row 2 has 1 cell, expected 2");
    }
    assert_scans("2 2\rS.\n.", "line 3: row 2 has 1 cell, expected 2");
}

#[test]
fn endless_junk_is_refused() {
    assert!(scan(io::repeat(0)).ends_with(r"\0...'"));
    let endless_row = b"1 2\nS".chain(io::repeat(b'.'));
    assert_eq!(scan(endless_row), "line 2: row 1 has at least 100002 cells, expected 2");
}

#[test]
fn nothing_is_read_past_the_last_line_end() {
    for input in [b"1 1\nS\n".to_vec(), b"1 1\rS\r".to_vec(), utf16("1 1\nS\n")] {
        assert_eq!(scan(input.chain(Broken)), "S");
    }
    assert!(scan(b"1 1\n\xE2\n".chain(Broken)).ends_with("found the byte 0xE2"));
}

#[test]
fn a_failed_read_is_not_taken_for_the_end_of_the_input() {
    assert_eq!(scan(b"1 1\nS".chain(Broken)), "cannot read the input: broken");
}

#[test]
fn a_stray_byte_is_found_in_every_column() {
    for cols in 1..=200 {
        for col in 0..cols {
            let mut row = vec![b'a'; cols];
            row[col] = b'd';
            let read = Scanner::new(&row[..]).board(Size::new(1, cols), b"abc");
            let expected = "expected a cell, 'a', 'b' or 'c', found 'd'";
            assert_eq!(
                read.unwrap_err().to_string(),
                format!("line 1, column {}: {expected}", col + 1)
            );
        }
    }
}

#[test]
#[should_panic(expected = "visible ASCII")]
fn a_blank_cannot_be_a_symbol() {
    Legend::new("a cell", b"# ");
}
