//! Which problem a bare letter such as `a` means, in a project of many contests.

use std::path::Path;

use anyhow::{bail, Result};
use cargokit::{Problem, Workspace};
use itertools::Itertools;

use crate::heading::{is_letter, Heading};
use crate::messages::shell::argument;

/// If `name` is a letter, it becomes the name of the problem that is meant, and the user is told.
/// With the folder of a `package`, only its problems count.
pub fn resolve(workspace: &Workspace, package: Option<&Path>, name: &mut String) -> Result<()> {
    if !is_letter(name) {
        return Ok(());
    }
    let (letter, home) = (name.to_lowercase(), workspace.package_around(Path::new(".")));
    let is_exact =
        |it: &Problem| it.target.name == *name || it.target.src_path.file_stem() == Some(name);
    let changed = |it: &&Problem| it.own_roots().flat_map(|it| it.metadata()?.modified()).max();
    let mut all = workspace.problems();
    all.retain(|it| package.is_none_or(|folder| folder == it.folder()));
    all.retain(|it| is_exact(it) || letter_of(it).is_some_and(|it| it == letter));
    let rank = |it: &&Problem| (Some(it.folder()) == home, is_exact(it), changed(it));
    let problem = match all.iter().copied().max_set_by_key(rank)[..] {
        [] => return Ok(()),
        [problem] => problem,
        ref tied => {
            bail!("`{name}` could be any of these: {}", tied.iter().map(|it| &it.name).join(", "))
        }
    };
    let heading = Heading::of(problem);
    if all.len() > 1 || heading.is_some() || problem.name != *name {
        let title = heading.map_or(argument(problem.target.src_path.as_ref()), |it| it.title);
        let newer =
            all.iter().copied().max_by_key(changed).filter(|it| changed(it) > changed(&problem));
        let newer = newer.map_or(String::new(), |it| format!(" (not {}, which is newer)", it.name));
        eprintln!("note: `{name}` is {}: {title}{newer}", problem.name);
    }
    name.clone_from(&problem.name);
    Ok(())
}

/// That of its page, or with no page the end of a name such as `abc311-d`.
fn letter_of(problem: &Problem) -> Option<String> {
    match Heading::of(problem) {
        Some(heading) => heading.letter_and_title().0,
        None => problem.target.name.rsplit(['-', '_']).next().map(str::to_lowercase),
    }
}
