//! Reads values from bytes.
//!
//! The files here are a small reader that is right on judges' data. The module `checks` is a layer
//! over it, which refuses what breaks the solution's limits and says where and why. The feature
//! `lean` leaves that layer out, along with each statement that calls it.

#![cfg_attr(feature = "lean", allow(unused_variables))]

mod boards;
mod buffer;
mod bulk;
#[cfg(not(feature = "lean"))]
mod checks;
mod error;
mod legend;
mod lines;
mod number;
mod scanner;
mod values;

pub use self::error::InputError;
pub use self::legend::Legend;
pub use self::number::Number;
pub use self::scanner::Scanner;

type Result<T> = std::result::Result<T, InputError>;
