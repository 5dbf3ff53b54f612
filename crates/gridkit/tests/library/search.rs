//! The searches and the regions, against relaxing every move until nothing changes.

use std::collections::HashMap;

use fastrand::Rng;
use gridkit::{bfs, dijkstra, dijkstra_from, Dir, Grid, Offset, Pos, Size, UnionFind};
use gridkit::{bfs_hashed, dijkstra_hashed, KNIGHT_MOVES, SIDES, SIDES_AND_CORNERS};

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
fn a_million_cells_in_one_line_need_no_stack() {
    let (size, last) = (Size::new(1, 1_000_000), Pos::new(0, 999_999));
    let line = Grid::filled(size, ());
    let search = bfs(size, [Pos::default()], |pos, _, next| {
        line.neighbours(pos).for_each(|to| next.push(to));
    });
    assert_eq!(search.path_to(|pos| pos == last).map(|path| path.len()), Some(1_000_000));
    assert_eq!(line.components(&SIDES, |_| true).count(), 1);
}

/// Every small size, and widths around those of one and two words.
fn sizes() -> impl Iterator<Item = Size> {
    let widths = || (0..8).chain(61..=66).chain(127..=129);
    (0..7).flat_map(move |rows| widths().map(move |cols| Size::new(rows, cols)))
}

/// Each cell's region, by a fill that takes one cell at a time.
fn plain_labels(
    belongs: &Grid<bool>,
    moves: &[Offset],
    joins: impl Fn(Pos, Pos) -> bool,
) -> Grid<Option<usize>> {
    let (mut labels, mut count) = (belongs.map(|_| None), 0);
    for first in belongs.find_all(true) {
        let mut stack = vec![first];
        count += usize::from(labels[first].is_none());
        while let Some(pos) = stack.pop() {
            if belongs[pos] && labels[pos].is_none() {
                labels[pos] = Some(count - 1);
                stack.extend(belongs.size().steps(pos, moves).filter(|&to| joins(pos, to)));
            }
        }
    }
    labels
}

#[test]
fn components_have_the_labels_and_sizes_of_a_plain_fill() {
    let mut rng = Rng::with_seed(3);
    let far = [(0, 64), (0, -64), (1, -3), (-1, 3), (0, 0)];
    for size in sizes().chain([Size::new(200, 70)]) {
        for moves in [&SIDES[..], &SIDES_AND_CORNERS, &KNIGHT_MOVES, &far, &[(1, 0), (-1, 0)], &[]]
        {
            for density in [30, 60, 95] {
                let belongs = Grid::from_fn(size, |_| rng.u8(..100) < density);
                let heights = Grid::from_fn(size, |_| rng.u8(..4));
                let differ = |a: Pos, b: Pos| (1..=2).contains(&heights[a].abs_diff(heights[b]));
                for (found, labels) in [
                    (
                        belongs.components(moves, |&it| it),
                        plain_labels(&belongs, moves, |_, _| true),
                    ),
                    (
                        belongs.components_by(moves, |&it| it, differ),
                        plain_labels(&belongs, moves, differ),
                    ),
                ] {
                    assert_eq!(Grid::from_fn(size, |pos| found.label(pos)), labels, "{moves:?}");
                    let mut sizes = vec![0; found.count()];
                    labels.rows().flatten().flatten().for_each(|&label| sizes[label] += 1);
                    assert!(found.sizes() == sizes && !sizes.contains(&0));
                }
            }
        }
    }
}

#[test]
fn distances_on_a_board_and_the_cells_in_reach_are_those_of_relaxing() {
    let mut rng = Rng::with_seed(4);
    let far = [(0, 64), (0, isize::MIN), (1, -3), (0, 0), (isize::MAX, 0), (-1, 0)];
    for size in sizes().chain([Size::new(60, 50)]) {
        for moves in [&SIDES[..], &SIDES_AND_CORNERS, &ONE_WAY_JUMPS, &[(0, 1), (1, 0)], &far, &[]]
        {
            let density = rng.u8(50..=100);
            let is_open = Grid::from_fn(size, |_| rng.u8(..100) < density);
            let sources = Vec::from_iter(size.positions().filter(|_| rng.usize(..size.area()) < 2));
            let plain = relaxed(size, &sources, moves, |_, to| is_open[to].then_some(1));
            let found = is_open.distances(sources.clone(), moves, |&it| it);
            assert_eq!(Grid::from_fn(size, |pos| found.get(pos).map(|it| it as usize)), plain);
            assert!(size.positions().all(|pos| found[pos] == found.get(pos).unwrap_or(u32::MAX)));
            assert_eq!(found.get(Pos::new(0, size.cols)), None);
            assert_eq!(is_open.reach(sources, moves, |&it| it), plain.map(Option::is_some));
        }
    }
}

