//! A sliding window on the input, which steps through characters and counts lines and columns.

use super::source::{Source, READ_SIZE};
use super::{InputError, Result};
use crate::simd;

/// The most bytes in a word or a line. It keeps endless junk from filling the memory.
pub const LONGEST: usize = 1 << 24;

const CTRL_Z: u8 = 0x1A;

#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    /// A character that is not white space, or `None` for a byte that is not UTF-8.
    Text(Option<char>),
    Blank,
    LineEnd,
    End,
}

pub struct Cursor<'a> {
    /// It is `None` once the input has ended.
    source: Option<Source<'a>>,
    /// It grows to hold all that is looked at.
    bytes: Vec<u8>,
    at: usize,
    pub line: usize,
    /// Where in `bytes` the line would start if each character took one byte. It wraps below 0.
    line_start: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(source: Source<'a>) -> Self {
        let bytes = Vec::with_capacity(2 * READ_SIZE);
        Self { source: Some(source), bytes, at: 0, line: 1, line_start: 0 }
    }

    pub fn column(&self) -> usize {
        self.at.wrapping_sub(self.line_start) + 1
    }

    /// What has arrived and is not yet stepped over.
    pub fn ahead(&self) -> &[u8] {
        &self.bytes[self.at..]
    }

    /// The bytes just stepped over, if nothing was looked at since.
    pub fn behind(&self, count: usize) -> &[u8] {
        &self.bytes[self.at - count..self.at]
    }

    /// The byte that far ahead. It waits for no later byte, as a person may be typing.
    #[inline(always)]
    pub fn peek(&mut self, distance: usize) -> Result<Option<u8>> {
        while self.ahead().len() <= distance && self.refill()? {}
        Ok(self.ahead().get(distance).copied())
    }

    #[cold]
    fn refill(&mut self) -> Result<bool> {
        let kept = self.ahead().len();
        let Some(source) = &mut self.source else { return Ok(false) };
        self.bytes.copy_within(self.at.., 0);
        (self.at, self.line_start) = (0, self.line_start.wrapping_sub(self.at));
        let unreadable = |error| InputError(format!("cannot read the input: {error}"));
        if !source.fetch(&mut self.bytes, kept).map_err(unreadable)? {
            self.source = None;
        }
        Ok(true)
    }

    /// What stands `distance` bytes ahead, and how many bytes it takes.
    #[inline(always)]
    pub fn look(&mut self, distance: usize) -> Result<(Next, usize)> {
        Ok(match self.peek(distance)? {
            Some(byte @ b'!'..=b'~') => (Next::Text(Some(byte as char)), 1),
            Some(b'\n' | b'\r') => (Next::LineEnd, 1),
            Some(b' ') => (Next::Blank, 1),
            // DOS ends a file with Ctrl-Z, and may pad it with more.
            Some(CTRL_Z)
                if matches!(self.peek(distance + 1)?, None | Some(CTRL_Z | b'\n' | b'\r')) =>
            {
                (Next::Blank, 1)
            }
            Some(_) => self.decode(distance)?,
            None => (Next::End, 0),
        })
    }

    #[cold]
    fn decode(&mut self, distance: usize) -> Result<(Next, usize)> {
        let mut length = 0;
        while self.peek(distance + length)?.is_some() {
            length += 1;
            match std::str::from_utf8(&self.ahead()[distance..][..length]) {
                Ok(blank) if blank.trim().is_empty() => return Ok((Next::Blank, length)),
                Ok(text) => return Ok((Next::Text(text.chars().next()), length)),
                Err(error) if error.error_len().is_some() => break,
                Err(_) => {}
            }
        }
        Ok((Next::Text(None), 1))
    }

    /// The bytes and the characters in the word ahead, or with `blanks` in the rest of the line.
    /// It gives up once that is over `LONGEST`.
    pub fn measure(&mut self, blanks: bool) -> Result<(usize, usize)> {
        let (mut bytes, mut surplus) = (0, 0);
        while bytes <= LONGEST {
            bytes += simd::visible_prefix(&self.ahead()[bytes..]).len();
            let (next, length) = self.look(bytes)?;
            if !(matches!(next, Next::Text(_)) || blanks && next == Next::Blank) {
                break;
            }
            (bytes, surplus) = (bytes + length, surplus + length - 1);
        }
        Ok((bytes, bytes - surplus))
    }

    /// Steps over `bytes` that make that many `characters`, none of them a line end.
    pub fn advance(&mut self, bytes: usize, characters: usize) {
        self.at += bytes;
        self.line_start = self.line_start.wrapping_add(bytes - characters);
    }

    /// Steps over a line end of that many `bytes`.
    pub fn advance_line(&mut self, bytes: usize) {
        self.at += bytes;
        (self.line, self.line_start) = (self.line + 1, self.at);
    }

    /// Skips blanks within the line, and returns what follows them.
    #[inline]
    pub fn skip_blanks(&mut self) -> Result<Next> {
        loop {
            match self.look(0)? {
                (Next::Blank, length) => self.advance(length, 1),
                (next, _) => return Ok(next),
            }
        }
    }

    /// Skips the line end ahead: LF, CR LF, CR CR LF, or a lone CR.
    pub fn skip_line_end(&mut self) -> Result<()> {
        let mut returns = 0;
        while returns < 2 && self.peek(returns)? == Some(b'\r') {
            returns += 1;
        }
        let has_feed = self.peek(returns)? == Some(b'\n');
        self.advance_line(if has_feed { returns + 1 } else { 1 });
        Ok(())
    }

    /// Skips blanks and line ends, and says whether any text follows.
    pub fn skip_to_text(&mut self) -> Result<bool> {
        while self.skip_blanks()? == Next::LineEnd {
            self.skip_line_end()?;
        }
        Ok(!self.ahead().is_empty())
    }
}
