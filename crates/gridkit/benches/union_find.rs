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
    let mut sum = 0;
    for &(cell, neighbour) in pairs {
        sets.union(cell, neighbour);
        sum += sets.size(cell);
    }
    sum
}

fn theirs(size: Size, pairs: &[(Pos, Pos)]) -> usize {
    let index = |pos: Pos| pos.row * size.cols + pos.col;
    let mut sets = Dsu::new(size.area());
    let mut sum = 0;
    for &(cell, neighbour) in pairs {
        sets.merge(index(cell), index(neighbour));
        sum += sets.size(index(cell));
    }
    sum
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn race(name: &str, boards: usize, size: Size, pairs: &[(Pos, Pos)]) {
    assert_eq!(ours(size, pairs), theirs(size, pairs));
    let milliseconds_of = |join: Join| {
        let began = Instant::now();
        for _ in 0..boards {
            std::hint::black_box(join(size, pairs));
        }
        began.elapsed().as_secs_f64() * 1e3
    };

    let mut our_times = Vec::new();
    let mut their_times = Vec::new();
    for _ in 0..ROUNDS {
        our_times.push(milliseconds_of(ours));
        their_times.push(milliseconds_of(theirs));
    }

    let ours = median(our_times);
    let theirs = median(their_times);
    println!("{name:28}{ours:10.1}{theirs:10.1}{:10.2}", theirs / ours);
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