type State = (Pos, Dir, usize);
type Edges = HashMap<State, Vec<(State, u64)>>;

/// Random steps between the states of a board, with costs of up to that many `bits`.
fn random_edges(size: Size, bits: Option<u32>, rng: &mut Rng) -> (Vec<State>, Edges) {
    let facings = |pos| Dir::ALL.into_iter().flat_map(move |dir| [(pos, dir, 0), (pos, dir, 1)]);
    let states = Vec::from_iter(size.positions().flat_map(facings));
    let mut edges = Edges::new();
    for &from in &states {
        let mut cost = || bits.map_or(1, |bits| rng.u64(..1 << bits) >> rng.u32(..=bits));
        let costs = [cost(), cost(), cost()];
        let ends =
            (0..rng.usize(..4)).map(|index| (states[rng.usize(..states.len())], costs[index]));
        edges.insert(from, ends.collect());
    }
    (states, edges)
}

/// Checks each method of a search against relaxed distances. Each use of `$search` makes a new one.
macro_rules! check_search {
    ($search:expr, $states:ident, $edges:ident, $sources:ident) => {
        check_search!($search, $states, $edges, $sources, |_| 0);
    };
    ($search:expr, $states:ident, $edges:ident, $sources:ident, $start:expr) => {
        let starts = $sources.iter().map(|&it| (it, $start(it))).filter(|it| it.1 < u64::MAX);
        let mut best: HashMap<_, u64> = starts.collect();
        let mut changed = Vec::from_iter(best.keys().copied());
        while !changed.is_empty() {
            for from in std::mem::take(&mut changed) {
                for &(to, cost) in &$edges[&from] {
                    if best.get(&to).map_or(true, |&old| best[&from] + cost < old) {
                        best.insert(to, best[&from] + cost);
                        changed.push(to);
                    }
                }
            }
        }
        let visits = Vec::from_iter($search.states());
        assert!(visits.len() == best.len() && visits.windows(2).all(|it| it[0].1 <= it[1].1));
        assert_eq!(HashMap::from_iter(visits), best);
        let distances = $search.distances();
        assert!($states.iter().all(|state| distances.get(*state) == best.get(state).copied()));

        let is_goal = |state: (_, _, _)| Some(state.0) == $states.last().map(|it| it.0);
        let nearest = best.iter().filter(|it| is_goal(*it.0)).map(|it| *it.1).min();
        assert_eq!($search.distance_to(is_goal), nearest);
        let path = $search.path_to(is_goal).unwrap_or_default();
        assert_eq!(path.last().filter(|it| is_goal(it.0)).map(|it| it.1), nearest);
        assert!(path.iter().take(1).all(|it| $sources.contains(&it.0) && it.1 == $start(it.0)));
        assert!(path.windows(2).all(|it| $edges[&it[0].0].contains(&(it[1].0, it[1].1 - it[0].1))));
    };
}

