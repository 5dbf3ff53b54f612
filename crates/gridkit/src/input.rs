//! From bytes to values, in layers: `source`, `cursor`, `scanner`, and then each kind of value.

mod cursor;
mod error;
mod legend;
mod lines;
mod number;
mod rows;
mod scanner;
mod source;
mod values;

pub use error::InputError;
pub use legend::Legend;
pub use number::Number;
pub use scanner::Scanner;

type Result<T> = std::result::Result<T, InputError>;
