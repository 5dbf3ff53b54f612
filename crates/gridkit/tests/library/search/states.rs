//! The general searches on random graphs, against relaxing every edge until nothing changes.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use fastrand::Rng;
use gridkit::{bfs, bfs_hashed, dijkstra, dijkstra_from, dijkstra_hashed, Dir, Pos, Size, SIDES};

use super::sizes;

struct Graph<State> {
    states: Vec<State>,
    /// The successors of each state, with their costs.
    edges: HashMap<State, Vec<(State, u64)>>,
    /// The sources, with the distances that they start at.
    starts: Vec<(State, u64)>,
    goals: Vec<State>,
    /// The right distances, once a check has asked for them.
    distances: OnceCell<HashMap<State, u64>>,
}

impl<State: Copy + Debug + Eq + Hash> Graph<State> {
    /// Up to four edges leave each state. Five states are sources, and the last eight are goals.
    fn random(states: Vec<State>, rng: &mut Rng, cost: impl Fn(&mut Rng) -> u64) -> Self {
        let mut edges = HashMap::new();
        for &from in &states {
            let count = rng.usize(..=4);
            let edge = |_| (states[rng.usize(..states.len())], cost(rng));
            edges.insert(from, (0..count).map(edge).collect());
        }
        let starts = (0..5).filter_map(|_| rng.choice(&states)).map(|&state| (state, 0)).collect();
        let goals = states.iter().rev().take(8).copied().collect();
        Self { states, edges, starts, goals, distances: OnceCell::new() }
    }

    fn sources(&self) -> impl Iterator<Item = State> + '_ {
        self.starts.iter().map(|&(source, _)| source)
    }

    fn successors(&self, from: State) -> impl Iterator<Item = State> + '_ {
        self.edges[&from].iter().map(|&(to, _)| to)
    }

    fn relaxed_distances(&self) -> &HashMap<State, u64> {
        self.distances.get_or_init(|| self.relax())
    }

    fn relax(&self) -> HashMap<State, u64> {
        let mut best = HashMap::new();
        let mut offers = self.starts.clone();
        while !offers.is_empty() {
            for (state, distance) in std::mem::take(&mut offers) {
                if distance < best.get(&state).copied().unwrap_or(u64::MAX) {
                    best.insert(state, distance);
                    offers
                        .extend(self.edges[&state].iter().map(|&(to, cost)| (to, distance + cost)));
                }
            }
        }
        best
    }

    fn assert_visits(&self, visits: &[(State, u64)]) {
        self.assert_lists(visits);
        for ((_, earlier), (_, later)) in visits.iter().zip(visits.iter().skip(1)) {
            assert!(earlier <= later);
        }
    }

    fn assert_distances(&self, get: impl Fn(State) -> Option<u64>) {
        let best = self.relaxed_distances();
        for state in &self.states {
            assert_eq!(get(*state), best.get(state).copied());
        }
    }

    fn assert_lists(&self, reached: &[(State, u64)]) {
        let best = self.relaxed_distances();
        assert_eq!(reached.len(), best.len());
        assert_eq!(HashMap::from_iter(reached.iter().copied()), *best);
    }

    fn distance_to_a_goal(&self) -> Option<u64> {
        let best = self.relaxed_distances();
        self.goals.iter().filter_map(|goal| best.get(goal)).min().copied()
    }

    fn assert_path(&self, path: Option<Vec<(State, u64)>>) {
        assert_eq!(path.is_some(), self.distance_to_a_goal().is_some());
        let Some(path) = path else { return };

        let (last, length) = path[path.len() - 1];
        assert!(self.starts.contains(&path[0]));
        assert!(self.goals.contains(&last));
        assert_eq!(Some(length), self.distance_to_a_goal());
        for (&(from, before), &(to, after)) in path.iter().zip(&path[1..]) {
            assert!(self.edges[&from].contains(&(to, after - before)));
        }
    }
}

