//! Turns UTF-16 into UTF-8 as it arrives.

use std::convert::TryInto;

pub struct Decoder {
    /// Reads two bytes in the input's byte order.
    unit: fn([u8; 2]) -> u16,
    /// The bytes of a character that is not yet whole.
    waiting: Vec<u8>,
}

impl Decoder {
    pub fn new(unit: fn([u8; 2]) -> u16) -> Self {
        Self { unit, waiting: Vec::new() }
    }

    pub fn decode(&mut self, arrived: impl Iterator<Item = u8>, is_last: bool) -> String {
        let (bytes, unit) = (&mut self.waiting, self.unit);
        bytes.extend(arrived);
        // Half a unit counts as the start of a surrogate pair, since both wait for their rest.
        let mut units: Vec<u16> =
            bytes.chunks(2).map(|pair| pair.try_into().map_or(0xD800, unit)).collect();
        let starts = units.iter().rev().take(2).take_while(|&unit| unit & 0xFC00 == 0xD800).count();
        units.truncate(units.len() - if is_last { 0 } else { starts });
        bytes.drain(..bytes.len().min(2 * units.len()));
        String::from_utf16_lossy(&units)
    }
}
