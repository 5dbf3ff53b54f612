//! The Chinese remainder theorem, for moduli that need not be coprime.

/// The numbers that leave one of `residues` when divided by `modulus`. So this is a union of
/// congruences, one for each of a bacterium's visits to the trap.
pub struct Congruence {
    residues: Vec<i128>,
    modulus: i128,
}

impl Congruence {
    pub fn new(members: impl IntoIterator<Item = i128>, modulus: i128) -> Self {
        Self { residues: members.into_iter().map(|member| member % modulus).collect(), modulus }
    }

    /// The numbers that satisfy both.
    ///
    /// No product exceeds the joint modulus or the square of `other.modulus`. A period is at most
    /// 4 · 500² = 10⁶, so five of them stay under 10³⁰, and `i128` holds 10³⁸.
    pub fn and(self, other: Self) -> Self {
        let (gcd, inverse) = gcd_and_inverse(self.modulus, other.modulus);
        let growth = other.modulus / gcd;
        let modulus = self.modulus.checked_mul(growth).expect("the joint period is too long");

        let mut residues = Vec::new();
        for ours in self.residues {
            for theirs in &other.residues {
                // The aim is `ours + laps · self.modulus ≡ theirs`, modulo `other.modulus`. As
                // `inverse` laps add one gcd, that can be met only if the gcd divides the gap.
                let gap = (theirs - ours) % other.modulus;
                if gap % gcd == 0 {
                    let laps = (gap / gcd * inverse).rem_euclid(growth);
                    residues.push(ours + laps * self.modulus);
                }
            }
        }
        Self { residues, modulus }
    }

    /// The least member that is at least `floor`.
    pub fn first_from(&self, floor: i128) -> Option<i128> {
        self.residues.iter().map(|residue| floor + (residue - floor).rem_euclid(self.modulus)).min()
    }
}

/// The extended Euclidean algorithm. Returns the gcd, and an `x` with
/// `value · x ≡ gcd (mod modulus)` and `|x| ≤ modulus`.
fn gcd_and_inverse(value: i128, modulus: i128) -> (i128, i128) {
    // Throughout, each remainder is congruent to `value` times its factor.
    let (mut remainder, mut next_remainder) = (value, modulus);
    let (mut factor, mut next_factor) = (1, 0);
    while next_remainder != 0 {
        let quotient = remainder / next_remainder;
        (remainder, next_remainder) = (next_remainder, remainder - quotient * next_remainder);
        (factor, next_factor) = (next_factor, factor - quotient * next_factor);
    }
    (remainder, factor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_pairs_match_a_search() {
        for (m, n) in itertools::iproduct!(1..=18, 1..=18) {
            for (a, b, c) in itertools::iproduct!(0..m, 0..n, 0..n) {
                let joined = Congruence::new([a], m).and(Congruence::new([b, c], n));
                let is_member = |number: &i128| number % m == a && [b, c].contains(&(number % n));
                for floor in [0, 5, m * n] {
                    assert_eq!(joined.first_from(floor), (floor..floor + m * n).find(is_member));
                }
            }
        }
    }

    #[test]
    fn joins_meet_the_definition_at_every_magnitude() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut largest = 0;
        for (bits, _) in itertools::iproduct!(1..=20, 0..1000) {
            let planted = rng.i128(0..1 << 110);
            let mut joined = Congruence::new([0], 1);
            for _ in 0..5 {
                let period = rng.i128(1..=1 << bits);
                // Two congruences are compatible exactly when they agree modulo this gcd.
                let gcd = plain_gcd(joined.modulus, period);
                let shift = rng.i128(0..period);
                let shifted = Congruence::new([planted + shift], period);
                let shifted = Congruence::new([planted], joined.modulus).and(shifted);
                assert_eq!(shifted.first_from(0).is_some(), shift % gcd == 0);

                let lcm = joined.modulus / gcd * period;
                joined = joined.and(Congruence::new([planted], period));
                assert_eq!(joined.residues, [planted % lcm]);
                assert_eq!(joined.modulus, lcm);
                assert_eq!(joined.first_from(planted), Some(planted));
                assert_eq!(joined.first_from(planted + 1), Some(planted + lcm));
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
