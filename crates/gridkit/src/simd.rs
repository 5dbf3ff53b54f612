//! Compares 16 bytes at a time: with SSE2 on x86-64, and in portable code elsewhere.
//!
//! The compiler could vectorise plain loops, but whether it does depends on its version and flags.

/// Whether each byte is one of `symbols`.
#[inline(always)]
pub fn all_among(bytes: &[u8], symbols: &[u8]) -> bool {
    let Some(last) = bytes.len().checked_sub(16) else {
        return bytes.iter().all(|byte| symbols.contains(byte));
    };
    // The last 16 bytes cover those that fill no whole chunk.
    let tail = matches(&bytes[last..], symbols);
    bytes.chunks_exact(16).fold(tail, |all, vector| all & matches(vector, symbols)) == 0xFFFF
}

/// Fills a word for every 64 bytes, with a bit set for each byte that is `symbol`.
#[inline(always)]
pub fn pack<'a>(bytes: &[u8], symbol: u8, mut words: impl Iterator<Item = &'a mut u64>) {
    for (chunk, word) in bytes.chunks_exact(64).zip(&mut words) {
        *word = among(chunk, &[symbol]);
    }
    if let Some(word) = words.next() {
        let rest = bytes.chunks_exact(64).remainder();
        let mut padded = [!symbol; 64];
        padded[..rest.len()].copy_from_slice(rest);
        *word = among(&padded, &[symbol]);
    }
}

/// A bit for each of the first 64 bytes, set if it is one of `symbols`.
#[inline(always)]
pub fn among(bytes: &[u8], symbols: &[u8]) -> u64 {
    let at = |start| matches(&bytes[start..], symbols) << start;
    at(0) | at(16) | at(32) | at(48)
}

/// A bit for each of the first 64 bytes, set if it is a digit.
#[inline(always)]
pub fn digits(bytes: &[u8]) -> u64 {
    // Every digit becomes 9, and no other byte does.
    let folded: [u8; 64] = std::array::from_fn(|index| (bytes[index] ^ b'0').max(9));
    among(&folded, &[9])
}

/// A bit for each of the first 16 bytes, set if it is one of `symbols`.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
#[inline(always)]
fn matches(bytes: &[u8], symbols: &[u8]) -> u64 {
    use std::arch::x86_64 as x86;

    let bytes = &bytes[..16];
    // SAFETY: x86-64 always has SSE2, and the load takes the 16 `bytes`, unaligned.
    unsafe {
        let vector = x86::_mm_loadu_si128(bytes.as_ptr().cast());
        let mut found = x86::_mm_setzero_si128();
        for &symbol in symbols {
            let equal = x86::_mm_cmpeq_epi8(vector, x86::_mm_set1_epi8(symbol as i8));
            found = x86::_mm_or_si128(found, equal);
        }
        x86::_mm_movemask_epi8(found) as u64
    }
}

#[cfg(not(target_arch = "x86_64"))]
use self::portable as matches;

/// `matches` for every other processor. The tests compare the two.
#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn portable(bytes: &[u8], symbols: &[u8]) -> u64 {
    let is_symbol = |byte| symbols.iter().fold(0, |any, &symbol| any | u8::from(byte == symbol));
    let mut flags = [0; 16];
    for (flag, &byte) in flags.iter_mut().zip(&bytes[..16]) {
        *flag = is_symbol(byte);
    }
    let flags = u128::from_le_bytes(flags);

    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |half: u64| half.wrapping_mul(0x0102_0408_1020_4080) >> 56;
    gather(flags as u64) | (gather((flags >> 64) as u64) << 8)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A false alarm would go unseen elsewhere, as the slow path reads the row just as well.
    #[test]
    fn clean_rows_of_any_length_are_recognised() {
        for length in 0..200 {
            assert!(all_among(&b"abc".repeat(70)[..length], b"cab"));
        }
    }

    #[test]
    fn both_paths_find_every_pattern() {
        let mut rng = fastrand::Rng::with_seed(1);
        for pattern in 0..1 << 16 {
            let symbols: Vec<u8> = (0..rng.usize(1..4)).map(|_| rng.u8(..)).collect();
            let others: Vec<u8> = (0..=u8::MAX).filter(|byte| !symbols.contains(byte)).collect();
            let vector: [u8; 16] = std::array::from_fn(|index| {
                let choices = if (pattern >> index) & 1 == 1 { &symbols } else { &others };
                choices[rng.usize(..choices.len())]
            });

            assert_eq!(matches(&vector, &symbols), pattern);
            assert_eq!(portable(&vector, &symbols), pattern);
        }
    }
}
