//! The third stage: leaves out what the solution does not need.

mod baseline;
mod compact;
mod conditional;
mod imports;
mod index;
mod prune;
mod reachability;
mod unused;

use std::thread;

use anyhow::Result;

use crate::rustc::{Listing, Rustc};
use crate::source::Bundle;
use crate::text::Tokens;
pub use baseline::Baseline;
pub use compact::compact;
pub use index::Index;
pub use prune::Event;
use prune::{first_guess, prune, Pruned};

/// Above this many bytes, a bundle takes long enough to compile that pruning does not wait for it.
const LARGE: usize = 300_000;

/// A bundle without its unused code.
pub struct Shrunk {
    pub bundle: Bundle,
    /// With none, the bundle does not compile, and holds the cause.
    pub proof: Option<Proof>,
}

/// The compiler makes the same program of a bundle as of the whole.
pub struct Proof {
    pub listing: Listing,
    /// The text that was listed, which has spaces for what is removed.
    pub blanked: String,
    pub is_pruned: bool,
}

pub fn shrink(bundle: &Bundle, rustc: &Rustc, tell: &dyn Fn(Event)) -> Result<Shrunk> {
    let with_text = |text| Bundle { text, ..bundle.clone() };
    let broken = |text| Ok(Shrunk { bundle: with_text(text), proof: None });
    let proved = |Pruned { text, blanked, listing }, is_pruned| {
        Ok(Shrunk { bundle: with_text(text), proof: Some(Proof { listing, blanked, is_pruned }) })
    };
    let (baseline, pruned) = thread::scope(|scope| {
        let baseline =
            scope.spawn(|| Baseline::of(&bundle.text, Some(&bundle.libraries), rustc, &[]));
        with_index(bundle, |index| {
            tell(Event::FirstGuess(first_guess(index).blank()));
            // The first guess is nearly always right. If the baseline proves it wrong, pruning
            // starts again.
            let early =
                if bundle.text.len() > LARGE { prune(index, None, rustc, tell)? } else { None };
            tell(Event::Step("compiling the whole library".into()));
            let Some(baseline) = baseline.join().expect("it does not panic")? else {
                return Ok((Err(first_guess(index).apply()), None));
            };
            let again = |index: &Index| prune(index, Some(&baseline.listing), rustc, tell);
            let pruned = match early.filter(|it| it.listing == baseline.listing) {
                None if bundle.libraries.is_empty() => None,
                None if baseline.text == bundle.text => again(index)?,
                None => with_index(&with_text(baseline.text.clone()), again)?,
                proved => proved,
            };
            Ok((Ok(baseline), pruned))
        })
    })?;
    let baseline = match baseline {
        Ok(baseline) => baseline,
        Err(guess) => return broken(guess),
    };
    let blanked = pruned.as_ref().map_or(&baseline.text, |it| &it.blanked).clone();
    match (baseline.restore(blanked.clone(), &bundle.text), pruned) {
        (Some(text), _) => broken(text),
        (None, Some(pruned)) => proved(pruned, true),
        (None, None) => proved(
            Pruned { text: baseline.text, blanked, listing: baseline.listing },
            bundle.libraries.is_empty(),
        ),
    }
}

fn with_index<T>(bundle: &Bundle, work: impl FnOnce(&Index) -> Result<T>) -> Result<T> {
    let (syntax, tokens) = (syn::parse_file(&bundle.text)?, Tokens::of(&bundle.text)?);
    work(&Index::of(&bundle.text, &syntax, &tokens, &bundle.libraries))
}
