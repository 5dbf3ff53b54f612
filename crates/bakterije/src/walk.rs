//! One bacterium's walk, as a tail and a cycle.

use gridkit::{Grid, Pos};

use crate::congruence::Congruence;
use crate::puzzle::Bacterium;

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
        let size = bacterium.digits.size();
        let mut first_seen = Grid::filled(size, [0_u32; 4]);
        let (mut pos, mut facing) = (bacterium.start, bacterium.facing);
        let mut visits = Vec::new();
        let mut second = 1;
        while first_seen[pos][facing as usize] == 0 {
            first_seen[pos][facing as usize] = second;
            if pos == trap {
                visits.push(second.into());
            }
            facing = facing.turned((bacterium.digits[pos] - b'0').into());
            pos = loop {
                match facing.step(pos, size) {
                    Some(ahead) => break ahead,
                    None => facing = facing.reversed(),
                }
            };
            second += 1;
        }
        let cycle_start = first_seen[pos][facing as usize];
        Self { cycle_start: cycle_start.into(), period: (second - cycle_start).into(), visits }
    }

    /// The visits that happen once, in order.
    pub fn tail_visits(&self) -> impl Iterator<Item = i128> + '_ {
        self.visits.iter().copied().filter(|&second| second < self.cycle_start)
    }

    /// The visits that recur, from `cycle_start` on.
    pub fn cycle_visits(&self) -> impl Iterator<Item = Congruence> + '_ {
        let recurring = self.visits.iter().filter(|&&second| second >= self.cycle_start);
        recurring.map(|&second| Congruence::new(second, self.period))
    }

    pub fn is_on_trap(&self, second: i128) -> bool {
        let in_first_lap = self.cycle_start + (second - self.cycle_start).rem_euclid(self.period);
        self.visits.contains(&second.min(in_first_lap))
    }
}
