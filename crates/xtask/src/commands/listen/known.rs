//! The problems that the project has, and whether a page is one of them.
//!
//! Two pages show one problem if their letters do not differ, and one of these holds:
//!
//! - They have the same address, apart from its language.
//! - They have the same site and the same samples, and also the same title or the same contest.
//!
//! In doubt, a page is a new problem. A spare problem does no harm, but a sample among another
//! problem's pairs does.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::PathBuf;

use cargokit::{Problem, Workspace};
use itertools::Itertools;

use super::page::Page;
use super::samples::{self, Agreement};
use crate::heading::Heading;
use crate::letters::Label;

/// A problem of the project, with what its source says of its page.
pub struct Known<'a> {
    problem: &'a Problem,
    pairs: PathBuf,
    pub own_heading: Option<Heading>,
}

impl<'a> Known<'a> {
    pub fn all(workspace: &'a Workspace) -> Vec<Self> {
        let folders = workspace.folders_in(&workspace.test_data());
        let known = workspace.problems().into_iter().map(|problem| Self {
            problem,
            pairs: folders.of(problem).into(),
            own_heading: Heading::own(problem),
        });
        let mut known = known.collect_vec();
        disown_copied_headings(&mut known);
        known
    }

    /// The contest and the letter in the problem's name.
    pub fn label(&self) -> Option<Label> {
        Label::of(&self.problem.target.name)
    }

    /// Whether the problem's own heading puts it in another contest than that of `page`.
    fn is_of_another_contest(&self, page: &Heading) -> bool {
        self.own_heading.as_ref().is_some_and(|own| !own.shares_contest_with(page))
    }
}

/// A heading gives several names, such as `round-1-a` and `cup2024-round-1-a`, so two problems may
/// both seem to own it. The longer name was given because the shorter one was another problem's.
/// So the source with the shorter name has only a copy of the heading.
fn disown_copied_headings(all: &mut [Known]) {
    let mut longest_names = HashMap::new();
    for known in all.iter_mut().sorted_by_key(|known| Reverse(known.problem.target.name.len())) {
        let Some(heading) = &known.own_heading else { continue };
        if known.label().is_none() {
            continue;
        }
        let length = known.problem.target.name.len();
        let longest = *longest_names.entry(heading.comment()).or_insert(length);
        if length < longest && heading.contest().is_some() {
            known.own_heading = None;
        }
    }
}

/// The problem of `page`, if the project has it. Several may fit, as the user copies problems and
/// earlier releases made spare ones. Then the one with the best evidence wins.
pub fn find<'a>(all: &[Known<'a>], page: &Page) -> Option<&'a Problem> {
    let heading = page.heading();
    let agreement = |known: &Known| samples::compare(&page.samples, &known.pairs);
    let fitting = all.iter().filter(|known| {
        let samples = agreement(known);
        match &known.own_heading {
            Some(own) => is_one_problem(own, &heading, samples),
            None => {
                has_its_name(known, all, &heading, samples) || is_renamed(known, &heading, samples)
            }
        }
    });

    let best = fitting.max_by_key(|known| {
        let own = known.own_heading.as_ref();
        // An earlier entry outweighs all the later ones.
        [
            own.is_some_and(|own| own.comment() == heading.comment()),
            own.is_some_and(|own| is_at_one_address(own, &heading, agreement(known))),
            own.is_some(),
            agreement(known) == Agreement::Same,
            heading.could_produce_name(&known.problem.target.name),
        ]
    });
    Some(best?.problem)
}

/// Whether the `old` and the `new` page show one problem, given how their `samples` compare.
fn is_one_problem(old: &Heading, new: &Heading, samples: Agreement) -> bool {
    if let (Some(old_letter), Some(new_letter)) = (old.letter(), new.letter()) {
        if old_letter != new_letter {
            return false;
        }
    }
    is_at_one_address(old, new, samples)
        || (samples == Agreement::Same && is_on_one_site_with_one_name(old, new))
}

/// Whether the addresses show that two pages, whose letters do not differ, are one problem. An equal
/// address is not always enough, as some sites use one for several problems.
fn is_at_one_address(old: &Heading, new: &Heading, samples: Agreement) -> bool {
    // Codeforces has several addresses for each problem, which all show its contest and letter.
    if new.address.is_on_codeforces() && old.shares_contest_with(new) {
        return true;
    }
    if old.address.host != new.address.host || old.address.parts != new.address.parts {
        return false;
    }

    // One address may still hold several problems, at once or from one contest to the next.
    let names_a_problem = new.address.names_a_problem() || new.contest().is_some();
    if old.shares_title_with(new) {
        return names_a_problem || !new.address.is_shared() || samples != Agreement::Different;
    }

    // Under another title, the page may be a translation. Two of these three signs must say so.
    let is_in_another_language = old.address.language != new.address.language;
    let signs_of_translation =
        [names_a_problem, is_in_another_language, samples == Agreement::Same];
    signs_of_translation.into_iter().filter(|&sign| sign).count() >= 2
}

/// Whether two pages at different addresses have one site, and one title or one contest and letter.
fn is_on_one_site_with_one_name(old: &Heading, new: &Heading) -> bool {
    // A problem that two contests share is made for each, so that a letter finds it in either.
    if let (Some(old_contest), Some(new_contest)) = (old.contest(), new.contest()) {
        if old_contest != new_contest {
            return false;
        }
    }
    old.address.site() == new.address.site()
        && (old.shares_title_with(new) || old.shares_contest_with(new))
}

/// Whether a problem with no heading of its own has the name that `page` would get. The user made
/// such a problem with `new`, or pasted other code over its source.
fn has_its_name(known: &Known, all: &[Known], page: &Heading, samples: Agreement) -> bool {
    if !page.could_produce_name(&known.problem.target.name) {
        return false;
    }
    let label = known.label().filter(|label| page.contest_names().contains(&label.contest));
    let Some(label) = label else { return samples == Agreement::Same };

    // A name such as `round-1-a` may be that of another year's problem.
    let mut same_contest_name = all
        .iter()
        .filter(|other| other.label().is_some_and(|other| other.contest == label.contest));
    match samples {
        Agreement::Same => true,
        _ if same_contest_name.any(|other| other.is_of_another_contest(page)) => false,
        Agreement::Incomplete => true,
        Agreement::Different => page.has_unique_contest_name(),
    }
}

/// Whether the problem is that of `page` under a name of the user's choice. Its heading may as well
/// have come with a copy of the source, so the samples must be the same too.
fn is_renamed(known: &Known, page: &Heading, samples: Agreement) -> bool {
    let has_another_letter = known.label().is_some_and(|label| Some(label.letter) != page.letter());
    samples == Agreement::Same
        && !has_another_letter
        && Heading::all_in(known.problem).iter().any(|old| is_one_problem(old, page, samples))
}
