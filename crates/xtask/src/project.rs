//! What the flattener needs to know about the user's project.

mod compiler;
mod dependencies;
mod lints;

pub use compiler::Compiler;
pub use dependencies::Dependencies;
