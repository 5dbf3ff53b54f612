//! Fetches the input as UTF-8, with no byte order mark.

use std::io::{self, Read};

/// Larger saves system calls, and smaller saves page faults.
pub const READ_SIZE: usize = 1 << 15;

enum Encoding {
    Unknown,
    Utf8,
    /// Windows tools write it. The function joins two bytes in the input's order.
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Source<'a> {
    reader: Box<dyn Read + 'a>,
    encoding: Encoding,
    undecoded: Vec<u8>,
}

impl<'a> Source<'a> {
    pub fn new(reader: Box<dyn Read + 'a>) -> Self {
        Self { reader, encoding: Encoding::Unknown, undecoded: Vec::new() }
    }

    /// Puts what arrives next after the first `kept` bytes, and says whether the input goes on.
    pub fn fetch(&mut self, bytes: &mut Vec<u8>, mut kept: usize) -> io::Result<bool> {
        bytes.resize(kept + READ_SIZE, 0);
        let read = self.reader.read(&mut bytes[kept..]);
        bytes.truncate(kept + read.as_ref().unwrap_or(&0));
        let goes_on = match read {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => true,
            read => read? > 0,
        };
        if let Encoding::Unknown = self.encoding {
            let mark;
            (mark, self.encoding) = match bytes[..] {
                [] | [0xFE | 0xFF] | [0xEF] | [0xEF, 0xBB] if goes_on => {
                    return self.fetch(bytes, bytes.len());
                }
                [0xFF, 0xFE, ..] => (2, Encoding::Utf16(u16::from_le_bytes)),
                [0xFE, 0xFF, ..] => (2, Encoding::Utf16(u16::from_be_bytes)),
                [0xEF, 0xBB, 0xBF, ..] => (3, Encoding::Utf8),
                _ => (0, Encoding::Utf8),
            };
            bytes.drain(..mark);
            kept = 0;
        }
        if let Encoding::Utf16(unit) = self.encoding {
            self.undecoded.extend(bytes.drain(kept..));
            let pairs = self.undecoded.chunks_exact(2);
            let mut units: Vec<u16> = pairs.map(|pair| unit([pair[0], pair[1]])).collect();
            // A leading surrogate waits for its partner.
            if let Some(0xD800..=0xDBFF) = units.last() {
                units.pop();
            }
            self.undecoded.drain(..2 * units.len());
            if !goes_on && !self.undecoded.is_empty() {
                units.push(char::REPLACEMENT_CHARACTER as u16);
            }
            bytes.extend(String::from_utf16_lossy(&units).bytes());
        }
        Ok(goes_on)
    }
}
