//! The bytes that have arrived.

use std::io;

use super::diagnostics::Diagnostics;
use super::error::{InputError, Result};

/// A larger read saves system calls, and a smaller one saves page faults.
const READ_SIZE: usize = 1 << 15;

/// The most bytes in a word or a line. It keeps endless junk from filling the memory.
pub const LONGEST: usize = 1 << 24;

/// Does what `Read::read` does. A `dyn Read` would have rustc compile that trait's other methods too.
pub type Source<'a> = Box<dyn FnMut(&mut [u8]) -> io::Result<usize> + 'a>;

pub struct Buffer<'a> {
    /// It is `None` once the input has ended.
    pub source: Option<Source<'a>>,
    pub bytes: Vec<u8>,
    /// The index of the next byte.
    pub at: usize,
    /// The index of text that `at_end` has found ahead, or a lower one.
    pub next_text: usize,
    pub has_read: bool,
    /// Why the input could not be read to its end.
    pub failure: Option<InputError>,
    pub tracker: <Buffer<'static> as Diagnostics>::Tracker,
}

impl<'a> Buffer<'a> {
    pub fn new(source: Option<Source<'a>>) -> Self {
        let (bytes, tracker) = (Vec::with_capacity(2 * READ_SIZE), Default::default());
        Self { source, bytes, at: 0, next_text: 0, has_read: false, failure: None, tracker }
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
    #[cold]
    fn refill(&mut self) {
        self.discard();
        self.bytes.drain(..self.at);
        (self.at, self.next_text) = (0, 0);
        let kept = self.bytes.len();
        // Unlike `resize`, this is fast in a debug build too.
        self.bytes.extend(&[0; READ_SIZE]);
        let room = &mut self.bytes[kept..];
        let read = self.source.as_mut().map_or(Ok(0), |read| read(room));
        self.bytes.truncate(kept + read.as_ref().unwrap_or(&0));
        match read {
            Ok(0) => self.source = None,
            Err(error) if error.kind() != io::ErrorKind::Interrupted => {
                self.failure = Some(InputError(format!("cannot read the input: {error}")));
                self.source = None;
            }
            _ => {}
        }
        let is_first = !std::mem::replace(&mut self.has_read, true);
        self.decode(kept, is_first);
        // A byte order mark is not part of the text.
        if is_first && self.starts_with(b"\xEF\xBB\xBF") {
            self.bytes.drain(..3);
        }
    }

    /// Fails if the input ends that far ahead only because it could not be read on.
    #[inline]
    pub fn check_end(&self, distance: usize) -> Result<()> {
        self.failure.clone().filter(|_| distance >= self.ahead().len()).map_or(Ok(()), Err)
    }

    pub fn starts_with(&mut self, prefix: &[u8]) -> bool {
        (0..prefix.len()).all(|index| self.peek(index) == Some(prefix[index]))
    }

    /// The character that far ahead, unless the bytes there are not UTF-8.
    #[cold]
    pub fn character(&mut self, distance: usize) -> Option<char> {
        // A first byte that is not ASCII begins with a 1 for each byte of its character.
        let ones = self.peek(distance)?.leading_ones() as usize;
        let rest = (1..ones).take_while(|index| self.peek(distance + index) > Some(0x7F)).count();
        std::str::from_utf8(&self.ahead()[distance..=distance + rest]).ok()?.chars().next()
    }
}
