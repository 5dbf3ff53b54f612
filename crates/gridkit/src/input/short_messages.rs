//! The lean form's errors. Each method stands in for the one of the same name in `diagnostics`,
//! which describes the parameters. The messages here name no place and quote nothing.

use std::fmt::Display;

use super::{InputError, Scanner};

impl Scanner<'_> {
    pub(super) fn refusal(&self, what: &dyn Display, _: usize) -> InputError {
        InputError(format!("expected {what}"))
    }

    pub(super) fn not_utf8(&self) -> InputError {
        self.refusal(&"UTF-8 text", 0)
    }

    pub(super) fn mixed_layout(&self) -> InputError {
        self.refusal(&"one row to a line", 0)
    }

    pub(super) fn error_in_value(&self, _: usize, message: String) -> InputError {
        InputError(message)
    }

    pub(super) fn short_row(&self, _: crate::Pos, _: usize) -> InputError {
        self.refusal(&"a longer row", 0)
    }

    pub(super) fn long_row(&self, _: usize, _: usize, _: &dyn Fn(&str) -> usize) -> InputError {
        self.refusal(&"a shorter row", 0)
    }

    pub(super) fn missing_marker(&self, _: u8, name: &str) -> InputError {
        self.refusal(&format_args!("one {name}"), 0)
    }

    pub(super) fn repeated_marker(&self, symbol: u8, name: &str) -> InputError {
        self.missing_marker(symbol, name)
    }

    pub(super) fn with_range<'a, R>(what: &'a dyn Display, _: &R) -> &'a dyn Display {
        what
    }

    pub(super) fn with_symbols<'a>(what: &'a str, _: &[u8], _: &[(u8, &str)]) -> &'a str {
        what
    }
}
