//! Removes library code in rounds. The compiler checks each, and says what to drop or put back.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;

use super::index::{Index, Item, Kind};
use super::reachability::{live_items, State};
use super::unused::{unused_items, Instances, LINTS};
use crate::origins::words;
use crate::rustc::{Finding, Listing, Rustc};
use crate::text::Edits;

/// Real libraries take under ten. The last round that was proved is the result.
const MOST_ROUNDS: usize = 30;

pub struct Pruned {
    pub text: String,
    /// The same, with spaces for what is removed.
    pub blanked: String,
    pub listing: Listing,
}

/// What pruning tells its caller, which can use a spare core meanwhile.
pub enum Event {
    Step(String),
    /// The first guess, with spaces for what is removed.
    FirstGuess(String),
    /// A text that is about to be checked, and that is likely to be the result.
    LikelyResult(String),
}

/// The least of the indexed text that was found to have the `reference` listing. With no reference,
/// the first guess stands in for it. The result is `None` if no guess was right.
pub fn prune(
    index: &Index,
    reference: Option<&Listing>,
    rustc: &Rustc,
    tell: &dyn Fn(Event),
) -> Result<Option<Pruned>> {
    let mut pruner = Pruner::new(index);
    let is_close = reference.map_or(Ok(false), |it| pruner.improve_first_guess(it, rustc))?;
    let mut best: Option<Pruned> = None;
    for round in 1..=MOST_ROUNDS {
        tell(Event::Step(format!("removing unused code, round {round}")));
        let edits = pruner.guess();
        let blanked = edits.blank();
        let text = edits.apply();
        // A stray import is not worth the wait for another round and another build.
        if best.as_ref().is_some_and(|it| 200 * text.len().abs_diff(it.text.len()) < text.len()) {
            break;
        }
        let is_near = |it: &Pruned| 10 * text.len() > 9 * it.text.len();
        if best.as_ref().map_or(is_close && round == 1, is_near) {
            tell(Event::LikelyResult(text.clone()));
        }
        let (findings, listing) = rustc.list(&without_exports(index, &blanked), &LINTS)?;
        let has_changed = match (listing, reference.or(best.as_ref().map(|it| &it.listing))) {
            (None, None) => false,
            (None, Some(_)) => pruner.mend(&findings) || pruner.prune_less(),
            (Some(found), Some(wanted)) if found != *wanted => {
                pruner.put_back(wanted, &found) || pruner.prune_less()
            }
            (Some(listing), _) => {
                let unused =
                    unused_items(index, &pruner.select(true, |_| true), &findings, &listing);
                best = Some(Pruned { text, blanked, listing });
                pruner.drop(unused)
            }
        };
        if !has_changed {
            break;
        }
    }
    Ok(best)
}

/// The edits that leave only what a chain of names leads to. The result may not compile.
pub fn first_guess<'a>(index: &'a Index<'a>) -> Edits<'a> {
    Pruner::new(index).guess()
}

struct Pruner<'a> {
    index: &'a Index<'a>,
    states: Vec<State>,
    /// For each item, whether the last guess kept it.
    is_live: Vec<bool>,
}

impl<'a> Pruner<'a> {
    fn new(index: &'a Index<'a>) -> Self {
        Self { index, states: vec![State::Open; index.items.len()], is_live: Vec::new() }
    }

