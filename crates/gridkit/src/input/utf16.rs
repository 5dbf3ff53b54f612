//! Reads UTF-16, which Windows tools write, as UTF-8.

use std::collections::VecDeque;
use std::io::{self, Read};

pub(super) struct Utf16<R> {
    encoded: R,
    /// Joins two bytes in the input's byte order.
    unit: fn([u8; 2]) -> u16,
    undecoded: Vec<u8>,
    decoded: VecDeque<u8>,
}

impl<R: Read> Utf16<R> {
    pub fn new(encoded: R, unit: fn([u8; 2]) -> u16) -> Self {
        Self { encoded, unit, undecoded: Vec::new(), decoded: VecDeque::new() }
    }

    fn decode_whole_characters(&mut self) {
        let pairs = self.undecoded.chunks_exact(2);
        let mut units: Vec<u16> = pairs.map(|pair| (self.unit)([pair[0], pair[1]])).collect();
        // A leading surrogate waits for its partner.
        if let Some(0xD800..=0xDBFF) = units.last() {
            units.pop();
        }
        self.undecoded.drain(..2 * units.len());
        self.decoded.extend(String::from_utf16_lossy(&units).bytes());
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.decoded.is_empty() {
            let count = self.encoded.read(out)?;
            if count > 0 {
                self.undecoded.extend_from_slice(&out[..count]);
                self.decode_whole_characters();
            } else if self.undecoded.is_empty() {
                break;
            } else {
                // The input ends inside a character.
                self.undecoded.clear();
                self.decoded.extend("\u{FFFD}".bytes());
            }
        }
        self.decoded.read(out)
    }
}
