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

type Plain = fn(&str) -> String;

const PROBLEMS: [(&str, Plain); 10] = [
    ("tomatoes", plain::tomatoes),
    ("islands", plain::islands),
    ("shore", plain::shore),
    ("walls", plain::walls),
    ("tolls", plain::tolls),
    ("rectangles", plain::rectangles),
    ("rotate", plain::rotate),
    ("fire", plain::fire),
    ("errands", plain::errands),
    ("sliding", plain::sliding),
];

/// What `program` prints. Its time in milliseconds is added to `times`.
fn timed(times: &mut Vec<f64>, program: &mut Command, input: &Path) -> io::Result<Vec<u8>> {
    let output = input.with_extension("out");
    program.stdin(File::open(input)?).stdout(File::create(&output)?);
    let began = Instant::now();
    assert!(program.status()?.success());
    times.push(began.elapsed().as_secs_f64() * 1e3);
    fs::read(output)
}

fn median(mut times: Vec<f64>) -> f64 {
    *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
}

fn main() -> io::Result<()> {
    let rival = std::env::var("PLAIN").unwrap_or_default();
    if let Some((_, plain)) = PROBLEMS.iter().find(|(problem, _)| *problem == rival) {
        return io::stdout().write_all(plain(&io::read_to_string(io::stdin())?).as_bytes());
    }
    let build = "build --quiet --release --package gridkit --examples --features lean";
    assert!(Command::new(env!("CARGO")).args(build.split(' ')).status()?.success());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let input = folder.join("classic.in");

    println!("{:28}{:>10}{:>10}{:>10}", "median ms", "gridkit", "plain", "speed-up");
    let mut ratios = Vec::new();
    for (problem, _) in PROBLEMS {
        let mut example = Command::new(folder.with_file_name("release/examples").join(problem));
        let mut rival = Command::new(std::env::current_exe()?);
        rival.env("PLAIN", problem);
        for (shape, text) in inputs::of(problem) {
            fs::write(&input, text)?;
            let (mut ours, mut theirs) = (Vec::new(), Vec::new());
            for _ in 0..ROUNDS {
                let output = timed(&mut ours, &mut example, &input)?;
                let expected = timed(&mut theirs, &mut rival, &input)?;
                assert!(output == expected, "the two differ on {problem}, {shape}");
            }
            let (ours, theirs) = (median(ours), median(theirs));
            println!("{problem:12}{shape:16}{ours:10.1}{theirs:10.1}{:10.2}", theirs / ours);
            ratios.push(theirs / ours);
        }
    }
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    println!("{:48}{mean:10.2}", "geometric mean");
    Ok(())
}
