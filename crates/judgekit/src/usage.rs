//! The time and the memory that processes have taken.

use std::fs;
use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Time on a processor, over all threads and children.
    pub time: Duration,
    /// The most resident bytes that any one process has had at once.
    pub memory: u64,
}

impl Usage {
    /// Of processes that are running. Only Linux tells. A parent must come before its child, or a
    /// child that ends meanwhile could count twice.
    pub fn so_far(processes: impl Iterator<Item = u32>) -> Self {
        processes.fold(Self::default(), |sum, id| Self {
            time: sum.time + time_so_far(id).unwrap_or_default(),
            memory: sum.memory.max(peak_so_far(id).unwrap_or(0)),
        })
    }

    pub fn of_ended(used: &wait4::ResUse) -> Self {
        Self { time: used.rusage.utime + used.rusage.stime, memory: used.rusage.maxrss }
    }

    pub fn max(self, other: Self) -> Self {
        Self { time: self.time.max(other.time), memory: self.memory.max(other.memory) }
    }
}

/// With the time of the children that the process has waited for.
fn time_so_far(process: u32) -> Option<Duration> {
    #[cfg(unix)]
    let ticks_a_second = rustix::param::clock_ticks_per_second();
    #[cfg(windows)]
    let ticks_a_second = 1;
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    // The name, in brackets, may hold anything. After it, fields 12 to 15 are the times.
    let fields = String::from_utf8_lossy(stat.rsplit(|&byte| byte == b')').next()?);
    let ticks: u64 = fields.split_whitespace().skip(11).take(4).flat_map(str::parse::<u64>).sum();
    Some(Duration::from_millis(1000 * ticks / ticks_a_second))
}

fn peak_so_far(process: u32) -> Option<u64> {
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    Some(field.trim().parse::<u64>().ok()? << 10)
}
