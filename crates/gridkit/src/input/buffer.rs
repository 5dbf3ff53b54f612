//! A sliding window on the input, as UTF-8.

use std::io::{self, Read};

use super::utf16::Utf16;
use super::InputError;

/// Larger saves system calls, and smaller saves page faults.
const CAPACITY: usize = 1 << 15;

pub(super) struct Buffer<'a> {
    reader: Box<dyn Read + 'a>,
    bytes: Vec<u8>,
    start: usize,
    end: usize,
    exhausted: bool,
}

impl<'a> Buffer<'a> {
    pub fn new(reader: Box<dyn Read + 'a>) -> Self {
        Self { reader, bytes: vec![0; CAPACITY], start: 0, end: 0, exhausted: false }
    }

    /// Drops a byte order mark, and decodes what follows if the mark says UTF-16.
    pub fn detect_encoding(&mut self) -> Result<(), InputError> {
        let unit = if self.skip_prefix(b"\xFF\xFE")? {
            u16::from_le_bytes
        } else if self.skip_prefix(b"\xFE\xFF")? {
            u16::from_be_bytes
        } else {
            return self.skip_prefix(b"\xEF\xBB\xBF").map(drop);
        };
        let rest = std::mem::replace(&mut self.reader, Box::new(io::empty()));
        let encoded = io::Cursor::new(self.available().to_vec()).chain(rest);
        self.reader = Box::new(Utf16::new(encoded, unit));
        self.start = self.end;
        Ok(())
    }

    fn skip_prefix(&mut self, prefix: &[u8]) -> Result<bool, InputError> {
        for (ahead, &byte) in prefix.iter().enumerate() {
            if self.peek(ahead)? != Some(byte) {
                return Ok(false);
            }
        }
        self.consume(prefix.len());
        Ok(true)
    }

    /// What has arrived and is not yet consumed.
    #[inline]
    pub fn available(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// A byte a few places `ahead`. It waits for no later byte, as a person may be typing.
    #[inline(always)]
    pub fn peek(&mut self, ahead: usize) -> Result<Option<u8>, InputError> {
        while self.available().len() <= ahead && !self.exhausted {
            self.refill()?;
        }
        Ok(self.available().get(ahead).copied())
    }

    #[cold]
    fn refill(&mut self) -> Result<(), InputError> {
        self.bytes.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        match self.reader.read(&mut self.bytes[self.end..]) {
            Ok(0) => self.exhausted = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(InputError::unreadable(error)),
        }
        Ok(())
    }
}
