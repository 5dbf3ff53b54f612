//! Measures the time and the memory that processes have taken.

use std::fs;
use std::time::Duration;

/// In `/proc/ID/stat`, this many fields stand between the name of the process and its times.
const FIELDS_BEFORE_TIMES: usize = 11;

/// The times are those in user mode and in the kernel, of the process and then of its children.
const TIME_FIELDS: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Time on a processor, over all threads and children.
    pub time: Duration,
    /// The most resident bytes that any one process has had at once.
    pub memory: u64,
}

impl Usage {
    /// The usage of `processes` that are still running. Outside Linux, it is always zero.
    ///
    /// A parent must come before its child. Otherwise a child that ends meanwhile could count twice.
    pub fn so_far(processes: impl IntoIterator<Item = u32>) -> Self {
        let mut usage = Self::default();
        for id in processes {
            usage.time += time_so_far(id).unwrap_or_default();
            usage.memory = usage.memory.max(peak_so_far(id).unwrap_or_default());
        }
        usage
    }

    /// The usage of a child that has `ended`.
    pub fn of_ended(ended: &wait4::ResUse) -> Self {
        Self { time: ended.rusage.utime + ended.rusage.stime, memory: ended.rusage.maxrss }
    }

    /// The longer of the two times, with the higher of the two peaks.
    pub fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}

/// The time of a process, with that of the children that it has waited for.
fn time_so_far(id: u32) -> Option<Duration> {
    #[cfg(unix)]
    let ticks_a_second = rustix::param::clock_ticks_per_second();
    #[cfg(windows)]
    let ticks_a_second = 1;

    // The name of the process stands in brackets, and may itself hold brackets and spaces.
    let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
    let after_name = String::from_utf8_lossy(stat.rsplit(|&byte| byte == b')').next()?);
    let times = after_name.split_whitespace().skip(FIELDS_BEFORE_TIMES).take(TIME_FIELDS);
    let ticks: u64 = times.flat_map(str::parse::<u64>).sum();
    Some(Duration::from_millis(1000 * ticks / ticks_a_second))
}

fn peak_so_far(id: u32) -> Option<u64> {
    let status = fs::read(format!("/proc/{id}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    let kibibytes: u64 = field.trim().parse().ok()?;
    Some(kibibytes << 10)
}
