//! Why input was refused, and the parts that messages are made of.

use std::fmt;

use super::cursor::{Cursor, Next};
use super::Result;

/// A message shows this many bytes of a word, which hold any 128-bit number.
const SHOWN: usize = 40;

/// Input that was refused or could not be read. It prints as one line, which says where and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(pub(super) String);

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}

impl Cursor<'_> {
    pub fn error_on_line(&self, message: String) -> InputError {
        InputError(format!("line {}: {message}", self.line))
    }

    pub fn error_at(&self, column: usize, message: String) -> InputError {
        InputError(format!("line {}, column {column}: {message}", self.line))
    }

    pub fn cut_off(&self, expected: String) -> InputError {
        self.error_on_line(format!("expected {expected}, found the end of the input"))
    }

    /// Refuses the `bytes` ahead, and shows them in a form that is safe on a terminal.
    #[cold]
    pub fn refuse<T>(&mut self, expected: String, bytes: usize) -> Result<T> {
        let (mut found, mut distance) = (String::new(), 0);
        while distance < bytes {
            let (next, length) = self.look(distance)?;
            let byte = self.ahead()[distance];
            // Leading zeros make way for the digits that matter.
            if found.len() >= SHOWN && found.starts_with("00") && byte.is_ascii_digit() {
                found.remove(0);
            } else if found.len() >= SHOWN {
                found += "...";
                break;
            }
            match next {
                Next::Text(Some(plain @ ' '..='~')) => found.push(plain),
                Next::Text(Some(other)) => found.extend(other.escape_debug()),
                Next::Text(None) => found += &format!("\\x{byte:02X}"),
                _ => found.push(' '),
            }
            distance += length;
        }
        Err(self.error_at(self.column(), format!("expected {expected}, found '{found}'")))
    }
}

/// Lists symbols for a message: `'a', 'b' or 'c'`, or `'0' to '9'` for a longer run.
pub fn choices(symbols: &[u8]) -> String {
    let quoted: Vec<String> = symbols.iter().map(|&byte| format!("'{}'", byte as char)).collect();
    let is_run = symbols.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    match &quoted[..] {
        [first, _, _, .., last] if is_run => format!("{first} to {last}"),
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => quoted.concat(),
    }
}
