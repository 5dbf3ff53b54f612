//! How an entry point prints its answer, and turns its outcome into an exit code.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use crate::InputError;

pub fn exit_code(outcome: Result<io::Result<()>, InputError>) -> u8 {
    let reason = match outcome {
        Err(error) => error.0,
        Ok(Err(error)) if error.kind() != io::ErrorKind::BrokenPipe => {
            format!("cannot write the output: {error}")
        }
        _ => return 0,
    };
    // Unlike `eprintln!`, this does not panic when standard error is closed.
    let _ = writeln!(io::stderr(), "error: {reason}");
    1
}

pub fn print(text: impl Display) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    writeln!(out, "{text}").and_then(|()| out.flush())
}
