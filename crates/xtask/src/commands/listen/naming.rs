//! Names for the problem of a new page.

use std::collections::HashSet;

use super::known::Known;
use crate::heading::Heading;

/// Numbers are the last resort. They end here, so that a project with no free name gets an error.
const HIGHEST_NUMBER: usize = 10_000;

/// Names for the problem of `page`, the best first. Some may be taken or not valid.
pub fn candidates(page: &Heading, known: &[Known]) -> Vec<String> {
    let Some(letter) = page.contest().and(page.letter()) else {
        let names = page.plain_names();
        // The numbers go on `names[1]`, which comes from the address. `names[0]` comes from the title,
        // and may be empty.
        return with_numbers(&names, &names[1]);
    };
    contest_names(page, known).iter().map(|contest| format!("{contest}-{letter}")).collect()
}

/// Names for the contest of `page`, the best first.
///
/// A letter is looked up by the contest's name. So all problems of a contest must get one such
/// name, and no other contest may have it, even if the two have no letter in common so far.
fn contest_names(page: &Heading, known: &[Known]) -> Vec<String> {
    let mut used_by_this_contest = Vec::new();
    let mut used_by_others = HashSet::new();
    // These names may be another contest's, so they are not given to a new contest.
    let mut avoided = HashSet::new();
    for other in known {
        let Some(label) = other.label().filter(|label| !label.contest.is_empty()) else { continue };
        match &other.own_heading {
            Some(heading) if heading.shares_contest_with(page) => {
                used_by_this_contest.push(label.contest);
            }
            Some(heading) => {
                used_by_others.insert(label.contest);
                avoided.extend(heading.contest_names());
            }
            // With no heading, `cf1850-a` can still be of only one contest, but `round-1-a` may be
            // another year's.
            None if page.has_unique_contest_name() => {}
            None => {
                avoided.insert(label.contest);
            }
        }
    }

    let own_names = page.contest_names();
    let mut fresh = with_numbers(&own_names, &own_names[0]);
    fresh.retain(|name| !avoided.contains(name));

    let mut names = [used_by_this_contest, fresh].concat();
    names.retain(|name| !used_by_others.contains(name));
    names
}

/// The `names`, and then `stem-2`, `stem-3` and so on.
fn with_numbers(names: &[String], stem: &str) -> Vec<String> {
    let numbered = (2..=HIGHEST_NUMBER).map(|number| format!("{stem}-{number}"));
    names.iter().cloned().chain(numbered).collect()
}
