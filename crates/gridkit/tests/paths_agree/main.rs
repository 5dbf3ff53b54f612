//! The fast path, the careful path and a plain separate reader agree, on random input.

mod plain;

use std::fmt::Debug;
use std::io::{self, Read};

use fastrand::Rng;
use gridkit::{Grid, Legend, Scanner, Size};

use plain::Plain;

#[derive(Clone, Copy, Debug)]
enum Ask {
    Signed,
    Unsigned,
    Float,
    Labelled,
    Word,
    Character,
    AtEnd,
    Table(usize, usize),
    /// The marker is `S`, which may be among the symbols.
    Board(usize, usize, &'static str),
}

fn shown<T: Debug, E: ToString>(outcome: Result<T, E>) -> Result<String, String> {
    outcome.map(|value| format!("{value:?}")).map_err(|error| error.to_string())
}

fn ask_scanner(input: &mut Scanner, ask: Ask) -> Result<String, String> {
    match ask {
        Ask::Signed => shown(input.read::<i64>()),
        Ask::Unsigned => shown(input.read::<u64>()),
        Ask::Float => shown(input.read::<f64>()),
        Ask::Labelled => shown(input.number("it", -500..=i128::MAX)),
        Ask::Word => shown(input.word()),
        Ask::Character => shown(input.character()),
        Ask::AtEnd => shown(input.at_end()),
        Ask::Table(rows, cols) => {
            let table = input.table(Size::new(rows, cols), -9..1000);
            shown(table.map(|it| it.rows().flatten().copied().collect::<Vec<i32>>()))
        }
        Ask::Board(rows, cols, symbols) => {
            let legend = Legend::new("a cell", symbols.as_bytes()).with_markers([(b'S', "start")]);
            shown(Grid::read(input, Size::new(rows, cols), &legend).map(|(map, [start])| {
                assert_eq!(map[start], b'S');
                map.rows().flatten().map(|&cell| cell as char).collect::<Vec<_>>()
            }))
        }
    }
}

fn ask_plain(plain: &mut Plain, ask: Ask) -> Result<String, String> {
    match ask {
        Ask::Signed => shown(plain.value::<i64>(|_| true)),
        Ask::Unsigned => shown(plain.value::<u64>(|_| true)),
        Ask::Float => shown(plain.value::<f64>(|it| it.is_finite())),
        Ask::Labelled => shown(plain.value::<i128>(|&it| it >= -500)),
        Ask::Word => shown(plain.value::<String>(|_| true)),
        Ask::Character => shown(plain.character()),
        Ask::AtEnd => Ok(plain.at_end().to_string()),
        Ask::Table(rows, cols) => shown(plain.table((rows, cols), |it| (-9..1000).contains(it))),
        Ask::Board(rows, cols, symbols) => shown(plain.board((rows, cols), symbols, 'S')),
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
    match rng.u8(..9) {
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
    for _ in 0..30_000 {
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
    assert!(values > 100_000 && errors > 10_000, "{values} values, {errors} errors");
}
