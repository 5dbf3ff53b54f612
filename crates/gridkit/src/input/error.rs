//! Why input was refused.

use std::{fmt, io};

/// Input that was refused or could not be read. It prints as one line, which says where and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(String);

impl InputError {
    pub(super) fn on_line(line: usize, message: fmt::Arguments) -> Self {
        Self(format!("line {line}: {message}"))
    }

    pub(super) fn at((line, column): (usize, usize), message: fmt::Arguments) -> Self {
        Self(format!("line {line}, column {column}: {message}"))
    }

    pub(super) fn unreadable(error: io::Error) -> Self {
        Self(format!("cannot read the input: {error}"))
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}

/// Lists symbols for a message: `'a', 'b' or 'c'`, or `'0' to '9'` for a longer run.
pub(super) fn choices(symbols: &[u8]) -> String {
    let quoted: Vec<String> = symbols.iter().map(|&byte| format!("'{}'", byte as char)).collect();
    let is_run = symbols.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    match &quoted[..] {
        [first, _, _, .., last] if is_run => format!("{first} to {last}"),
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => quoted.concat(),
    }
}
