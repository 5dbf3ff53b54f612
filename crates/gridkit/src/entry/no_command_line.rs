//! What stands in for `command_line` in the lean form, which reads standard input alone.

use std::io::{self, Read};
use std::process::ExitCode;

use super::exit::exit_code;
use crate::stdio::Stdin;
use crate::{InputError, Scanner};

pub fn start(
    _: &str,
    work: impl FnOnce(&mut Scanner) -> Result<io::Result<()>, InputError>,
) -> ExitCode {
    exit_code(work(&mut Scanner::new(Stdin))).into()
}

pub fn source() -> Box<dyn Read> {
    Box::new(Stdin)
}
