//! Parts of what the commands tell the user.

pub mod list;
pub mod shell;
pub mod warnings;
