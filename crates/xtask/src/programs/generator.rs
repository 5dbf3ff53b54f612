//! Asks a generator for inputs.
//!
//! A generator is one of two things. A problem's own helper takes the arguments that
//! `devkit::Generator` describes. Any other program is given just a seed, and prints one input.

use anyhow::{ensure, Result};
use judgekit::{Limits, Program};

pub struct Generator {
    pub program: Program,
    /// Whether the program is of the second kind, which the user names with `--generator`.
    pub takes_a_seed_alone: bool,
    pub limits: Limits,
}

impl Generator {
    /// The random input at `index` in a run of `count` inputs.
    pub fn case(&self, seed: u64, index: u64, count: u64) -> Result<Vec<u8>> {
        if self.takes_a_seed_alone {
            return self.input(&[&seed.wrapping_add(index).to_string()]);
        }
        self.input(&["case", &seed.to_string(), &index.to_string(), &count.to_string()])
    }

    /// The names of the shapes, which are the full-size inputs that `bench` times.
    pub fn shapes(&self) -> Result<Vec<String>> {
        let names = String::from_utf8(self.output(&["shapes"])?)?;
        Ok(names.lines().filter(|name| !name.is_empty()).map(String::from).collect())
    }

    pub fn shape(&self, name: &str) -> Result<Vec<u8>> {
        self.input(&["shape", name])
    }

    /// Like `output`, for a call that must print something.
    fn input(&self, args: &[&str]) -> Result<Vec<u8>> {
        let input = self.output(args)?;
        ensure!(
            !input.trim_ascii().is_empty(),
            "{} printed nothing; it must print an input to standard output",
            describe_call(args)
        );
        Ok(input)
    }

    fn output(&self, args: &[&str]) -> Result<Vec<u8>> {
        let run = self.program.with_args(args).run(None, self.limits.for_helper())?;
        Ok(run.finished(&describe_call(args))?.stdout)
    }
}

/// The subject of a message about the call with `args`.
fn describe_call(args: &[&str]) -> String {
    format!("the generator, on `{}`,", args.join(" "))
}
