//! Starts the last steps of a job early, on other threads.
//!
//! Pruning keeps only one core busy. Meanwhile another core can compile the first guess in the other
//! editions, and build each text that is likely to be the result.

use std::thread::{Scope, ScopedJoinHandle};

use anyhow::Result;

use super::Job;
use crate::editions::Probe;
use crate::source::Bundle;
use crate::text::Text;
use crate::{join, Flattened, Rustc};

type BuildThread<'scope> = ScopedJoinHandle<'scope, Result<Flattened>>;

/// The first guess, and what the other editions make of it.
pub struct ProbedGuess {
    pub text: Text,
    pub probes: Vec<Probe>,
}

/// The threads that have been started so far.
pub struct WorkAhead<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    job: &'env Job<'env>,
    /// The bundle that is being pruned.
    whole: &'env Bundle,
    rustc: &'env Rustc,
    probing: Option<ScopedJoinHandle<'scope, Option<ProbedGuess>>>,
    /// Each text that is being built, with the thread that builds it.
    building: Vec<(Text, BuildThread<'scope>)>,
}

impl<'scope, 'env> WorkAhead<'scope, 'env> {
    pub fn new(
        scope: &'scope Scope<'scope, 'env>,
        job: &'env Job<'env>,
        whole: &'env Bundle,
        rustc: &'env Rustc,
    ) -> Self {
        Self { scope, job, whole, rustc, probing: None, building: Vec::new() }
    }

    /// Starts to compile the first guess, `text`, in the other editions. When pruning starts again
    /// with other builds, its first guess is the same.
    pub fn start_probing(&mut self, text: Text) {
        if self.probing.is_some() {
            return;
        }
        let Self { job, rustc, .. } = *self;
        self.probing = Some(self.scope.spawn(move || {
            let probes = job.probe(&text, rustc).ok()?;
            let all_compile = probes.iter().all(|probe| probe.listing.is_some());
            all_compile.then_some(ProbedGuess { text, probes })
        }));
    }

    /// Waits for the probes of the first guess. A guess that some edition rejects is of no use.
    pub fn probed_guess(&mut self) -> Option<ProbedGuess> {
        join(self.probing.take()?)
    }

    /// Starts to build `text`, in case it turns out to be the result.
    pub fn start_building(&mut self, text: Text) {
        let thread = self.build_of(&text);
        self.building.push((text, thread));
    }

    /// The thread that builds `text`. It is started now, unless it has been started before.
    pub fn build_of(&mut self, text: &Text) -> BuildThread<'scope> {
        if let Some(position) = self.building.iter().position(|(started, _)| started == text) {
            let (_, thread) = self.building.swap_remove(position);
            return thread;
        }
        let Self { job, rustc, .. } = *self;
        let bundle = self.whole.with_text(text.clone());
        self.scope.spawn(move || job.build(&bundle, rustc))
    }
}
