//! Four readers get the same random, slightly damaged input, and must agree: the scanner with its
//! fast paths, the scanner on its slow path alone, the lean form, and the separate reader in `plain`.

use std::fmt::Debug;
use std::io::{self, Read};

use fastrand::Rng;
use gridkit::Scanner;

use crate::plain::Plain;

/// A call that is made of each reader.
#[derive(Clone, Copy, Debug)]
enum Ask {
    Signed,
    Unsigned,
    Float,
    Labelled,
    Ranged,
    List(usize),
    Word,
    Character,
    AtEnd,
    Table {
        rows: usize,
        cols: usize,
    },
    /// The marker is `S`, which may be among the symbols.
    Board {
        rows: usize,
        cols: usize,
        symbols: &'static str,
    },
    // The plain reader lacks the rest.
    Line,
    Drawing(usize),
    Until,
    Size,
    Position,
    Letter,
    AnyBoard {
        rows: usize,
        cols: usize,
    },
    Bits {
        rows: usize,
        cols: usize,
    },
}

/// An outcome as text, so that values of all types and errors of both forms can be compared.
fn shown<T: Debug, E: ToString>(outcome: Result<T, E>) -> Result<String, String> {
    outcome.map(|value| format!("{value:?}")).map_err(|error| error.to_string())
}

/// Defines the function that makes a call of one form's scanner. The two forms are different crates,
/// with types of their own, so one function cannot serve both.
macro_rules! define_asker {
    ($name:ident, $form:ident) => {
        fn $name(input: &mut $form::Scanner, ask: Ask) -> Result<String, String> {
            use $form::{BitGrid, Grid, Legend, Size};
            match ask {
                Ask::Signed => shown(input.read::<i64>()),
                Ask::Unsigned => shown(input.read::<u64>()),
                Ask::Float => shown(input.read::<f64>()),
                Ask::Labelled => shown(input.number("a value", -500..=i128::MAX)),
                Ask::Ranged => shown(input.integer("a value", ..1_u64 << 60)),
                Ask::List(count) => shown(input.list::<i64>(count, ..1 << 62)),
                Ask::Word => shown(input.word()),
                Ask::Character => shown(input.character()),
                Ask::AtEnd => shown(input.at_end()),
                Ask::Line => shown(input.line()),
                Ask::Drawing(rows) => shown(input.drawing(rows)),
                Ask::Until => shown(input.read_until::<i16>(b':')),
                Ask::Size => shown(input.size(1..=50)),
                Ask::Position => shown(input.position("a value", Size::new(9, 9))),
                Ask::Letter => shown(input.letter("a value", b"SU")),
                Ask::AnyBoard { rows, cols } => shown(input.any_board(Size::new(rows, cols))),
                Ask::Bits { rows, cols } => {
                    let legend = Legend::new("a cell", b".#S");
                    shown(BitGrid::read(input, Size::new(rows, cols), &legend, b'#'))
                }
                Ask::Table { rows, cols } => {
                    let table = input.table::<i32>(Size::new(rows, cols), -9..1000);
                    shown(table.map(|table| table.rows().flatten().copied().collect::<Vec<_>>()))
                }
                Ask::Board { rows, cols, symbols } => {
                    let legend =
                        Legend::new("a cell", symbols.as_bytes()).with_markers([(b'S', "start")]);
                    let board = Grid::read(input, Size::new(rows, cols), &legend);
                    shown(board.map(|(map, [start])| {
                        assert_eq!(map[start], b'S');
                        map.rows().flatten().map(|&cell| cell as char).collect::<Vec<_>>()
                    }))
                }
            }
        }
    };
}
define_asker!(ask_scanner, gridkit);
define_asker!(ask_lean, gridkit_lean);

