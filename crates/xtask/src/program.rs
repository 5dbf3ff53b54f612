//! Runs a program as a judge does: on a file, within a time limit.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{ensure, Context, Result};
use wait_timeout::ChildExt;

use crate::outcome::{Ending, Outcome};

/// Output is cut here, so that a program that prints for ever cannot fill the memory.
const MOST_OUTPUT: u64 = 256 << 20;

/// The child to stop on Ctrl-C. It has its own process group, so the terminal does not reach it.
static RUNNING: Mutex<Option<u32>> = Mutex::new(None);

#[derive(clap::Args, Clone, Copy)]
pub struct TimeLimit {
    /// Stop a run that takes longer than this
    #[arg(long = "time-limit", value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub duration: Duration,
}

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse()?;
    ensure!((0.001..=1e6).contains(&seconds), "expected 0.001 to 1000000");
    Ok(Duration::from_secs_f64(seconds))
}

pub struct Program {
    path: PathBuf,
    args: Vec<String>,
}

impl From<PathBuf> for Program {
    fn from(path: PathBuf) -> Self {
        Self { path, args: Vec::new() }
    }
}

impl Program {
    /// Plain words are run directly, so that no shell's start-up is timed with them.
    pub fn from_command_line(line: &str) -> Result<Self> {
        let is_plain = |c: char| c.is_alphanumeric() || " /._-+:,".contains(c);
        if cfg!(unix) && !line.chars().all(is_plain) {
            return Ok(Self { path: "sh".into(), args: vec!["-c".into(), line.into()] });
        }
        let mut words = line.split_whitespace().map(String::from);
        let path = words.next().context("the command is empty")?.into();
        Ok(Self { path, args: words.collect() })
    }

    pub fn run(&self, input: &Path, limit: TimeLimit) -> Result<Outcome> {
        let (mut child, began) = self.start(input, Stdio::piped)?;
        let stdout = collect(child.stdout.take().expect("piped"));
        let stderr = collect(child.stderr.take().expect("piped"));
        let status = child.wait_timeout(limit.duration)?;
        let time = began.elapsed();
        // Whatever it started goes too, and with that the last writers to the pipes.
        kill_group(child.id());
        if status.is_none() {
            child.kill()?;
            child.wait()?;
        }
        set_running(None);
        let ending = match status {
            None => Ending::TimeOut,
            Some(status) if status.success() => Ending::Finished,
            Some(status) => Ending::Crash(status.to_string()),
        };
        let join = |reader: thread::JoinHandle<_>| reader.join().expect("reading cannot panic");
        Ok(Outcome { ending, time, stdout: join(stdout)?, stderr: join(stderr)? })
    }

    /// Wall time, with nothing else going on. For a program already known to end on this input.
    pub fn time(&self, input: &Path) -> Result<Duration> {
        let (mut child, began) = self.start(input, Stdio::null)?;
        let status = child.wait()?;
        let time = began.elapsed();
        set_running(None);
        ensure!(status.success(), "{} failed in a timed run: {status}", self.path.display());
        Ok(time)
    }

    fn start(&self, input: &Path, output: fn() -> Stdio) -> Result<(Child, Instant)> {
        let file = File::open(input).with_context(|| format!("cannot read {}", input.display()))?;
        let mut command = Command::new(&self.path);
        command.args(&self.args).stdin(file).stdout(output()).stderr(output());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let began = Instant::now();
        let child =
            command.spawn().with_context(|| format!("cannot run {}", self.path.display()))?;
        set_running(Some(child.id()));
        Ok((child, began))
    }
}

fn collect(pipe: impl Read + Send + 'static) -> thread::JoinHandle<std::io::Result<Vec<u8>>> {
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.take(MOST_OUTPUT).read_to_end(&mut bytes).map(|_| bytes)
    })
}

fn set_running(child: Option<u32>) {
    *RUNNING.lock().unwrap_or_else(PoisonError::into_inner) = child;
}

pub fn stop_children_on_interrupt() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        // The lock is held to the end, so that the main thread cannot go on to another run.
        let running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        running.iter().copied().for_each(kill_group);
        std::process::exit(130);
    })?)
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{kill_process_group, Pid, Signal};
    if let Some(group) = Pid::from_raw(leader as i32) {
        // It fails if the group has already gone.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(_leader: u32) {}
