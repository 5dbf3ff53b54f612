//! Compares two words that need not be the same, such as two floating-point numbers.

use std::str::FromStr;

use anyhow::{ensure, Result};

/// How a word may differ from the expected one.
#[derive(Clone, Copy, Default)]
pub struct Tolerance {
    /// The absolute error that a number may have.
    pub(crate) absolute: Option<f64>,
    /// The relative error that a number may have. With neither error, numbers are compared as text.
    pub(crate) relative: Option<f64>,
    pub(crate) ignores_case: bool,
    /// Kattis compares floats as they are, with no slack for their rounding.
    pub(crate) has_no_slack: bool,
    /// Whether the blanks between words must be the same too.
    pub(crate) compares_blanks: bool,
}

impl Tolerance {
    /// Allows a number this `error`, absolutely or relatively.
    pub fn new(error: f64) -> Result<Self> {
        ensure!(
            error.is_finite() && error >= 0.0,
            "expected a tolerance of 0 or more, such as 1e-6"
        );
        Ok(Self { absolute: Some(error), relative: Some(error), ..Self::default() })
    }

    pub(crate) fn allows(self, expected: &[u8], found: &[u8]) -> bool {
        expected == found
            || (self.ignores_case && expected.eq_ignore_ascii_case(found))
            || self.is_near(expected, found)
    }

    /// Whether both words are numbers, and differ by no more than the allowed error.
    fn is_near(self, expected: &[u8], found: &[u8]) -> bool {
        let (Some(wanted), Some(given)) = (finite_float(expected), finite_float(found)) else {
            return false;
        };
        let Some(allowed) = self.allowed_error(wanted) else { return false };
        if self.has_no_slack {
            return (given - wanted).abs() <= allowed;
        }

        // A float cannot tell large integers apart.
        if let (Some(wanted), Some(given)) = (parse::<i128>(expected), parse(found)) {
            return wanted.abs_diff(given) as f64 <= allowed;
        }

        // In binary, 1.1 - 1.0 is over 0.1. The slack for such rounding stays far below the
        // allowed error.
        let rounding = 4.0 * f64::EPSILON * wanted.abs().max(given.abs());
        let slack = rounding.min(allowed / 1000.0);
        (given - wanted).abs() <= allowed + slack
    }

    /// The larger of the absolute and the relative error, around the number `wanted`.
    fn allowed_error(self, wanted: f64) -> Option<f64> {
        let relative = self.relative.map(|share| share * wanted.abs());
        self.absolute.into_iter().chain(relative).reduce(f64::max)
    }
}

fn finite_float(word: &[u8]) -> Option<f64> {
    parse::<f64>(word).filter(|number| number.is_finite())
}

fn parse<T: FromStr>(word: &[u8]) -> Option<T> {
    std::str::from_utf8(word).ok()?.parse().ok()
}

impl FromStr for Tolerance {
    type Err = anyhow::Error;

    /// Reads the error that [`Tolerance::new`] takes.
    fn from_str(text: &str) -> Result<Self> {
        Self::new(text.parse()?)
    }
}