fn ask_plain(plain: &mut Plain, ask: Ask) -> Result<String, String> {
    match ask {
        Ask::Signed => shown(plain.value::<i64>(|_| true)),
        Ask::Unsigned => shown(plain.value::<u64>(|_| true)),
        Ask::Float => shown(plain.value::<f64>(|number| number.is_finite())),
        Ask::Labelled => shown(plain.value::<i128>(|&number| number >= -500)),
        Ask::Ranged => shown(plain.value::<u64>(|&number| number < 1 << 60)),
        Ask::List(count) => {
            let numbers = (0..count).map(|_| plain.value::<i64>(|&number| number < 1 << 62));
            shown(numbers.collect::<Result<Vec<_>, _>>())
        }
        Ask::Word => shown(plain.value::<String>(|_| true)),
        Ask::Character => shown(plain.character()),
        Ask::AtEnd => Ok(plain.at_end().to_string()),
        Ask::Table { rows, cols } => {
            shown(plain.table((rows, cols), |cell| (-9..1000).contains(cell)))
        }
        Ask::Board { rows, cols, symbols } => shown(plain.board((rows, cols), symbols, 'S')),
        _ => unreachable!("the plain reader lacks {ask:?}"),
    }
}

/// A call, and clean text that the call mostly accepts.
struct Step {
    ask: Ask,
    text: String,
}

fn step(ask: Ask, text: impl Into<String>) -> Step {
    Step { ask, text: text.into() }
}

/// Draws a step that the plain reader can take too.
fn draw_plain_step(rng: &mut Rng) -> Step {
    let rows = rng.usize(1..4);
    let cols = if rng.bool() { rng.usize(1..4) } else { rng.usize(1..80) };
    let magnitude = rng.u64(..) >> rng.u32(..64);
    let sign = rng.choice(["", "", "-", "+", "-000"]).unwrap();
    let in_rows = |cells: Vec<String>, gap| {
        cells.chunks(cols).map(|row| row.join(gap)).collect::<Vec<_>>().join("\n") + "\n"
    };

    match rng.u8(..11) {
        0 => step(Ask::Signed, format!("{sign}{magnitude} ")),
        1 => {
            let prefix = rng.choice(["", "", "", "00", "-"]).unwrap();
            step(Ask::Unsigned, format!("{prefix}{magnitude}\n"))
        }
        2 => step(Ask::Float, format!("{sign}{magnitude}.{magnitude} ")),
        3 => step(Ask::Labelled, format!("{magnitude}\n")),
        4 => step(Ask::Word, rng.choice(["aB", "한"]).unwrap().repeat(cols) + " "),
        5 => step(Ask::Character, rng.choice(["U", "é", "r "]).unwrap()),
        6 => step(Ask::AtEnd, ""),
        7 => {
            let cells = (0..rows * cols).map(|_| (rng.i32(-9..1000) >> rng.u32(..9)).to_string());
            step(Ask::Table { rows, cols }, in_rows(cells.collect(), " "))
        }
        8 => step(Ask::Ranged, format!("{magnitude} ")),
        9 => {
            let shift = rng.u32(1..64);
            let cells = (0..rows * cols).map(|_| (rng.i64(..) >> rng.u32(shift..64)).to_string());
            step(Ask::List(rows * cols), in_rows(cells.collect(), " "))
        }
        _ => {
            let start = rng.usize(..rows * cols);
            let cell = |index| if index == start { "S" } else { [".", "#"][rng.usize(..2)] };
            let cells = (0..rows * cols).map(cell).map(String::from).collect();
            let text = in_rows(cells, rng.choice(["", "", " "]).unwrap());
            let symbols = rng.choice([".#", ".#S", "S#.01"]).unwrap();
            step(Ask::Board { rows, cols, symbols }, text)
        }
    }
}

/// Draws a step of any kind, by turning some plain steps into others.
fn draw_any_step(rng: &mut Rng) -> Step {
    let Step { ask, text } = draw_plain_step(rng);
    let choice = rng.u8(..12);
    let number = rng.u8(..11);
    match (ask, choice) {
        (Ask::Board { rows, cols, .. }, 0..=3) => step(Ask::AnyBoard { rows, cols }, text),
        (Ask::Board { rows, cols, .. }, 4..=7) => step(Ask::Bits { rows, cols }, text),
        (Ask::Board { rows, .. }, 8) => step(Ask::Drawing(rows), text),
        (_, 0) => step(Ask::Line, text + "\n"),
        (_, 1) => step(Ask::Until, format!("{number}:")),
        (_, 2) => step(Ask::Size, format!("{number} {}\n", 6 * number)),
        (_, 3) => step(Ask::Position, format!("3 {number}\n")),
        (_, 4) => step(Ask::Letter, "u "),
        _ => step(ask, text),
    }
}

