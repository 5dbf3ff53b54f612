//! What stands in for `command_line` in the lean form, which reads standard input alone.

use std::io;
use std::process::ExitCode;

use super::exit::exit_code;
use crate::stdio::read_stdin;
use crate::{InputError, Scanner};

pub fn start(
    _: &str,
    work: impl FnOnce(&mut Scanner) -> Result<io::Result<()>, InputError>,
) -> ExitCode {
    exit_code(work(&mut Scanner::on(Box::new(read_stdin)))).into()
}
