//! Steps through characters, and keeps count of lines and columns.

use std::fmt;

use super::buffer::Buffer;
use super::InputError;

const CTRL_Z: u8 = 0x1A;

/// What stands at the cursor.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    Text(Text),
    Blank,
    LineEnd,
    End,
}

/// A character that is not white space. It prints in a form that is safe on a terminal.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Text {
    Char(char),
    NotUtf8(u8),
}

impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Text::Char(plain @ ' '..='~') => write!(out, "{plain}"),
            Text::Char(other) => write!(out, "{}", other.escape_debug()),
            Text::NotUtf8(byte) => write!(out, "\\x{byte:02X}"),
        }
    }
}

pub(super) struct Cursor<'a> {
    pub buffer: Buffer<'a>,
    pub line: usize,
    column: usize,
    /// The length in bytes of what `peek` last returned.
    peeked: usize,
    /// How many CRs stand just before the cursor.
    returns: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(buffer: Buffer<'a>) -> Self {
        Self { buffer, line: 1, column: 1, peeked: 0, returns: 0 }
    }

    pub fn place(&self) -> (usize, usize) {
        (self.line, self.column)
    }

    #[inline(always)]
    pub fn peek(&mut self) -> Result<Next, InputError> {
        self.peeked = 1;
        Ok(match self.buffer.peek(0)? {
            Some(byte @ b'!'..=b'~') => Next::Text(Text::Char(byte as char)),
            Some(b'\n' | b'\r') => Next::LineEnd,
            Some(b' ') => Next::Blank,
            Some(byte) => self.peek_unusual(byte)?,
            None => Next::End,
        })
    }

    #[cold]
    fn peek_unusual(&mut self, first: u8) -> Result<Next, InputError> {
        // DOS ends a file with Ctrl-Z, and may pad it with more.
        if first == CTRL_Z && matches!(self.buffer.peek(1)?, None | Some(CTRL_Z | b'\n' | b'\r')) {
            return Ok(Next::Blank);
        }
        let mut length = 1;
        let character = loop {
            match std::str::from_utf8(&self.buffer.available()[..length]) {
                Ok(text) => break text.chars().next(),
                Err(error) if error.error_len().is_some() => break None,
                Err(_) => {}
            }
            if self.buffer.peek(length)?.is_none() {
                break None;
            }
            length += 1;
        };
        let Some(character) = character else { return Ok(Next::Text(Text::NotUtf8(first))) };
        self.peeked = length;
        Ok(if character.is_whitespace() { Next::Blank } else { Next::Text(Text::Char(character)) })
    }

    /// Steps over the text or blank that `peek` returned.
    #[inline]
    pub fn advance(&mut self) {
        self.advance_by(self.peeked, 1);
    }

    /// Steps over `bytes` that make `columns` characters, none of them a line end.
    #[inline]
    pub fn advance_by(&mut self, bytes: usize, columns: usize) {
        self.buffer.consume(bytes);
        self.column += columns;
        self.returns = 0;
    }

    /// Skips blanks within the line, and returns what follows them.
    #[inline]
    pub fn skip_blanks(&mut self) -> Result<Next, InputError> {
        loop {
            match self.peek()? {
                Next::Blank => self.advance(),
                next => return Ok(next),
            }
        }
    }

    /// Skips blanks and line ends, and says whether any text follows.
    pub fn skip_to_text(&mut self) -> Result<bool, InputError> {
        loop {
            match self.skip_blanks()? {
                Next::LineEnd => self.end_line(),
                next => return Ok(next != Next::End),
            }
        }
    }

    fn end_line(&mut self) {
        self.line += 1;
        if self.buffer.available()[0] == b'\r' {
            self.returns += 1;
        } else {
            // CR LF and CR CR LF are one line end, so take back what their CRs counted.
            self.line -= std::mem::take(&mut self.returns).min(2);
        }
        self.buffer.consume(1);
        self.column = 1;
    }
}
