//! Finds the problem or the program that the user means by a name.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::{bail, Context, Result};
use itertools::Itertools;
use judgekit::{literal_words, Program};

use crate::{folder_of, Problem, Workspace};

/// A program that Cargo builds to a certain path, and how Cargo must build it to put it there.
struct BuildRequest<'a> {
    program: &'a Problem,
    profile: String,
    triple: Option<String>,
}

impl Workspace {
    /// The problem called `name`. That may be its target's name or its source's file stem, either
    /// of them after `PACKAGE/`, or the path of its source.
    pub fn problem(&self, name: &str) -> Result<&Problem> {
        self.lookup(name, Path::new("."), None)?.with_context(|| {
            let known = self.problems().iter().map(|problem| &problem.name).join(", ");
            format!("unknown problem `{name}`; the problems are: {known}")
        })
    }

    /// The folder of the innermost package that holds `folder`.
    pub fn package_around(&self, folder: &Path) -> Option<&Path> {
        let folder = fs::canonicalize(folder).ok()?;
        self.packages()
            .iter()
            .map(folder_of)
            .filter(|package| fs::canonicalize(package).is_ok_and(|real| folder.starts_with(real)))
            .max_by_key(|package| package.components().count())
    }

    /// Turns a command line, which the user wrote in `folder`, into a program to run beside
    /// `problem`. If the line starts with one of the project's binaries or examples, that target is
    /// built first. Any other line is left to the shell.
    pub fn program(&self, line: &str, folder: &Path, problem: Option<&Problem>) -> Result<Program> {
        let words = literal_words(line).unwrap_or_default();
        let Some((name, args)) = words.split_first() else {
            // The line needs a shell, which must not find an old build at the path that it runs.
            let first_word = line.split_whitespace().next().unwrap_or_default();
            self.build_at(&folder.join(first_word))?;
            return Program::shell(line);
        };

        let executable = if let Some(executable) = self.build_at(&folder.join(name))? {
            executable
        } else if let Some(target) = self.lookup(name, folder, problem)? {
            self.build(target, self.helper_profile)?
        } else {
            return Program::shell(line);
        };
        Ok(Program::from(executable).with_args(args))
    }

    /// If Cargo builds one of the project's programs to `path`, builds it and returns its path.
    fn build_at(&self, path: &Path) -> Result<Option<PathBuf>> {
        let Some(request) = self.request_for(path) else { return Ok(None) };
        let BuildRequest { program, profile, triple } = request;
        self.build_in_profile(program, &profile, triple.as_deref()).map(Some)
    }

    /// What Cargo builds to `path`, if `path` is `[TRIPLE/]PROFILE/[examples/]NAME` in the target
    /// folder.
    fn request_for(&self, path: &Path) -> Option<BuildRequest<'_>> {
        // Before the first build the folders do not exist, so they have no canonical paths.
        let real = |path: &Path| fs::canonicalize(path).or_else(|_| path::absolute(path)).ok();
        let folder = real(path.parent()?)?;
        let below_target = folder.strip_prefix(real(&self.target_folder)?).ok()?;
        let mut parts: Vec<&str> =
            below_target.iter().map(|part| part.to_str()).collect::<Option<_>>()?;

        let is_example = parts.last() == Some(&"examples");
        if is_example {
            parts.pop();
        }
        let profile = match parts.pop()? {
            // Both `dev` and `test` build into `debug`, and the tools use `test` elsewhere too.
            "debug" => "test",
            other => other,
        };
        let triple = parts.pop();
        if !parts.is_empty() {
            return None;
        }

        let name = path.file_name()?.to_str()?.trim_end_matches(".exe");
        let namesakes = self.programs.iter().filter(|program| {
            program.target.name == name && program.target.is_example() == is_example
        });
        Some(BuildRequest {
            program: namesakes.exactly_one().ok()?,
            profile: profile.into(),
            triple: triple.map(String::from),
        })
    }

    /// The binary or the example called `name`, where a path is relative to `folder`. If several
    /// fit, the package of `near` wins, or without `near` the package around `folder`.
    fn lookup(
        &self,
        name: &str,
        folder: &Path,
        near: Option<&Problem>,
    ) -> Result<Option<&Problem>> {
        let source = fs::canonicalize(folder.join(name)).ok();
        let fitting = self.programs.iter().filter(|problem| {
            let has_that_source =
                source.is_some() && source == fs::canonicalize(&problem.target.src_path).ok();
            has_that_source || is_called(problem, name)
        });
        let fitting = fitting.collect_vec();
        if fitting.len() <= 1 {
            return Ok(fitting.first().copied());
        }

        let home = self.package_around(near.map_or(folder, Problem::folder));
        let best = fitting.into_iter().max_set_by_key(|problem| {
            let is_at_home = Some(problem.folder()) == home;
            let is_binary = problem.target.is_bin();
            // The order of preference is a binary of the home package, the exact name, any binary,
            // and an example of the home package.
            [is_at_home && is_binary, problem.name == name, is_binary, is_at_home]
        });
        if best.len() > 1 {
            let names = best.iter().map(|problem| &problem.name).join(", ");
            bail!("`{name}` could be any of these: {names}");
        }
        Ok(best.first().copied())
    }
}

/// Whether `name` is the name of the problem's target or the stem of its source, with or without
/// `PACKAGE/` in front.
fn is_called(problem: &Problem, name: &str) -> bool {
    let name = match name.split_once('/') {
        Some((package, rest)) if package == problem.package.name => rest,
        _ => name,
    };
    name == problem.target.name || Some(name) == problem.target.src_path.file_stem()
}
