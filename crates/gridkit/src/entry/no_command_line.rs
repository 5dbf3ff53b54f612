//! What stands in for `command_line` in the lean form, which reads standard input alone.

use std::io::{self, Read};
use std::process::ExitCode;

use crate::{InputError, Scanner};

pub fn start(
    _: &str,
    work: impl FnOnce(&mut Scanner) -> Result<io::Result<()>, InputError>,
) -> ExitCode {
    super::exit_code(work(&mut Scanner::new(io::stdin()))).into()
}

pub fn source() -> Box<dyn Read> {
    Box::new(io::stdin())
}
