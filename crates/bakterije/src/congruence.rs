//! The Chinese remainder theorem, for moduli that need not be coprime.

/// The numbers that leave `residue` when divided by `modulus`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Congruence {
    residue: i128,
    modulus: i128,
}

impl Congruence {
    pub const ALWAYS: Self = Self { residue: 0, modulus: 1 };

    pub fn new(member: i128, modulus: i128) -> Self {
        Self { residue: member.rem_euclid(modulus), modulus }
    }

    /// The numbers that satisfy both, if there are any.
    ///
    /// No product exceeds the joint modulus or the square of `other.modulus`. A period is at most
    /// 4 · 500² = 10⁶, so five of them stay under 10³⁰, and `i128` holds 10³⁸.
    pub fn and(self, other: Self) -> Option<Self> {
        // Find the laps for which residue + laps · modulus satisfies `other`.
        let gap = (other.residue - self.residue).rem_euclid(other.modulus);
        let (gcd, inverse) = gcd_and_inverse(self.modulus, other.modulus);
        if gap % gcd != 0 {
            return None;
        }
        let growth = other.modulus / gcd;
        let laps = (gap / gcd * inverse).rem_euclid(growth);
        Some(Self { residue: self.residue + laps * self.modulus, modulus: self.modulus * growth })
    }

    /// The least member that is at least `floor`.
    pub fn first_from(self, floor: i128) -> i128 {
        floor + (self.residue - floor).rem_euclid(self.modulus)
    }
}

/// Euclid's algorithm: the gcd, and an `x` with `value · x ≡ gcd (mod modulus)`, `|x| ≤ modulus`.
fn gcd_and_inverse(value: i128, modulus: i128) -> (i128, i128) {
    let (mut previous, mut current) = ((value, 1), (modulus, 0));
    while current.0 != 0 {
        let quotient = previous.0 / current.0;
        let next = (previous.0 - quotient * current.0, previous.1 - quotient * current.1);
        (previous, current) = (current, next);
    }
    previous
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_pairs_match_a_search() {
        let all = || (1..=24).flat_map(|m| (0..m).map(move |r| Congruence::new(r, m)));
        for (a, b) in itertools::iproduct!(all(), all()) {
            let mut members = (0..2 * a.modulus * b.modulus)
                .filter(|n| n % a.modulus == a.residue && n % b.modulus == b.residue);
            let expected = members.next().zip(members.next());
            let joined = a.and(b).map(|both| (both.residue, both.residue + both.modulus));
            assert_eq!(joined, expected, "{a:?} and {b:?}");
        }
    }

    #[test]
    fn joins_meet_the_definition_at_every_magnitude() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut largest = 0;
        for (bits, _) in itertools::iproduct!(1..=20, 0..1000) {
            let planted = rng.i128(0..1 << 110);
            let mut joined = Congruence::ALWAYS;
            for _ in 0..5 {
                let period = rng.i128(1..=1 << bits);
                // Two congruences are compatible exactly when they agree modulo this gcd.
                let gcd = plain_gcd(joined.modulus, period);
                let shift = rng.i128(0..period);
                let shifted = joined.and(Congruence::new(planted + shift, period));
                assert_eq!(shifted.is_some(), shift % gcd == 0);

                let lcm = joined.modulus / gcd * period;
                joined = joined.and(Congruence::new(planted, period)).unwrap();
                assert_eq!(joined, Congruence { residue: planted % lcm, modulus: lcm });
                assert_eq!(joined.first_from(planted), planted);
                assert_eq!(joined.first_from(planted + 1), planted + lcm);
            }
            largest = largest.max(joined.modulus);
        }
        assert!(largest > 2 * 500_000_i128.pow(5), "the largest boards' periods are not covered");
    }

    fn plain_gcd(a: i128, b: i128) -> i128 {
        match b {
            0 => a,
            _ => plain_gcd(b, a % b),
        }
    }
}
