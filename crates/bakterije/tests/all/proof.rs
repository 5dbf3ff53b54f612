//! Compares the solver with a brute force on small inputs, and with the reference on large ones.
//! Some inputs are also changed in a way that must not change the answer.

use std::collections::HashSet;

use fastrand::Rng;
use gridkit::Size;
use itertools::Itertools;

use crate::statement;
use support::case::Case;
use support::generate::{long_cycles, planted, random_of_size, Solved};
use support::reference;

fn solve(case: &Case) -> String {
    devkit::answer_of(bakterije::solve, case)
}

/// Moves all bacteria together until their joint state repeats.
fn brute_force(case: &Case) -> String {
    let mut states = case.bacteria.iter().map(|bacterium| bacterium.start).collect_vec();
    let mut seen = HashSet::new();
    while seen.insert(states.clone()) {
        if states.iter().all(|state| state.pos == case.trap) {
            return seen.len().to_string();
        }
        for (state, bacterium) in states.iter_mut().zip(&case.bacteria) {
            *state = statement::step(bacterium, *state);
        }
    }
    "-1".to_owned()
}

#[test]
fn small_boards_match_brute_force_and_so_does_the_reference() {
    let mut rng = Rng::with_seed(1);
    let mut never = 0;
    let mut late = 0;
    for _ in 0..20_000 {
        let size = Size::new(rng.usize(2..=5), rng.usize(2..=5));
        let count = rng.usize(1..=5);
        let case = random_of_size(&mut rng, size, count);
        let expected = brute_force(&case);
        assert_eq!(solve(&case), expected, "\n{case}");
        assert_eq!(reference::answer(&case), expected, "the reference, on\n{case}");
        never += usize::from(expected == "-1");
        late += usize::from(expected.parse::<i64>().unwrap() > 20);
    }
    assert!((1000..10_000).contains(&never) && late > 1000, "{never} never, {late} late");
}

#[test]
fn planted_meetings_match_the_reference_in_any_order_of_the_bacteria() {
    let mut rng = Rng::with_seed(2);
    for round in 0..120 {
        let second = rng.u128(1..2 << (round / 2));
        let mut case = planted(&mut rng, Size::new(50, 50), 5, second);
        let expected = reference::answer(&case);
        assert!(expected.parse::<u128>().unwrap() <= second);
        for _ in 0..4 {
            assert_eq!(solve(&case), expected, "\n{case}");
            rng.shuffle(&mut case.bacteria);
        }
    }
}

#[test]
fn long_cycles_meet_at_the_planted_second_up_to_the_largest_board() {
    let mut rng = Rng::with_seed(3);
    for side in [10, 49, 50, 120, 500] {
        let Solved { case, second } = long_cycles(&mut rng, side);
        assert_eq!(solve(&case), second.to_string(), "side {side}");
        assert_eq!(reference::answer(&case), second.to_string(), "the reference, side {side}");
        assert!(side < 500 || second > 1 << 80);
    }
}

#[test]
fn damaged_input_gets_what_the_reference_gives() {
    let case = planted(&mut Rng::with_seed(4), Size::new(3, 20), 2, 1000);
    devkit::assert_agree_on_damaged_input(&case.to_string(), bakterije::solve, reference::solve);
}
