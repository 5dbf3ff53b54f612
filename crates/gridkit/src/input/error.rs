//! Why input was refused.

use std::fmt;

/// Input that was refused or could not be read. It prints as one line, which says where and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(pub(crate) String);

pub type Result<T> = std::result::Result<T, InputError>;

impl fmt::Display for InputError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for InputError {}
