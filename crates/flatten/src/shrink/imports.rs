//! Takes `use` items apart.

use std::ops::Range;

use syn::{ItemUse, UseTree};

use crate::text::{bytes_of, name_of, Edits};

/// One path that a `use` item imports.
pub struct Leaf {
    pub path: Vec<String>,
    /// The name that it brings into scope. A glob and `as _` have none.
    pub binding: Option<String>,
    /// A byte by which [`cut`] finds it.
    pub place: usize,
}

/// The paths of `tree`, each of which starts with `prefix`.
pub fn leaves(tree: &UseTree, prefix: &[String]) -> Vec<Leaf> {
    let extended = |name: &syn::Ident| match name == "self" {
        true => prefix.to_vec(),
        false => [prefix, &[name_of(name)]].concat(),
    };
    let (path, binding) = match tree {
        UseTree::Path(it) => return leaves(&it.tree, &extended(&it.ident)),
        UseTree::Group(it) => return it.items.iter().flat_map(|it| leaves(it, prefix)).collect(),
        UseTree::Name(it) => (extended(&it.ident), extended(&it.ident).pop()),
        UseTree::Rename(it) => {
            (extended(&it.ident), (it.rename != "_").then(|| name_of(&it.rename)))
        }
        UseTree::Glob(_) => (prefix.to_vec(), None),
    };
    vec![Leaf { path, binding, place: bytes_of(tree).start }]
}

/// Removes each leaf of `item` that is at one of `places`.
pub fn cut(item: &ItemUse, places: &[usize], edits: &mut Edits) {
    let holds = |bytes: Range<usize>| places.iter().any(|place| bytes.contains(place));
    if goes_whole(&item.tree, &holds, edits) {
        edits.remove(bytes_of(item));
    }
}

/// Says whether all of `tree` is to go, and otherwise removes the branches that are.
fn goes_whole(tree: &UseTree, holds: &impl Fn(Range<usize>) -> bool, edits: &mut Edits) -> bool {
    match tree {
        UseTree::Path(path) => goes_whole(&path.tree, holds, edits),
        UseTree::Group(group) => {
            let (going, staying): (Vec<&UseTree>, Vec<_>) =
                group.items.iter().partition(|branch| goes_whole(branch, holds, edits));
            if staying.is_empty() {
                return true;
            }
            if let ([_, ..], [UseTree::Name(last)]) = (&going[..], &staying[..]) {
                if last.ident != "self" {
                    edits.replace(bytes_of(group).start..bytes_of(last).start, "");
                    edits.replace(bytes_of(last).end..bytes_of(group).end, "");
                }
            }
            for branch in going.into_iter().map(bytes_of) {
                // With the comma on the side where a branch stays.
                let (before, after) = (&edits.text[..branch.start], &edits.text[branch.end..]);
                edits.remove(match bytes_of(staying[0]).start < branch.start {
                    true => before.trim_end().trim_end_matches(',').len()..branch.end,
                    false => {
                        branch.start..edits.text.len() - after.trim_start_matches([',', ' ']).len()
                    }
                });
            }
            false
        }
        leaf => holds(bytes_of(leaf)),
    }
}
