//! The search and the regions, against relaxing every move until nothing changes.

use fastrand::Rng;
use gridkit::{Cost, Grid, Offset, Pos, Size, SIDES, SIDES_AND_CORNERS};

const ONE_WAY_JUMPS: [Offset; 3] = [(1, 2), (-2, 1), (0, -1)];

fn relaxed(
    size: Size,
    sources: &[Pos],
    moves: &[Offset],
    cost: impl Fn(Pos, Pos) -> Option<usize>,
) -> Grid<Option<usize>> {
    let mut best = Grid::from_fn(size, |pos| sources.contains(&pos).then_some(0));
    loop {
        let before = best.clone();
        for from in size.positions() {
            for to in size.steps(from, moves) {
                let found = best[from].zip(cost(from, to)).map(|(so_far, cost)| so_far + cost);
                best[to] = best[to].into_iter().chain(found).min();
            }
        }
        if best == before {
            return best;
        }
    }
}

#[test]
fn distances_are_the_least_and_each_path_costs_its_distance() {
    let mut rng = Rng::with_seed(1);
    for round in 0..3000 {
        let size = Size::new(rng.usize(1..9), rng.usize(1..9));
        let moves = [&SIDES[..], &SIDES_AND_CORNERS, &ONE_WAY_JUMPS, &[]][round % 4];
        let cells = Grid::from_fn(size, |_| rng.usize(..4));
        let kind = |from, to| (cells[from] + 2 * cells[to] + from.row) % 4;
        let cost = |from, to| [Some(0), Some(1), Some(1), None][kind(from, to)];
        let sources: Vec<Pos> = size.positions().filter(|_| rng.u8(..12) == 0).collect();

        let costs = [Cost::Zero, Cost::One, Cost::One, Cost::Blocked];
        let paths = size.shortest_paths(sources.clone(), moves, |from, to| costs[kind(from, to)]);
        for (pos, &expected) in relaxed(size, &sources, moves, cost).cells() {
            assert_eq!(paths.distance(pos), expected);
            let total = paths.path_to(pos).and_then(|path| {
                assert!(sources.contains(&path[0]) && path.ends_with(&[pos]));
                assert!(path.windows(2).all(|it| size.steps(it[0], moves).any(|to| to == it[1])));
                path.windows(2).map(|step| cost(step[0], step[1])).sum()
            });
            assert_eq!(total, expected);
        }
        assert_eq!(paths.distance(Pos::new(0, size.cols)), None);
    }
}

#[test]
fn a_region_is_all_that_its_first_cell_reaches() {
    let mut rng = Rng::with_seed(2);
    for round in 0..500 {
        let size = Size::new(rng.usize(1..9), rng.usize(1..9));
        let moves = [&SIDES[..], &SIDES_AND_CORNERS][round % 2];
        let colours = Grid::from_fn(size, |_| rng.u8(..3));
        let joins = |from, to| colours[from] == colours[to] && colours[to] > 0;
        let regions = size.regions(moves, joins);
        assert!(regions.windows(2).all(|pair| pair[0][0] < pair[1][0]));
        assert_eq!(regions.concat().len(), size.area() - colours.find_all(0).count());
        for mut region in regions {
            let reached = relaxed(size, &region[..1], moves, |a, b| joins(a, b).then_some(0));
            region.sort();
            assert!(reached.find_all(Some(0)).eq(region));
        }
    }
}

#[test]
fn a_million_cells_in_one_line_need_no_stack() {
    let (size, last) = (Size::new(1, 1_000_000), Pos::new(0, 999_999));
    let paths = size.shortest_paths([Pos::default()], &SIDES, |_, _| true);
    assert_eq!(paths.path_to(last).map(|path| path.len()), Some(1_000_000));
    assert_eq!(size.regions(&SIDES, |_, _| true).len(), 1);
}
