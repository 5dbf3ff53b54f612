//! Whole walks, for drawing them and for planting meetings, and a sieve that finds the meetings.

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

impl Orbit {
    pub fn of(bacterium: &Bacterium) -> Self {
        let (mut states, mut index_of) = (Vec::new(), HashMap::new());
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

    /// The seconds on `trap`: those in the tail, and those in the first lap.
    pub fn visits(&self, trap: Pos) -> (Vec<u128>, Vec<u128>) {
        let seconds = (1..).zip(&self.states).filter(|(_, state)| state.0 == trap);
        seconds.map(|(second, _)| second).partition(|&second| second <= self.tail as u128)
    }
}

pub fn first_meeting(orbits: &[Orbit], trap: Pos) -> Option<u128> {
    let all_on_trap = |&second: &u128| orbits.iter().all(|orbit| orbit.at(second).0 == trap);
    (1..=longest_tail(orbits)).find(all_on_trap).or_else(|| first_meeting_in_cycles(orbits, trap))
}

pub fn longest_tail(orbits: &[Orbit]) -> u128 {
    orbits.iter().map(|orbit| orbit.tail as u128).max().unwrap_or(0)
}

/// The first meeting after every tail.
pub fn first_meeting_in_cycles(orbits: &[Orbit], trap: Pos) -> Option<u128> {
    // The meetings of the bacteria so far within one joint period, after which they recur.
    let (mut meetings, mut joint_period) = (vec![longest_tail(orbits) + 1], 1);
    for orbit in orbits {
        let laps = orbit.period() / gcd(joint_period, orbit.period());
        let recurrences = |first| (0..laps).map(move |lap| first + lap * joint_period);
        let candidates = meetings.into_iter().flat_map(recurrences);
        meetings = candidates.filter(|&second| orbit.at(second).0 == trap).collect();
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
