//! Comparing numbers that need not be exact.

use std::fmt;
use std::str::FromStr;

use anyhow::{ensure, Result};

/// How far a number may be from the expected one, absolutely or relatively.
#[derive(Clone, Copy)]
pub struct Tolerance(f64);

impl Tolerance {
    pub(crate) fn allows(self, expected: &[u8], found: &[u8]) -> bool {
        let number = |word: &[u8]| {
            std::str::from_utf8(word).ok()?.parse().ok().filter(|it: &f64| it.is_finite())
        };
        let (Some(expected), Some(found)) = (number(expected), number(found)) else { return false };
        // The slack is for rounding: in binary, 1.1 - 1.0 is over 0.1.
        (found - expected).abs() <= (self.0 + 1e-15) * expected.abs().max(1.0)
    }
}

impl FromStr for Tolerance {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let size: f64 = text.parse()?;
        ensure!(size.is_finite() && size >= 0.0, "expected a tolerance of 0 or more, such as 1e-6");
        Ok(Self(size))
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:e}", self.0)
    }
}