#[test]
fn searches_over_states_find_the_least_distances_and_their_paths() {
    let mut rng = Rng::with_seed(5);
    for (size, bits) in
        sizes().step_by(3).flat_map(|size| [None, Some(1), Some(13), Some(56)].map(|it| (size, it)))
    {
        let (states, edges) = random_edges(size, bits, &mut rng);
        let sources = Vec::from_iter((0..3).filter_map(|_| rng.choice(&states).copied()));
        let space = (size, Dir::ALL, 2);
        let weighted = || {
            dijkstra(space, sources.clone(), |from, _, next| {
                edges[&from].iter().for_each(|&(to, cost)| next.push(to, cost));
            })
        };
        check_search!(weighted(), states, edges, sources);
        let start = |(pos, dir, _): State| [0, 9, pos.col as u64 * 999, u64::MAX][dir as usize];
        let starts = || sources.iter().map(|&it| (it, start(it)));
        let uneven = || dijkstra_from(space, starts(), |from, _, next| next.extend(&edges[&from]));
        check_search!(uneven(), states, edges, sources, start);
        let hashed =
            || dijkstra_hashed(sources.clone(), |from, _, next| next.extend(&edges[&from]));
        check_search!(hashed(), states, edges, sources);
        if bits.is_none() {
            let hashed = || {
                bfs_hashed(sources.clone(), |from, _, next| {
                    next.extend(edges[&from].iter().map(|edge| edge.0));
                })
            };
            check_search!(hashed(), states, edges, sources);
            let plain = || {
                bfs(space, sources.clone(), |from, _, next| {
                    next.extend(edges[&from].iter().map(|edge| edge.0));
                })
            };
            check_search!(plain(), states, edges, sources);
        }
    }
}

/// The smallest space is a vector from the start, the next ones change to it during the search, and
/// the largest never does.
#[test]
fn searches_agree_with_a_hash_map_however_sparse_the_space_is() {
    let mut rng = Rng::with_seed(6);
    for bits in [10, 14, 17, 20, 22, 50] {
        let states = Vec::from_iter((0..3000).map(|_| (rng.usize(..1 << bits), -7, 255)));
        let mut edges = HashMap::new();
        for &from in &states {
            edges.insert(from, [0; 3].map(|_| (states[rng.usize(..3000)], rng.u64(..100))));
        }
        let (space, sources) = ((1 << bits, -7..-6, 255..=255_u8), states[..2].to_vec());
        let weighted = || {
            dijkstra(space.clone(), sources.clone(), |from, _, next| {
                edges[&from].iter().for_each(|&(to, cost)| next.push(to, cost));
            })
        };
        check_search!(weighted(), states, edges, sources);
        edges.values_mut().flatten().for_each(|edge| edge.1 = 1);
        let plain = || {
            bfs(space.clone(), sources.clone(), |from, _, next| {
                edges[&from].iter().for_each(|&(to, _)| next.push(to));
            })
        };
        check_search!(plain(), states, edges, sources);
    }
}

#[test]
fn a_range_is_a_space_up_to_the_ends_of_its_type() {
    let bytes = bfs(0..=255_u8, [0], |at, _, next| next.push(at.wrapping_sub(1))).distances();
    assert_eq!((bytes[255], bytes[1]), (1, 255));
    let step = |at: i64| if at == 0 { i64::MAX } else { i64::MIN };
    let all = dijkstra(i64::MIN..=i64::MAX, [0], |at, _, next| next.push(step(at), 2));
    assert!(all.states().eq([(0, 0), (i64::MAX, 2), (i64::MIN, 4)]));
    let all = bfs(0..=u64::MAX, [0], |at, _, next| next.push(!at)).distances();
    assert_eq!([0, u64::MAX, 1].map(|it| all.get(it)), [Some(0), Some(1), None]);

    let (low, high) = (3, -3);
    assert_eq!(UnionFind::new(low..high).count() + UnionFind::new((9, low..=high)).count(), 0);
    assert_eq!(bfs(low..low, None, |_, _, _| {}).states().count(), 0);
    let mut sets = UnionFind::new((-128..=127_i8, high..low));
    assert!(sets.union((-128, -3), (127, 2)) && !sets.same((-128, -3), (127, 1)));
    assert_eq!(sets.count(), 256 * 6 - 1);
}

#[test]
#[should_panic(expected = "the state (0, -3) is outside its space")]
fn a_state_below_its_range_is_named() {
    bfs((1, -2..2), [(0, 0)], |(_, at), _, next| next.push((0, at - 1))).distances();
}

#[test]
fn hashed_states_need_not_be_copied_and_may_share_a_hash() {
    #[derive(Clone, PartialEq, Eq)]
    struct Word(String);
    impl std::hash::Hash for Word {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }
    let word = |text: &str| Word(text.into());
    let search = bfs_hashed([word("")], |Word(text), length, next| {
        next.extend(["a", "b"].iter().filter(|_| length < 7).map(|it| Word(text.clone() + it)));
    });
    let distances = search.distances();
    assert_eq!((distances[&word("abbabba")], distances.get(word("abc"))), (7, None));
}

