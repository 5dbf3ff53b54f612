//! Calls a problem's generator, whose other side is `devkit::Generator`.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{ensure, Result};

pub struct Generator(pub PathBuf);

impl Generator {
    pub fn case(&self, seed: u64, index: u64, count: u64) -> Result<Vec<u8>> {
        self.call(&["case", &seed.to_string(), &index.to_string(), &count.to_string()])
    }

    pub fn shapes(&self) -> Result<Vec<String>> {
        let names = String::from_utf8(self.call(&["shapes"])?)?;
        Ok(names.lines().filter(|name| !name.is_empty()).map(String::from).collect())
    }

    pub fn shape(&self, name: &str) -> Result<Vec<u8>> {
        self.call(&["shape", name])
    }

    fn call(&self, args: &[&str]) -> Result<Vec<u8>> {
        let output = Command::new(&self.0).args(args).stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "the generator failed on `{}`", args.join(" "));
        Ok(output.stdout)
    }
}
