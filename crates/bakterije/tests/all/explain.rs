//! The explanation is a certificate: replaying the statement confirms each of its claims.

use std::collections::HashSet;
use std::iter::successors;

use fastrand::Rng;
use gridkit::{Pos, Scanner, Size};
use itertools::Itertools;

use crate::statement;
use support::case::{Bacterium, Case};
use support::{explain::explain, generate::random_of_size};

fn numbers(text: &str) -> Vec<usize> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// What a line claims of a bacterium: each visit is a first second and a period, 0 for once.
struct Claim {
    tail: usize,
    period: usize,
    visits: Vec<(usize, usize)>,
}

impl Claim {
    fn parse(line: &str) -> Self {
        let visits = line.split_once("seconds ").into_iter().flat_map(|(_, list)| list.split(", "));
        let visits = visits.map(numbers).map(|visit| (visit[0], *visit.get(1).unwrap_or(&0)));
        Self { tail: numbers(line)[1], period: numbers(line)[2], visits: visits.collect() }
    }

    fn is_on_trap(&self, second: usize) -> bool {
        self.visits.iter().any(|&(first, period)| {
            second == first || (second > first && period > 0 && second % period == first % period)
        })
    }

    fn verify(&self, bacterium: &Bacterium, trap: Pos, picture: &str) {
        let walk =
            successors(Some(bacterium.start), |&state| Some(statement::step(bacterium, state)));
        let walk = walk.take(self.tail + 3 * self.period).collect_vec();
        assert!(walk[..self.tail + self.period].iter().all_unique());
        assert_eq!(walk[self.tail], walk[self.tail + self.period]);
        for (second, &(pos, _)) in (1..).zip(&walk) {
            assert_eq!(self.is_on_trap(second), pos == trap);
        }

        let rows = picture.lines().map(str::as_bytes).collect_vec();
        for pos in bacterium.digits.size().positions() {
            let exits = |from: usize| {
                let leaving = walk[from..].windows(2).filter(|pair| pair[0].0 == pos);
                leaving.map(|pair| pair[1].1 as usize).unique().collect_vec()
            };
            let mark = match (&exits(self.tail)[..], &exits(0)[..]) {
                ([], []) => b'.',
                ([], &[way]) => b"urdl"[way],
                ([], _) => b'*',
                (&[way], _) => b"^>v<"[way],
                _ => b'+',
            };
            let bracket = b" ([{"[usize::from(pos == walk[0].0) + 2 * usize::from(pos == trap)];
            assert_eq!(rows[pos.row][3 * pos.col..][..2], [bracket, mark]);
        }
    }
}

/// Checks the last paragraph, and returns what kind it is.
fn verify_conclusion(case: &Case, claims: &[Claim], text: &str) -> &'static str {
    let answer = devkit::answer_of(bakterije::solve, case);
    let conditions = text.lines().filter(|line| line.starts_with("  bacterium")).map(numbers);
    if let Ok(second) = answer.parse::<usize>() {
        assert_eq!(numbers(text)[0], second);
        for (condition, claim) in conditions.zip_eq(claims) {
            match condition[1..] {
                [first, period, floor] => {
                    assert!(claim.visits.contains(&(first, period)));
                    assert!(second % period == first % period && second >= floor);
                }
                _ => assert!(condition[1] == second && claim.visits.contains(&(second, 0))),
            }
        }
        return if text.contains("in its tail") { "in a tail" } else { "in the cycles" };
    }
    if text.starts_with("Bacterium") {
        let visits = &claims[numbers(text)[0] - 1].visits;
        assert!(visits.iter().all(|&(_, period)| period == 0));
        assert_eq!(visits.is_empty(), text.contains("never"));
        return if visits.is_empty() { "absent" } else { "leaves" };
    }
    let demands = conditions.collect_vec();
    let mut seconds =
        (0..demands.iter().map(|demand| demand[demand.len() - 1]).product()).collect_vec();
    for demand in &demands {
        let [number, residues @ .., modulus] = &demand[..] else { panic!("{text}") };
        for &(first, period) in claims[number - 1].visits.iter().filter(|visit| visit.1 > 0) {
            assert!(period % modulus == 0 && residues.contains(&(first % modulus)));
        }
        seconds.retain(|second: &usize| residues.contains(&(second % modulus)));
    }
    assert!(seconds.is_empty(), "{text}");
    if demands.len() == 2 {
        "two clash"
    } else {
        "more clash"
    }
}

#[test]
fn every_claim_holds() {
    let mut rng = Rng::with_seed(1);
    let mut kinds = HashSet::new();
    let random = (0..10_000).map(|_| {
        let (size, count) = (Size::new(rng.usize(2..=6), rng.usize(2..=6)), rng.usize(1..=5));
        random_of_size(&mut rng, size, count)
    });
    // Too rare to leave to chance.
    let three_clash =
        include_bytes!("../../../../testdata/bakterije/any-two-meet-but-not-all-three.in");
    for case in random.chain([Case::read(&mut Scanner::new(&three_clash[..])).unwrap()]) {
        let (count, text) = (case.bacteria.len(), explain(&case).plain());
        let blocks = text.split("\n\n").collect_vec();
        let claims =
            blocks.iter().step_by(2).take(count).map(|line| Claim::parse(line)).collect_vec();
        for (index, claim) in claims.iter().enumerate() {
            claim.verify(&case.bacteria[index], case.trap, blocks[2 * index + 1]);
        }
        kinds.insert(verify_conclusion(&case, &claims, blocks[blocks.len() - 1]));
    }
    assert_eq!(kinds.len(), 6, "only {kinds:?}");
}
