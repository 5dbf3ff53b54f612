//! Makes a problem's validator, which tells `stress` and `bench` whether an input is within the
//! problem's statement.

use std::fmt::Display;
use std::io;

use anyhow::{ensure, Result};
use gridkit::{InputError, Scanner};

/// Serves as the `main` of `examples/PROBLEM-validate.rs`. It succeeds if all of these hold:
///
/// - `read` accepts standard input;
/// - `is_in_statement` is true of the value that was read;
/// - printing that value gives the same words on the same lines as the input has.
pub fn validate<Input: Display>(
    read: impl FnOnce(&mut Scanner) -> Result<Input, InputError>,
    is_in_statement: impl FnOnce(&Input) -> bool,
) -> Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let input = read(&mut Scanner::new(text.as_bytes()))?;
    ensure!(is_in_statement(&input), "the input is beyond the statement's limits");

    // The scanner forgives more than another program may.
    ensure!(words(&text) == words(&input.to_string()), "the input is not laid out as it should be");
    Ok(())
}

/// The words of each line.
fn words(text: &str) -> Vec<Vec<&str>> {
    text.trim_end().lines().map(|line| line.split_ascii_whitespace().collect()).collect()
}
