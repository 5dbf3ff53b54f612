//! Random inputs for `stress`, and shapes for `bench`.

use devkit::Generator;
use fastrand::Rng;
use gridkit::{Dir, Grid, Pos, Size};
use itertools::Itertools;

use crate::case::{Bacterium, Case};
use crate::orbit::Orbit;

pub const GENERATOR: Generator<Case> = Generator {
    random,
    cap: 50,
    shapes: &[
        ("random", |rng, side| unplanned(rng, Size::new(side, side), 5)),
        ("planted-meeting", |rng, side| planted(rng, Size::new(side, side), 5, 1 << 60)),
        ("long-cycles", |rng, side| long_cycles(rng, side).0),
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
    let (early, late) = (rng.u128(1..=12), rng.u128(1..1 << 60));
    match rng.u8(..8) {
        0 => unplanned(rng, size, count),
        1 => {
            // Each visits the trap for ever, but perhaps never with the others.
            let trap = any_cell(rng, size);
            let bacteria = (0..count).map(|n| on_trap_at(rng, size, trap, late + n as u128));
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
    let start = (any_cell(rng, size), Dir::ALL[rng.usize(..4)]);
    Bacterium { start, digits: Grid::from_fn(size, |_| rng.u8(0..=9)) }
}

fn unplanned(rng: &mut Rng, size: Size, count: usize) -> Case {
    let bacteria = (0..count).map(|_| any_bacterium(rng, size)).collect();
    Case { trap: any_cell(rng, size), bacteria }
}

/// All are on the trap at `second`, and perhaps before.
pub fn planted(rng: &mut Rng, size: Size, count: usize, second: u128) -> Case {
    let trap = any_cell(rng, size);
    Case { trap, bacteria: (0..count).map(|_| on_trap_at(rng, size, trap, second)).collect() }
}

/// Draws walks until one crosses the trap, and starts the bacterium that much earlier on it.
fn on_trap_at(rng: &mut Rng, size: Size, trap: Pos, second: u128) -> Bacterium {
    loop {
        let mut bacterium = any_bacterium(rng, size);
        if rng.bool() {
            bacterium.start.0 = trap;
        }
        let orbit = Orbit::of(&bacterium);
        let starts = (0..orbit.states.len()).filter(|&n| orbit.at(second + n as u128).0 == trap);
        if let Some(start) = rng.choice(starts.collect_vec()) {
            return Bacterium { start: orbit.states[start], ..bacterium };
        }
    }
}

/// Five tours of nearly the whole board, with periods twice five primes, and their first meeting.
/// `side` is at least 10.
pub fn long_cycles(rng: &mut Rng, side: usize) -> (Case, u128) {
    let is_prime = |&n: &usize| (2..).take_while(|d| d * d <= n).all(|d| n % d != 0);
    let primes = (2..=side / 2 * side).rev().filter(is_prime).take(5).collect_vec();
    let joint_period = 2 * primes.iter().map(|&prime| prime as u128).product::<u128>();
    let second = rng.u128(joint_period / 2..=joint_period);
    let bacteria = primes.iter().map(|prime| touring(side, &tour(side, 2 * prime), second));
    (Case { trap: Pos::default(), bacteria: bacteria.collect() }, second)
}

/// A closed path from the top left cell, like a comb whose teeth are cut to make up `length`.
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
        let (arriving, leaving) =
            (Dir::between(before, pos).unwrap(), Dir::between(pos, after).unwrap());
        digits[pos] = (4 + leaving as u8 - arriving as u8) % 4;
        states.push((pos, arriving));
    }
    // The states end on the tour's first cell, so count back from there.
    Bacterium {
        start: states[states.len() - 1 - ((second - 1) % tour.len() as u128) as usize],
        digits,
    }
}
