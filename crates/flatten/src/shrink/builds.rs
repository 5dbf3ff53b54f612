//! The ways in which a judge may build the file. Pruning must keep the program of each.

use std::thread;

use anyhow::Result;
use itertools::Itertools;

use crate::load::is_custom;
use crate::rustc::{Diagnostic, Listing, Rustc};
use crate::text::Tokens;

/// Each condition doubles the number of builds.
const MOST_CONDITIONS: usize = 2;

pub struct Builds {
    /// The first is the usual build.
    compilers: Vec<Rustc>,
    /// The names of the conditions that are on in some builds and off in others.
    pub conditions: Vec<String>,
}

impl Builds {
    pub fn only(rustc: &Rustc) -> Self {
        Self { compilers: vec![rustc.clone()], conditions: Vec::new() }
    }

    /// One for each way to set the conditions in `text` that are up to a flag. Those are
    /// `debug_assertions` and names such as `ONLINE_JUDGE`, but not the processor or the system.
    pub fn of(text: &str, rustc: &Rustc) -> Result<Self> {
        let (tokens, mut builds) = (Tokens::of(text)?, Self::only(rustc));
        let all = tokens.words.iter().positions(|word| word.starts_with("cfg"));
        let names = all.flat_map(|it| tokens.condition_at(it)).filter_map(|at| {
            let (name, is_key) = (tokens.words[at], tokens.words[at + 1] == "=");
            let is_flag =
                is_custom(name) && tokens.words[at - 1] != "$" || name == "debug_assertions";
            (is_flag && !is_key).then_some(name)
        });
        for name in names.unique().take(MOST_CONDITIONS) {
            let flag = match name {
                "debug_assertions" => "-Cdebug-assertions=on".into(),
                _ => format!("--cfg={name}"),
            };
            for mut other in builds.compilers.clone() {
                match other.flags.iter().position(|it| *it == flag) {
                    Some(at) => drop(other.flags.remove(at)),
                    None => other.flags.push(flag.clone()),
                }
                builds.compilers.push(other);
            }
            builds.conditions.push(name.into());
        }
        Ok(builds)
    }

    /// The errors of any build, and the warnings of all.
    pub fn check(&self, text: &str, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        Ok(merged(self.each(|rustc| rustc.check(text, lints))?))
    }

    /// Like `check`. If there is no error, it also gives the listing of each build.
    pub fn list(
        &self,
        text: &str,
        lints: &[&str],
    ) -> Result<(Vec<Diagnostic>, Option<Vec<Listing>>)> {
        let (diagnostics, listings): (_, Vec<_>) =
            self.each(|rustc| rustc.list(text, lints))?.into_iter().unzip();
        Ok((merged(diagnostics), listings.into_iter().collect()))
    }

    fn each<T: Send>(&self, work: impl Fn(&Rustc) -> Result<T> + Sync) -> Result<Vec<T>> {
        thread::scope(|scope| {
            let threads = self.compilers.iter().map(|it| scope.spawn(|| work(it))).collect_vec();
            threads.into_iter().map(crate::join).collect()
        })
    }
}

fn merged(all: Vec<Vec<Diagnostic>>) -> Vec<Diagnostic> {
    let merge = |mut ours: Vec<Diagnostic>, theirs: Vec<Diagnostic>| {
        ours.retain(|it| it.is_error || theirs.iter().any(|other| other.bytes == it.bytes));
        ours.into_iter().chain(theirs.into_iter().filter(|it| it.is_error)).collect()
    };
    all.into_iter().reduce(merge).unwrap_or_default()
}
