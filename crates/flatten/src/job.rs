//! Makes the file in one edition: shrinks the bundle, builds the result, and compares the editions.

mod ahead;

use std::path::PathBuf;
use std::thread;

use anyhow::{ensure, Result};
use itertools::Itertools;

use crate::editions::{self, Compiled, Meaning, Probe, EDITIONS};
use crate::link::{self, Layout};
use crate::shrink::{self, Event, Proof, Shrunk};
use crate::source::Bundle;
use crate::text::{Text, Tokens};
use crate::{join, load, refusals, Crate, Flattened, Request, Rustc};
use ahead::{ProbedGuess, WorkAhead};

/// The crates, loaded and linked. That much is the same in every edition.
pub struct Job<'a> {
    request: &'a Request<'a>,
    /// The crates that the code names. The binary is the first.
    crates: Vec<&'a Crate>,
    sources: Vec<PathBuf>,
    linked: Bundle,
    layout: Layout,
}

/// How the file turns out in one edition.
pub enum Attempt {
    Works(Flattened),
    /// The file compiles, but would not be the same program. The message says why.
    Differs(String),
    /// The file does not compile. The bundle holds the code that causes the errors.
    Broken(Bundle),
}

impl<'a> Job<'a> {
    pub fn new(request: &'a Request<'a>) -> Result<Self> {
        (request.progress)("reading the sources");
        let (units, sources) = load::load(request.crates, &request.rustc.folder)?;
        let crates = units.iter().map(|unit| unit.source).collect_vec();

        let for_2015 =
            request.edition == Some("2015") || crates.iter().any(|source| source.edition == "2015");
        let (linked, layout) = link::link(units, for_2015)?;
        Ok(Self { request, crates, sources, linked, layout })
    }

    /// The editions to try, in order. Unless the user has chosen one, they run from the newest among
    /// the crates down to the oldest.
    pub fn editions(&self) -> Vec<&'a str> {
        if let Some(chosen) = self.request.edition {
            return vec![chosen];
        }
        let written = self.crates.iter().map(|source| source.edition.as_str());
        let Some((oldest, newest)) = written.minmax().into_option() else { return Vec::new() };
        EDITIONS.into_iter().rev().filter(|edition| (oldest..=newest).contains(edition)).collect()
    }

    /// Tries to make the file in `edition`.
    pub fn attempt(&self, edition: &str) -> Result<Attempt> {
        let rustc = self.request.rustc.in_edition(edition);
        let whole = link::resolve_clashes(&self.linked, &self.layout, &rustc)?;

        thread::scope(|scope| {
            let mut ahead = WorkAhead::new(scope, self, &whole, &rustc);
            let Shrunk { text, proof } =
                shrink::shrink(&whole, &rustc, &mut |event| match event {
                    Event::Step(step) => (self.request.progress)(&step),
                    Event::FirstGuess(text) => ahead.start_probing(text),
                    Event::LikelyResult(text) => ahead.start_building(text),
                })?;
            let shrunk = whole.with_text(text);
            let Some(proof) = proof else { return Ok(Attempt::Broken(shrunk)) };

            (self.request.progress)("building it, and comparing the editions");
            let building = ahead.build_of(&shrunk.text);
            let meaning = self.compare_editions(&proof, ahead.probed_guess(), &rustc);
            let file = Flattened { warnings: proof.warnings(), ..join(building)? };

            self.conclude(shrunk, file, meaning)
        })
    }

    /// Decides whether the `file` that was made of `bundle` will do.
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
            Meaning::Same { edition_warning } => {
                Attempt::Works(Flattened { edition_warning, ..file })
            }
        })
    }

    /// Compiles `text` in the other editions that matter.
    fn probe(&self, text: &Text, rustc: &Rustc) -> Result<Vec<Probe>> {
        let wants_advice = self.request.edition.is_none();
        editions::probe(text, &self.crates, rustc, wants_advice)
    }

    /// Finds out whether the text of the `proof` means the same in the other editions.
    fn compare_editions(
        &self,
        proof: &Proof,
        first_guess: Option<ProbedGuess>,
        rustc: &Rustc,
    ) -> Result<Meaning> {
        let result = Compiled {
            text: &proof.blanked,
            listing: &proof.listing,
            crates: &self.crates,
            layout: &self.layout,
        };

        // If the editions agree on the first guess, they agree on the result, which runs the same code.
        // If they disagree, the cause may be in code that has been removed since.
        if let Some(ProbedGuess { text, probes }) = first_guess {
            let meaning = Compiled { text: &text, ..result }.judge(rustc, probes)?;
            if matches!(meaning, Meaning::Same { edition_warning: None }) {
                return Ok(meaning);
            }
        }
        result.judge(rustc, self.probe(result.text, rustc)?)
    }

    /// Makes the file of a `bundle` that does not compile in `edition`, together with its errors. The
    /// `difference` says why another edition, in which the file does compile, will not do.
    pub fn explain(
        &self,
        bundle: &Bundle,
        edition: &str,
        difference: Option<String>,
    ) -> Result<Flattened> {
        let rustc = self.request.rustc.in_edition(edition);
        let diagnostics = rustc.check(&bundle.text, &[])?;
        refusals::refuse_what_judges_lack(bundle, &diagnostics, self.request.unavailable)?;

        let file = self.build(bundle, &rustc)?;
        ensure!(
            file.built.program.is_none(),
            "the solution needs a part of a library that does not compile as one file, such as an \
             `impl` that uses a registry crate or `include_str!`"
        );

        let mut errors = rustc.errors_at_source_lines(&bundle.text)?;
        if let Some(other) = self.crates.iter().find(|source| source.edition != edition) {
            errors += &format!(
                "\n\n`{}` is written in edition {}, but one file has only one edition.",
                other.package, other.edition
            );
        }
        // Where the solution's own code has errors, no comparison with another edition means anything.
        let libraries = bundle.libraries_in(&Tokens::of(&bundle.text)?);
        let is_in_library = |at: usize| libraries.iter().any(|library| library.contains(&at));
        let mut placed = diagnostics.iter().filter(|error| !error.site.is_empty());
        if placed.all(|error| is_in_library(error.site.start)) {
            if let Some(difference) = difference {
                errors += &format!("\nAnother edition will not do either:\n{difference}");
            }
        }
        Ok(Flattened { errors: Some(errors), ..file })
    }

    /// Gives `bundle` its final text, and builds that text.
    fn build(&self, bundle: &Bundle, rustc: &Rustc) -> Result<Flattened> {
        let edition = rustc.edition.clone();
        let code = shrink::compact(bundle, self.request.compact)?;
        let text = format!("// {} (Rust edition {edition})\n\n{code}", self.request.title);

        // Several builds may be under way at once, so each has a folder of its own.
        let folder = tempfile::tempdir_in(self.request.folder)?.keep();
        Ok(Flattened {
            built: rustc.build(&text, &folder)?,
            text,
            edition,
            errors: None,
            edition_warning: None,
            warnings: Vec::new(),
            sources: self.sources.clone(),
        })
    }
}
