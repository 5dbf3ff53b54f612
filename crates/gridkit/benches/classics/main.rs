//! Times examples beside plain Rust, as processes and in turn:
//! `cargo bench -p gridkit --bench classics`. This program also runs itself as the rival.

mod inputs;
mod plain;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const ROUNDS: usize = 11;

/// When this variable names a problem, the program solves that problem in plain Rust.
const RIVAL_VARIABLE: &str = "PLAIN";

/// A solution in plain Rust, from its input to its output.
type Plain = fn(&str) -> String;

const PROBLEMS: [(&str, Plain); 11] = [
    ("tomatoes", plain::tomatoes),
    ("islands", plain::islands),
    ("shore", plain::shore),
    ("walls", plain::walls),
    ("tunnel", plain::tunnel),
    ("tolls", plain::tolls),
    ("rectangles", plain::rectangles),
    ("rotate", plain::rotate),
    ("fire", plain::fire),
    ("errands", plain::errands),
    ("sliding", plain::sliding),
];

struct Run {
    output: Vec<u8>,
    milliseconds: f64,
}

fn run(program: &mut Command, input: &Path) -> io::Result<Run> {
    let output = input.with_extension("out");
    program.stdin(File::open(input)?).stdout(File::create(&output)?);

    let began = Instant::now();
    assert!(program.status()?.success());
    let milliseconds = began.elapsed().as_secs_f64() * 1e3;
    Ok(Run { output: fs::read(output)?, milliseconds })
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Times both solutions of `problem` on `text`, prints their row, and returns the speed-up.
fn race(problem: &str, shape: &str, text: &str) -> io::Result<f64> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let input = folder.join("classic.in");
    fs::write(&input, text)?;
    let mut example = Command::new(folder.with_file_name("release/examples").join(problem));
    let mut rival = Command::new(std::env::current_exe()?);
    rival.env(RIVAL_VARIABLE, problem);

    let mut our_times = Vec::new();
    let mut their_times = Vec::new();
    for _ in 0..ROUNDS {
        let ours = run(&mut example, &input)?;
        let theirs = run(&mut rival, &input)?;
        assert!(ours.output == theirs.output, "the two differ on {problem}, {shape}");
        our_times.push(ours.milliseconds);
        their_times.push(theirs.milliseconds);
    }

    let ours = median(our_times);
    let theirs = median(their_times);
    println!("{problem:12}{shape:16}{ours:10.1}{theirs:10.1}{:10.2}", theirs / ours);
    Ok(theirs / ours)
}

fn main() -> io::Result<()> {
    let wanted = std::env::var(RIVAL_VARIABLE).unwrap_or_default();
    if let Some((_, plain)) = PROBLEMS.iter().find(|(problem, _)| *problem == wanted) {
        let input = io::read_to_string(io::stdin())?;
        return io::stdout().write_all(plain(&input).as_bytes());
    }

    let build = "build --quiet --release --package gridkit --examples --features lean";
    assert!(Command::new(env!("CARGO")).args(build.split(' ')).status()?.success());

    println!("{:28}{:>10}{:>10}{:>10}", "median ms", "gridkit", "plain", "speed-up");
    let mut ratios = Vec::new();
    for (problem, _) in PROBLEMS {
        for (shape, text) in inputs::of(problem) {
            ratios.push(race(problem, shape, &text)?);
        }
    }
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("{:48}{mean:10.2}", "geometric mean");
    Ok(())
}
