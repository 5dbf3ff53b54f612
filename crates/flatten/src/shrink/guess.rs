//! Makes each guess from what the rounds have shown so far.

use std::collections::HashSet;

use itertools::Itertools;

use super::conditional::Conditional;
use super::conditions::Condition;
use super::index::{Index, Item, Kind};
use super::instances::sources_of;
use super::reachability::{reachable, State};
use super::unused::Evidence;
use crate::rustc::{Diagnostic, Listing};
use crate::text::Edits;

/// The edits that leave only what a chain of names leads to. The result may not compile.
pub fn first_guess<'a>(index: &'a Index<'a>) -> Edits<'a> {
    Guesser::new(index, &[], &[]).guess().edits(index)
}

/// The bundle without the items that seem to be unused.
#[derive(Clone, Default)]
pub struct Guess {
    /// For each item, whether the guess keeps it.
    pub is_live: Vec<bool>,
    /// The state of each item in this guess.
    pub states: Vec<State>,
    /// The live items that only the code for another machine may need.
    pub kept_for_conditions: Vec<usize>,
}

impl Guess {
    pub fn live(&self) -> Vec<usize> {
        self.is_live.iter().positions(|&is_live| is_live).collect()
    }

    pub fn removed(&self) -> Vec<usize> {
        self.is_live.iter().positions(|&is_live| !is_live).collect()
    }

    /// The edits that make this guess of the indexed text.
    pub fn edits<'a>(&self, index: &Index<'a>) -> Edits<'a> {
        let outermost =
            self.removed().into_iter().filter(|&id| self.is_live[index.items[id].parent]);
        index.without(outermost)
    }
}

pub struct Guesser<'a> {
    pub index: &'a Index<'a>,
    /// The listings that a right guess has.
    pub wanted: &'a [Listing],
    /// The code under the conditions that no build tries.
    conditional: Conditional<'a>,
    /// What the rounds have learnt about each item. Each guess starts from a copy of these states, and
    /// its adjustments to the copy hold for that guess alone.
    states: Vec<State>,
    /// The items that were dropped because they had errors.
    broken: HashSet<usize>,
    /// The items that have an instance in the `wanted` listings, and the items around them.
    pub running: HashSet<usize>,
    pub latest: Guess,
}

impl<'a> Guesser<'a> {
    pub fn new(index: &'a Index<'a>, wanted: &'a [Listing], untried: &[Condition]) -> Self {
        let conditional = Conditional::of(index, untried);
        // That an item is unused on this machine says nothing if it is meant for another one.
        let state_of =
            |id| if conditional.guards(id) { State::KeptIfNamed } else { State::Undecided };
        Self {
            index,
            wanted,
            states: index.ids().map(state_of).collect(),
            conditional,
            broken: HashSet::new(),
            running: HashSet::new(),
            latest: Guess::default(),
        }
    }

    /// Makes the next guess, which is then the `latest`.
    pub fn guess(&mut self) -> &Guess {
        let mut guess = Guess { states: self.states.clone(), ..Guess::default() };
        self.follow_names(&mut guess);
        self.keep_for_other_machines(&mut guess);
        self.drop_empty_modules(&mut guess);
        self.latest = guess;
        &self.latest
    }

    fn follow_names(&self, guess: &mut Guess) {
        let is_root =
            |&id: &usize| self.index.items[id].is_own || guess.states[id] == State::AlwaysKept;
        let roots = self.index.ids().filter(is_root).collect_vec();
        guess.is_live = reachable(self.index, &guess.states, &roots);
    }

    /// Puts back the dropped items that conditional code may need. No build would miss those items.
    fn keep_for_other_machines(&self, guess: &mut Guess) {
        if !guess.states.contains(&State::Dropped) {
            return;
        }
        let needed_here = guess.is_live.clone();
        loop {
            let is_needed = self.conditional.needs(&guess.live(), &self.running);
            let missing = (self.index.ids())
                .filter(|&id| is_needed[id] && guess.states[id] == State::Dropped)
                .collect_vec();
            if missing.is_empty() {
                break;
            }
            for id in self.with_other_versions(missing, &guess.states) {
                guess.states[id] = State::KeptIfNamed;
            }
            self.follow_names(guess);
        }
        guess.kept_for_conditions = guess.live();
        guess.kept_for_conditions.retain(|&id| !needed_here[id]);
    }

