//! The searches in which a state is a cell, against relaxing every move until nothing changes.

use fastrand::Rng;
use gridkit::{BoardDistances, Grid, Offset, Pos, Size, SIDES, SIDES_AND_CORNERS};

use super::{sizes, ONE_WAY_JUMPS};

const ODD_MOVES: [Offset; 6] =
    [(0, 64), (0, isize::MIN), (1, -3), (0, 0), (isize::MAX, 0), (-1, 0)];

const LISTS_OF_MOVES: [&[Offset]; 6] =
    [&SIDES, &SIDES_AND_CORNERS, &ONE_WAY_JUMPS, &[(0, 1), (1, 0)], &ODD_MOVES, &[]];

struct Case {
    /// The cost of entering each cell, or `None` for a closed one.
    costs: Grid<Option<u8>>,
    sources: Vec<Pos>,
    moves: &'static [Offset],
}

impl Case {
    fn relaxed_distances(&self) -> Grid<Option<u32>> {
        let size = self.costs.size();
        let mut best = Grid::from_fn(size, |pos| self.sources.contains(&pos).then_some(0));
        loop {
            let before = best.clone();
            for from in size.positions() {
                for to in size.steps(from, self.moves) {
                    if let (Some(so_far), Some(cost)) = (best[from], self.costs[to]) {
                        let distance = so_far + u32::from(cost);
                        best[to] = Some(distance.min(best[to].unwrap_or(distance)));
                    }
                }
            }
            if best == before {
                return best;
            }
        }
    }

    fn weighted_distances(&self) -> BoardDistances {
        self.costs.weighted_distances(self.sources.clone(), self.moves, |&cost| cost)
    }

    #[track_caller]
    fn assert_has(&self, distances: &BoardDistances) {
        let expected = self.relaxed_distances();
        let size = expected.size();
        assert_eq!(Grid::from_fn(size, |pos| distances.get(pos)), expected, "{:?}", self.moves);
        for (pos, distance) in expected.cells() {
            assert_eq!(distances[pos], distance.unwrap_or(u32::MAX));
        }

        let reached = expected.cells().filter_map(|(pos, &distance)| Some((pos, distance?)));
        assert!(distances.iter().eq(reached));
        for outside in [Pos::new(0, size.cols), Pos::new(size.rows, 0), Pos::new(0, 0) + (-1, -1)] {
            assert_eq!(distances.get(outside), None);
        }
    }
}

/// A board of each size for each list of moves, with about two sources, and up to half closed.
fn cases(seed: u64, cost: impl Fn(&mut Rng) -> u8) -> Vec<Case> {
    let mut rng = Rng::with_seed(seed);
    let mut cases = Vec::new();
    for size in sizes().chain([Size::new(60, 50)]) {
        for moves in LISTS_OF_MOVES {
            let percent_open = rng.u8(50..=100);
            let costs =
                Grid::from_fn(size, |_| (rng.u8(..100) < percent_open).then(|| cost(&mut rng)));
            let sources = size.positions().filter(|_| rng.usize(..size.area()) < 2).collect();
            cases.push(Case { costs, sources, moves });
        }
    }
    cases
}

#[test]
fn distances_are_the_fewest_moves() {
    for case in cases(4, |_| 1) {
        case.assert_has(&case.costs.distances(case.sources.clone(), case.moves, Option::is_some));
    }
}

#[test]
fn the_cells_in_reach_are_those_that_have_a_distance() {
    for case in cases(4, |_| 1) {
        let reached = case.costs.reach(case.sources.clone(), case.moves, Option::is_some);
        assert_eq!(reached, case.relaxed_distances().map(Option::is_some));
    }
}

#[test]
fn costs_of_0_and_1_give_the_least_sums() {
    for case in cases(5, |rng| rng.u8(..2)) {
        case.assert_has(&case.weighted_distances());
    }
}

#[test]
fn costs_of_every_magnitude_give_the_least_sums() {
    for largest in [0, 2, 4, 9, 128, 255] {
        for case in
            cases(largest.into(), |rng| rng.u8(..=largest) >> rng.choice([0, 0, 3]).unwrap())
        {
            case.assert_has(&case.weighted_distances());
        }
    }
}

#[test]
fn a_source_may_be_closed_and_may_be_given_twice() {
    let costs = Grid::from_rows(&[[Some(7), None, Some(3)]], None);
    let distances = costs.weighted_distances([Pos::new(0, 1); 2], &SIDES, |&cost| cost);
    assert!(distances.iter().map(|(_, distance)| distance).eq([7, 0, 3]));
}

#[test]
#[should_panic(expected = "(2, 0) is off a board of 2 by 2")]
fn a_source_off_the_board_is_named() {
    Grid::filled(Size::new(2, 2), ()).weighted_distances([Pos::new(2, 0)], &SIDES, |_| Some(1));
}

/// The distance along one row of cells that each cost 255.
fn length_of_a_costly_corridor(steps: usize) -> u32 {
    let corridor = Grid::filled(Size::new(1, steps + 1), ());
    let distances = corridor.weighted_distances([Pos::new(0, 0)], &[(0, 1)], |_| Some(255));
    distances[corridor.size().last()]
}

#[test]
fn a_distance_may_come_near_the_end_of_u32() {
    assert_eq!(length_of_a_costly_corridor(16_843_000), 255 * 16_843_000);
}

#[test]
#[should_panic(expected = "the board is too large for u32 distances")]
fn a_distance_that_would_wrap_is_refused() {
    length_of_a_costly_corridor(u32::MAX as usize / 255 + 1);
}
