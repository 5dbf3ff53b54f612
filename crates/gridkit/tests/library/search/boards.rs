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

    #[track_caller]
    fn assert_has(&self, distances: &BoardDistances) {
        let expected = self.relaxed_distances();
        let size = expected.size();
        assert_eq!(Grid::from_fn(size, |pos| distances.get(pos)), expected, "{:?}", self.moves);
        for (pos, distance) in expected.cells() {
            assert_eq!(distances[pos], distance.unwrap_or(u32::MAX));
        }
        assert_eq!(distances.get(Pos::new(0, size.cols)), None);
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
