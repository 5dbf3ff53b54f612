//! Makes the file in one edition.

use std::cell::RefCell;
use std::path::PathBuf;
use std::thread;

use anyhow::{ensure, Result};
use itertools::Itertools;

use crate::editions::{self, Compiled, Meaning, Probe, EDITIONS};
use crate::link::{self, Layout};
use crate::shrink::{self, Event, Proof, Shrunk};
use crate::source::Bundle;
use crate::text::Text;
use crate::{join, load, refusals, Crate, Flattened, Request, Rustc};

/// The crates, loaded and linked.
pub struct Job<'a> {
    request: &'a Request<'a>,
    crates: Vec<&'a Crate>,
    sources: Vec<PathBuf>,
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
        let (units, sources) = load::load(request.crates, &request.rustc.folder)?;
        let crates = units.iter().map(|unit| unit.source).collect_vec();
        let for_2015 = crates.iter().map(|it| &*it.edition).chain(request.edition).contains("2015");
        let (linked, layout) = link::link(units, for_2015)?;
        Ok(Self { request, crates, sources, linked, layout })
    }

    /// The edition that was chosen, or else each from the newest among the crates to the oldest.
    pub fn editions(&self) -> Vec<&'a str> {
        let written = self.crates.iter().map(|it| &*it.edition).minmax().into_option();
        let is_in_range = |it: &&str| written.is_some_and(|(old, new)| (old..=new).contains(it));
        let all = EDITIONS.into_iter().rev().filter(is_in_range);
        self.request.edition.map_or(all.collect(), |chosen| vec![chosen])
    }

    /// Pruning keeps only one core busy. So while it goes on, other threads probe the editions on its
    /// first guess, and build each likely result.
    pub fn attempt(&self, edition: &str) -> Result<Attempt> {
        let rustc = &self.request.rustc.in_edition(edition);
        let whole = &link::resolve_clashes(&self.linked, &self.layout, rustc)?;
        thread::scope(|scope| {
            let (probing, building) = (RefCell::new(None), RefCell::new(Vec::new()));
            let probe = |text: Text| scope.spawn(move || (self.probe(&text, rustc), text));
            let build =
                |text: Text| scope.spawn(move || self.finish(&whole.with_text(text), rustc));
            let Shrunk { text, proof } = shrink::shrink(whole, rustc, &|event| match event {
                Event::Step(step) => (self.request.progress)(&step),
                Event::FirstGuess(text) => drop(probing.replace(Some(probe(text)))),
                Event::LikelyResult(text) => {
                    building.borrow_mut().push((build(text.clone()), text))
                }
            })?;
            let Some(proof) = proof else { return Ok(Attempt::Broken(whole.with_text(text))) };
            let started = building.take().into_iter().find(|it| it.1 == text);
            let file = started.map_or_else(|| build(text.clone()), |it| it.0);
            (self.request.progress)("building it, and comparing the editions");
            let meaning = self.judge(&proof, probing.take().map(join), rustc);
            self.conclude(
                whole.with_text(text),
                Flattened { is_pruned: proof.is_pruned, ..join(file)? },
                meaning,
            )
        })
    }

    /// Whether the `file` that was made of `bundle` will do.
    fn conclude(
        &self,
        bundle: Bundle,
        file: Flattened,
        meaning: Result<Meaning>,
    ) -> Result<Attempt> {
        refusals::refuse_changes(&bundle)?;
        // An edition also turns some warnings into errors, which pruning does not see.
        if file.built.program.is_none() {
            return Ok(Attempt::Broken(bundle));
        }
        Ok(match meaning? {
            Meaning::Differs(message) => Attempt::Differs(message),
            Meaning::Same { .. } if self.request.edition.is_some() => Attempt::Works(file),
            Meaning::Same { elsewhere } => Attempt::Works(Flattened { elsewhere, ..file }),
        })
    }

    fn probe(&self, text: &Text, rustc: &Rustc) -> Result<Vec<Probe>> {
        editions::probe(text, &self.crates, rustc, self.request.edition.is_none())
    }

    /// If the editions agree on the first guess, they agree on the result. If they do not, the cause
    /// may be in code that has gone since.
    fn judge(
        &self,
        proof: &Proof,
        early: Option<(Result<Vec<Probe>>, Text)>,
        rustc: &Rustc,
    ) -> Result<Meaning> {
        let Self { crates, layout, .. } = self;
        let program = Compiled { text: &proof.blanked, listing: &proof.listing, crates, layout };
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
        let rustc = self.request.rustc.in_edition(edition);
        let fault = refusals::locate_fault(bundle, &rustc, self.request.unavailable)?;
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
        // Several builds may be under way at once, so each has a folder of its own.
        let built = rustc.build(&text, &tempfile::tempdir_in(self.request.folder)?.keep())?;
        let (fault, elsewhere, sources) = (None, None, self.sources.clone());
        Ok(Flattened { text, edition, built, fault, elsewhere, is_pruned: true, sources })
    }
}
