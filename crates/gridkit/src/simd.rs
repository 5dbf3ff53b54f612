//! Compares 16 bytes at a time: with SSE2 on x86-64, and in portable code elsewhere.
//! All of the project's `unsafe` code is here.

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
use portable as matches;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use sse2 as matches;

/// Whether each byte is one of `symbols`.
#[inline(always)]
pub(crate) fn all_among(bytes: &[u8], symbols: &[u8]) -> bool {
    let is_symbol = |byte| symbols.iter().fold(false, |any, &symbol| any | (byte == symbol));
    let Some(last) = bytes.len().checked_sub(64) else {
        return bytes.iter().fold(true, |all, &byte| all & is_symbol(byte));
    };
    // With fixed lanes and no early exit, the compiler makes vector code of this on any target.
    let mut lanes = [u8::MAX; 16];
    let mut check = |chunk: &[u8]| {
        for vector in chunk.chunks_exact(16) {
            for (lane, &byte) in lanes.iter_mut().zip(vector) {
                *lane &= if is_symbol(byte) { u8::MAX } else { 0 };
            }
        }
    };
    bytes.chunks_exact(64).for_each(&mut check);
    check(&bytes[last..][..64]);
    lanes == [u8::MAX; 16]
}

/// Fills a word for every 64 bytes, with a bit set for each byte that is `symbol`.
#[inline(always)]
pub(crate) fn pack<'a>(bytes: &[u8], symbol: u8, mut words: impl Iterator<Item = &'a mut u64>) {
    let word_of = |chunk: &[u8]| {
        let vectors = chunk.chunks_exact(16).map(|vector| vector.try_into().expect("16 bytes"));
        vectors.rev().fold(0, |word, vector| (word << 16) | u64::from(matches(vector, symbol)))
    };
    for (chunk, word) in bytes.chunks_exact(64).zip(&mut words) {
        *word = word_of(chunk);
    }
    if let (Some(word), rest @ 1..) = (words.next(), bytes.len() % 64) {
        *word = match bytes.len().checked_sub(64) {
            Some(last) => word_of(&bytes[last..][..64]) >> (64 - rest),
            None => {
                bytes.iter().rev().fold(0, |word, &byte| (word << 1) | u64::from(byte == symbol))
            }
        };
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[allow(unsafe_code)]
#[inline(always)]
fn sse2(vector: &[u8; 16], symbol: u8) -> u16 {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8};

    // SAFETY: the `cfg` guarantees SSE2, and the load takes the 16 bytes of `vector`, unaligned.
    unsafe {
        let vector = _mm_loadu_si128(vector.as_ptr().cast());
        _mm_movemask_epi8(_mm_cmpeq_epi8(vector, _mm_set1_epi8(symbol as i8))) as u16
    }
}

#[cfg_attr(target_arch = "x86_64", allow(dead_code))]
#[inline(always)]
fn portable(vector: &[u8; 16], symbol: u8) -> u16 {
    let flags = u128::from_le_bytes(vector.map(|byte| u8::from(byte == symbol)));
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |half: u64| (half.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u16::from_le_bytes([gather(flags as u64), gather((flags >> 64) as u64)])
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
        for pattern in 0..=u16::MAX {
            let symbol = rng.u8(..);
            let vector = std::array::from_fn(|i| match (pattern >> i) & 1 {
                1 => symbol,
                _ => symbol ^ rng.u8(1..),
            });
            assert_eq!(matches(&vector, symbol), pattern);
            assert_eq!(portable(&vector, symbol), pattern);
        }
    }
}
