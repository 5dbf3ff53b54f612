//! Standard input as a file, which can be read while the solution holds the lock of `stdin()`.

use std::fs::File;

#[cfg(unix)]
pub fn duplicate() -> Option<File> {
    std::os::fd::AsFd::as_fd(&std::io::stdin()).try_clone_to_owned().ok().map(File::from)
}

#[cfg(not(unix))]
pub fn duplicate() -> Option<File> {
    None
}
