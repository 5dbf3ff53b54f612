//! Checks each claim of an explanation by replaying the statement's rules.

use std::collections::HashSet;
use std::iter::successors;

use fastrand::Rng;
use gridkit::{Pos, Scanner, Size};
use itertools::Itertools;

use crate::statement;
use support::case::{Bacterium, Case, State};
use support::{explain::explain, generate::random_of_size};

/// All numbers in `text`, in order.
fn numbers(text: &str) -> Vec<usize> {
    let runs_of_digits = text.split(|symbol: char| !symbol.is_ascii_digit());
    runs_of_digits.filter_map(|digits| digits.parse().ok()).collect()
}

/// A visit to the trap, as the explanation lists it: "3" or "3 + 6k".
#[derive(PartialEq)]
struct Visit {
    first: usize,
    period: Option<usize>,
}

impl Visit {
    fn parse(text: &str) -> Self {
        let numbers = numbers(text);
        Self { first: numbers[0], period: numbers.get(1).copied() }
    }

    fn happens_at(&self, second: usize) -> bool {
        match self.period {
            Some(period) => second >= self.first && second % period == self.first % period,
            None => second == self.first,
        }
    }
}

/// What the line "Bacterium 1: tail 2, period 6, on the trap at seconds ..." claims.
struct Claim {
    tail: usize,
    period: usize,
    visits: Vec<Visit>,
}

impl Claim {
    fn parse(line: &str) -> Self {
        let visits = match line.split_once("seconds ") {
            Some((_, list)) => list.split(", ").map(Visit::parse).collect(),
            None => Vec::new(),
        };
        Self { tail: numbers(line)[1], period: numbers(line)[2], visits }
    }

    /// Replays the tail and three laps of the cycle.
    fn verify(&self, bacterium: &Bacterium, trap: Pos, picture: &str) {
        let states =
            successors(Some(bacterium.start), |&state| Some(statement::step(bacterium, state)));
        let walk = states.take(self.tail + 3 * self.period).collect_vec();

        assert!(walk[..self.tail + self.period].iter().all_unique());
        assert_eq!(walk[self.tail], walk[self.tail + self.period]);
        for (second, state) in (1..).zip(&walk) {
            let is_listed = self.visits.iter().any(|visit| visit.happens_at(second));
            assert_eq!(is_listed, state.pos == trap);
        }

        let rows = picture.lines().map(str::as_bytes).collect_vec();
        for pos in bacterium.digits.size().positions() {
            let bracket = match (pos == bacterium.start.pos, pos == trap) {
                (false, false) => b' ',
                (true, false) => b'(',
                (false, true) => b'[',
                (true, true) => b'{',
            };
            assert_eq!(rows[pos.row][3 * pos.col..][..2], [bracket, self.mark(&walk, pos)]);
        }
    }

    /// The symbol that the legend prescribes for `pos`.
    fn mark(&self, walk: &[State], pos: Pos) -> u8 {
        let exits = |states: &[State]| {
            let leaving = states.windows(2).filter(|step| step[0].pos == pos);
            leaving.map(|step| step[1].facing as usize).unique().collect_vec()
        };
        match (&exits(&walk[self.tail..])[..], &exits(walk)[..]) {
            ([], []) => b'.',
            ([], &[way]) => b"urdl"[way],
            ([], _) => b'*',
            (&[way], _) => b"^>v<"[way],
            _ => b'+',
        }
    }
}

/// The kinds of last paragraph.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Conclusion {
    MeetInATail,
    MeetInTheCycles,
    OneIsNeverOnTheTrap,
    OneLeavesTheTrapForGood,
    TwoCyclesClash,
    MoreCyclesClash,
}

