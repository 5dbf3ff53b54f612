//! Comparing words that need not be the same.

use std::str::FromStr;

use anyhow::{ensure, Result};

/// How a word may differ from the expected one. Its text is the error that a number may have,
/// absolutely or relatively.
#[derive(Clone, Copy, Default)]
pub struct Tolerance {
    /// With neither of these two, numbers are compared as text.
    pub(crate) absolute: Option<f64>,
    pub(crate) relative: Option<f64>,
    pub(crate) ignores_case: bool,
    /// Kattis compares floats as they are, with no slack for their rounding.
    pub(crate) is_of_kattis: bool,
    /// Whether the blanks between words must be the same too.
    pub(crate) compares_blanks: bool,
}

impl Tolerance {
    pub(crate) fn allows(self, expected: &[u8], found: &[u8]) -> bool {
        expected == found
            || (self.ignores_case && expected.eq_ignore_ascii_case(found))
            || self.is_near(expected, found) == Some(true)
    }

    fn is_near(self, expected: &[u8], found: &[u8]) -> Option<bool> {
        let float = |word| parse(word).filter(|it: &f64| it.is_finite());
        let (wanted, given) = (float(expected)?, float(found)?);
        let relative = self.relative.map(|size| size * wanted.abs());
        let allowed = self.absolute.into_iter().chain(relative).reduce(f64::max)?;
        if self.is_of_kattis {
            return Some((given - wanted).abs() <= allowed);
        }
        // A float cannot tell large integers apart.
        if let (Some(wanted), Some(given)) = (parse::<i128>(expected), parse(found)) {
            return Some(wanted.abs_diff(given) as f64 <= allowed);
        }
        // In binary, 1.1 - 1.0 is over 0.1. The slack for that stays far below the tolerance.
        let slack = (4.0 * f64::EPSILON * wanted.abs().max(given.abs())).min(allowed / 1000.0);
        Some((given - wanted).abs() <= allowed + slack)
    }
}

fn parse<T: FromStr>(word: &[u8]) -> Option<T> {
    std::str::from_utf8(word).ok()?.parse().ok()
}

impl FromStr for Tolerance {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let size: f64 = text.parse()?;
        ensure!(size.is_finite() && size >= 0.0, "expected a tolerance of 0 or more, such as 1e-6");
        Ok(Self { absolute: Some(size), relative: Some(size), ..Self::default() })
    }
}
