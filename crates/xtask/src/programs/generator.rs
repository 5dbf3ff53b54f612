//! A source of inputs: a problem's helper, whose other side is `devkit::Generator`, or any program
//! that prints an input for a seed.

use anyhow::{ensure, Result};
use judgekit::{Limits, Program};

pub struct Generator {
    pub program: Program,
    pub takes_a_seed_alone: bool,
    pub limits: Limits,
}

impl Generator {
    pub fn case(&self, seed: u64, index: u64, count: u64) -> Result<Vec<u8>> {
        match self.takes_a_seed_alone {
            true => self.call(&[&seed.wrapping_add(index).to_string()]),
            false => {
                self.call(&["case", &seed.to_string(), &index.to_string(), &count.to_string()])
            }
        }
    }

    pub fn shapes(&self) -> Result<Vec<String>> {
        let names = String::from_utf8(self.call(&["shapes"])?)?;
        Ok(names.lines().filter(|name| !name.is_empty()).map(String::from).collect())
    }

    pub fn shape(&self, name: &str) -> Result<Vec<u8>> {
        self.call(&["shape", name])
    }

    fn call(&self, args: &[&str]) -> Result<Vec<u8>> {
        let run = self.program.with_args(args).run(None, self.limits.for_helper())?;
        let who = format!("the generator, on `{}`,", args.join(" "));
        let output = run.finished(&who)?.stdout;
        let is_missing = output.trim_ascii().is_empty() && args != ["shapes"];
        ensure!(!is_missing, "{who} printed nothing; it must print an input to standard output");
        Ok(output)
    }
}
