//! The textbook method: note when each state is first seen, and join the cycles' trap visits by
//! the Chinese remainder theorem.
//!
//! `bench` times this solver as the rival, so it is as fast as a contestant would make it.

use gridkit::{Grid, InputError, Pos, Scanner};

use crate::case::{Bacterium, Case};

struct Walk {
    /// The first second of the cycle. The start is second 1.
    cycle_start: i64,
    period: i64,
    /// The seconds on the trap, in the tail and the first lap.
    visits: Vec<i64>,
}

pub fn solve(input: &mut Scanner) -> Result<String, InputError> {
    Ok(answer(&Case::read(input)?))
}

pub fn answer(case: &Case) -> String {
    let mut first_seen = case.bacteria[0].digits.map(|_| [0; 4]);
    let trace = |bacterium| walk(bacterium, case.trap, &mut first_seen);
    let walks: Vec<Walk> = case.bacteria.iter().map(trace).collect();

    let is_on_trap = |walk: &Walk, second: i64| {
        let in_first_lap = walk.cycle_start + (second - walk.cycle_start).rem_euclid(walk.period);
        walk.visits.contains(&second.min(in_first_lap))
    };

    // A meeting in some tail is one of the noted visits.
    let noted = walks.iter().flat_map(|walk| walk.visits.iter().copied());
    let early = noted.filter(|&second| walks.iter().all(|walk| is_on_trap(walk, second)));
    early.map(i128::from).chain(meetings_in_cycles(&walks)).min().unwrap_or(-1).to_string()
}

/// Follows `bacterium` until a state repeats. `first_seen` is scratch space for the second at which
/// each state was first seen, with 0 for never.
fn walk(bacterium: &Bacterium, trap: Pos, first_seen: &mut Grid<[u32; 4]>) -> Walk {
    first_seen.fill([0; 4]);
    let mut state = bacterium.start;
    let mut second = 1;
    let mut visits = Vec::new();
    loop {
        let first = std::mem::replace(&mut first_seen[state.pos][state.facing as usize], second);
        if first != 0 {
            return Walk { cycle_start: first.into(), period: (second - first).into(), visits };
        }
        if state.pos == trap {
            visits.push(second.into());
        }
        state = bacterium.next(state);
        second += 1;
    }
}

/// The meetings in the first joint period after every tail.
fn meetings_in_cycles(walks: &[Walk]) -> Vec<i128> {
    let settled = walks.iter().map(|walk| walk.cycle_start).max().unwrap_or(1);
    let mut meetings = vec![i128::from(settled)];
    let mut joint_period = 1;
    for walk in walks {
        let reduced = |number: i128| (number % i128::from(walk.period)) as i64;
        // `factor` joint periods move this bacterium on by `common` seconds.
        let (common, factor, _) = extended_gcd(reduced(joint_period), walk.period);
        let laps = walk.period / common;

        for meeting in std::mem::take(&mut meetings) {
            for visit in walk.visits.iter().filter(|&&visit| visit >= walk.cycle_start) {
                let gap = visit - reduced(meeting);
                if gap % common == 0 {
                    let lap = (gap / common * factor).rem_euclid(laps);
                    meetings.push(meeting + joint_period * i128::from(lap));
                }
            }
        }
        joint_period *= i128::from(laps);
    }
    meetings
}

/// The greatest common divisor, and the factors of `a` and `b` that add up to it.
fn extended_gcd(a: i64, b: i64) -> (i64, i64, i64) {
    if b == 0 {
        return (a, 1, 0);
    }
    let (gcd, x, y) = extended_gcd(b, a % b);
    (gcd, y, x - a / b * y)
}
