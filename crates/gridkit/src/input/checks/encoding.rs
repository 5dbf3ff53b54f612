//! Input beyond ASCII, and input that cannot be read.

use std::convert::TryInto;

use crate::input::buffer::Buffer;
use crate::input::{InputError, Result};

impl Buffer<'_> {
    #[cold]
    pub fn refill(&mut self) {
        self.tracker.discard(&self.bytes[..self.at]);
        let kept = self.ahead().len();
        if let Err(error) = self.read_more() {
            self.tracker.failure = Some(InputError(format!("cannot read the input: {error}")));
        }
        self.decode_utf16(kept);
        if !std::mem::replace(&mut self.has_read, true) {
            if self.starts_with(b"\xFF\xFE") {
                self.tracker.utf16_unit = Some(u16::from_le_bytes);
            } else if self.starts_with(b"\xFE\xFF") {
                self.tracker.utf16_unit = Some(u16::from_be_bytes);
            }
            self.decode_utf16(0);
            // A byte order mark is not part of the text.
            if self.starts_with(b"\xEF\xBB\xBF") {
                self.bytes.drain(..3);
            }
        }
    }

    /// Fails if what looked like the end of the input was a failure to read on.
    #[inline]
    pub fn check_source(&self) -> Result<()> {
        self.tracker.failure.as_ref().map_or(Ok(()), |failure| Err(failure.clone()))
    }

    /// If the input is UTF-16, replaces the bytes from `start` on with UTF-8.
    fn decode_utf16(&mut self, start: usize) {
        let Some(unit) = self.tracker.utf16_unit else { return };
        let bytes = &mut self.tracker.undecoded;
        bytes.extend(self.bytes.drain(start..));
        // Half a unit counts as the start of a surrogate pair, since both wait for their rest.
        let mut units: Vec<u16> =
            bytes.chunks(2).map(|pair| pair.try_into().map_or(0xD800, unit)).collect();
        let waiting =
            units.iter().rev().take(2).take_while(|&unit| unit & 0xFC00 == 0xD800).count();
        units.truncate(units.len() - if self.source.is_some() { waiting } else { 0 });
        bytes.drain(..bytes.len().min(2 * units.len()));
        let text: String = char::decode_utf16(units).map(|it| it.unwrap_or('\u{FFFD}')).collect();
        self.bytes.extend(text.bytes());
    }

    /// The character that far ahead, unless the bytes there are not UTF-8.
    pub fn character(&mut self, distance: usize) -> Option<char> {
        for length in 1.. {
            self.peek(distance + length - 1)?;
            match std::str::from_utf8(&self.ahead()[distance..][..length]) {
                Ok(text) => return text.chars().next(),
                Err(error) if error.error_len().is_some() => break,
                Err(_) => {}
            }
        }
        None
    }

    /// How many bytes the white space character that far ahead takes. It is 0 if there is none.
    #[inline(always)]
    pub fn space(&mut self, distance: usize) -> usize {
        match self.peek(distance) {
            Some(b'!'..=b'~') => 0,
            Some(b' ' | b'\t'..=b'\r') => 1,
            // DOS ends a file with Ctrl-Z, and may pad it with more.
            Some(0x1A) => {
                matches!(self.peek(distance + 1), None | Some(0x1A | b'\n' | b'\r')).into()
            }
            Some(0x80..) => self.unicode_space(distance),
            _ => 0,
        }
    }

    /// Like `space`, for a character such as the no-break space of a web page.
    #[cold]
    fn unicode_space(&mut self, distance: usize) -> usize {
        self.character(distance).filter(|it| it.is_whitespace()).map_or(0, char::len_utf8)
    }
}
