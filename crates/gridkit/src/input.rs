//! Reads values from bytes.
//!
//! The files here are a small reader that is right on judges' data. The module `checks` is a layer
//! over it, which refuses what breaks the solution's limits and says where and why. The feature
//! `lean` swaps that layer for `no_checks`, which has the same calls and does the least it can.

mod boards;
mod buffer;
mod bulk;
#[cfg(not(feature = "lean"))]
mod checks;
mod error;
mod legend;
mod lines;
#[cfg(feature = "lean")]
mod no_checks;
mod number;
mod readable;
mod scanner;
mod values;

pub use self::error::InputError;
pub use self::legend::Legend;
#[cfg(feature = "lean")]
use self::no_checks as checks;
pub use self::number::Number;
pub use self::readable::Readable;
pub use self::scanner::Scanner;

type Result<T> = std::result::Result<T, InputError>;