    /// Drops each module that holds nothing but private imports. That may empty further modules.
    fn drop_empty_modules(&self, guess: &mut Guess) {
        let items = &self.index.items;
        loop {
            let live = guess.live();
            let live_items = || live.iter().map(|&id| &items[id]);
            let filled: HashSet<usize> = live_items()
                .filter(|item| !item.is_private_import())
                .map(|item| item.parent)
                .collect();
            // A macro that is given a module's name may import that module, however empty it is.
            let calls = live_items().filter(|item| matches!(item.kind, Kind::MacroCall));
            let passed_to_macros: HashSet<&str> =
                calls.flat_map(|call| call.code).copied().collect();

            let is_empty_module = |&id: &usize| {
                matches!(items[id].kind, Kind::Module)
                    && !items[id].is_own
                    && self.states[id] != State::AlwaysKept
                    && !filled.contains(&id)
                    && !passed_to_macros.contains(items[id].name.as_str())
                    && guess.states[id] != State::Dropped
            };
            let empty = live.iter().copied().filter(is_empty_module).collect_vec();
            if empty.is_empty() {
                return;
            }
            for id in empty {
                guess.states[id] = State::Dropped;
            }
            self.follow_names(guess);
        }
    }

    /// Forgets which items seemed to be unused, and drops those that never run. This is done again
    /// whenever an item comes back, since that item may use the others. It says whether any was dropped.
    pub fn start_afresh(&mut self) -> bool {
        for (id, state) in self.states.iter_mut().enumerate() {
            if *state == State::Dropped && !self.broken.contains(&id) {
                *state = State::Undecided;
            }
        }
        let live = self.guess().live();
        let instances = self.wanted.iter().flat_map(|listing| &listing.instances);
        let sources = sources_of(self.index, instances, &live);
        self.running = sources.into_iter().flat_map(|id| self.index.ancestors(id)).collect();
        self.drop_unused(&[])
    }

    /// Drops what seems to be unused in the latest guess, by its `lints`. It says whether there was any.
    pub fn drop_unused(&mut self, lints: &[Diagnostic]) -> bool {
        let evidence = Evidence {
            index: self.index,
            states: &self.latest.states,
            live: &self.latest.live(),
            running: &self.running,
            lints,
        };
        let mut unused = evidence.unused();
        unused.retain(|&id| self.may_drop(id));
        for &id in &unused {
            self.states[id] = State::Dropped;
        }
        !unused.is_empty()
    }

    pub fn may_drop(&self, id: usize) -> bool {
        self.latest.states[id] == State::Undecided && !self.index.items[id].is_own
    }

    /// Drops an item that has an error, and that the program seems to do without.
    pub fn drop_broken(&mut self, id: usize) {
        self.states[id] = State::Dropped;
        self.broken.insert(id);
    }

    /// Whether the latest guess lacks the item `id` only because it seemed to be unused.
    pub fn was_dropped(&self, id: usize) -> bool {
        self.latest.states[id] == State::Dropped
    }

    /// Puts the items `ids` back for good, and says whether there were any.
    pub fn keep(&mut self, ids: Vec<usize>) -> bool {
        if ids.is_empty() {
            return false;
        }
        for id in self.with_other_versions(ids, &self.latest.states) {
            for around in self.index.ancestors(id) {
                if self.states[around] == State::Dropped {
                    self.states[around] = State::KeptIfNamed;
                }
            }
            // A dropped item only has to be kept from being dropped again. An item that no name led to
            // must be kept regardless, and so must a module, which would otherwise go for being empty.
            let is_unnamed =
                !self.was_dropped(id) || matches!(self.index.items[id].kind, Kind::Module);
            self.states[id] = if is_unnamed { State::AlwaysKept } else { State::KeptIfNamed };
        }
        self.start_afresh();
        true
    }

    /// Adds to `ids` the dropped members that must come back with them. A member of an `impl` needs
    /// that of its trait, and each `impl` must have a member for which the trait has no default.
    fn with_other_versions(&self, mut ids: Vec<usize>, states: &[State]) -> Vec<usize> {
        let index = self.index;
        let keys: HashSet<_> = ids.iter().filter_map(|&id| index.items[id].member_key()).collect();
        let has_default = |member: &Item| member.body.is_some() && index.is_in_trait(member);
        let with_default: HashSet<_> = index
            .items
            .iter()
            .filter(|item| has_default(item))
            .filter_map(Item::member_key)
            .collect();

        for (id, item) in index.items.iter().enumerate() {
            let Some(key) = item.member_key() else { continue };
            let is_optional = !index.is_in_trait(item) && with_default.contains(&key);
            if states[id] == State::Dropped && keys.contains(&key) && !is_optional {
                ids.push(id);
            }
        }
        ids
    }
}
