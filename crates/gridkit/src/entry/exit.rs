//! How an entry point prints its answer, and turns its outcome into an exit code.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::InputError;

/// How a solution's run went. The outer error is refused input, and the inner one is lost output.
pub type Outcome = Result<io::Result<()>, InputError>;

/// Reports a failure on standard error, and returns the exit code. A closed pipe is no failure, as
/// the program at its other end has all the output that it wants.
pub fn exit_code(outcome: Outcome) -> u8 {
    let reason = match outcome {
        Err(InputError(reason)) => reason,
        Ok(Err(error)) if error.kind() != io::ErrorKind::BrokenPipe => {
            format!("cannot write the output: {error}")
        }
        _ => return 0,
    };

    // Unlike `eprintln!`, this does not panic when standard error is closed.
    let _ = writeln!(io::stderr(), "error: {reason}");
    1
}

/// Prints `text` and a line end. The buffer saves a system call for each line of a long answer.
pub fn print(text: impl Display) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    writeln!(out, "{text}")?;
    out.flush()
}
