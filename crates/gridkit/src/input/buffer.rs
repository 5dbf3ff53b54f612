//! The bytes that have arrived, and which of them are white space.

use std::io::{self, Read};

use super::checks::Tracker;

/// A larger read saves system calls, and a smaller one saves page faults.
const READ_SIZE: usize = 1 << 15;

/// The most bytes in a word or a line. It keeps endless junk from filling the memory.
pub const LONGEST: usize = 1 << 24;

pub struct Buffer<'a> {
    /// It is `None` once the input has ended.
    pub source: Option<Box<dyn Read + 'a>>,
    pub bytes: Vec<u8>,
    /// The index of the next byte.
    pub at: usize,
    /// The index of text that `at_end` has found ahead, or a lower one.
    pub next_text: usize,
    pub has_read: bool,
    pub tracker: Tracker,
}

impl<'a> Buffer<'a> {
    pub fn new(source: Box<dyn Read + 'a>) -> Self {
        let (bytes, tracker) = (Vec::with_capacity(2 * READ_SIZE), Tracker::default());
        Self { source: Some(source), bytes, at: 0, next_text: 0, has_read: false, tracker }
    }

    /// What has arrived and is not yet taken.
    #[inline]
    pub fn ahead(&self) -> &[u8] {
        &self.bytes[self.at..]
    }

    /// The `count` bytes that were just taken.
    pub fn behind(&self, count: usize) -> &[u8] {
        &self.bytes[self.at - count..self.at]
    }

    /// The byte that far ahead. It waits for no later byte, as that may never come.
    #[inline]
    pub fn peek(&mut self, distance: usize) -> Option<u8> {
        while distance >= self.bytes.len() - self.at && self.source.is_some() {
            self.refill();
        }
        self.ahead().get(distance).copied()
    }

    /// Drops the bytes that were taken, and reads once. An error ends the input.
    pub fn read_more(&mut self) -> io::Result<()> {
        self.bytes.drain(..self.at);
        (self.at, self.next_text) = (0, 0);
        let kept = self.bytes.len();
        self.bytes.resize(kept + READ_SIZE, 0);
        let room = &mut self.bytes[kept..];
        let read = self.source.as_mut().map_or(Ok(0), |source| source.read(room));
        self.bytes.truncate(kept + read.as_ref().unwrap_or(&0));
        match read {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(()),
            Ok(1..) => Ok(()),
            _ => {
                self.source = None;
                read.map(drop)
            }
        }
    }

    pub fn starts_with(&mut self, prefix: &[u8]) -> bool {
        (0..prefix.len()).all(|index| self.peek(index) == Some(prefix[index]))
    }

    /// Skips white space, and says whether any text follows.
    #[inline]
    pub fn skip_space(&mut self) -> bool {
        while let length @ 1.. = self.space(0) {
            self.at += length;
        }
        self.at < self.bytes.len()
    }

    /// Skips the white space before the end of this line, and says whether any text follows there.
    pub fn skip_blanks(&mut self) -> bool {
        while !self.ends_line(0) {
            match self.space(0) {
                0 => return true,
                length => self.at += length,
            }
        }
        false
    }

    /// Whether the line, or the whole input, ends that far ahead.
    #[inline]
    pub fn ends_line(&mut self, distance: usize) -> bool {
        matches!(self.peek(distance), None | Some(b'\n' | b'\r'))
    }

    /// The length of the word ahead. It stops counting just above `LONGEST`.
    #[inline]
    pub fn word_length(&mut self) -> usize {
        let mut length = self.ahead().iter().take_while(|byte| byte.is_ascii_graphic()).count();
        while self.space(length) == 0 && length < self.ahead().len().min(LONGEST + 1) {
            length += 1;
        }
        length
    }
}
