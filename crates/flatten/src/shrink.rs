//! The third stage: leaves out what the solution does not need.

mod compact;
mod dead_code;
mod imports;
mod reachability;

pub use compact::compact;
pub use dead_code::remove_dead_code;
pub use reachability::remove_unreachable;
