//! The fast path, the careful path, the lean form and a plain separate reader agree, on random
//! input.

use std::fmt::Debug;
use std::io::{self, Read};

use fastrand::Rng;
use gridkit::Scanner;

use crate::plain::Plain;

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
    Table(usize, usize),
    /// The marker is `S`, which may be among the symbols.
    Board(usize, usize, &'static str),
    // The plain reader lacks the rest.
    Line,
    Drawing(usize),
    Until,
    Size,
    Position,
    Letter,
    AnyBoard(usize, usize),
    Bits(usize, usize),
}

fn shown<T: Debug, E: ToString>(outcome: Result<T, E>) -> Result<String, String> {
    outcome.map(|value| format!("{value:?}")).map_err(|error| error.to_string())
}

/// The two forms are different crates, with types of their own.
macro_rules! define_asker {
    ($name:ident, $form:ident) => {
        fn $name(input: &mut $form::Scanner, ask: Ask) -> Result<String, String> {
            use $form::{BitGrid, Grid, Legend, Size};
            match ask {
                Ask::Signed => shown(input.read::<i64>()),
                Ask::Unsigned => shown(input.read::<u64>()),
                Ask::Float => shown(input.read::<f64>()),
                Ask::Labelled => shown(input.number("it", -500..=i128::MAX)),
                Ask::Ranged => shown(input.integer("it", ..1_u64 << 60)),
                Ask::List(count) => shown(input.list::<i64>(count, ..1 << 62)),
                Ask::Word => shown(input.word()),
                Ask::Character => shown(input.character()),
                Ask::AtEnd => shown(input.at_end()),
                Ask::Line => shown(input.line()),
                Ask::Drawing(rows) => shown(input.drawing(rows)),
                Ask::Until => shown(input.read_until::<i16>(b':')),
                Ask::Size => shown(input.size(1..=50)),
                Ask::Position => shown(input.position("it", Size::new(9, 9))),
                Ask::Letter => shown(input.letter("it", b"SU")),
                Ask::AnyBoard(rows, cols) => shown(input.any_board(Size::new(rows, cols))),
                Ask::Bits(rows, cols) => {
                    let legend = Legend::new("a cell", b".#S");
                    shown(BitGrid::read(input, Size::new(rows, cols), &legend, b'#'))
                }
                Ask::Table(rows, cols) => {
                    let table = input.table(Size::new(rows, cols), -9..1000);
                    shown(table.map(|it| it.rows().flatten().copied().collect::<Vec<i32>>()))
                }
                Ask::Board(rows, cols, symbols) => {
                    let legend =
                        Legend::new("a cell", symbols.as_bytes()).with_markers([(b'S', "start")]);
                    shown(Grid::read(input, Size::new(rows, cols), &legend).map(
                        |(map, [start])| {
                            assert_eq!(map[start], b'S');
                            map.rows().flatten().map(|&cell| cell as char).collect::<Vec<_>>()
                        },
                    ))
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
        Ask::Float => shown(plain.value::<f64>(|it| it.is_finite())),
        Ask::Labelled => shown(plain.value::<i128>(|&it| it >= -500)),
        Ask::Ranged => shown(plain.value::<u64>(|&it| it < 1 << 60)),
        Ask::List(count) => {
            let numbers = (0..count).map(|_| plain.value::<i64>(|&it| it < 1 << 62));
            shown(numbers.collect::<Result<Vec<_>, _>>())
        }
        Ask::Word => shown(plain.value::<String>(|_| true)),
        Ask::Character => shown(plain.character()),
        Ask::AtEnd => Ok(plain.at_end().to_string()),
        Ask::Table(rows, cols) => shown(plain.table((rows, cols), |it| (-9..1000).contains(it))),
        Ask::Board(rows, cols, symbols) => shown(plain.board((rows, cols), symbols, 'S')),
        _ => unreachable!(),
    }
}

/// A question, and clean text that mostly answers it.
fn draw(rng: &mut Rng) -> (Ask, String) {
    let (rows, cols) =
        (rng.usize(1..4), if rng.bool() { rng.usize(1..4) } else { rng.usize(1..80) });
    let magnitude = (rng.u64(..) >> rng.u32(..64)).to_string();
    let sign = rng.choice(["", "", "-", "+", "-000"]).unwrap();
    let board = |cells: Vec<String>, gap| {
        cells.chunks(cols).map(|row| row.join(gap)).collect::<Vec<_>>().join("\n") + "\n"
    };
    match rng.u8(..11) {
        0 => (Ask::Signed, format!("{sign}{magnitude} ")),
        1 => (
            Ask::Unsigned,
            format!("{}{magnitude}\n", rng.choice(["", "", "", "00", "-"]).unwrap()),
        ),
        2 => (Ask::Float, format!("{sign}{magnitude}.{magnitude} ")),
        3 => (Ask::Labelled, format!("{magnitude}\n")),
        4 => (Ask::Word, rng.choice(["aB", "한"]).unwrap().repeat(cols) + " "),
        5 => (Ask::Character, rng.choice(["U", "é", "r "]).unwrap().into()),
        6 => (Ask::AtEnd, String::new()),
        7 => {
            let cells = (0..rows * cols).map(|_| (rng.i32(-9..1000) >> rng.u32(..9)).to_string());
            (Ask::Table(rows, cols), board(cells.collect(), " "))
        }
        8 => (Ask::Ranged, format!("{magnitude} ")),
        9 => {
            let shift = rng.u32(1..64);
            let cells = (0..rows * cols).map(|_| (rng.i64(..) >> rng.u32(shift..64)).to_string());
            (Ask::List(rows * cols), board(cells.collect(), " "))
        }
        _ => {
            let start = rng.usize(..rows * cols);
            let cell = |index| if index == start { "S" } else { [".", "#"][rng.usize(..2)] }.into();
            let cells = (0..rows * cols).map(cell).collect();
            let text = board(cells, rng.choice(["", "", " "]).unwrap());
            (Ask::Board(rows, cols, rng.choice([".#", ".#S", "S#.01"]).unwrap()), text)
        }
    }
}

fn disturbed(clean: &str, rng: &mut Rng) -> String {
    let line_end = rng.choice(["\n", "\n", "\r\n", "\r\r\n", "\r", " ", " \n\n"]).unwrap();
    let mut text: Vec<char> = clean.replace('\n', line_end).chars().collect();
    for _ in 0..rng.usize(..3) {
        let at = rng.usize(..=text.len());
        let patch = rng.choice(" \t\n\r\u{A0}\0-+09S.#x/:é".chars().collect::<Vec<_>>());
        text.splice(at..text.len().min(at + rng.usize(..2)), patch.filter(|_| rng.u8(..4) > 0));
    }
    text.into_iter().collect()
}

/// Gives too little at a time for the fast path.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut out[..7])
    }
}

#[test]
fn on_values_and_on_the_place_of_each_error() {
    let mut rng = Rng::with_seed(1);
    let (mut values, mut errors) = (0, 0);
    for _ in 0..6000 {
        let (asks, clean): (Vec<Ask>, String) = (0..8).map(|_| draw(&mut rng)).unzip();
        let text = disturbed(&clean, &mut rng);
        let mut plain = Plain::new(&text);
        let mut fast = Scanner::new(text.as_bytes());
        let mut careful = Scanner::new(Trickle(text.as_bytes()));
        for &ask in &asks {
            let found = ask_scanner(&mut fast, ask);
            assert_eq!(found, ask_scanner(&mut careful, ask), "{asks:?} in {text:?}");
            match (found, ask_plain(&mut plain, ask)) {
                (Ok(found), Ok(expected)) if found == expected => values += 1,
                (Err(message), Err(place)) if message.starts_with(&place) => {
                    errors += 1;
                    break;
                }
                differing => panic!("{differing:?} for {ask:?} of {asks:?} in {text:?}"),
            }
            assert_eq!(fast.error(""), careful.error(""));
        }
    }
    assert!(values > 20_000 && errors > 2000, "{values} values, {errors} errors");
}

#[test]
fn the_lean_form_accepts_and_refuses_at_the_same_calls_even_after_a_refusal() {
    let mut rng = Rng::with_seed(2);
    let (mut values, mut errors) = (0, 0);
    for _ in 0..6000 {
        let mut draw_any = || match (draw(&mut rng), rng.u8(..12), rng.u8(..11)) {
            ((Ask::Board(rows, cols, _), text), 0..=3, _) => (Ask::AnyBoard(rows, cols), text),
            ((Ask::Board(rows, cols, _), text), 4..=7, _) => (Ask::Bits(rows, cols), text),
            ((Ask::Board(rows, ..), text), 8, _) => (Ask::Drawing(rows), text),
            ((_, text), 0, _) => (Ask::Line, text + "\n"),
            (_, 1, number) => (Ask::Until, format!("{number}:")),
            (_, 2, number) => (Ask::Size, format!("{number} {}\n", 6 * number)),
            (_, 3, number) => (Ask::Position, format!("3 {number}\n")),
            (_, 4, _) => (Ask::Letter, "u ".into()),
            (drawn, ..) => drawn,
        };
        let (asks, clean): (Vec<Ask>, String) = (0..8).map(|_| draw_any()).unzip();
        let mut bytes = disturbed(&clean, &mut rng).into_bytes();
        let at = rng.usize(..=bytes.len());
        match rng.u8(..8) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, rng.choice([0x1A, 0x0B, 0x7F, 0xC2, 0xE2, 0xFF]).unwrap()),
            _ => {}
        }
        // Reading a folder fails, which must not be taken for the end of the input.
        let fails = rng.u8(..8) == 0;
        let rest = || -> Box<dyn Read> {
            let folder = fails.then(|| std::fs::File::open(".").ok()).flatten();
            folder.map_or(Box::new(io::empty()), |it| Box::new(it))
        };
        let mut full = Scanner::new(bytes.chain(rest()));
        let mut lean = gridkit_lean::Scanner::new(bytes.chain(rest()));
        for &ask in &asks {
            let expected = ask_scanner(&mut full, ask).ok();
            *(if expected.is_some() { &mut values } else { &mut errors }) += 1;
            let found = ask_lean(&mut lean, ask).ok();
            assert_eq!(found, expected, "{ask:?} of {asks:?} in {}", bytes.escape_ascii());
        }
    }
    assert!(values > 20_000 && errors > 5000, "{values} values, {errors} errors");
}
