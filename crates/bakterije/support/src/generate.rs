//! Random inputs for `stress`, and shapes for `bench`.

use devkit::Generator;
use fastrand::Rng;
use gridkit::{Dir, Grid, Pos, Size};
use itertools::Itertools;

use crate::case::{Bacterium, Case, State};
use crate::orbit::Orbit;

pub const GENERATOR: Generator<Case> = Generator {
    random,
    cap: 50,
    shapes: &[
        ("random", |rng, side| unplanned(rng, Size::new(side, side), 5)),
        ("planted-meeting", |rng, side| planted(rng, Size::new(side, side), 5, 1 << 60)),
        ("long-cycles", |rng, side| long_cycles(rng, side).case),
    ],
    full_size: 50,
};

fn random(rng: &mut Rng, side: usize) -> Case {
    let size = Size::new(rng.usize(3..=side.max(3)), rng.usize(3..=side.max(3)));
    let count = rng.usize(1..=5);
    random_of_size(rng, size, count)
}

/// Bacteria left to chance almost never meet, so most cases have a meeting planted, early or late.
pub fn random_of_size(rng: &mut Rng, size: Size, count: usize) -> Case {
    let early = rng.u128(1..=12);
    let late = rng.u128(1..1 << 60);
    match rng.u8(..8) {
        0 => unplanned(rng, size, count),
        1 => {
            // Each bacterium visits the trap for ever, but perhaps never with the others.
            let trap = any_cell(rng, size);
            let bacteria =
                (0..count).map(|index| on_trap_at(rng, size, trap, late + index as u128));
            Case { trap, bacteria: bacteria.collect() }
        }
        2 | 3 => planted(rng, size, count, early),
        _ => planted(rng, size, count, late),
    }
}

fn any_cell(rng: &mut Rng, size: Size) -> Pos {
    Pos::new(rng.usize(..size.rows), rng.usize(..size.cols))
}

fn any_bacterium(rng: &mut Rng, size: Size) -> Bacterium {
    let start = State { pos: any_cell(rng, size), facing: Dir::ALL[rng.usize(..4)] };
    Bacterium { start, digits: Grid::from_fn(size, |_| rng.u8(0..=9)) }
}

fn unplanned(rng: &mut Rng, size: Size, count: usize) -> Case {
    let bacteria = (0..count).map(|_| any_bacterium(rng, size)).collect();
    Case { trap: any_cell(rng, size), bacteria }
}

/// A case in which all bacteria are on the trap at `second`, and perhaps before.
pub fn planted(rng: &mut Rng, size: Size, count: usize, second: u128) -> Case {
    let trap = any_cell(rng, size);
    Case { trap, bacteria: (0..count).map(|_| on_trap_at(rng, size, trap, second)).collect() }
}

/// A random bacterium that is on `trap` at `second`. Walks are drawn until one crosses the trap, and
/// the start is then moved along that walk to make the timing right.
fn on_trap_at(rng: &mut Rng, size: Size, trap: Pos, second: u128) -> Bacterium {
    loop {
        let mut bacterium = any_bacterium(rng, size);
        if rng.bool() {
            bacterium.start.pos = trap;
        }
        let orbit = Orbit::of(&bacterium);
        let starts = (0..orbit.states.len())
            .filter(|&skipped| orbit.at(second + skipped as u128).pos == trap);
        if let Some(start) = rng.choice(starts.collect_vec()) {
            return Bacterium { start: orbit.states[start], ..bacterium };
        }
    }
}

/// A case, and the second of its first meeting.
pub struct Solved {
    pub case: Case,
    pub second: u128,
}

/// Five bacteria that each tour nearly the whole board. Their periods are twice five different primes,
/// so they meet very late. `side` must be at least 10.
pub fn long_cycles(rng: &mut Rng, side: usize) -> Solved {
    let primes =
        (2..=side / 2 * side).rev().filter(|&number| is_prime(number)).take(5).collect_vec();
    let joint_period = 2 * primes.iter().map(|&prime| prime as u128).product::<u128>();
    let second = rng.u128(joint_period / 2..=joint_period);

    let bacteria = primes.iter().map(|prime| touring(side, &tour(side, 2 * prime), second));
    Solved { case: Case { trap: Pos::default(), bacteria: bacteria.collect() }, second }
}

fn is_prime(number: usize) -> bool {
    let mut divisors = (2..).take_while(|divisor| divisor * divisor <= number);
    divisors.all(|divisor| number.rem_euclid(divisor) != 0)
}

/// A closed path of `length` cells from the top left one. It has the shape of a comb: it goes right
/// and back along each pair of rows, as far as the length allows, and returns up the first column.
fn tour(side: usize, length: usize) -> Vec<Pos> {
    let rows = side / 2 * 2;
    let mut spare = length / 2 - rows;
    let mut cells = vec![Pos::default()];
    for row in (0..rows).step_by(2) {
        let tooth = spare.min(side - 2);
        spare -= tooth;
        cells.extend((1..=tooth + 1).map(|col| Pos::new(row, col)));
        cells.extend((1..=tooth + 1).rev().map(|col| Pos::new(row + 1, col)));
    }
    cells.extend((1..rows).rev().map(|row| Pos::new(row, 0)));
    cells
}

/// A bacterium that follows `tour`, and is on its first cell at `second`.
fn touring(side: usize, tour: &[Pos], second: u128) -> Bacterium {
    let size = Size::new(side, side);
    let mut digits = Grid::filled(size, 0);
    let mut states = Vec::new();
    for (&before, &pos, &after) in tour.iter().circular_tuple_windows() {
        let arriving = Dir::between(before, pos).unwrap();
        let leaving = Dir::between(pos, after).unwrap();
        digits[pos] = (4 + leaving as u8 - arriving as u8) % 4;
        states.push(State { pos, facing: arriving });
    }

    // The states end on the tour's first cell, so count back from there.
    let steps_before = ((second - 1) % tour.len() as u128) as usize;
    Bacterium { start: states[states.len() - 1 - steps_before], digits }
}
