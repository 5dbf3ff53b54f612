//! Prints answers.

mod buffer;
mod digits;
mod print;
mod writer;

pub use self::print::Print;
pub use self::writer::Writer;