/// Checks each way to run a search. `$search` is evaluated anew for each. This is a macro because
/// the hashed searches share their methods with the others, but no trait.
macro_rules! assert_solves {
    ($graph:ident, $search:expr) => {
        $graph.assert_visits(&Vec::from_iter($search.states()));

        let distances = $search.distances();
        $graph.assert_distances(|state| distances.get(state));
        $graph.assert_lists(&Vec::from_iter(distances.iter()));

        let is_goal = |state| $graph.goals.contains(&state);
        assert_eq!($search.distance_to(is_goal), $graph.distance_to_a_goal());
        $graph.assert_path($search.path_to(is_goal));
    };
}

/// A state on a board is a cell, a facing, and 0 or 1.
type BoardState = (Pos, Dir, usize);

fn board_graphs(cost: impl Fn(&mut Rng) -> u64) -> Vec<(Size, Graph<BoardState>)> {
    let mut rng = Rng::with_seed(5);
    let mut graphs = Vec::new();
    for size in sizes().step_by(3) {
        let mut states = Vec::new();
        for pos in size.positions() {
            for dir in Dir::ALL {
                states.extend([(pos, dir, 0), (pos, dir, 1)]);
            }
        }
        graphs.push((size, Graph::random(states, &mut rng, &cost)));
    }
    graphs
}

/// Graphs whose costs are all 1, and graphs with costs of every magnitude up to 1, 13 and 56 bits.
fn weighted_board_graphs() -> Vec<(Size, Graph<BoardState>)> {
    let mut graphs = board_graphs(|_| 1);
    for bits in [1, 13, 56] {
        graphs.extend(board_graphs(|rng| rng.u64(..1 << bits) >> rng.u32(..=bits)));
    }
    graphs
}

#[test]
fn bfs_finds_the_fewest_steps() {
    for (size, graph) in board_graphs(|_| 1) {
        assert_solves!(
            graph,
            bfs((size, Dir::ALL, 2), graph.sources(), |from, _, next| {
                next.extend(graph.successors(from));
            })
        );
    }
}

#[test]
fn a_hashed_bfs_finds_the_fewest_steps() {
    for (_, graph) in board_graphs(|_| 1) {
        assert_solves!(
            graph,
            bfs_hashed(graph.sources(), |from, _, next| next.extend(graph.successors(from)))
        );
    }
}

#[test]
fn dijkstra_finds_the_least_costs() {
    for (size, graph) in weighted_board_graphs() {
        assert_solves!(
            graph,
            dijkstra((size, Dir::ALL, 2), graph.sources(), |from, _, next| {
                for &(to, cost) in &graph.edges[&from] {
                    next.push(to, cost);
                }
            })
        );
    }
}

#[test]
fn a_hashed_dijkstra_finds_the_least_costs() {
    for (_, graph) in weighted_board_graphs() {
        assert_solves!(
            graph,
            dijkstra_hashed(graph.sources(), |from, _, next| next.extend(&graph.edges[&from]))
        );
    }
}

#[test]
fn sources_may_start_at_different_distances() {
    for (size, mut graph) in weighted_board_graphs() {
        for ((pos, dir, _), distance) in &mut graph.starts {
            *distance = [0, 9, pos.col as u64 * 999, u64::MAX][*dir as usize];
        }
        assert_solves!(
            graph,
            dijkstra_from((size, Dir::ALL, 2), graph.starts.clone(), |from, _, next| {
                next.extend(&graph.edges[&from]);
            })
        );
    }
}

/// The smallest of these spaces has a vector as its table from the start. The next ones change to a
/// vector during the search, and the largest never does.
const SPARSE_SPACES: [usize; 6] = [1 << 10, 1 << 14, 1 << 17, 1 << 20, 1 << 22, 1 << 50];

fn sparse_graph(count: usize, cost: impl Fn(&mut Rng) -> u64) -> Graph<(usize, i32, u8)> {
    let mut rng = Rng::with_seed(6);
    let states = (0..4000).map(|_| (rng.usize(..count), -7, 255)).collect();
    let graph = Graph::random(states, &mut rng, cost);
    assert!(graph.relaxed_distances().len() > 500, "the sources reach too little");
    graph
}