#[test]
fn a_short_search_takes_little_memory_on_a_large_board() {
    let (size, start) = (Size::new(1000, 1000), Pos::new(500, 500));
    let counted = allocation_counter::measure(|| {
        let search = dijkstra(size, [start], |pos, _, next| {
            size.steps(pos, &SIDES).for_each(|to| next.push(to, 1));
        });
        assert_eq!(search.path_to(|pos| pos == start + (1, 2)).map(|path| path.len()), Some(4));
    });
    assert!(counted.bytes_max < 10_000, "{counted:?}");
}

#[test]
#[should_panic(expected = "too many states")]
fn a_space_whose_count_overflows_is_refused() {
    bfs((1 << 40, 1 << 40), [(0, 0)], |_, _, _| {}).distances();
}

#[test]
fn successors_see_the_distance_so_far() {
    let search =
        bfs(99, [1], |state, distance, next| next.push((state + distance as usize + 1) % 99));
    assert!(search.states().take(4).eq([(1, 0), (2, 1), (4, 2), (7, 3)]));
    let search =
        dijkstra(4, [0], |state, distance, next| next.push((state + 1).min(3), distance + 1));
    assert!(search.states().eq([(0, 0), (1, 1), (2, 3), (3, 7)]));
}

#[test]
fn the_largest_distance_is_not_in_reach() {
    let search = || dijkstra(2, [0], |_, _, next| next.push(1, u64::MAX));
    assert_eq!((search().distances().get(1), search().distance_to(|it| it == 1)), (None, None));
}

#[test]
#[should_panic(expected = "a distance overflows")]
fn a_distance_that_overflows_is_never_returned() {
    dijkstra(3, [0], |state, _, next| next.push(state + 1, 1 << 63)).distance_to(|it| it == 2);
}

#[test]
#[should_panic(expected = "outside its space")]
fn a_state_out_of_range_is_not_taken_for_another() {
    bfs((Size::new(2, 2), 2), [(Pos::new(0, 0), 0)], |(pos, _), _, next| next.push((pos, 2)))
        .distances();
}

#[test]
#[should_panic(expected = "reverse is not among the moves")]
fn components_need_moves_that_lead_both_ways() {
    Grid::filled(Size::new(2, 2), ()).components(&ONE_WAY_JUMPS, |_| true);
}

#[test]
fn a_checkerboard_takes_a_few_bytes_a_cell() {
    let board = Grid::from_fn(Size::new(500, 500), |pos| (pos.row + pos.col) % 2 == 0);
    let counted = allocation_counter::measure(|| {
        assert_eq!(board.components(&SIDES, |&it| it).count(), 125_000);
    });
    assert!(counted.bytes_max < 3 * 250_000, "{counted:?}");
}

#[test]
fn a_union_find_agrees_with_relabelling() {
    let mut rng = Rng::with_seed(7);
    for size in sizes().filter(|size| (1..400).contains(&size.area())) {
        let (mut sets, mut labels) = (UnionFind::new(size), Grid::from_fn(size, |pos| pos));
        for _ in 0..size.area() {
            let [a, b, c] =
                [0; 3].map(|_| Pos::new(rng.usize(..size.rows), rng.usize(..size.cols)));
            let (kept, gone) = (labels[a], labels[b]);
            assert_eq!(sets.union(a, b), kept != gone);
            labels.iter_mut().filter(|it| **it == gone).for_each(|it| *it = kept);
            assert_eq!(sets.same(a, c), labels[c] == kept);
            assert_eq!(sets.size(c), labels.find_all(labels[c]).count());
            assert_eq!(sets.count(), labels.cells().filter(|&(pos, &label)| pos == label).count());
            let root = sets.find(c);
            assert_eq!(labels[root / size.cols][root % size.cols], labels[c]);
        }
    }
}

#[test]
#[should_panic(expected = "2147483648 states are too many")]
fn a_union_find_refuses_a_huge_space() {
    UnionFind::new(1 << 31);
}