/// Draws eight steps. Returns their calls, and their text after some damage.
fn draw_input(rng: &mut Rng, draw_step: fn(&mut Rng) -> Step) -> (Vec<Ask>, String) {
    let mut asks = Vec::new();
    let mut clean = String::new();
    for _ in 0..8 {
        let Step { ask, text } = draw_step(rng);
        asks.push(ask);
        clean += &text;
    }
    (asks, damaged(&clean, rng))
}

/// Gives `clean` other line ends, and inserts, replaces or deletes up to two characters.
fn damaged(clean: &str, rng: &mut Rng) -> String {
    let line_end = rng.choice(["\n", "\n", "\r\n", "\r\r\n", "\r", " ", " \n\n"]).unwrap();
    let mut text: Vec<char> = clean.replace('\n', line_end).chars().collect();

    let patches: Vec<char> = " \t\n\r\u{A0}\0-+09S.#x/:é".chars().collect();
    for _ in 0..rng.usize(..3) {
        let start = rng.usize(..=text.len());
        let patch = patches[rng.usize(..patches.len())];
        let end = text.len().min(start + rng.usize(..2));
        text.drain(start..end);
        if rng.u8(..4) > 0 {
            text.insert(start, patch);
        }
    }
    text.into_iter().collect()
}

/// Gives too few bytes at a time for the fast paths.
struct Trickle<'a> {
    bytes: &'a [u8],
}

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(&mut out[..7])
    }
}

/// What follows the text: the end of the input, or a read that fails.
struct Ending {
    fails: bool,
}

impl Read for Ending {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        if self.fails {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        Ok(0)
    }
}

#[test]
fn on_values_and_on_the_place_of_each_error() {
    let mut rng = Rng::with_seed(1);
    let mut values = 0;
    let mut errors = 0;
    for _ in 0..6000 {
        let (asks, text) = draw_input(&mut rng, draw_plain_step);
        let mut plain = Plain::new(&text);
        let mut fast = Scanner::new(text.as_bytes());
        let mut slow = Scanner::new(Trickle { bytes: text.as_bytes() });

        for &ask in &asks {
            let found = ask_scanner(&mut fast, ask);
            assert_eq!(found, ask_scanner(&mut slow, ask), "{asks:?} in {text:?}");
            match (found, ask_plain(&mut plain, ask)) {
                (Ok(found), Ok(expected)) if found == expected => values += 1,
                (Err(message), Err(place)) if message.starts_with(&place) => {
                    errors += 1;
                    break;
                }
                differing => panic!("{differing:?} for {ask:?} of {asks:?} in {text:?}"),
            }

            // An error of the solver's own shows where each scanner thinks that the value started.
            assert_eq!(fast.error(""), slow.error(""));
        }
    }
    assert!(values > 20_000 && errors > 2000, "{values} values, {errors} errors");
}

#[test]
fn the_lean_form_accepts_and_refuses_at_the_same_calls_even_after_a_refusal() {
    let mut rng = Rng::with_seed(2);
    let mut values = 0;
    let mut errors = 0;
    for _ in 0..6000 {
        let (asks, text) = draw_input(&mut rng, draw_any_step);
        let mut bytes = text.into_bytes();
        let at = rng.usize(..=bytes.len());
        match rng.u8(..8) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, rng.choice([0x1A, 0x0B, 0x7F, 0xC2, 0xE2, 0xFF]).unwrap()),
            _ => {}
        }

        let fails = rng.u8(..8) == 0;
        let mut full = Scanner::new(bytes.chain(Ending { fails }));
        let mut lean = gridkit_lean::Scanner::new(bytes.chain(Ending { fails }));
        for &ask in &asks {
            let expected = ask_scanner(&mut full, ask).ok();
            let found = ask_lean(&mut lean, ask).ok();
            assert_eq!(found, expected, "{ask:?} of {asks:?} in {}", bytes.escape_ascii());
            match expected {
                Some(_) => values += 1,
                None => errors += 1,
            }
        }
    }
    assert!(values > 20_000 && errors > 5000, "{values} values, {errors} errors");
}
