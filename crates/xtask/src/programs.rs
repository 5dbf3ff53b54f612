//! The programs that the commands build and run.

pub mod backtrace;
pub mod flat_file;
pub mod generator;
pub mod helper;
pub mod overflows;
pub mod side_by_side;
