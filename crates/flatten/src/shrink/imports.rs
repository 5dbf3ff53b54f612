//! Takes `use` items apart, so that each path of `use a::{b, c}` can stay or go by itself.

use std::ops::Range;

use itertools::Itertools;
use syn::{Ident, ItemUse, UseGroup, UseTree};

use crate::text::{bytes_of, name_of, Edits};

/// One path that a `use` item imports.
pub struct Leaf {
    pub path: Vec<String>,
    /// The name that the path brings into scope. A glob and `as _` bring none.
    pub binding: Option<String>,
    /// The first byte of the path's last part, by which [`remove_leaves`] finds it.
    pub at: usize,
}

/// The paths of `tree`, each of which starts with `prefix`.
pub fn leaves(tree: &UseTree, prefix: &[String]) -> Vec<Leaf> {
    let at = bytes_of(tree).start;
    match tree {
        UseTree::Path(step) => leaves(&step.tree, &extended(prefix, &step.ident)),
        UseTree::Group(group) => {
            group.items.iter().flat_map(|branch| leaves(branch, prefix)).collect()
        }
        UseTree::Name(name) => {
            let path = extended(prefix, &name.ident);
            vec![Leaf { binding: path.last().cloned(), path, at }]
        }
        UseTree::Rename(renamed) => {
            let binding = (renamed.rename != "_").then(|| name_of(&renamed.rename));
            vec![Leaf { path: extended(prefix, &renamed.ident), binding, at }]
        }
        UseTree::Glob(_) => vec![Leaf { path: prefix.to_vec(), binding: None, at }],
    }
}

fn extended(prefix: &[String], segment: &Ident) -> Vec<String> {
    let mut path = prefix.to_vec();
    if segment != "self" {
        path.push(name_of(segment));
    }
    path
}

/// Removes each leaf of `import` that starts at one of these `places`.
pub fn remove_leaves(import: &ItemUse, places: &[usize], edits: &mut Edits) {
    if loses_all(&import.tree, places) {
        edits.remove(bytes_of(import));
    } else {
        remove_branches(&import.tree, places, edits);
    }
}

/// Whether every leaf of `tree` is at one of the `places`.
fn loses_all(tree: &UseTree, places: &[usize]) -> bool {
    match tree {
        UseTree::Path(step) => loses_all(&step.tree, places),
        UseTree::Group(group) => group.items.iter().all(|branch| loses_all(branch, places)),
        leaf => places.contains(&bytes_of(leaf).start),
    }
}

/// Removes the leaves at the `places` from a `tree` that keeps some leaf.
fn remove_branches(tree: &UseTree, places: &[usize], edits: &mut Edits) {
    let group = match tree {
        UseTree::Path(step) => return remove_branches(&step.tree, places, edits),
        UseTree::Group(group) => group,
        _ => return,
    };
    let commas = group.items.pairs().filter_map(|pair| pair.punct().map(bytes_of)).collect_vec();

    let mut staying = Vec::new();
    for (position, branch) in group.items.iter().enumerate() {
        if loses_all(branch, places) {
            // The comma on the side of the first branch that stays goes too, so that none is left
            // at an end of the list.
            let comma = if staying.is_empty() { position } else { position - 1 };
            remove_with_comma(bytes_of(branch), commas[comma].clone(), edits);
        } else {
            remove_branches(branch, places, edits);
            staying.push(branch);
        }
    }

    if let [UseTree::Name(last)] = staying[..] {
        if group.items.len() > 1 && last.ident != "self" {
            remove_braces(group, &last.ident, edits);
        }
    }
}

/// Removes a `branch` and a `comma` next to it. The rest of the list keeps its layout.
fn remove_with_comma(branch: Range<usize>, comma: Range<usize>, edits: &mut Edits) {
    let text = edits.text;
    if branch.end <= comma.start {
        let spaces = text[comma.end..].len() - text[comma.end..].trim_start_matches(' ').len();
        edits.remove(branch.start..comma.end + spaces);
    } else if text[comma.end..branch.start].trim().is_empty() {
        edits.remove(comma.start..branch.end);
    } else {
        // A line comment must keep its line end, or it would swallow what follows the branch.
        edits.replace(comma, "");
        edits.replace(branch, "");
    }
}

/// Leaves only `name` of the `group` around it.
fn remove_braces(group: &UseGroup, name: &Ident, edits: &mut Edits) {
    edits.replace(bytes_of(group).start..bytes_of(name).start, "");
    edits.replace(bytes_of(name).end..bytes_of(group).end, "");
}
