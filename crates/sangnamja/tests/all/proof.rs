//! Compares the solver with a brute force on small inputs, and with the reference on large ones.
//! Some inputs are also changed in a way that must not change the answer.

use std::collections::{HashSet, VecDeque};

use fastrand::Rng;
use gridkit::{Dir, Grid, Pos, Size};
use itertools::{iproduct, Itertools};

use support::case::Case;
use support::generate::{random_of_size, GENERATOR};
use support::reference;

/// A cell, and the moves left and right that remain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    pos: Pos,
    lefts: u64,
    rights: u64,
}

fn first_state(case: &Case) -> State {
    State { pos: case.start, lefts: case.lefts, rights: case.rights }
}

fn solve(case: &Case) -> usize {
    devkit::answer_of(sangnamja::solve, case).parse().unwrap()
}

/// The state after a move, if the move is legal.
fn step(case: &Case, from: State, dir: Dir) -> Option<State> {
    Some(State {
        pos: case.walls.size().step(from.pos, dir.offset()).filter(|&to| !case.walls[to])?,
        lefts: from.lefts.checked_sub((dir == Dir::Left).into())?,
        rights: from.rights.checked_sub((dir == Dir::Right).into())?,
    })
}

/// Tries every legal move from every state, as the statement has it.
fn brute_force(case: &Case) -> usize {
    let mut stack = vec![first_state(case)];
    let mut seen = HashSet::new();
    while let Some(state) = stack.pop() {
        if seen.insert(state) {
            stack.extend(Dir::ALL.into_iter().filter_map(|dir| step(case, state, dir)));
        }
    }
    seen.into_iter().map(|state| state.pos).unique().count()
}

/// The two popular wrong solutions. Both are a breadth-first search that keeps only the first arrival
/// at each cell. The one that `slides` goes to the end of a column in a single step.
fn fifo_search(case: &Case, slides: bool) -> usize {
    let mut queue = VecDeque::from([first_state(case)]);
    let mut seen = case.walls.map(|_| false);
    seen[case.start] = true;
    let mut count = 0;
    while let Some(state) = queue.pop_front() {
        count += 1;
        for dir in [Dir::Up, Dir::Down, Dir::Left, Dir::Right] {
            let mut from = state;
            while let Some(next) = step(case, from, dir).filter(|next| !seen[next.pos]) {
                seen[next.pos] = true;
                queue.push_back(next);
                from = next;
                if !slides || matches!(dir, Dir::Left | Dir::Right) {
                    break;
                }
            }
        }
    }
    count
}

#[test]
fn every_map_of_up_to_9_cells_matches_brute_force() {
    let sizes = iproduct!(1..=9, 1..=9).map(|(rows, cols)| Size::new(rows, cols));
    for size in sizes.filter(|size| size.area() <= 9) {
        for bits in 0..1 << size.area() {
            let walls =
                Grid::from_fn(size, |pos| (bits >> (pos.row * size.cols + pos.col)) & 1 == 1);
            let starts = size.positions().filter(|&pos| !walls[pos]);
            let budgets = 0..=size.cols as u64;
            for (start, lefts, rights) in iproduct!(starts, budgets.clone(), budgets) {
                let case = Case { lefts, rights, walls: walls.clone(), start };
                assert_eq!(solve(&case), brute_force(&case), "\n{case}");
            }
        }
    }
}

#[test]
fn maps_with_room_for_detours_match_brute_force_and_so_does_the_reference() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..1500 {
        let size = Size::new(rng.usize(4..=16), rng.usize(4..=16));
        let case = random_of_size(&mut rng, size);
        let expected = brute_force(&case);
        assert_eq!(solve(&case), expected, "\n{case}");
        assert_eq!(reference::answer(&case), expected, "the reference, on\n{case}");
    }
}

#[test]
fn random_maps_across_word_edges_match_the_reference() {
    let mut rng = Rng::with_seed(2);
    let edges = [1, 2, 15, 16, 17, 63, 64, 65, 127, 128, 129, 150];
    let any = (0..1000).map(|_| (rng.usize(1..=150), rng.usize(1..=150))).collect_vec();
    for ((rows, cols), round) in iproduct!(iproduct!(edges, edges).chain(any), 0..4) {
        let mut case = random_of_size(&mut rng, Size::new(rows, cols));
        if round == 0 {
            // These budgets are beyond the statement's limits.
            case.lefts *= 3;
            case.rights = u64::MAX;
        }
        assert_eq!(solve(&case), reference::answer(&case), "\n{case}");
    }
}

#[test]
fn default_stress_cases_catch_both_wrong_searches_and_not_the_solver() {
    for seed in 0..3 {
        let mut plain_caught = 0;
        let mut sliding_caught = 0;
        for index in 0..devkit::DEFAULT_CASES {
            let case = GENERATOR.case(seed, index, devkit::DEFAULT_CASES);
            let expected = reference::answer(&case);
            assert_eq!(solve(&case), expected, "\n{case}");
            plain_caught += usize::from(fifo_search(&case, false) != expected);
            sliding_caught += usize::from(fifo_search(&case, true) != expected);
        }
        // With this many catches, no other seed is likely to have none.
        assert!(plain_caught > 20 && sliding_caught > 20, "{plain_caught}, {sliding_caught}");
    }
}

#[test]
fn full_size_maps_match_the_reference_and_mirroring_swaps_the_budgets() {
    let mut rng = Rng::with_seed(3);
    for (name, recipe) in GENERATOR.shapes {
        let roomy = recipe(&mut rng, GENERATOR.full_size);
        let tight = Case { lefts: rng.u64(200..500), rights: rng.u64(500..900), ..roomy.clone() };
        for case in [roomy, tight] {
            let size = case.walls.size();
            let mirror = |pos: Pos| Pos::new(pos.row, size.cols - 1 - pos.col);
            let mirrored = Case {
                lefts: case.rights,
                rights: case.lefts,
                walls: Grid::from_fn(size, |pos| case.walls[mirror(pos)]),
                start: mirror(case.start),
            };

            let answer = solve(&case);
            assert!(answer > 200, "{name} shuts the start in");
            assert_eq!(answer, reference::answer(&case), "{name}");
            assert_eq!(answer, solve(&mirrored), "{name}, mirrored");
        }
    }
}

#[test]
fn damaged_input_gets_what_the_reference_gives() {
    let case = random_of_size(&mut Rng::with_seed(4), Size::new(3, 70));
    devkit::assert_agree_on_damaged_input(&case.to_string(), sangnamja::solve, reference::solve);
}
