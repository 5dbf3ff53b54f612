//! A large stack for deep recursion. Only a new thread can be given one.

use std::panic::resume_unwind;
use std::thread;

use crate::stdio::flush_stdout;

/// The address space that must be left beside the stack, for the solution to allocate from.
const HEAP_ROOM: usize = 128 << 20;

/// Runs `work` on a new thread with a stack of `mebibytes`. If the system grants no such thread,
/// `work` runs on this one.
pub fn on_stack<T: Send>(mebibytes: usize, work: impl FnOnce() -> T + Send) -> T {
    let bytes = mebibytes.saturating_mul(1 << 20);

    // Each thread has its own buffer for output, so each flushes before the other goes on.
    flush_stdout();

    // A thread that fails to start drops its closure. So the thread only borrows `work`.
    let mut work = Some(work);
    let mut run_once = || {
        let result = work.take().expect("it runs only once")();
        flush_stdout();
        result
    };

    let on_thread = thread::scope(|scope| {
        // Windows would commit the memory of this probe at once, and a judge would count it as used.
        if cfg!(unix) && !can_reserve(bytes.saturating_add(HEAP_ROOM)) {
            return None;
        }
        let builder = thread::Builder::new().stack_size(bytes);
        let worker = builder.spawn_scoped(scope, &mut run_once).ok()?;
        Some(worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    });
    on_thread.unwrap_or_else(run_once)
}

/// Whether `bytes` of address space are free.
fn can_reserve(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_reserved = probe.try_reserve_exact(bytes).is_ok();
    // The optimiser would drop an allocation that nothing uses.
    std::hint::black_box(probe);
    is_reserved
}
