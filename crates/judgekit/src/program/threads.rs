//! The three threads that serve a run: one reads standard output, one reads standard error, and one
//! waits for the exit.
//!
//! None of them is joined, so a stray process that holds a pipe open cannot hold up the verdict.

use std::io::{self, Read};
use std::process::Child;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{mem, thread};

use wait4::{ResUse, Wait4};

use super::capture::Capture;
use crate::processes::now;
use crate::{Ending, Limits};

/// How long the pipes get to close after a run.
const TIME_TO_DRAIN: Duration = Duration::from_secs(1);

/// A pipe on Linux holds this many bytes.
const READ_SIZE: usize = 64 << 10;

/// A function that gets each piece of a program's standard output as it arrives. It is dropped when
/// that output ends.
pub type Listener = Box<dyn Fn(&[u8]) + Send>;

/// The end of the child, as the system reports it.
pub struct Exit {
    pub resources: io::Result<ResUse>,
    pub at: Instant,
}

pub struct Threads {
    capture: Arc<Mutex<Capture>>,
    /// Each thread holds a sender, so the channel disconnects when all three have done their work.
    exit: Receiver<Exit>,
}

impl Threads {
    pub fn start(mut child: Child, limits: Limits, listener: Option<Listener>) -> Self {
        let capture = Arc::new(Mutex::new(Capture::default()));
        let (sender, exit) = mpsc::channel();

        let stdout = child.stdout.take().expect("standard output is a pipe");
        let stdout_capture = Arc::clone(&capture);
        read_in_background(stdout, sender.clone(), move |bytes| {
            if let Some(listener) = &listener {
                listener(bytes);
            }
            lock(&stdout_capture).add_stdout(bytes, limits);
        });

        let stderr = child.stderr.take().expect("standard error is a pipe");
        let stderr_capture = Arc::clone(&capture);
        read_in_background(stderr, sender.clone(), move |bytes| {
            lock(&stderr_capture).add_stderr(bytes, limits);
        });

        thread::spawn(move || {
            let resources = child.wait4();
            // The receiver has gone if the run was stopped long ago.
            let _ = sender.send(Exit { resources, at: now() });
        });
        Self { capture, exit }
    }

    /// The child's exit, if that comes within `timeout`.
    pub fn wait_for_exit(&self, timeout: Duration) -> Option<Exit> {
        self.exit.recv_timeout(timeout).ok()
    }

    /// The limit of output that the child has gone over.
    pub fn excess(&self) -> Option<Ending> {
        lock(&self.capture).excess
    }

    /// Gives the threads a moment to read what is left in the pipes, and returns all that they have.
    pub fn finish(self) -> Capture {
        while self.exit.recv_timeout(TIME_TO_DRAIN).is_ok() {}
        mem::take(&mut lock(&self.capture))
    }
}

fn lock(capture: &Mutex<Capture>) -> MutexGuard<'_, Capture> {
    capture.lock().expect("capturing does not panic")
}

/// Starts a thread that gives all that comes through `pipe` to `consume`. The thread holds `sender`
/// only to keep its channel connected until the pipe has closed.
fn read_in_background(
    mut pipe: impl Read + Send + 'static,
    sender: Sender<Exit>,
    consume: impl Fn(&[u8]) + Send + 'static,
) {
    thread::spawn(move || {
        let mut buffer = vec![0; READ_SIZE];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) => consume(&buffer[..length]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => break,
            }
        }
        // Dropping a listener may block, and `finish` must not have to wait for that.
        drop(sender);
        drop(consume);
    });
}
