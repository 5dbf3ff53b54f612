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

/// The bundle without its unused code. The compiler makes the same program of it as of the whole.
/// It is `None` if the code that is used does not compile.
pub fn shrink(bundle: &Bundle, rustc: &Rustc, progress: &dyn Fn(&str)) -> Result<Option<Bundle>> {
    let with_text = |text| Bundle { text, libraries: bundle.libraries.clone() };
    // A large library takes seconds to compile, and the first guess is nearly always right. So
    // pruning starts from that guess at once, and starts again if the baseline proves it wrong.
    let (baseline, pruned) = thread::scope(|scope| {
        let baseline =
            scope.spawn(|| Baseline::of(&bundle.text, Some(&bundle.libraries), rustc, &[]));
        let pruned = with_index(bundle, |index| prune(index, None, rustc, progress));
        progress("comparing with the whole library");
        (baseline.join().expect("it does not panic"), pruned)
    });
    let Some(baseline) = baseline? else { return Ok(None) };
    if let Some(pruned) = pruned?.filter(|it| it.listing == baseline.listing) {
        return Ok(Some(with_text(pruned.text)));
    }
    let whole = with_text(baseline.text.clone());
    let pruned =
        with_index(&whole, |index| prune(index, Some(&baseline.listing), rustc, progress))?;
    let (text, blanked) =
        pruned.map_or((whole.text.clone(), whole.text), |it| (it.text, it.blanked));
    Ok(baseline.is_whole_in(&blanked).then(|| with_text(text)))
}

/// The bundle with only what a chain of names leads to, for when it does not compile.
pub fn remove_unreachable(bundle: &Bundle) -> Result<Bundle> {
    let text = with_index(bundle, |index| Ok(first_guess(index)))?;
    Ok(Bundle { text, libraries: bundle.libraries.clone() })
}

fn with_index<T>(bundle: &Bundle, work: impl FnOnce(&Index) -> Result<T>) -> Result<T> {
    let (syntax, tokens) = (syn::parse_file(&bundle.text)?, Tokens::of(&bundle.text)?);
    work(&Index::of(&bundle.text, &syntax, &tokens, &bundle.libraries))
}
