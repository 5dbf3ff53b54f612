//! Times six ways to sum a million integers from memory, in turn:
//! `cargo bench -p gridkit --bench numbers`.

use std::hint::black_box;
use std::io::Read;
use std::time::Instant;

use fastrand::Rng;
use gridkit::Scanner;

const SIDE: usize = 1000;
const ROUNDS: usize = 21;

type Draw = fn(&mut Rng) -> i64;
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
            (value, at) = (10 * value + i64::from(all[at] - b'0'), at + 1);
        }
        if is_negative {
            -value
        } else {
            value
        }
    })
}

fn main() {
    let mut rng = Rng::with_seed(1);
    println!("{:18}{}", "median ms", READERS.map(|(name, _)| format!("{name:>10}")).concat());
    let mut products = [1.0; READERS.len()];
    for (kind, draw) in KINDS {
        let numbers = Vec::from_iter((0..SIDE * SIDE).map(|_| draw(&mut rng)));
        let line = |row: &[i64]| format!("{}\n", gridkit::words(row));
        let text: String = numbers.chunks(SIDE).map(line).collect();
        let expected = numbers.into_iter().fold(0, i64::wrapping_add);

        let mut times = READERS.map(|_| Vec::new());
        for _ in 0..ROUNDS {
            for ((name, sum), times) in READERS.iter().zip(&mut times) {
                let began = Instant::now();
                assert_eq!(sum(black_box(text.as_bytes())), expected, "{name}");
                times.push(began.elapsed());
            }
        }
        print!("{kind:18}");
        for (times, product) in times.iter_mut().zip(&mut products) {
            let median = times.select_nth_unstable(ROUNDS / 2).1.as_secs_f64() * 1e3;
            *product *= median;
            print!("{median:10.1}");
        }
        println!();
    }
    let means = products.map(|product| format!("{:10.1}", product.powf(1.0 / KINDS.len() as f64)));
    println!("{:18}{}", "geometric mean", means.concat());
}
