//! Prints answers.

mod digits;
mod joined;
mod print;
mod writer;

pub use self::joined::{lines, words, Joined};
pub use self::print::Print;
pub use self::writer::Writer;
