//! Shortest paths and connected regions. Nothing recurses, so no board is too large for the stack.

mod bfs;
mod board_distances;
mod components;
mod dijkstra;
mod distances;
mod hashed;
mod interner;
mod mask;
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