    fn guess(&mut self) -> Edits<'a> {
        let items = &self.index.items;
        loop {
            self.is_live = live_items(self.index, &self.states);
            let is_content = |item: &Item| match item.kind {
                Kind::Import(import) => !matches!(import.vis, syn::Visibility::Inherited),
                _ => true,
            };
            let filled: HashSet<usize> =
                self.select(true, is_content).into_iter().map(|id| items[id].parent).collect();
            // A macro that is given a module's name may import it, however empty that is.
            let calls = self.select(true, |it| matches!(it.kind, Kind::MacroCall));
            let passed: HashSet<&String> =
                calls.into_iter().flat_map(|id| &items[id].names).collect();
            let modules = self.select(true, |it| {
                matches!(it.kind, Kind::Module) && !it.is_own && !passed.contains(&it.names[0])
            });
            if !self.drop(modules.into_iter().filter(|id| !filled.contains(id)).collect()) {
                let outermost = self.select(false, |it| self.is_live[it.parent]);
                return self.index.without(outermost.into_iter());
            }
        }
    }

    /// Drops what the `reference` has no instance of, and then what the lints find. That takes half
    /// the time of a round, and as a rule leaves the rounds nothing to drop. It says whether it worked.
    fn improve_first_guess(&mut self, reference: &Listing, rustc: &Rustc) -> Result<bool> {
        let unused = |it: &Self, lints: &[Finding]| {
            unused_items(it.index, &it.select(true, |_| true), lints, reference)
        };
        self.guess();
        if !self.drop(unused(self, &[])) {
            return Ok(true);
        }
        let findings = rustc.check(&without_exports(self.index, &self.guess().blank()), &LINTS)?;
        let compiles = !findings.iter().any(|it| it.is_error);
        if compiles {
            self.drop(unused(self, &findings));
        } else {
            *self = Self::new(self.index);
        }
        Ok(compiles)
    }

    /// The items that pass the `test`, among the live ones or among the others.
    fn select(&self, is_live: bool, test: impl Fn(&Item<'a>) -> bool) -> Vec<usize> {
        let items = self.index.items.iter().zip(&self.is_live);
        items.positions(|(item, &it)| it == is_live && test(item)).collect()
    }

    /// Says whether that changes anything.
    fn drop(&mut self, mut ids: Vec<usize>) -> bool {
        ids.retain(|&id| self.states[id] == State::Open);
        ids.iter().for_each(|&id| self.states[id] = State::Dropped);
        !ids.is_empty()
    }

    /// Says whether that changes anything.
    fn keep(&mut self, ids: Vec<usize>) -> bool {
        for &id in &ids {
            let was_dropped = self.states[id] == State::Dropped;
            self.states[id] = if was_dropped { State::Restored } else { State::Required };
            for around in self.index.ancestors(id) {
                if self.states[around] == State::Dropped {
                    self.states[around] = State::Restored;
                }
            }
        }
        !ids.is_empty()
    }

    /// Drops each import that `errors` are in, and keeps what the other errors ask for.
    fn mend(&mut self, errors: &[Finding]) -> bool {
        let (mut dangling, mut wanted) = (Vec::new(), Vec::new());
        for error in errors.iter().filter(|it| it.is_error && !it.bytes.is_empty()) {
            let source = &self.index.text[error.bytes.clone()];
            let mut imports = self.select(true, |it| {
                matches!(it.kind, Kind::Import(_))
                    && !it.is_own
                    && it.bytes.contains(&error.bytes.start)
                    && words(source)
                        .last()
                        .is_some_and(|last| it.names.iter().any(|name| name == last))
            });
            imports.retain(|&id| self.states[id] == State::Open);
            if imports.is_empty() {
                let quoted = error.message.split('`').skip(1).step_by(2);
                wanted.extend(self.best_matches(&quoted.flat_map(words).collect()));
            }
            dangling.extend(imports);
        }
        self.drop(dangling) | self.keep(wanted.into_iter().unique().collect())
    }

    /// The removed items that have the most of `names`. Those that were dropped come first.
    fn best_matches(&self, names: &HashSet<&str>) -> Vec<usize> {
        let is_named = |name: &String| names.contains(&**name);
        let candidates = self.select(false, |item| match item.kind {
            Kind::TraitImpl | Kind::MacroCall => item.names.iter().any(is_named),
            Kind::InherentImpl => false,
            _ => item.names.first().is_some_and(is_named),
        });
        candidates.into_iter().max_set_by_key(|&id| {
            let item = &self.index.items[id];
            let score = item.names.iter().filter(|it| is_named(it)).count();
            (self.states[id] == State::Dropped, score, self.is_live[item.parent])
        })
    }

    /// Keeps the items that the missing functions come from. If those are all there, a type was
    /// inferred otherwise, so it keeps the `impl` blocks that share a name with them.
    fn put_back(&mut self, wanted: &Listing, found: &Listing) -> bool {
        let missing = Instances::new(self.index, wanted.missing_from(found));
        let sources = self.select(false, |it| {
            !matches!(it.kind, Kind::Module | Kind::InherentImpl | Kind::Import(_))
                && !missing.of(it).is_empty()
        });
        let names = wanted.missing_from(found).flat_map(|it| words(&it.name)).collect();
        let mut related = self.best_matches(&names);
        related.retain(|&id| self.states[id] == State::Dropped);
        self.keep(sources) || self.keep(related)
    }

    /// With no clue left, it keeps what can act without being named, in ever wider circles.
    fn prune_less(&mut self) -> bool {
        let unnamed = self.select(false, |it| match it.kind {
            Kind::TraitImpl | Kind::MacroCall => true,
            Kind::Definition | Kind::Member => {
                it.code.iter().any(|it| ["const", "static"].contains(it))
            }
            _ => false,
        });
        let dropped = unnamed.iter().copied().filter(|&id| self.states[id] == State::Dropped);
        self.keep(dropped.collect()) || self.keep(unnamed)
    }
}

/// The lints would count all methods of any type that a public item of the root names as used.
fn without_exports(index: &Index, blanked: &str) -> String {
    let mut edits = Edits::new(blanked);
    for (at, _, ahead) in index.tokens.splits() {
        if matches!(ahead, ["pub", next, ..] if *next != "(")
            && index.tokens.enclosing(at).is_none()
        {
            edits.replace(index.tokens.range(at), "");
        }
    }
    edits.blank()
}
