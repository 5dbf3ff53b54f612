//! The two calls of the C library that have no safe wrapper.

#![allow(unsafe_code)]

/// Whether this process was started with `signal` ignored.
pub fn ignores(signal: i32) -> bool {
    // SAFETY: All zeros is a valid `sigaction`. With no new action, the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes all threads share one heap. By default, glibc reserves 64 MiB of address space for each
/// thread, which under `ulimit -v` leaves no room to hold a large output.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn use_one_heap() {
    // SAFETY: The call only sets an option, and no other thread runs yet.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
}
