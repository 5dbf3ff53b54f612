//! Input beyond ASCII, and input that cannot be read.

use std::io::{self, Read};

use crate::input::buffer::Buffer;
use crate::input::{InputError, Result};

/// The most bytes of UTF-16, which is decoded whole.
const MOST_UTF16: usize = 1 << 28;

impl Buffer<'_> {
    /// Ends the input here, and keeps the reason for `check_source`.
    pub fn fail(&mut self, error: io::Error) {
        self.source = None;
        self.tracker.failure = Some(InputError(format!("cannot read the input: {error}")));
    }

    /// Fails if what looked like the end of the input was a failure to read on.
    #[inline]
    pub fn check_source(&self) -> Result<()> {
        self.tracker.failure.as_ref().map_or(Ok(()), |failure| Err(failure.clone()))
    }

    /// If the input begins with a byte order mark of UTF-16, replaces all of it with UTF-8.
    pub fn decode_utf16(&mut self) {
        let unit = match () {
            () if self.starts_with(b"\xFF\xFE") => u16::from_le_bytes,
            () if self.starts_with(b"\xFE\xFF") => u16::from_be_bytes,
            () => return,
        };
        let Some(source) = self.source.take() else { return };
        let mut bytes = std::mem::take(&mut self.bytes);
        if let Err(error) = source.take(MOST_UTF16 as u64).read_to_end(&mut bytes) {
            return self.fail(error);
        } else if bytes.len() > MOST_UTF16 {
            let reason = "it is over 256 MiB of UTF-16; save it as UTF-8";
            return self.fail(io::Error::new(io::ErrorKind::InvalidData, reason));
        }
        let units = bytes.chunks(2).map(|pair| match *pair {
            [first, second] => unit([first, second]),
            _ => char::REPLACEMENT_CHARACTER as u16,
        });
        self.bytes = String::from_utf16_lossy(&units.collect::<Vec<_>>()).into_bytes();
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

    /// Like `space`, for a character such as the no-break space of a web page.
    #[cold]
    pub fn unicode_space(&mut self, distance: usize) -> usize {
        self.character(distance).filter(|it| it.is_whitespace()).map_or(0, char::len_utf8)
    }
}
