//! Makes the files of a new problem, for `new` and `listen`, from those in the folder `template`.
//!
//! In gridkit's own workspace, a new problem is a crate in `crates`. In any other project, it is
//! one file in `src/bin` of a package that exists.

mod changes;
mod manifest;
mod name;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{ensure, Context, Result};
use cargo_metadata::Package;
use cargokit::{folder_of, Settings, Workspace};
use itertools::Itertools;

use changes::Edit;
pub use changes::{Changes, NewFile};
use manifest::with_settings;
pub use name::identifier;

const SOLUTION: &str = include_str!("../template/lib.rs");

/// The name and the text of each file of the pair that `SOLUTION` passes.
const EXAMPLE_PAIR: [(&str, &str); 2] = [
    ("sample-1.in", include_str!("../template/sample.in")),
    ("sample-1.out", include_str!("../template/sample.out")),
];

// In a crate's files, `__NAME__` is the package's name, and `__CRATE__` is that name in Rust code.
const MANIFEST: &str = include_str!("../template/manifest.toml");
const MAIN: &str = include_str!("../template/main.rs");
const README: &str = include_str!("../template/readme.md");
const TEST: &str = include_str!("../template/binary.rs");

const GENERATOR: &str = include_str!("../template/generate.rs");
const REFERENCE: &str = include_str!("../template/reference.rs");
const REFERENCE_ON_STD: &str = include_str!("../template/reference_on_std.rs");

/// What is known about a problem before it is made.
#[derive(Default)]
pub struct Draft {
    /// A comment for the top of the source.
    pub heading: String,
    /// The name and the contents of each file of the pairs. `None` means the example's pair.
    pub pairs: Option<Vec<(String, Vec<u8>)>>,
    /// The keys and values for the problem's table in `[package.metadata.judge]`.
    pub settings: Vec<(&'static str, toml_edit::Value)>,
}

/// Where new problems go, and what they start from.
pub struct Scaffold<'a> {
    workspace: &'a Workspace,
    /// The package that gets a file for each new problem. With `None`, each is a crate of its own.
    pub package: Option<&'a Package>,
    /// The text of the user's own template, if the package names one.
    pub template: Option<String>,
}

impl<'a> Scaffold<'a> {
    pub fn of(workspace: &'a Workspace) -> Result<Self> {
        let has_crate =
            |name| workspace.root().join("crates").join(name).join("Cargo.toml").is_file();
        if has_crate("gridkit") && has_crate("devkit") {
            return Ok(Self { workspace, package: None, template: None });
        }

        let package = package_for_problems(workspace)?;
        Ok(Self { workspace, package: Some(package), template: read_template(package)? })
    }

    /// The file in which the user solves the new problem `name`.
    pub fn source(&self, name: &str) -> PathBuf {
        let sources = self.package_folder(name).join("src");
        match self.package {
            Some(_) => sources.join("bin").join(format!("{name}.rs")),
            None => sources.join("lib.rs"),
        }
    }

    /// What the tools will call the new problem `name`. That is `PACKAGE/NAME` if another package
    /// has a problem of that name.
    pub fn full_name(&self, name: &str) -> String {
        let has_namesake = self.workspace.problems().iter().any(|other| other.target.name == name);
        match self.package {
            Some(package) if has_namesake && package.name != name => {
                format!("{}/{name}", package.name)
            }
            _ => name.into(),
        }
    }

    /// The folder for the pairs of the new problem `name`.
    pub fn pairs(&self, name: &str) -> PathBuf {
        self.workspace.test_data().join(self.full_name(name))
    }

    fn package_folder(&self, name: &str) -> PathBuf {
        match self.package {
            Some(package) => folder_of(package).into(),
            None => self.workspace.root().join("crates").join(name),
        }
    }

    /// Refuses a `name` that is not valid, or that something in the project has already.
    pub fn ensure_free(&self, name: &str) -> Result<()> {
        name::ensure_valid(name)?;

        let paths = match self.package {
            // Pairs that are left in `testdata/PACKAGE/NAME` would win over the new ones.
            Some(package) => {
                let long_folder = self.workspace.test_data().join(&package.name).join(name);
                vec![self.source(name), self.pairs(name), long_folder]
            }
            None => vec![self.package_folder(name), self.pairs(name)],
        };
        for path in paths {
            let shown = self.workspace.shorten(&path).display();
            ensure!(path.symlink_metadata().is_err(), "`{name}` is taken: {shown} exists");
        }
        name::ensure_free(self.workspace, self.package, name)
    }

