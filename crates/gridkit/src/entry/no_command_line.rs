//! The lean form's stand-in for `command_line`. It takes no argument, and reads standard input.

use std::process::ExitCode;

use super::exit::{exit_code, Outcome};
use crate::stdio::read_stdin;
use crate::Scanner;

pub fn start(_about: &str, work: impl FnOnce(&mut Scanner) -> Outcome) -> ExitCode {
    let mut input = Scanner::from_fn(Box::new(read_stdin));
    exit_code(work(&mut input)).into()
}
