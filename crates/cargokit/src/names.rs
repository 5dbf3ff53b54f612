//! Finds the problem or the program that the user means by a name.

use std::fs;
use std::path::Path;

use anyhow::{bail, Context, Result};
use itertools::Itertools;
use judgekit::{plain_words, Program};

use crate::{folder_of, Problem, Workspace};

impl Workspace {
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        self.lookup(name, Path::new("."), None)?.with_context(|| {
            let known = self.problems().iter().map(|problem| &problem.name).join(", ");
            format!("unknown problem `{name}`; the problems are: {known}")
        })
    }

    /// The folder of the innermost package that holds `folder`.
    pub fn package_around(&self, folder: &Path) -> Option<&Path> {
        let here = fs::canonicalize(folder).ok()?;
        let holds = |it: &&Path| fs::canonicalize(it).is_ok_and(|it| here.starts_with(it));
        self.packages().iter().map(folder_of).filter(holds).max()
    }

    /// A COMMAND that was written in `folder`, to be run beside `problem`. If it starts with one of
    /// the project's binaries or examples, that is built first.
    pub fn program(&self, line: &str, folder: &Path, problem: Option<&Problem>) -> Result<Program> {
        let words = plain_words(line).unwrap_or_default();
        let Some((name, args)) = words.split_first() else { return Program::shell(line) };
        let built = match self.built_at(&folder.join(name)) {
            Some((target, flags)) => self.build_with(target, flags, false),
            None => match self.lookup(name, folder, problem)? {
                Some(target) => self.build(target, self.helper_profile),
                None => return Program::shell(line),
            },
        };
        Ok(Program::from(built?).with_args(args))
    }

    /// What Cargo builds to `path`, which is `[TRIPLE/]PROFILE/[examples/]NAME` in its target
    /// folder, and the flags for that.
    fn built_at(&self, path: &Path) -> Option<(&Problem, Vec<String>)> {
        // Before the first build, neither folder exists.
        let real = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).ok();
        let folder = real(path.parent()?)?;
        let place = folder.strip_prefix(real(&self.target_folder)?).ok()?;
        let mut parts: Vec<&str> = place.iter().map(|it| it.to_str()).collect::<Option<_>>()?;
        let is_example = parts.last() == Some(&"examples");
        parts.truncate(parts.len() - usize::from(is_example));
        let (profile, triple) = parts.split_last().filter(|(_, rest)| rest.len() <= 1)?;
        let profile = format!("--profile={}", if *profile == "debug" { "test" } else { profile });
        let flags = triple.iter().map(|it| format!("--target={it}")).chain([profile]).collect();

        let name = path.file_name()?.to_str()?.trim_end_matches(".exe");
        let is_it = |it: &&Problem| it.target.name == name && it.target.is_example() == is_example;
        Some((self.problems.iter().filter(is_it).exactly_one().ok()?, flags))
    }

    /// The package of `near` wins, or else that of `folder`.
    fn lookup(
        &self,
        name: &str,
        folder: &Path,
        near: Option<&Problem>,
    ) -> Result<Option<&Problem>> {
        let real = |path: &Path| fs::canonicalize(path).ok();
        let home = self.package_around(near.map_or(folder, Problem::folder));
        let file = real(&folder.join(name));
        let named = self.problems.iter().filter(|Problem { package, target, .. }| {
            let own = name.strip_prefix(&format!("{}/", package.name)).unwrap_or(name);
            own == target.name
                || Some(own) == target.src_path.file_stem()
                || (file.is_some() && file == real(target.src_path.as_ref()))
        });
        let best = named.max_set_by_key(|it| {
            let (is_here, is_binary) = (Some(it.folder()) == home, it.target.is_bin());
            (is_here && is_binary, it.name == name, is_binary, is_here)
        });
        if best.len() > 1 {
            let names = best.iter().map(|it| &it.name).join(", ");
            bail!("`{name}` could be any of these: {names}");
        }
        Ok(best.first().copied())
    }
}
