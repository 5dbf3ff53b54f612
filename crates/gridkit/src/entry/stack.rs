//! A large stack for deep recursion.

use std::thread;

use crate::stdio::flush_stdout;

/// Runs `work` on a new thread with that much stack, or else on this one.
pub fn on_stack<T: Send>(mebibytes: usize, work: impl FnOnce() -> T + Send) -> T {
    let bytes = mebibytes.saturating_mul(1 << 20);
    let mut work = Some(work);
    let mut run_once = || (work.take().expect("it runs only once")(), flush_stdout()).0;
    // Each thread has its own buffer for output.
    flush_stdout();
    let on_thread = thread::scope(|scope| {
        // A stack that just fits would leave the solution no address space to allocate from.
        // Windows would commit the probe at once, and a judge would count it as memory.
        if cfg!(unix) {
            let mut probe = Vec::<u8>::new();
            probe.try_reserve_exact(bytes.saturating_add(128 << 20)).ok()?;
            drop(std::hint::black_box(probe));
        }
        let worker = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, &mut run_once);
        Some(worker.ok()?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    on_thread.unwrap_or_else(run_once)
}
