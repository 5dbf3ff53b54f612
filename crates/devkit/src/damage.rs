//! Compares two solvers on input that is damaged, and that arrives in pieces.

use std::fmt::Display;
use std::io::{self, Read};

use fastrand::Rng;
use gridkit::{InputError, Scanner};

use crate::forms::forms;

/// How many damaged copies are made of each form of the input.
const COPIES: usize = 500;

/// The test fails as too weak unless more than this many damaged copies get an answer, and more than
/// this many get an error.
const FEWEST_OF_EACH_OUTCOME: usize = 100;

/// Bytes that a reader is likely to get wrong: blanks, signs, and parts of longer characters.
const TRICKY_BYTES: &[u8] = b" \n\r\t\0\x1A-+09\xC2\xA0\xE2\xD8\xFF";

/// Damages the input `clean` in many seeded ways. On each, `solver` must give the answer or the error
/// that `reference` gives, however the input is cut into reads.
pub fn assert_agree_on_damaged_input<A: Display, B: Display>(
    clean: &str,
    solver: impl Fn(&mut Scanner) -> Result<A, InputError>,
    reference: impl Fn(&mut Scanner) -> Result<B, InputError>,
) {
    let mut rng = Rng::with_seed(1);
    let mut answers = 0;
    let mut errors = 0;
    for form in forms(clean) {
        for short_piece in [1, 7, 100].into_iter().cycle().take(COPIES) {
            let input = damaged(&form.bytes, &mut rng);
            let expected = as_text(reference(&mut Scanner::new(&input[..])));
            match expected {
                Ok(_) => answers += 1,
                Err(_) => errors += 1,
            }

            for longest in [short_piece, usize::MAX] {
                let pieces = Pieces { rest: &input, longest, rng: rng.fork() };
                let found = as_text(solver(&mut Scanner::new(pieces)));
                assert_eq!(found, expected, "{}: {}", form.name, input.escape_ascii());
            }
        }
    }
    assert!(
        answers.min(errors) > FEWEST_OF_EACH_OUTCOME,
        "only {answers} answers and {errors} errors"
    );
}

fn as_text(outcome: Result<impl Display, InputError>) -> Result<String, InputError> {
    outcome.map(|answer| answer.to_string())
}

/// Makes one to three changes. Most replace up to two bytes by up to two others, and a few cut the
/// input off.
fn damaged(input: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = input.to_vec();
    for _ in 0..rng.usize(1..=3) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.usize(..=2));

        let donor = if rng.bool() { input } else { TRICKY_BYTES };
        let patch_start = rng.usize(..donor.len());
        let patch_end = donor.len().min(patch_start + rng.usize(..=2));

        if rng.u8(..20) == 0 {
            bytes.truncate(start);
        } else {
            bytes.splice(start..end, donor[patch_start..patch_end].iter().copied());
        }
    }
    bytes
}

/// Gives at most `longest` bytes at a time, and is sometimes interrupted, as a pipe may be.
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
