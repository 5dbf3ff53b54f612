//! A bacterium's whole walk, state by state, for drawing it and for planting a meeting in a generated
//! input. The meetings are found by trying candidates, with no Chinese remainder theorem.

use std::collections::HashMap;

use gridkit::Pos;

use crate::case::{Bacterium, State};

/// Every state until the first repeat. `states[0]` is second 1.
#[derive(Clone)]
pub struct Orbit {
    pub states: Vec<State>,
    /// How many states come before the cycle.
    pub tail: usize,
}

/// The seconds at which a bacterium is on the trap.
pub struct Visits {
    /// The visits in the tail.
    pub once: Vec<u128>,
    /// The visits in the first lap of the cycle, each of which recurs with the period.
    pub recurring: Vec<u128>,
}

impl Orbit {
    pub fn of(bacterium: &Bacterium) -> Self {
        let mut states = Vec::new();
        let mut index_of = HashMap::new();
        let mut state = bacterium.start;
        while !index_of.contains_key(&state) {
            index_of.insert(state, states.len());
            states.push(state);
            state = bacterium.next(state);
        }
        Self { tail: index_of[&state], states }
    }

    pub fn period(&self) -> u128 {
        (self.states.len() - self.tail) as u128
    }

    /// The second, in the tail or the first lap, that has the same state as `second`.
    pub fn first_like(&self, second: u128) -> u128 {
        match second.checked_sub(self.tail as u128 + 1) {
            Some(in_cycle) => self.tail as u128 + 1 + in_cycle % self.period(),
            None => second,
        }
    }

    pub fn at(&self, second: u128) -> State {
        self.states[self.first_like(second) as usize - 1]
    }

    pub fn visits(&self, trap: Pos) -> Visits {
        let seconds = 1..=self.states.len() as u128;
        let on_trap = seconds.filter(|&second| self.at(second).pos == trap);
        let (once, recurring) = on_trap.partition(|&second| second <= self.tail as u128);
        Visits { once, recurring }
    }
}

pub fn first_meeting(orbits: &[Orbit], trap: Pos) -> Option<u128> {
    let all_on_trap = |&second: &u128| orbits.iter().all(|orbit| orbit.at(second).pos == trap);
    (1..=longest_tail(orbits)).find(all_on_trap).or_else(|| first_meeting_in_cycles(orbits, trap))
}

pub fn longest_tail(orbits: &[Orbit]) -> u128 {
    orbits.iter().map(|orbit| orbit.tail as u128).max().unwrap_or(0)
}

/// The first meeting after every tail.
pub fn first_meeting_in_cycles(orbits: &[Orbit], trap: Pos) -> Option<u128> {
    // The bacteria are added one by one. `meetings` holds the seconds at which those so far all
    // stand on the trap, within one `joint_period`, after which those seconds recur.
    let mut meetings = vec![longest_tail(orbits) + 1];
    let mut joint_period = 1;
    for orbit in orbits {
        let laps = orbit.period() / gcd(joint_period, orbit.period());
        let recurrences = |first| (0..laps).map(move |lap| first + lap * joint_period);
        let candidates = meetings.into_iter().flat_map(recurrences);
        meetings = candidates.filter(|&second| orbit.at(second).pos == trap).collect();
        joint_period *= laps;
    }
    meetings.into_iter().min()
}

pub fn gcd(a: u128, b: u128) -> u128 {
    match b {
        0 => a,
        _ => gcd(b, a % b),
    }
}
