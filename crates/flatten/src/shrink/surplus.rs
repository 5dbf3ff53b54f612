//! Measures the code that stays only because a condition names it, and finds the conditions at fault.

use super::conditional::Conditional;
use super::conditions::Condition;
use super::guess::Guesser;
use super::index::{Index, Kind};
use crate::text::is_doc_comment;

/// A surplus of fewer bytes than this is worth neither further builds nor a warning.
const NEVER_NOTICED: usize = 500;
/// From this many bytes on, a surplus is worth them.
const ALWAYS_NOTICED: usize = 2_000;
/// In between, a surplus is worth them if it is at least the guess's size divided by this.
const SHARE_DIVISOR: usize = 4;

#[derive(Default)]
pub struct Surplus {
    /// About how many bytes stay. It is 0 if they are too few to notice.
    pub bytes: usize,
    /// The options of the conditions that keep many of those bytes.
    pub options: Vec<String>,
    /// The `file:line` of each of those conditions.
    pub places: Vec<String>,
}

impl Surplus {
    /// The surplus of the latest guess, which follows names from the `untried` conditions.
    pub fn of(guesser: &Guesser, untried: &[Condition]) -> Self {
        let Guesser { index, latest, running, .. } = guesser;
        let kept = &latest.kept_for_conditions;
        let bytes = size_of_items(index, kept.iter().copied());
        let live = latest.live();
        let share = size_of_items(index, live.iter().copied()) / SHARE_DIVISOR;
        if bytes < share.clamp(NEVER_NOTICED, ALWAYS_NOTICED) {
            return Self::default();
        }

        let mut surplus = Self { bytes, ..Self::default() };
        for condition in untried {
            let is_needed = Conditional::of(index, [condition]).needs(&live, running);
            if size_of_items(index, kept.iter().copied().filter(|&id| is_needed[id]))
                >= NEVER_NOTICED
            {
                surplus.options.extend(condition.option_names());
                surplus.places.push(index.text.place(condition.at));
            }
        }
        surplus
    }
}

/// The bytes in the tokens of the items `ids`. The paths of one import share theirs, and do not count.
fn size_of_items(index: &Index, ids: impl Iterator<Item = usize>) -> usize {
    let items = ids.map(|id| &index.items[id]).filter(|item| !matches!(item.kind, Kind::Import(_)));
    let words = items.flat_map(|item| item.code).filter(|word| !is_doc_comment(word));
    words.map(|word| word.len()).sum()
}
