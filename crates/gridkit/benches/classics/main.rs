//! Times the seven classic examples beside plain Rust, in memory and in turn:
//! `cargo bench -p gridkit --bench classics`.

// Each example has a `main` of its own, which is not called here.
#![allow(dead_code)]

mod inputs;
mod plain;

#[path = "../../examples/islands.rs"]
mod islands;
#[path = "../../examples/rectangles.rs"]
mod rectangles;
#[path = "../../examples/rotate.rs"]
mod rotate;
#[path = "../../examples/shore.rs"]
mod shore;
#[path = "../../examples/tolls.rs"]
mod tolls;
#[path = "../../examples/tomatoes.rs"]
mod tomatoes;
#[path = "../../examples/walls.rs"]
mod walls;

use std::hint::black_box;
use std::time::Instant;

use gridkit::{InputError, Scanner, Writer};

const ROUNDS: usize = 11;

type Solve = fn(&mut Scanner, &mut Writer) -> Result<(), InputError>;
type Plain = fn(&str) -> String;

const PROBLEMS: [(&str, Solve, Plain); 7] = [
    ("tomatoes", |input, out| tomatoes::solve(input).map(|it| out.line(it)), plain::tomatoes),
    ("islands", islands::solve, plain::islands),
    ("shore", |input, out| shore::solve(input).map(|it| out.line(it)), plain::shore),
    ("walls", |input, out| walls::solve(input).map(|it| out.line(it)), plain::walls),
    ("tolls", |input, out| tolls::solve(input).map(|it| out.line(it)), plain::tolls),
    ("rectangles", rectangles::solve, plain::rectangles),
    ("rotate", rotate::solve, plain::rotate),
];

fn output_of(solve: Solve, text: &str) -> Vec<u8> {
    let mut output = Vec::new();
    solve(&mut Scanner::new(text.as_bytes()), &mut Writer::new(&mut output)).unwrap();
    output
}

/// What `work` returns. Its time in milliseconds is added to `times`.
fn timed<T>(times: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = work();
    times.push(began.elapsed().as_secs_f64() * 1e3);
    result
}

fn median(mut times: Vec<f64>) -> f64 {
    *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
}

fn main() {
    println!("{:28}{:>10}{:>10}{:>10}", "median ms", "gridkit", "plain", "speed-up");
    let mut ratios = Vec::new();
    for (problem, solve, plain) in PROBLEMS {
        for (shape, text) in inputs::of(problem) {
            let (mut ours, mut theirs) = (Vec::new(), Vec::new());
            for _ in 0..ROUNDS {
                let output = timed(&mut ours, || output_of(solve, black_box(&text)));
                let expected = timed(&mut theirs, || plain(black_box(&text)));
                assert!(output == expected.as_bytes(), "the two differ on {problem}, {shape}");
            }
            let (ours, theirs) = (median(ours), median(theirs));
            println!("{problem:12}{shape:16}{ours:10.1}{theirs:10.1}{:10.2}", theirs / ours);
            ratios.push(theirs / ours);
        }
    }
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("{:48}{mean:10.2}", "geometric mean");
}
