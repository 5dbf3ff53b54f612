//! Times ways to read a million integers, floats or words from memory, in turn:
//! `cargo bench -p gridkit --bench numbers`.

use std::hint::black_box;
use std::io::Read;
use std::time::Instant;

use fastrand::Rng;
use gridkit::prelude::Readable;
use gridkit::Scanner;

const SIDE: usize = 1000;
const ROUNDS: usize = 21;

/// Draws a random integer of some kind.
type Draw = fn(&mut Rng) -> i64;

/// Reads all the values of a text, and returns their sum.
type Sum = fn(&[u8]) -> i64;

const KINDS: [(&str, Draw); 6] = [
    ("one digit", |rng| rng.i64(0..=9)),
    ("-1 to 1", |rng| rng.i64(-1..=1)),
    ("to 1,000", |rng| rng.i64(0..=1000)),
    ("9 digits, signed", |rng| rng.i64(-1_000_000_000..=1_000_000_000)),
    ("18 digits", |rng| rng.i64(0..10_i64.pow(18))),
    ("mixed lengths", |rng| rng.i64(0..10_i64.pow(18)) / 10_i64.pow(rng.u32(..18))),
];

const READERS: [(&str, Sum); 6] = [
    ("list", list),
    ("read", read),
    ("integer", integer),
    ("number", number),
    ("split", split),
    ("unchecked", unchecked),
];

fn sum_of(mut next: impl FnMut() -> i64) -> i64 {
    (0..SIDE * SIDE).fold(0, |sum, _| sum.wrapping_add(next()))
}

fn list(text: &[u8]) -> i64 {
    let mut input = Scanner::new(text);
    (0..SIDE).flat_map(|_| input.list(SIDE, ..).unwrap()).fold(0, i64::wrapping_add)
}

fn read(text: &[u8]) -> i64 {
    let mut input = Scanner::new(text);
    sum_of(|| input.read().unwrap())
}

fn integer(text: &[u8]) -> i64 {
    let mut input = Scanner::new(text);
    sum_of(|| input.integer("a number", -(1 << 60)..=1 << 60).unwrap())
}

fn number(text: &[u8]) -> i64 {
    let mut input = Scanner::new(text);
    sum_of(|| input.number("a number", i64::MIN..=i64::MAX).unwrap())
}

/// What most Rust solutions do.
fn split(text: &[u8]) -> i64 {
    let text = std::io::read_to_string(text).unwrap();
    let mut words = text.split_ascii_whitespace();
    sum_of(|| words.next().unwrap().parse().unwrap())
}

/// What fast C++ solutions do: one digit at a time, with no test for junk or overflow.
fn unchecked(mut text: &[u8]) -> i64 {
    let mut all = Vec::new();
    text.read_to_end(&mut all).unwrap();
    let mut at = 0;
    sum_of(|| {
        while all[at] <= b' ' {
            at += 1;
        }
        let is_negative = all[at] == b'-';
        at += usize::from(is_negative);
        let mut value = 0;
        while all[at] >= b'0' {
            value = 10 * value + i64::from(all[at] - b'0');
            at += 1;
        }
        if is_negative {
            -value
        } else {
            value
        }
    })
}

fn scanned_floats(text: &[u8]) -> i64 {
    let mut input = Scanner::new(text);
    sum_of(|| input.read::<f64>().unwrap() as i64)
}

fn split_floats(text: &[u8]) -> i64 {
    let text = std::io::read_to_string(text).unwrap();
    let mut words = text.split_ascii_whitespace();
    sum_of(|| words.next().unwrap().parse::<f64>().unwrap() as i64)
}

/// The prelude reads only standard input, so this calls what its `read` calls.
fn scanned_words(text: &[u8]) -> i64 {
    let mut input = Scanner::new(text);
    sum_of(|| black_box(String::scan(&mut input).unwrap()).len() as i64)
}

fn split_words(text: &[u8]) -> i64 {
    let text = std::io::read_to_string(text).unwrap();
    let mut words = text.split_ascii_whitespace();
    sum_of(|| black_box(words.next().unwrap().to_owned()).len() as i64)
}

/// One word of the input, and what it adds to the sum.
struct Word {
    text: String,
    value: i64,
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The median milliseconds of each of `readers`, on a table of words with `blank` between them.
fn race(readers: &[Sum], blank: &str, mut draw: impl FnMut() -> Word) -> Vec<f64> {
    let mut text = String::new();
    let mut expected = 0_i64;
    for index in 1..=SIDE * SIDE {
        let word = draw();
        text += &word.text;
        text += if index % SIDE == 0 { "\n" } else { blank };
        expected = expected.wrapping_add(word.value);
    }

    let mut times = vec![Vec::new(); readers.len()];
    for _ in 0..ROUNDS {
        for (sum, times) in readers.iter().zip(&mut times) {
            let began = Instant::now();
            assert_eq!(sum(black_box(text.as_bytes())), expected);
            times.push(began.elapsed().as_secs_f64() * 1e3);
        }
    }
    times.into_iter().map(median).collect()
}

fn print_row(name: &str, times: &[f64]) {
    println!("{name:22}{}", String::from_iter(times.iter().map(|time| format!("{time:10.1}"))));
}

fn race_on_integers(rng: &mut Rng) {
    println!("{:22}{}", "median ms", READERS.map(|(name, _)| format!("{name:>10}")).concat());
    let mut times_of = |blank, draw: Draw| {
        race(&READERS.map(|(_, sum)| sum), blank, || {
            let value = draw(rng);
            Word { text: value.to_string(), value }
        })
    };

    let mut products = [1.0; READERS.len()];
    for (kind, draw) in KINDS {
        let times = times_of(" ", draw);
        for (product, time) in products.iter_mut().zip(&times) {
            *product *= time;
        }
        print_row(kind, &times);
    }
    print_row("geometric mean", &products.map(|product| product.powf(1.0 / KINDS.len() as f64)));
    print_row("to 1,000, with tabs", &times_of("\t", |rng| rng.i64(0..=1000)));
}

fn race_on_floats_and_words(rng: &mut Rng) {
    println!("{:22}{:>10}{:>10}", "median ms", "read", "split");
    let float = || {
        let whole = rng.i64(-1000..1000);
        Word { text: format!("{whole}.{:06}", rng.u32(..1_000_000)), value: whole }
    };
    print_row("floats", &race(&[scanned_floats, split_floats], " ", float));

    let word = || {
        let length = rng.i64(1..=10);
        Word { text: (0..length).map(|_| rng.lowercase()).collect(), value: length }
    };
    print_row("words", &race(&[scanned_words, split_words], " ", word));
}

fn main() {
    let rng = &mut Rng::with_seed(1);
    race_on_integers(rng);
    println!();
    race_on_floats_and_words(rng);
}
