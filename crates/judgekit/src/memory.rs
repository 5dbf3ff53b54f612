//! A run's peak of resident memory.

use std::{fmt, fs};

/// The most memory that any one process of a run had at once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Peak {
    /// Too little to tell apart from the bytes that the run inherited.
    AtMost(u64),
    /// That many bytes.
    Exactly(u64),
}

impl Peak {
    /// Linux starts a child's peak at that of its parent, which is `inherited`.
    pub(crate) fn new(reported: u64, inherited: u64) -> Self {
        // The kernel counts pages in batches, so the two figures can differ a little.
        let floor = if inherited == 0 { 0 } else { inherited + (1 << 20) };
        match reported > floor {
            true => Self::Exactly(reported),
            false => Self::AtMost(floor),
        }
    }
}

impl fmt::Display for Peak {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&match *self {
            Self::Exactly(bytes) => format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
            Self::AtMost(0) => String::new(),
            Self::AtMost(bytes) => format!("<{} MiB", bytes.div_ceil(1 << 20)),
        })
    }
}

/// Lowers this process's peak to what it holds now, and returns that. Its next child inherits it.
pub fn reset_own_peak() -> u64 {
    if cfg!(target_os = "linux") {
        let _ = fs::write("/proc/self/clear_refs", "5");
    }
    peak_so_far(std::process::id())
}

/// The peak of a running process, in bytes. It is 0 outside Linux.
pub fn peak_so_far(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    field.and_then(|kibibytes| kibibytes.trim().parse().ok()).unwrap_or(0) << 10
}