#[test]
fn bfs_is_right_however_sparse_its_space_is() {
    for count in SPARSE_SPACES {
        let graph = sparse_graph(count, |_| 1);
        assert_solves!(
            graph,
            bfs((count, -7..-6, 255..=255), graph.sources(), |from, _, next| {
                for to in graph.successors(from) {
                    next.push(to);
                }
            })
        );
    }
}

#[test]
fn dijkstra_is_right_however_sparse_its_space_is() {
    for count in SPARSE_SPACES {
        let graph = sparse_graph(count, |rng| rng.u64(..100));
        assert_solves!(
            graph,
            dijkstra((count, -7..-6, 255..=255), graph.sources(), |from, _, next| {
                next.extend(&graph.edges[&from]);
            })
        );
    }
}

#[test]
fn distances_are_listed_in_order_however_sparse_the_space_is() {
    for count in SPARSE_SPACES {
        let graph = sparse_graph(count, |_| 1);
        let search = bfs((count, -7..-6, 255..=255), graph.sources(), |from, _, next| {
            next.extend(graph.successors(from));
        });

        let mut expected = Vec::from_iter(graph.relax());
        expected.sort();
        assert!(search.distances().iter().eq(expected));
    }
}

#[test]
fn a_hashed_state_that_is_pushed_out_of_reach_is_not_listed() {
    let search = dijkstra_hashed(["start"], |state, _, next| {
        if state == "start" {
            next.extend([("far", u64::MAX), ("near", 2)]);
        }
    });
    assert!(search.distances().iter().eq([("start", 0), ("near", 2)]));
}

#[test]
fn hashed_states_need_not_be_copied_and_may_share_a_hash() {
    #[derive(Clone, PartialEq, Eq)]
    struct Word(String);
    impl Hash for Word {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }

    let word = |text: &str| Word(text.into());
    let search = bfs_hashed([word("")], |Word(text), length, next| {
        if length < 7 {
            next.extend(["a", "b"].map(|letter| Word(text.clone() + letter)));
        }
    });
    let distances = search.distances();
    assert_eq!(distances[&word("abbabba")], 7);
    assert_eq!(distances.get(word("abc")), None);
}

#[test]
fn a_path_of_a_million_cells_needs_no_stack() {
    let size = Size::new(1, 1_000_000);
    let search = bfs(size, [Pos::new(0, 0)], |pos, _, next| next.extend(size.steps(pos, &SIDES)));
    assert_eq!(search.path_to(|pos| pos == size.last()).map(|path| path.len()), Some(1_000_000));
}

#[test]
fn a_short_search_takes_little_memory_on_a_large_board() {
    let size = Size::new(1000, 1000);
    let start = Pos::new(500, 500);
    let memory = allocation_counter::measure(|| {
        let search = dijkstra(size, [start], |pos, _, next| {
            next.extend(size.steps(pos, &SIDES).map(|to| (to, 1)));
        });
        assert_eq!(search.path_to(|pos| pos == start + (1, 2)).map(|path| path.len()), Some(4));
    });
    assert!(memory.bytes_max < 10_000, "{memory:?}");
}

#[test]
fn the_closure_of_bfs_sees_the_distance_so_far() {
    let search =
        bfs(99, [1], |state, distance, next| next.push((state + distance as usize + 1) % 99));
    assert!(search.states().take(4).eq([(1, 0), (2, 1), (4, 2), (7, 3)]));
}

#[test]
fn the_closure_of_dijkstra_sees_the_distance_so_far() {
    let search =
        dijkstra(4, [0], |state, distance, next| next.push((state + 1).min(3), distance + 1));
    assert!(search.states().eq([(0, 0), (1, 1), (2, 3), (3, 7)]));
}

#[test]
fn the_largest_distance_is_not_in_reach() {
    let search = || dijkstra(2, [0], |_, _, next| next.push(1, u64::MAX));
    assert_eq!(search().distances().get(1), None);
    assert_eq!(search().distance_to(|state| state == 1), None);
}

#[test]
#[should_panic(expected = "a distance overflows")]
fn a_distance_that_overflows_is_never_returned() {
    dijkstra(3, [0], |state, _, next| next.push(state + 1, 1 << 63))
        .distance_to(|state| state == 2);
}