/// Checks the last paragraph, which is `text`, against the solver and the verified `claims`.
fn verify_conclusion(case: &Case, claims: &[Claim], text: &str) -> Conclusion {
    match devkit::answer_of(bakterije::solve, case).parse() {
        Ok(second) => verify_meeting(second, claims, text),
        Err(_) if text.starts_with("Bacterium") => verify_absence(claims, text),
        Err(_) => verify_clash(claims, text),
    }
}

/// The numbers on each line that starts with "  bacterium". The first is that of the bacterium.
fn conditions(text: &str) -> Vec<Vec<usize>> {
    text.lines().filter(|line| line.starts_with("  bacterium")).map(numbers).collect()
}

fn verify_meeting(second: usize, claims: &[Claim], text: &str) -> Conclusion {
    assert_eq!(numbers(text)[0], second);
    for (condition, claim) in conditions(text).into_iter().zip_eq(claims) {
        if let [_, first, period, floor] = condition[..] {
            assert!(claim.visits.contains(&Visit { first, period: Some(period) }));
            assert!(second % period == first % period && second >= floor);
        } else {
            assert_eq!(condition[1], second);
            assert!(claim.visits.contains(&Visit { first: second, period: None }));
        }
    }

    if text.contains("in its tail") {
        Conclusion::MeetInATail
    } else {
        Conclusion::MeetInTheCycles
    }
}

fn verify_absence(claims: &[Claim], text: &str) -> Conclusion {
    let visits = &claims[numbers(text)[0] - 1].visits;
    assert!(visits.iter().all(|visit| visit.period.is_none()));
    assert_eq!(visits.is_empty(), text.contains("never"));

    if visits.is_empty() {
        Conclusion::OneIsNeverOnTheTrap
    } else {
        Conclusion::OneLeavesTheTrapForGood
    }
}

/// Each condition must follow from its bacterium's visits, and no second may satisfy them all.
fn verify_clash(claims: &[Claim], text: &str) -> Conclusion {
    let conditions = conditions(text);
    let joint_period = conditions.iter().map(|condition| condition.last().unwrap()).product();
    let mut seconds: Vec<usize> = (0..joint_period).collect();

    for condition in &conditions {
        let [number, residues @ .., modulus] = &condition[..] else { panic!("{text}") };
        for visit in &claims[number - 1].visits {
            if let Some(period) = visit.period {
                assert!(period % modulus == 0 && residues.contains(&(visit.first % modulus)));
            }
        }
        seconds.retain(|second| residues.contains(&(second % modulus)));
    }
    assert!(seconds.is_empty(), "{text}");

    if conditions.len() == 2 {
        Conclusion::TwoCyclesClash
    } else {
        Conclusion::MoreCyclesClash
    }
}

fn verify_explanation(case: &Case) -> Conclusion {
    // Each bacterium has a line and a picture. The legend and the conclusion follow those.
    let text = explain(case).plain();
    let blocks = text.split("\n\n").collect_vec();

    let mut claims = Vec::new();
    for (index, bacterium) in case.bacteria.iter().enumerate() {
        let claim = Claim::parse(blocks[2 * index]);
        claim.verify(bacterium, case.trap, blocks[2 * index + 1]);
        claims.push(claim);
    }
    verify_conclusion(case, &claims, blocks[blocks.len() - 1])
}

#[test]
fn every_claim_holds_in_every_kind_of_explanation() {
    let mut rng = Rng::with_seed(1);
    let mut kinds = HashSet::new();
    for _ in 0..10_000 {
        let size = Size::new(rng.usize(2..=6), rng.usize(2..=6));
        let count = rng.usize(1..=5);
        kinds.insert(verify_explanation(&random_of_size(&mut rng, size, count)));
    }

    // A clash that takes three bacteria is too rare to leave to chance.
    let three_clash =
        include_bytes!("../../../../testdata/bakterije/any-two-meet-but-not-all-three.in");
    kinds.insert(verify_explanation(&Case::read(&mut Scanner::new(&three_clash[..])).unwrap()));

    assert_eq!(kinds.len(), 6, "only {kinds:?}");
}
