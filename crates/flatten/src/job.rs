//! Makes the file in one edition.

use std::cell::RefCell;
use std::fs;
use std::thread::{self, ScopedJoinHandle};

use anyhow::{ensure, Result};
use itertools::Itertools;

use crate::editions::{self, Compiled, Meaning, Probe, EDITIONS};
use crate::link::{self, Layout};
use crate::origins::Origins;
use crate::shrink::{self, Event, Proof, Shrunk};
use crate::source::Bundle;
use crate::{load, refusals, Crate, Flattened, Request, Rustc};

/// The crates, loaded and linked.
pub struct Job<'a> {
    request: &'a Request<'a>,
    crates: Vec<&'a Crate>,
    origins: Origins,
    linked: Bundle,
    layout: Layout,
}

/// How the file turns out in one edition.
pub enum Attempt {
    Works(Flattened),
    /// It would not be the same program, for this reason.
    Differs(String),
    Broken(Bundle),
}

impl<'a> Job<'a> {
    pub fn new(request: &'a Request<'a>) -> Result<Self> {
        (request.progress)("reading the sources");
        let (units, origins) = load::load(request.crates, &request.rustc.folder)?;
        let crates = units.iter().map(|unit| unit.source).collect();
        let (linked, layout) = link::link(units)?;
        Ok(Self { request, crates, origins, linked, layout })
    }

    /// The one that was chosen, or else those from the newest among the crates to the oldest.
    pub fn editions(&self) -> Vec<&'a str> {
        let written = self.crates.iter().map(|it| &*it.edition).minmax().into_option();
        let is_in_range = |it: &&str| written.is_some_and(|(old, new)| (old..=new).contains(it));
        let all = EDITIONS.into_iter().rev().filter(is_in_range);
        self.request.edition.map_or(all.collect(), |chosen| vec![chosen])
    }

    /// Pruning keeps only one core busy. So the editions are probed on its first guess, and each
    /// likely result is built, while it goes on.
    pub fn attempt(&self, edition: &str) -> Result<Attempt> {
        let rustc = &self.request.rustc.in_edition(edition);
        let whole = &link::resolve_clashes(&self.linked, &self.layout, rustc)?;
        thread::scope(|scope| {
            let (early, builds) = (RefCell::new(None), RefCell::new(Vec::new()));
            let build = |text: &String| {
                let bundle = Bundle { text: text.clone(), ..whole.clone() };
                scope.spawn(move || self.finish(&bundle, rustc))
            };
            let Shrunk { bundle, proof } = shrink::shrink(whole, rustc, &|event| match event {
                Event::Step(step) => (self.request.progress)(&step),
                Event::FirstGuess(text) => {
                    early.replace(Some(scope.spawn(|| (self.probe(&text, rustc), text))));
                }
                Event::LikelyResult(text) => builds.borrow_mut().push((build(&text), text)),
            })?;
            let Some(proof) = proof else { return Ok(Attempt::Broken(bundle)) };
            let started = builds.take().into_iter().find(|(_, text)| *text == bundle.text);
            let file = started.map_or_else(|| build(&bundle.text), |(file, _)| file);

            (self.request.progress)("building it, and comparing the editions");
            refusals::refuse_changes(&bundle, &self.origins)?;
            let meaning = self.judge(&proof, early.take().map(join), rustc);
            let file = join(file)?;
            // An edition also turns some warnings into errors, which pruning does not see.
            if file.built.program.is_none() {
                return Ok(Attempt::Broken(bundle));
            }
            Ok(match meaning? {
                Meaning::Differs(message) => Attempt::Differs(message),
                Meaning::Same { elsewhere } => {
                    let elsewhere = elsewhere.filter(|_| self.request.edition.is_none());
                    Attempt::Works(Flattened { elsewhere, is_pruned: proof.is_pruned, ..file })
                }
            })
        })
    }

    fn probe(&self, text: &str, rustc: &Rustc) -> Result<Vec<Probe>> {
        editions::probe(text, &self.crates, rustc, self.request.edition.is_none())
    }

    /// If the editions agree on the first guess, they agree on the result. If they do not, the cause
    /// may be in code that has gone since.
    fn judge(
        &self,
        proof: &Proof,
        early: Option<(Result<Vec<Probe>>, String)>,
        rustc: &Rustc,
    ) -> Result<Meaning> {
        let Self { crates, layout, origins, .. } = self;
        let program =
            Compiled { text: &proof.blanked, listing: &proof.listing, crates, layout, origins };
        if let Some((Ok(probes), text)) = early {
            if probes.iter().all(|it| it.listing.is_some()) {
                let meaning = Compiled { text: &text, ..program }.judge(rustc, probes)?;
                if matches!(meaning, Meaning::Same { elsewhere: None }) {
                    return Ok(meaning);
                }
            }
        }
        program.judge(rustc, self.probe(program.text, rustc)?)
    }

    /// The file of a `bundle` that does not compile, with the place of the cause.
    pub fn explain(&self, bundle: &Bundle, edition: &str) -> Result<Flattened> {
        let (rustc, unavailable) =
            (self.request.rustc.in_edition(edition), self.request.unavailable);
        refusals::refuse_outside_data(&bundle.text, &self.origins)?;
        let fault = refusals::locate_fault(bundle, &rustc, unavailable, &self.origins)?;
        let file = self.finish(bundle, &rustc)?;
        ensure!(
            file.built.program.is_none(),
            "the solution needs a part of a library that does not compile as one file, such as an \
             `impl` that uses a registry crate or `include_str!`"
        );
        Ok(Flattened { fault, ..file })
    }

    /// Gives `bundle` its final text, and builds that.
    fn finish(&self, bundle: &Bundle, rustc: &Rustc) -> Result<Flattened> {
        let (code, edition) =
            (shrink::compact(bundle, self.request.compact)?, rustc.edition.clone());
        let text = format!("// {} (Rust edition {edition})\n\n{code}", self.request.title);
        // Several builds may be under way at once.
        let folder = self.request.folder.join(format!("{edition}-{}", text.len()));
        fs::create_dir_all(&folder)?;
        let built = rustc.build(&text, &folder)?;
        let sources = self.origins.0.iter().map(|(name, _)| rustc.folder.join(name)).collect();
        Ok(Flattened {
            text,
            edition,
            built,
            fault: None,
            elsewhere: None,
            is_pruned: true,
            sources,
        })
    }
}

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().expect("it does not panic")
}
