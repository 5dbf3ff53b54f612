//! The third stage: leaves out what the solution does not need.
//!
//! The crate's opening defines *listing*, *baseline*, *guess* and *round*. The steps are these:
//!
//! 1. [`baseline`] lists the whole bundle, while [`index`] splits it into items.
//! 2. [`guess`] keeps the items that a chain of names leads to ([`reachability`]), less those that the
//!    compiler shows to be [`unused`].
//! 3. [`prune`](mod@prune) compiles guess after guess, and [`repair`] corrects each wrong one.
//! 4. [`compact`](mod@compact) drops the comments of the result.
//!
//! Code under a condition such as `cfg(windows)` must work on a judge too, although the compiler skips
//! it here. [`builds`] compiles each text once more with such a condition turned on. That takes time,
//! and some code cannot be compiled here, so for the other conditions [`conditional`] follows names.

mod baseline;
mod builds;
mod compact;
mod conditional;
mod conditions;
mod guess;
mod idle;
mod imports;
mod index;
mod instances;
mod machines;
mod prune;
mod reachability;
mod repair;
mod surplus;
mod unused;
mod visibility;

use std::thread;

use anyhow::Result;
use itertools::Itertools;

use crate::rustc::{Listing, Rustc};
use crate::source::Bundle;
use crate::text::{is_custom, Text, Tokens};
pub use baseline::Baseline;
pub use builds::Builds;
pub use compact::compact;
use conditions::Condition;
use guess::first_guess;
pub use index::Index;
use prune::{prune, Pruned};
use surplus::Surplus;

/// With more tokens than this, which is about 300 KB of code, a bundle takes so long to compile that
/// pruning does not wait for the baseline.
const LARGE: usize = 70_000;

/// At first each build compiles the whole bundle. Later it compiles only what pruning has left.
const MOST_BUILDS_AT_FIRST: usize = 4;
const MOST_BUILDS: usize = 8;

/// What shrinking tells its caller, which can use a spare core meanwhile.
pub enum Event {
    /// A few words about the step that begins.
    Step(String),
    /// The first guess, with spaces for what is removed.
    FirstGuess(Text),
    /// A text that is about to be listed, and that is likely to be the result.
    LikelyResult(Text),
}

/// The text of a bundle without its unused code.
pub struct Shrunk {
    pub text: Text,
    /// Without a proof, the text does not compile, and holds the code that causes the errors.
    pub proof: Option<Proof>,
}

/// Shows that the compiler makes the same program of a text as of the whole bundle.
pub struct Proof {
    pub listing: Listing,
    /// The text that was listed, which has spaces for what is removed. The result may be only a part of it.
    pub blanked: Text,
    /// Says why code that may be unused has stayed, if any has.
    fallback: Option<&'static str>,
    surplus: Surplus,
}

impl Proof {
    /// A sentence for each way in which the text has kept more than the program is known to need.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::from_iter(self.fallback.map(String::from));
        let Surplus { bytes, places, .. } = &self.surplus;
        if *bytes > 0 {
            let mut warning = format!(
                "over {bytes} bytes of library code are kept in case another machine needs them"
            );
            if !places.is_empty() {
                let places = places.iter().unique().join(", ");
                warning +=
                    &format!(", as flatten could not build the code under a condition ({places})");
            }
            warnings.push(warning);
        }
        warnings
    }
}

pub fn shrink(bundle: &Bundle, rustc: &Rustc, tell: &mut dyn FnMut(Event)) -> Result<Shrunk> {
    let options = options_to_try_first(bundle)?;
    let mut builds = Builds::trying(&options, MOST_BUILDS_AT_FIRST, &bundle.text, rustc)?;
    let mut shrunk = shrink_for(bundle, &builds, tell)?;

    // Code under a condition need not compile here. It may use `std::os::windows`, or a registry crate.
    if shrunk.proof.is_none() && !builds.tried.is_empty() {
        builds = Builds::only(rustc);
        shrunk = shrink_for(bundle, &builds, tell)?;
    }

    without_surplus(shrunk, bundle, &builds, rustc, tell)
}

/// *Surplus* is code that stays only because code under a condition that no build has turned on names
/// it. If there is much surplus, this prunes again, with builds that do turn those conditions on.
///
/// It starts from the `shrunk` text, which is the same program as the `bundle` on every machine, and
/// which compiles much sooner.
fn without_surplus(
    shrunk: Shrunk,
    bundle: &Bundle,
    builds: &Builds,
    rustc: &Rustc,
    tell: &mut dyn FnMut(Event),
) -> Result<Shrunk> {
    let Shrunk { text, proof: Some(proof) } = shrunk else { return Ok(shrunk) };
    let options = builds.tried.iter().chain(&proof.surplus.options).unique().cloned().collect_vec();
    let more_builds = Builds::trying(&options, MOST_BUILDS, &text, rustc)?;

    let tries_more = more_builds.tried.iter().any(|option| !builds.tried.contains(option));
    if tries_more {
        let again = shrink_for(&bundle.with_text(text.clone()), &more_builds, tell)?;
        if let Some(Proof { fallback: None, surplus, .. }) = again.proof {
            return Ok(Shrunk { text: again.text, proof: Some(Proof { surplus, ..proof }) });
        }
    }
    Ok(Shrunk { text, proof: Some(proof) })
}