    /// Adds to `changes` all that makes the new problem `name`.
    pub fn add(&self, changes: &mut Changes, name: &str, draft: Draft) -> Result<()> {
        match self.package {
            Some(package) => self.add_binary(changes, package, name, &draft)?,
            None => self.add_crate(changes, name, &draft)?,
        }

        let folder = self.pairs(name);
        if let Some(files) = draft.pairs {
            for (file_name, contents) in files {
                changes.add_file(folder.join(file_name), contents);
            }
        } else if self.template.is_none() {
            // The example's pair would be wrong for the user's own template.
            for (name, text) in EXAMPLE_PAIR {
                changes.add_file(folder.join(name), text);
            }
        }
        changes.folders.push(folder);
        Ok(())
    }

    fn add_binary(
        &self,
        changes: &mut Changes,
        package: &Package,
        name: &str,
        draft: &Draft,
    ) -> Result<()> {
        let example = SOLUTION.replace("pub fn solve", "fn main");
        let code = self.template.as_ref().unwrap_or(&example);
        changes.add_file(self.source(name), format!("{}{code}", draft.heading));

        if !draft.settings.is_empty() {
            let path = PathBuf::from(&package.manifest_path);
            let old_text = fs::read_to_string(&path)?;
            let new_text = with_settings(&old_text, Some(name), &draft.settings)
                .with_context(|| format!("in {}", path.display()))?;
            changes.manifest = Some(Edit { path, old_text, new_text });
        }
        Ok(())
    }

    fn add_crate(&self, changes: &mut Changes, name: &str, draft: &Draft) -> Result<()> {
        let fill =
            |text: &str| text.replace("__NAME__", name).replace("__CRATE__", &identifier(name));
        let folder = self.package_folder(name);
        changes.add_file(folder.join("src/main.rs"), fill(MAIN));
        changes.add_file(folder.join("README.md"), fill(README));
        changes.add_file(folder.join("tests/binary.rs"), fill(TEST));

        let manifest = with_settings(&fill(MANIFEST), None, &draft.settings)?;
        changes.add_file(folder.join("Cargo.toml"), manifest);
        changes.add_file(self.source(name), format!("{}{SOLUTION}", draft.heading));
        Ok(())
    }

    /// A generator and a reference for the new problem `name`.
    pub fn helpers(&self, name: &str) -> Result<Vec<NewFile>> {
        helpers(&self.package_folder(name), self.package, name)
    }
}

/// A generator and a reference for the binary `name` of the package in `folder`. There is no
/// `package` yet if the problem is a new crate.
pub fn helpers(folder: &Path, package: Option<&Package>, name: &str) -> Result<Vec<NewFile>> {
    let template = match package {
        Some(package) => read_template(package)?,
        None => None,
    };
    let example = if package.is_none_or(has_gridkit) { REFERENCE } else { REFERENCE_ON_STD };
    let reference = template.as_deref().unwrap_or(example);

    let helper = |job: &str, code: &str| NewFile {
        path: folder.join("examples").join(format!("{name}-{job}.rs")),
        contents: code.into(),
    };
    Ok(vec![helper("generate", GENERATOR), helper("reference", reference)])
}

/// Makes the `changes`, and returns the workspace as it is then. The changes are undone if Cargo
/// does not see each of the problems `names`.
pub fn apply(changes: Changes, names: &[String]) -> Result<Workspace> {
    changes.apply(|| {
        let workspace = Workspace::find(None)?;
        for name in names {
            workspace.problem(name).context("Cargo does not see the new problem")?;
        }
        Ok(workspace)
    })
}

/// Among the packages that have something for a problem to start from, the innermost one around
/// the current folder, or else the only one.
fn package_for_problems(workspace: &Workspace) -> Result<&Package> {
    let able = workspace.packages().iter().filter(|package| {
        has_gridkit(package) || package.metadata["judge"]["template"].is_string()
    });

    let here = env::current_dir()?;
    let around = able.clone().filter(|package| here.starts_with(folder_of(package)));
    around.max_by_key(|package| folder_of(package)).or(able.exactly_one().ok()).context(
        "run this in a package that depends on gridkit, or that has `template = \"PATH\"` in \
         [package.metadata.judge]",
    )
}

fn read_template(package: &Package) -> Result<Option<String>> {
    let Some(path) = Settings::of(package, "")?.template else { return Ok(None) };
    let text = fs::read_to_string(folder_of(package).join(&path))
        .with_context(|| format!("cannot read the template {}", path.display()))?;
    // After a heading, a byte order mark would not compile.
    Ok(Some(text.trim_start_matches('\u{FEFF}').into()))
}

fn has_gridkit(package: &Package) -> bool {
    package.dependencies.iter().any(|dependency| dependency.name == "gridkit")
}

/// Removes the example's pair from `folder`, if it is there just as `new` made it.
pub fn remove_example_pair(folder: &Path) -> Result<()> {
    let is_untouched = EXAMPLE_PAIR.iter().all(|(name, text)| {
        fs::read(folder.join(name)).is_ok_and(|saved| saved == text.as_bytes())
    });
    if is_untouched {
        for (name, _) in EXAMPLE_PAIR {
            fs::remove_file(folder.join(name))?;
        }
    }
    Ok(())
}
