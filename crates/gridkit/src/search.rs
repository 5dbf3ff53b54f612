//! Shortest paths and connected regions. Nothing here recurses, so no board is too large for the
//! stack.
//!
//! The general searches run over *states*, such as a cell together with a facing:
//!
//! - [`space`] gives each possible state an index, and [`table`] stores a number for each index.
//! - [`mod@bfs`] and [`mod@dijkstra`] are the two algorithms. They differ only in their queues, so
//!   [`traversal`] has the methods that run either one.
//! - [`hashed`] runs the same two over states that have no space, which [`interner`] numbers.
//! - [`union_find`] keeps disjoint sets of states.
//!
//! Where a state is just a cell, the methods of a [`Grid`](crate::Grid) are faster. They put the
//! board in one long row, as [`numbering`] describes, so that every move is one addition:
//!
//! - [`board_distances`] has a number for each cell, with or without costs.
//! - [`reach`] and [`components`] have a bit for each cell, in a [`mask`], and take 64 at a time.

mod bfs;
mod board_distances;
mod bucket_queue;
mod components;
mod dijkstra;
mod distances;
mod hashed;
mod interner;
mod mask;
mod numbering;
mod radix_heap;
mod reach;
mod space;
mod table;
mod traversal;
mod tree;
mod union_find;

pub use self::bfs::{bfs, Steps};
pub use self::board_distances::BoardDistances;
pub use self::components::Components;
pub use self::dijkstra::{dijkstra, dijkstra_from, WeightedSteps};
pub use self::distances::Distances;
pub use self::hashed::{bfs_hashed, dijkstra_hashed, HashedDistances, HashedSearch, HashedSteps};
pub use self::space::Space;
pub use self::traversal::{Frontier, Search};
pub use self::union_find::UnionFind;
