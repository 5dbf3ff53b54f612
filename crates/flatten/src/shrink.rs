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

use crate::rustc::Rustc;
use crate::source::Bundle;
use crate::text::Tokens;
pub use baseline::Baseline;
pub use compact::compact;
use index::Index;
use prune::{first_guess, prune};

/// A bundle without its unused code.
pub struct Shrunk {
    pub bundle: Bundle,
    /// If so, the compiler makes the same program of it as of the whole. If not, it holds the cause.
    pub compiles: bool,
}

pub fn shrink(bundle: &Bundle, rustc: &Rustc, progress: &dyn Fn(&str)) -> Result<Shrunk> {
    let with_text = |text| Bundle { text, libraries: bundle.libraries.clone() };
    let shrunk = |text, compiles| Ok(Shrunk { bundle: with_text(text), compiles });
    // A large library takes seconds to compile, and the first guess is nearly always right. So
    // pruning starts from that guess at once, and starts again if the baseline proves it wrong.
    let (baseline, pruned) = thread::scope(|scope| {
        let baseline =
            scope.spawn(|| Baseline::of(&bundle.text, Some(&bundle.libraries), rustc, &[]));
        let pruned = with_index(bundle, |index| prune(index, None, rustc, progress));
        progress("comparing with the whole library");
        (baseline.join().expect("it does not panic"), pruned)
    });
    let Some(baseline) = baseline? else {
        return shrunk(with_index(bundle, |index| Ok(first_guess(index)))?, false);
    };
    if let Some(pruned) = pruned?.filter(|it| it.listing == baseline.listing) {
        return shrunk(pruned.text, true);
    }
    let whole = with_text(baseline.text.clone());
    let pruned =
        with_index(&whole, |index| prune(index, Some(&baseline.listing), rustc, progress))?;
    let (text, blanked) =
        pruned.map_or((whole.text.clone(), whole.text), |it| (it.text, it.blanked));
    match baseline.restore(blanked, &bundle.text) {
        Some(broken) => shrunk(broken, false),
        None => shrunk(text, true),
    }
}

fn with_index<T>(bundle: &Bundle, work: impl FnOnce(&Index) -> Result<T>) -> Result<T> {
    let (syntax, tokens) = (syn::parse_file(&bundle.text)?, Tokens::of(&bundle.text)?);
    work(&Index::of(&bundle.text, &syntax, &tokens, &bundle.libraries))
}
