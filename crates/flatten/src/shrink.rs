//! The third stage: leaves out what the solution does not need.
//!
//! A program can compile without an `impl` and do something else, so compiling is not enough. This
//! asks rustc for a *listing*: a hash of each function that it instantiates, with the contents of the
//! constants that the function uses.
//!
//! 1. The *baseline* is the listing of the whole library, less what cannot be built as one file.
//! 2. The first guess keeps what a chain of names leads to, less what is never instantiated.
//! 3. Each round drops what the lints find unused, and counts only if its listing is the baseline.
//! 4. If it is not, the sources of the missing functions are put back, or else less is pruned.

mod baseline;
mod builds;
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
use crate::text::Text;
pub use baseline::Baseline;
pub use builds::Builds;
pub use compact::compact;
pub use index::Index;
pub use prune::Event;
use prune::{first_guess, prune, Pruned};

/// Above this many bytes, a bundle takes long enough to compile that pruning does not wait for it.
const LARGE: usize = 300_000;

/// The text of a bundle without its unused code.
pub struct Shrunk {
    pub text: Text,
    /// With none, the text does not compile, and holds the cause.
    pub proof: Option<Proof>,
}

/// The compiler makes the same program of a text as of the whole bundle.
pub struct Proof {
    pub listing: Listing,
    /// The text that was listed, which has spaces for what is removed.
    pub blanked: Text,
    pub is_pruned: bool,
}

pub fn shrink(bundle: &Bundle, rustc: &Rustc, tell: &mut dyn FnMut(Event)) -> Result<Shrunk> {
    let mut builds = Builds::of(&bundle.text, rustc)?;
    if !builds.conditions.is_empty() {
        // A condition in code that is clearly unused is not worth more builds.
        let guess = Index::with(&bundle.text, &bundle.libraries, |it| Ok(first_guess(it).apply()))?;
        builds = Builds::of(&guess, rustc)?;
    }
    let shrunk = shrink_for(bundle, &builds, tell)?;
    // Code for the desk need not compile as one file. It may use a registry crate, for example.
    if shrunk.proof.is_none() && !builds.conditions.is_empty() {
        return shrink_for(bundle, &Builds::only(rustc), tell);
    }
    Ok(shrunk)
}

/// Indexes the bundle on this thread, while another compiles the whole of it.
fn shrink_for(bundle: &Bundle, builds: &Builds, tell: &mut dyn FnMut(Event)) -> Result<Shrunk> {
    let Bundle { text, libraries, .. } = bundle;
    thread::scope(|scope| {
        let baseline = scope.spawn(|| Baseline::of(text, Some(libraries), builds, &[]));
        Index::with(text, libraries, |index| {
            tell(Event::FirstGuess(first_guess(index).blank()));
            // The first guess is nearly always right. If the baseline proves it wrong, pruning
            // starts again.
            let early = if text.len() > LARGE { prune(index, None, builds, tell)? } else { None };
            tell(Event::Step("compiling the whole library".into()));
            let Some(baseline) = crate::join(baseline)? else {
                return Ok(Shrunk { text: first_guess(index).apply(), proof: None });
            };
            let mut again = |index: &Index| prune(index, Some(&baseline.listings), builds, tell);
            let pruned = match early.filter(|it| it.listings == baseline.listings) {
                None if libraries.is_empty() => None,
                None if *baseline.text == **text => again(index)?,
                None => Index::with(&baseline.text, libraries, again)?,
                proved => proved,
            };
            Ok(conclude(bundle, baseline, pruned))
        })
    })
}

/// The result is what was `pruned`, or else the whole `baseline`. It fails if it still has a stub.
fn conclude(bundle: &Bundle, baseline: Baseline, pruned: Option<Pruned>) -> Shrunk {
    let blanked = pruned.as_ref().map_or(&baseline.text, |it| &it.blanked).clone();
    if let Some(text) = baseline.with_bodies_restored(&blanked, &bundle.text) {
        return Shrunk { text, proof: None };
    }
    let is_pruned = pruned.is_some() || bundle.libraries.is_empty();
    let (text, mut listings) =
        pruned.map_or((baseline.text, baseline.listings), |it| (it.text, it.listings));
    Shrunk { text, proof: Some(Proof { listing: listings.swap_remove(0), blanked, is_pruned }) }
}