/// An *option* is a name in a condition, such as `windows`. These options get builds from the start:
/// every one in the solution, and in a library only those that a flag sets, such as `debug_assertions`.
/// A library's options about the machine seldom keep much code, and trying them can double the wait.
fn options_to_try_first(bundle: &Bundle) -> Result<Vec<String>> {
    let tokens = Tokens::of(&bundle.text)?;
    let libraries = bundle.libraries_in(&tokens);
    let (mut in_libraries, own): (Vec<Condition>, Vec<Condition>) = Condition::all_in(&tokens)
        .into_iter()
        .partition(|condition| libraries.iter().any(|library| library.contains(&condition.at)));

    let is_flag =
        |name: &String| name == "debug_assertions" || (!name.contains('=') && is_custom(name));
    in_libraries.retain(|condition| condition.option_names().any(|name| is_flag(&name)));
    if !in_libraries.is_empty() {
        // A condition in code that no name leads to is not worth a build.
        let guess =
            Index::with(&bundle.text, &bundle.libraries, |index| Ok(first_guess(index).blank()))?;
        in_libraries.retain(|condition| !guess[condition.at..].starts_with(' '));
    }

    let own_options = own.iter().flat_map(Condition::option_names);
    let flags = in_libraries.iter().flat_map(Condition::option_names).filter(is_flag);
    Ok(own_options.chain(flags).unique().collect())
}

/// Prunes the bundle so that it stays the same program in each of the `builds`.
fn shrink_for(bundle: &Bundle, builds: &Builds, tell: &mut dyn FnMut(Event)) -> Result<Shrunk> {
    let Bundle { text, libraries, .. } = bundle;
    thread::scope(|scope| {
        let baseline = scope.spawn(|| Baseline::of(text, Some(libraries), builds, &[]));
        Index::with(text, libraries, |index| {
            let guess = first_guess(index);
            let blanked_guess = guess.blank();
            tell(Event::FirstGuess(blanked_guess.clone()));

            // A large bundle is pruned against the listings of the first guess, while the baseline still
            // compiles. That result is used only if the baseline turns out to have the same listings.
            let mut pruned = None;
            if index.tokens.words.len() > LARGE {
                if let (_, Some(listings)) = builds.list(&blanked_guess, &[])? {
                    pruned = prune(index, &listings, builds, tell)?;
                }
            }

            tell(Event::Step("compiling the whole library".into()));
            // An item may fail only because a build has turned on code for another system. It must not
            // be lost for that, as it may be an `impl Drop` that no error would miss.
            let may_have_lost_code = |baseline: &Baseline| {
                !builds.tried.is_empty() && baseline.lacks_an_item_of(&blanked_guess)
            };
            let baseline = crate::join(baseline)?.filter(|baseline| !may_have_lost_code(baseline));
            let Some(baseline) = baseline else {
                return Ok(Shrunk { text: guess.apply(), proof: None });
            };

            pruned = pruned.filter(|early| early.listings == baseline.listings);
            if pruned.is_none() && !libraries.is_empty() {
                let mut prune = |index: &Index| prune(index, &baseline.listings, builds, tell);
                let is_whole = *baseline.text == **text;
                pruned = if is_whole {
                    prune(index)?
                } else {
                    Index::with(&baseline.text, libraries, prune)?
                };
            }
            Ok(conclude(bundle, baseline, pruned))
        })
    })
}

/// The result is what was `pruned`, or else the whole `baseline`. The baseline has a *stub* in place
/// of each body that does not compile. A result that still has one needs that code, and gets no proof.
fn conclude(bundle: &Bundle, baseline: Baseline, pruned: Option<Pruned>) -> Shrunk {
    let blanked = pruned.as_ref().map_or(&baseline.text, |pruned| &pruned.blanked).clone();
    if let Some(text) = baseline.with_causes_restored(&blanked, &bundle.text) {
        return Shrunk { text, proof: None };
    }

    let fallback = match &pruned {
        None if !bundle.libraries.is_empty() => {
            Some("the libraries are kept whole, as no removal of code could be proved")
        }
        Some(pruned) if pruned.has_fallen_back => Some(
            "library code that may be unused is kept, as flatten could not tell which part of it \
             the program needs",
        ),
        _ => None,
    };
    let (text, mut listings, surplus) = match pruned {
        Some(pruned) => (pruned.text, pruned.listings, pruned.surplus),
        None => (baseline.text, baseline.listings, Surplus::default()),
    };
    let listing = listings.swap_remove(0);
    Shrunk { text, proof: Some(Proof { listing, blanked, fallback, surplus }) }
}
