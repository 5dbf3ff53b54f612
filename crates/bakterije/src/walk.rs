//! One bacterium's walk, as a tail and a cycle.

use gridkit::{Grid, Pos};

use crate::congruence::Congruence;
use crate::puzzle::{Bacterium, State};

pub struct Walk {
    /// The first second of the cycle. The start is second 1.
    pub cycle_start: i128,
    period: i128,
    /// The seconds on the trap, in the tail and the first lap: at most one for each facing.
    visits: Vec<i128>,
}

impl Walk {
    /// Follows the bacterium until a state repeats.
    pub fn trace(bacterium: &Bacterium, trap: Pos) -> Self {
        // Each cell has a bit for each facing.
        let mut seen = Grid::filled(bacterium.digits.size(), 0_u8);
        let mut visits = Vec::new();
        let mut state = bacterium.start;
        let mut second = 1_u32;
        while seen[state.pos] & (1 << state.facing as u8) == 0 {
            seen[state.pos] |= 1 << state.facing as u8;
            if state.pos == trap {
                visits.push(second.into());
            }
            state = next(bacterium, state);
            second += 1;
        }

        // The state that has repeated is the first of the cycle. Walking the tail again to find its
        // second is cheaper than keeping the time of every state.
        let mut earlier = bacterium.start;
        let mut cycle_start = 1;
        while earlier != state {
            earlier = next(bacterium, earlier);
            cycle_start += 1;
        }
        Self { cycle_start, period: i128::from(second) - cycle_start, visits }
    }

    /// The visits that happen once, in order.
    pub fn tail_visits(&self) -> impl Iterator<Item = i128> + '_ {
        self.visits.iter().copied().filter(move |&second| second < self.cycle_start)
    }

    /// The visits that recur, from `cycle_start` on.
    pub fn cycle_visits(&self) -> Congruence {
        let recurring = self.visits.iter().copied().filter(|&second| second >= self.cycle_start);
        Congruence::new(recurring, self.period)
    }

    pub fn is_on_trap(&self, second: i128) -> bool {
        if second < self.cycle_start {
            return self.visits.contains(&second);
        }
        // The visits are recorded only up to the end of the cycle's first lap.
        let in_first_lap = self.cycle_start + (second - self.cycle_start) % self.period;
        self.visits.contains(&in_first_lap)
    }
}

/// The state one second later.
#[inline]
fn next(bacterium: &Bacterium, State { pos, facing }: State) -> State {
    let size = bacterium.digits.size();
    let facing = facing.turned((bacterium.digits[pos] - b'0').into());
    if let Some(pos) = size.step(pos, facing.offset()) {
        return State { pos, facing };
    }
    // Both ways lead off the board only if a side is 1, which the statement rules out.
    let facing = facing.reversed();
    State { pos: size.step(pos, facing.offset()).unwrap_or(pos), facing }
}
