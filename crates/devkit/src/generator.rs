//! Makes a problem's generator, which prints the inputs that `stress` and `bench` use.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{bail, Context, Result};
use fastrand::Rng;
use itertools::Itertools;

/// How many cases `stress` tries by default. A test can use this to try the same cases.
pub const DEFAULT_CASES: usize = 1000;

/// A function that makes an input of at most the given size. The problem decides what a size
/// means, such as the side of a board.
pub type Recipe<Input> = fn(&mut Rng, usize) -> Input;

/// A problem's inputs: random ones for `stress`, and named ones for `bench`.
///
/// ```
/// let generator = devkit::Generator {
///     random: |rng, size| format!("{} {}", rng.usize(1..=size), rng.usize(1..=size)),
///     cap: 20,
///     shapes: &[("square", |_, size| format!("{size} {size}"))],
///     full_size: 1000,
/// };
/// // This is case 0 of 100, with the seed 7. The first case always has the size 1.
/// assert_eq!(generator.case(7, 0, 100), "1 1");
/// ```
pub struct Generator<Input: 'static> {
    /// Makes a random valid input, for any size from 1 up.
    pub random: Recipe<Input>,
    /// The size of the last case of a stress run.
    pub cap: usize,
    /// The *shapes* that `bench` times: easy and hard inputs, each with its name.
    pub shapes: &'static [(&'static str, Recipe<Input>)],
    /// The statement's largest size, at which the shapes are made.
    pub full_size: usize,
}

impl<Input: Display> Generator<Input> {
    /// Case `index` of `count`, counted from 0. Over the cases, the size grows from 1 to `cap`.
    pub fn case(&self, seed: u64, index: usize, count: usize) -> Input {
        // The size grows slowly at first, so that a fault that shows on small inputs is found on one.
        let last_index = count.max(2) - 1;
        let progress = (index as f64 / last_index as f64).min(1.0);
        let size = 1 + (progress.powi(2) * (self.cap - 1) as f64) as usize;

        // The seed is scrambled first, or else runs with neighbouring seeds would share their cases.
        let case_seed = Rng::with_seed(seed).u64(..) ^ index as u64;
        (self.random)(&mut Rng::with_seed(case_seed), size)
    }

    /// Serves as the `main` of `examples/PROBLEM-generate.rs`. What it prints depends on the
    /// program's arguments:
    ///
    /// - `case SEED INDEX COUNT` prints that [`case`](Self::case);
    /// - `shapes` prints the name of each shape on a line;
    /// - `shape NAME [SIZE]` prints that shape, at the full size or a larger one.
    pub fn main(&self) -> Result<()> {
        let args: Vec<String> = std::env::args().skip(1).collect();
        let text = match args.iter().map(String::as_str).collect_vec()[..] {
            ["case", seed, index, count] => {
                self.case(seed.parse()?, index.parse()?, count.parse()?).to_string()
            }
            ["shapes"] => self.shapes.iter().map(|(name, _)| name).join("\n"),
            ["shape", name] => self.shape(name, self.full_size)?,
            ["shape", name, size] => self.shape(name, size.parse()?)?,
            _ => bail!("expected one of: case SEED INDEX COUNT | shapes | shape NAME [SIZE]"),
        };

        match writeln!(io::stdout(), "{}", text.trim_end()) {
            // A reader such as `head` has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => Ok(written?),
        }
    }

    fn shape(&self, name: &str, size: usize) -> Result<String> {
        let found = self.shapes.iter().find(|(known, _)| *known == name);
        let (_, recipe) = found.with_context(|| format!("no shape is named {name}"))?;
        if size < self.full_size {
            bail!("a shape's size is at least {}", self.full_size);
        }
        Ok(recipe(&mut Rng::with_seed(1), size).to_string())
    }
}
