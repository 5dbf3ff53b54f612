//! Turns UTF-16 into UTF-8 as it arrives. Windows PowerShell saves redirected output as UTF-16.

use std::convert::TryInto;

/// The first unit of a surrogate pair is this in its top six bits.
const HIGH_SURROGATE: u16 = 0xD800;
const TOP_SIX_BITS: u16 = 0xFC00;

/// What the first two bytes of the input have shown.
#[derive(Clone, Copy, Default)]
enum Encoding {
    /// Too little has arrived to tell.
    #[default]
    Unknown,
    /// The input does not start with a byte order mark of UTF-16.
    Utf8,
    /// The function reads one unit of two bytes, in the input's byte order.
    Utf16(fn([u8; 2]) -> u16),
}

/// Converts input that starts with a byte order mark of UTF-16, and leaves other input as it is.
#[derive(Default)]
pub struct Converter {
    encoding: Encoding,
    /// The bytes of a byte order mark, or of a character of UTF-16, that is not yet whole.
    waiting: Vec<u8>,
}

impl Converter {
    /// Rewrites `bytes`, which have just arrived, as UTF-8. `is_last` says that no more will come.
    pub fn convert(&mut self, bytes: &mut Vec<u8>, is_last: bool) {
        if let Encoding::Unknown = self.encoding {
            bytes.splice(..0, self.waiting.drain(..));
            self.encoding = match bytes[..] {
                [0xFF, 0xFE, ..] => Encoding::Utf16(u16::from_le_bytes),
                [0xFE, 0xFF, ..] => Encoding::Utf16(u16::from_be_bytes),
                [] | [0xFE | 0xFF] if !is_last => Encoding::Unknown,
                _ => Encoding::Utf8,
            };
        }

        match self.encoding {
            Encoding::Unknown => self.waiting.append(bytes),
            Encoding::Utf8 => {}
            Encoding::Utf16(read_unit) => {
                self.waiting.append(bytes);
                let units = self.take_units(read_unit, is_last);
                bytes.extend(String::from_utf16_lossy(&units).bytes());
            }
        }
    }

    /// Takes the units of all whole characters out of `waiting`. At the end of the input it takes
    /// the rest too.
    fn take_units(&mut self, read_unit: fn([u8; 2]) -> u16, is_last: bool) -> Vec<u16> {
        // Half a unit counts as the start of a surrogate pair, since both wait for their rest.
        let pairs = self.waiting.chunks(2);
        let mut units: Vec<u16> =
            pairs.map(|pair| pair.try_into().map_or(HIGH_SURROGATE, read_unit)).collect();

        if !is_last {
            // At most two wait: the start of a pair, and half of the unit that ends the pair.
            let last_two = units.iter().rev().take(2);
            let unfinished = last_two.take_while(|&unit| unit & TOP_SIX_BITS == HIGH_SURROGATE);
            units.truncate(units.len() - unfinished.count());
        }

        self.waiting.drain(..self.waiting.len().min(2 * units.len()));
        units
    }
}
