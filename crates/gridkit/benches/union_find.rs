//! Times `UnionFind` beside ac-library-rs's `Dsu`, in turn:
//! `cargo bench -p gridkit --bench union_find`.

use std::time::Instant;

use ac_library::Dsu;
use gridkit::prelude::*;

const ROUNDS: usize = 21;

/// Joins each pair, and returns the sum of the sizes that result.
type Join = fn(Size, &[(Pos, Pos)]) -> usize;

fn ours(size: Size, pairs: &[(Pos, Pos)]) -> usize {
    let mut sets = UnionFind::new(size);
    let join = |&(a, b): &(Pos, Pos)| {
        sets.union(a, b);
        sets.size(a)
    };
    pairs.iter().map(join).sum()
}

fn theirs(size: Size, pairs: &[(Pos, Pos)]) -> usize {
    let (mut sets, index) = (Dsu::new(size.area()), |pos: Pos| pos.row * size.cols + pos.col);
    let join = |&(a, b): &(Pos, Pos)| {
        sets.merge(index(a), index(b));
        sets.size(index(a))
    };
    pairs.iter().map(join).sum()
}

fn race(name: &str, boards: usize, size: Size, pairs: &[(Pos, Pos)]) {
    assert_eq!(ours(size, pairs), theirs(size, pairs));
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (join, times) in [ours as Join, theirs].into_iter().zip(&mut times) {
            let began = Instant::now();
            (0..boards).for_each(|_| _ = std::hint::black_box(join(size, pairs)));
            times.push(began.elapsed());
        }
    }
    let [ours, theirs] = times.map(|mut it| it.select_nth_unstable(ROUNDS / 2).1.as_secs_f64());
    println!("{name:28}{:10.1}{:10.1}{:10.2}", ours * 1e3, theirs * 1e3, theirs / ours);
}

fn main() {
    println!("{:28}{:>10}{:>10}{:>10}", "median ms", "gridkit", "Dsu", "speed-up");
    for (side, boards) in [(1000, 1), (4, 62_500)] {
        let size = Size::new(side, side);
        let edges = |pos| size.steps(pos, &[(0, 1), (1, 0)]).map(move |to| (pos, to));
        let mut pairs: Vec<_> = size.positions().flat_map(edges).collect();
        race(&format!("side {side}, in reading order"), boards, size, &pairs);
        fastrand::Rng::with_seed(1).shuffle(&mut pairs);
        race(&format!("side {side}, shuffled"), boards, size, &pairs);
    }
}
