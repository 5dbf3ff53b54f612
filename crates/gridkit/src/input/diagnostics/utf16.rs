//! Turns UTF-16 into UTF-8 as it arrives.

use std::convert::TryInto;

#[derive(Default)]
pub struct Decoder {
    /// Whether the input has turned out to have no byte order mark of UTF-16.
    is_utf8: bool,
    /// Reads two bytes in the input's byte order.
    unit: Option<fn([u8; 2]) -> u16>,
    /// The bytes of a character that is not yet whole.
    waiting: Vec<u8>,
}

impl Decoder {
    /// Rewrites the bytes of `text` that have just arrived, which are those from `start` on.
    pub fn decode(&mut self, text: &mut Vec<u8>, start: usize, is_last: bool) {
        let bytes = &mut self.waiting;
        if self.unit.is_none() && !self.is_utf8 {
            let mut first = bytes.iter().chain(&text[start..]).copied();
            match (first.next(), first.next()) {
                (Some(0xFF), Some(0xFE)) => self.unit = Some(u16::from_le_bytes),
                (Some(0xFE), Some(0xFF)) => self.unit = Some(u16::from_be_bytes),
                (None | Some(0xFE | 0xFF), None) if !is_last => {
                    return bytes.extend(text.drain(start..))
                }
                _ => {
                    text.splice(start..start, bytes.drain(..));
                    self.is_utf8 = true;
                }
            }
        }
        let Some(unit) = self.unit else { return };
        bytes.extend(text.drain(start..));
        // Half a unit counts as the start of a surrogate pair, since both wait for their rest.
        let mut units: Vec<u16> =
            bytes.chunks(2).map(|pair| pair.try_into().map_or(0xD800, unit)).collect();
        let starts = units.iter().rev().take(2).take_while(|&unit| unit & 0xFC00 == 0xD800).count();
        units.truncate(units.len() - if is_last { 0 } else { starts });
        bytes.drain(..bytes.len().min(2 * units.len()));
        text.extend(String::from_utf16_lossy(&units).bytes());
    }
}
