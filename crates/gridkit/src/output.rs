//! The [`Writer`], which prints answers much faster than `println!` does.
//!
//! `print` turns values into bytes, with `digits` for integers. The bytes gather in a `buffer`, and
//! `writer` decides when that is sent.

mod buffer;
mod digits;
mod print;
mod writer;

pub use self::print::Print;
pub use self::writer::Writer;
