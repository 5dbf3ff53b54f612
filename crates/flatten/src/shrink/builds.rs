//! Compiles a text in each of the ways in which a judge may build it.
//!
//! The compiler skips code whose condition is off, and so cannot tell what that code needs. A further
//! *build* turns the condition on, and pruning must keep the program of every build. No flag can turn
//! `unix` off, so such a build replaces the options in the text: `cfg(windows)` becomes `cfg(Y      )`.

use std::ops::Range;
use std::thread;

use anyhow::Result;
use itertools::Itertools;

use super::conditions::Condition;
use super::machines::{values_in, Choice, Setting};
use super::visibility::CratePrivate;
use crate::rustc::{Diagnostic, Listing, Rustc};
use crate::text::{Edits, Text, Tokens};

/// An option that is on in each build with replacements, and one that is not. Both fit anywhere.
const ON: &str = "Y";
const OFF: &str = "N";

pub struct Builds {
    /// The first is the usual build, in which nothing is replaced.
    builds: Vec<Build>,
    /// The options that these builds try in all their combinations.
    pub tried: Vec<String>,
}

#[derive(Clone)]
struct Build {
    rustc: Rustc,
    replacements: Vec<Replacement>,
}

/// One option in the bundle, and its value in a build.
#[derive(Clone)]
struct Replacement {
    bytes: Range<usize>,
    original: String,
    is_on: bool,
}

impl Builds {
    /// The usual build alone.
    pub fn only(rustc: &Rustc) -> Self {
        let usual = Build { rustc: rustc.clone(), replacements: Vec::new() };
        Self { builds: vec![usual], tried: Vec::new() }
    }

    /// At most `limit` builds of `text`, which try as many of the `options` as they can, the first
    /// ones first. They serve for any text that has spaces in place of parts of this one.
    pub fn trying(options: &[String], limit: usize, text: &Text, rustc: &Rustc) -> Result<Self> {
        let mut all = Self::only(rustc);
        if options.is_empty() {
            return Ok(all);
        }
        let conditions = Condition::all_in(&Tokens::of(text)?);
        let on_here = rustc.options_that_are_on()?;

        for choice in Choice::all_for(options) {
            let values_here = values_in(&on_here, &choice.options);
            let other_settings = (choice.settings.iter())
                .filter(|setting| values_in(setting, &choice.options) != values_here);
            let more = other_settings
                .cartesian_product(&all.builds)
                .map(|(setting, build)| build.with(setting, &choice, &conditions, text))
                .collect_vec();
            if all.builds.len() + more.len() <= limit {
                all.builds.extend(more);
                all.tried.extend(choice.options);
            }
        }
        Ok(all)
    }

    /// The errors of any build, and those warnings of the `lints` that every build gives.
    pub fn check(&self, text: &Text, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        let each = self.in_parallel(|build| {
            let private = CratePrivate::of(&build.source(text))?;
            let diagnostics = build.rustc.check(&private.text, lints)?;
            Ok(private.placed_in_original(diagnostics))
        })?;
        Ok(merged(each))
    }

    /// Does what [`check`](Self::check) does, although the lints may miss more. If there is no error,
    /// it also gives the listing of each build.
    pub fn list(
        &self,
        text: &Text,
        lints: &[&str],
    ) -> Result<(Vec<Diagnostic>, Option<Vec<Listing>>)> {
        let each = self.in_parallel(|build| build.rustc.list(&build.source(text), lints))?;
        let (diagnostics, listings): (Vec<_>, Vec<_>) = each.into_iter().unzip();
        Ok((merged(diagnostics), listings.into_iter().collect()))
    }

    fn in_parallel<T: Send>(&self, work: impl Fn(&Build) -> Result<T> + Sync) -> Result<Vec<T>> {
        thread::scope(|scope| {
            let threads = self.builds.iter().map(|build| scope.spawn(|| work(build))).collect_vec();
            threads.into_iter().map(crate::join).collect()
        })
    }
}

impl Build {
    /// This build, with that `setting` of one more `choice`. The `conditions` are those of `text`.
    fn with(
        &self,
        setting: &Setting,
        choice: &Choice,
        conditions: &[Condition],
        text: &str,
    ) -> Self {
        let mut build = self.clone();
        build.rustc.flags.push(format!("--cfg={ON}"));
        // The macros of `std` have this option in them too.
        if setting.iter().any(|option| option == "debug_assertions") {
            build.rustc.flags.push("-Cdebug-assertions=on".into());
        }

        let options = conditions.iter().flat_map(|condition| &condition.options);
        for option in options.filter(|option| choice.covers(&option.name)) {
            build.replacements.push(Replacement {
                bytes: option.bytes.clone(),
                original: text[option.bytes.clone()].to_owned(),
                is_on: setting.contains(&option.name),
            });
        }
        build
    }

    /// What this build compiles in place of `text`.
    fn source(&self, text: &Text) -> Text {
        let mut edits = Edits::new(text);
        for Replacement { bytes, original, is_on } in &self.replacements {
            let is_still_there = text.get(bytes.clone()) == Some(original);
            if is_still_there {
                edits.replace(bytes.clone(), if *is_on { ON } else { OFF });
            }
        }
        edits.blank()
    }
}

/// Of the diagnostics of `each` build, it keeps all errors, and the warnings that the builds share.
fn merged(each: Vec<Vec<Diagnostic>>) -> Vec<Diagnostic> {
    let merge = |mut ours: Vec<Diagnostic>, theirs: Vec<Diagnostic>| {
        ours.retain(|our| our.is_error || theirs.iter().any(|their| our.is_at_same_place(their)));
        ours.extend(theirs.into_iter().filter(|their| their.is_error));
        ours
    };
    each.into_iter().reduce(merge).unwrap_or_default()
}
