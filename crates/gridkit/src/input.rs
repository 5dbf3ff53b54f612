//! From bytes to values, in layers: `buffer`, `cursor`, then `scanner` and `rows`.

mod buffer;
mod cursor;
mod error;
mod legend;
mod rows;
mod scanner;
mod utf16;

pub use error::InputError;
pub use legend::Legend;
pub use scanner::Scanner;
