//! Removes library code in rounds. The compiler checks each, and says what to drop or put back.

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;

use super::builds::Builds;
use super::conditional::Conditional;
use super::index::{Index, Item, Kind};
use super::reachability::{reachable, State};
use super::unused::{Evidence, Instances, LINTS};
use crate::rustc::{Diagnostic, Listing};
use crate::text::{words_in, Edits, Text};

/// Real libraries take under ten. The last round that was proved is the result.
const MOST_ROUNDS: usize = 30;

pub struct Pruned {
    pub text: Text,
    /// The same, with spaces for what is removed.
    pub blanked: Text,
    pub listings: Vec<Listing>,
}

/// What pruning tells its caller, which can use a spare core meanwhile.
pub enum Event {
    Step(String),
    /// The first guess, with spaces for what is removed.
    FirstGuess(Text),
    /// A text that is about to be checked, and that is likely to be the result.
    LikelyResult(Text),
}

/// The least of the indexed text that was found to have the `reference` listings. With no reference,
/// the first guess stands in for it. The result is `None` if no guess was right.
pub fn prune(
    index: &Index,
    reference: Option<&[Listing]>,
    builds: &Builds,
    tell: &mut dyn FnMut(Event),
) -> Result<Option<Pruned>> {
    let mut pruner = Pruner::new(index, &builds.conditions);
    let is_close = reference.map_or(Ok(false), |it| pruner.improve_first_guess(it, builds))?;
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
        let (diagnostics, listings) = builds.list(&without_exports(index, &blanked), &LINTS)?;
        let has_changed = match (listings, reference.or(best.as_ref().map(|it| &*it.listings))) {
            (None, None) => false,
            (None, Some(wanted)) => pruner.mend(&diagnostics, wanted) || pruner.prune_less(),
            (Some(found), Some(wanted)) if found != wanted => {
                pruner.put_back(wanted, &found) || pruner.prune_less()
            }
            (Some(listings), _) => {
                let listings = &best.insert(Pruned { text, blanked, listings }).listings;
                pruner.drop_unused(&diagnostics, listings)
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
    Pruner::new(index, &[]).guess()
}

struct Pruner<'a> {
    index: &'a Index<'a>,
    states: Vec<State>,
    /// For each item, whether the last guess kept it.
    is_live: Vec<bool>,
    /// The items that are known to have an instance.
    running: HashSet<usize>,
    conditional: Conditional<'a>,
}

impl<'a> Pruner<'a> {
    /// The builds try each of the conditions `tried` both ways.
    fn new(index: &'a Index<'a>, tried: &[String]) -> Self {
        let (states, conditional) =
            (vec![State::Open; index.items.len()], Conditional::of(index, tried));
        Self { index, states, is_live: Vec::new(), running: HashSet::new(), conditional }
    }

    /// The edits that leave what a chain of names leads to, less the modules that this empties.
    fn guess(&mut self) -> Edits<'a> {
        let items = &self.index.items;
        loop {
            let roots = (0..items.len())
                .filter(|&id| items[id].is_own || self.states[id] == State::Required);
            self.is_live =
                reachable(self.index, &self.states, roots, &|id| self.index.expand(&items[id]));
            if self.keep(self.dropped_but_needed_elsewhere()) {
                continue;
            }
            let contents = self.select(true, |it| !it.is_private_import());
            let filled: HashSet<usize> = contents.into_iter().map(|id| items[id].parent).collect();
            // A macro that is given a module's name may import it, however empty that is.
            let calls = self.select(true, |it| matches!(it.kind, Kind::MacroCall));
            let passed: HashSet<&String> =
                calls.into_iter().flat_map(|id| &items[id].subjects).collect();
            let modules = self.select(true, |it| {
                matches!(it.kind, Kind::Module) && !it.is_own && !passed.contains(&it.name)
            });
            if !self.drop(modules.into_iter().filter(|id| !filled.contains(id)).collect()) {
                let outermost = self.select(false, |it| self.is_live[it.parent]);
                return self.index.without(outermost.into_iter());
            }
        }
    }

    /// No build here would miss these items, so each guess asks for them anew.
    fn dropped_but_needed_elsewhere(&self) -> Vec<usize> {
        let mut dropped = self.select(false, |it| !matches!(it.kind, Kind::Module));
        dropped.retain(|&id| self.states[id] == State::Dropped);
        if !dropped.is_empty() {
            let live = self.select(true, |_| true);
            let is_needed = self.conditional.needs(&live, &self.running, &dropped);
            dropped.retain(|&id| is_needed[id]);
        }
        dropped
    }

    /// Drops what the `reference` has no instance of, and then what the lints find. That takes half
    /// the time of a round, and as a rule leaves the rounds nothing to drop. It says whether it worked.
    fn improve_first_guess(&mut self, reference: &[Listing], builds: &Builds) -> Result<bool> {
        self.guess();
        if !self.drop_unused(&[], reference) {
            return Ok(true);
        }
        loop {
            let text = without_exports(self.index, &self.guess().blank());
            let diagnostics = builds.check(&text, &LINTS)?;
            if !diagnostics.iter().any(|it| it.is_error) {
                self.drop_unused(&diagnostics, reference);
                return Ok(true);
            } else if !self.mend(&diagnostics, reference) {
                return Ok(false);
            }
        }
    }

    /// Like the methods below, it says whether it has changed anything.
    fn drop_unused(&mut self, lints: &[Diagnostic], listings: &[Listing]) -> bool {
        let live = self.select(true, |_| true);
        let evidence = Evidence::new(self.index, &live, lints, listings);
        let unused = evidence.unused();
        self.running = evidence.running;
        self.drop(unused)
    }

    /// The items that pass the `test`, among the live ones or among the others.
    fn select(&self, is_live: bool, test: impl Fn(&Item<'a>) -> bool) -> Vec<usize> {
        let items = self.index.items.iter().zip(&self.is_live);
        items.positions(|(item, &it)| it == is_live && test(item)).collect()
    }

    fn drop(&mut self, mut ids: Vec<usize>) -> bool {
        ids.retain(|&id| self.states[id] == State::Open);
        ids.iter().for_each(|&id| self.states[id] = State::Dropped);
        !ids.is_empty()
    }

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

    /// Answers the `errors` of a guess. If one is in an import, or in a function that does not run,
    /// that goes too. For any other, the items that its message names are kept.
    fn mend(&mut self, errors: &[Diagnostic], reference: &[Listing]) -> bool {
        // A type that does not match is often only the effect of an `impl` that another error names.
        let errors = errors.iter().filter(|it| it.is_error && !it.bytes.is_empty());
        let errors = errors.max_set_by_key(|it| !["E0308", "E0608"].contains(&&*it.code));
        let instances = Instances::new(self.index, reference.iter().flat_map(|it| &it.instances));
        let (mut going, mut wanted) = (Vec::new(), Vec::new());
        for error in errors {
            let last_word = words_in(&self.index.text[error.bytes.clone()]).last();
            let may_go = |item: &Item<'a>| match (item.kind, self.index.items[item.parent].kind) {
                (Kind::Import(_), _) => item.names().any(|name| Some(name) == last_word),
                (_, Kind::Module | Kind::InherentImpl) => {
                    item.body.is_some() && instances.of(item).is_empty()
                }
                _ => false,
            };
            let mut holders =
                self.select(true, |it| it.bytes.contains(&error.site.start) && may_go(it));
            holders.retain(|&id| self.states[id] == State::Open && !self.index.items[id].is_own);
            if holders.is_empty() {
                let quoted = error.message.split('`').skip(1).step_by(2).flat_map(words_in);
                // The message about `grid[pos]` does not name the trait.
                let names = quoted.chain((error.code == "E0608").then_some("Index"));
                wanted.extend(self.best_matches(&names.collect()));
            }
            going.extend(holders);
        }
        self.drop(going) | self.keep(wanted.into_iter().unique().collect())
    }

    /// The removed items that have the most of `names`. Those that were dropped come first.
    fn best_matches(&self, names: &HashSet<&str>) -> Vec<usize> {
        let score = |item: &Item| item.names().unique().filter(|it| names.contains(it)).count();
        let candidates = self.select(false, |item| match item.kind {
            Kind::TraitImpl | Kind::MacroCall => score(item) > 0,
            _ => names.contains(&*item.name),
        });
        candidates.into_iter().max_set_by_key(|&id| {
            let item = &self.index.items[id];
            (self.states[id] == State::Dropped, score(item), self.is_live[item.parent])
        })
    }

    /// Keeps the items that the missing functions come from. If those are all there, a type was
    /// inferred otherwise, so it keeps the `impl` blocks that share a name with them.
    fn put_back(&mut self, wanted: &[Listing], found: &[Listing]) -> bool {
        let instances = || wanted.iter().zip(found).flat_map(|(all, some)| all.missing_from(some));
        let missing = Instances::new(self.index, instances());
        let sources = self.select(false, |it| {
            !matches!(it.kind, Kind::Module | Kind::InherentImpl | Kind::Import(_))
                && !missing.of(it).is_empty()
        });
        let names = instances().flat_map(|it| words_in(&it.name)).collect();
        let mut related = self.best_matches(&names);
        related.retain(|&id| self.states[id] == State::Dropped);
        self.keep(sources) || self.keep(related)
    }

    /// With no clue left, it keeps what can act without being named: first the part of that which
    /// was dropped as unused, and the next time all of it.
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

/// Takes `pub` off the items at the root. The lints count all methods of a type as used if a public
/// item there names the type.
fn without_exports(index: &Index, blanked: &Text) -> Text {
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
