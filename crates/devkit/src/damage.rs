//! Damaged input, delivered in pieces.

use std::fmt::Display;
use std::io::{self, Read};

use fastrand::Rng;
use gridkit::{InputError, Scanner};

use crate::forms::forms;

/// Damages `clean` in many seeded ways. On each, `solver` must give the answer or the error that
/// `reference` gives, however the input is cut into reads.
pub fn assert_agree_on_damaged_input<A: Display, B: Display>(
    clean: &str,
    solver: impl Fn(&mut Scanner) -> Result<A, InputError>,
    reference: impl Fn(&mut Scanner) -> Result<B, InputError>,
) {
    let mut rng = Rng::with_seed(1);
    let (mut answers, mut errors) = (0, 0);
    for (form, input) in forms(clean) {
        for short in [1, 7, 100].into_iter().cycle().take(500) {
            let input = damaged(&input, &mut rng);
            let expected = reference(&mut Scanner::new(&input[..])).map(|it| it.to_string());
            for longest in [short, usize::MAX] {
                let pieces = Pieces { rest: &input, longest, rng: rng.fork() };
                let found = solver(&mut Scanner::new(pieces)).map(|it| it.to_string());
                assert_eq!(found, expected, "{form}: {}", input.escape_ascii());
            }
            *(if expected.is_ok() { &mut answers } else { &mut errors }) += 1;
        }
    }
    assert!(answers > 100 && errors > 100, "only {answers} answers and {errors} errors");
}

fn damaged(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    const TELLING: &[u8] = b" \n\r\t\0\x1A-+09\xC2\xA0\xE2\xD8\xFF";
    let mut bytes = input.to_vec();
    for _ in 0..rng.usize(1..=3) {
        let at = rng.usize(..=bytes.len());
        let end = bytes.len().min(at + rng.usize(..=2));
        let from = if rng.bool() { input } else { TELLING };
        let source = rng.usize(..from.len());
        let patch = &from[source..from.len().min(source + rng.usize(..=2))];
        match rng.u8(..20) {
            0 => bytes.truncate(at),
            _ => drop(bytes.splice(at..end, patch.iter().copied())),
        }
    }
    bytes
}

struct Pieces<'a> {
    rest: &'a [u8],
    longest: usize,
    rng: Rng,
}

impl Read for Pieces<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.rng.u8(..10) == 0 {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let length = out.len().min(self.rng.usize(1..=self.longest));
        self.rest.read(&mut out[..length])
    }
}
