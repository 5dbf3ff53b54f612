//! Reads values from bytes.
//!
//! One reader decides what is accepted, in the full and in the lean form alike. The forms differ
//! only in how they implement `Diagnostics`, which says where and why input was refused.

mod bits;
mod blanks;
mod boards;
mod buffer;
mod bulk;
mod diagnostics;
mod error;
mod legend;
mod lines;
mod list;
mod number;
mod readable;
mod rows;
mod scanner;
mod values;

pub use self::error::InputError;
pub use self::legend::Legend;
pub use self::number::Number;
pub use self::readable::Readable;
pub use self::scanner::Scanner;
