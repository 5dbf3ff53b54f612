//! The files of a new problem, from those in `template`: what `new` and `listen` both need.

mod changes;
mod name;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use cargo_metadata::Package;
use cargokit::{folder_of, Settings, Workspace};
use itertools::Itertools;

use changes::with_settings;
pub use changes::Changes;

const SOLUTION: &str = include_str!("../template/lib.rs");

/// `__NAME__` is the package's name, and `__CRATE__` is that name in Rust code.
const MANIFEST: &str = include_str!("../template/manifest.toml");
const CRATE: [(&str, &str); 3] = [
    ("src/main.rs", include_str!("../template/main.rs")),
    ("README.md", include_str!("../template/readme.md")),
    ("tests/binary.rs", include_str!("../template/binary.rs")),
];

const GENERATOR: &str = include_str!("../template/generate.rs");
const REFERENCE: &str = include_str!("../template/reference.rs");
const REFERENCE_ON_STD: &str = include_str!("../template/reference_on_std.rs");

const SAMPLE: [(&str, &str); 2] = [
    ("sample-1.in", include_str!("../template/sample.in")),
    ("sample-1.out", include_str!("../template/sample.out")),
];

/// What is known about a problem before it is made.
#[derive(Default)]
pub struct Draft {
    /// A comment for the top of its source.
    pub heading: String,
    /// The name and the contents of each file of its pairs. With `None`, the example gets its own pair.
    pub pairs: Option<Vec<(String, Vec<u8>)>>,
    pub settings: Vec<(&'static str, toml_edit::Value)>,
}

/// Where new problems go.
pub struct Scaffold<'a> {
    workspace: &'a Workspace,
    /// In gridkit's own workspace there is none, as a problem is a crate. Elsewhere it is a file.
    pub package: Option<&'a Package>,
    pub template: Option<String>,
}

impl<'a> Scaffold<'a> {
    pub fn of(workspace: &'a Workspace) -> Result<Self> {
        let has =
            |library| workspace.root().join("crates").join(library).join("Cargo.toml").is_file();
        if ["gridkit", "devkit"].into_iter().all(has) {
            return Ok(Self { workspace, package: None, template: None });
        }
        let can_start =
            |it: &&Package| has_gridkit(it) || it.metadata["judge"]["template"].is_string();
        let (packages, here) =
            (workspace.packages().iter().filter(can_start), std::env::current_dir()?);
        let around = packages
            .clone()
            .filter(|it| here.starts_with(folder_of(it)))
            .max_by_key(|it| folder_of(it));
        let package = around.or(packages.exactly_one().ok()).context(
            "run this in a package that depends on gridkit, or that has `template = \"PATH\"` in \
             [package.metadata.judge]",
        )?;
        Ok(Self { workspace, package: Some(package), template: template(package)? })
    }

    pub fn source(&self, name: &str) -> PathBuf {
        match self.package {
            Some(package) => folder_of(package).join("src").join("bin").join(format!("{name}.rs")),
            None => self.home(name).join("src").join("lib.rs"),
        }
    }

    /// What the tools will call a new problem. That has its package too, if another has a namesake.
    pub fn full_name(&self, name: &str) -> String {
        let has_namesake = self.workspace.problems().iter().any(|it| it.target.name == name);
        let package = self.package.filter(|it| has_namesake && it.name != name);
        package.map_or(name.into(), |it| format!("{}/{name}", it.name))
    }

    pub fn pairs(&self, name: &str) -> PathBuf {
        self.workspace.test_data().join(self.full_name(name))
    }

    /// The folder of the package that a new problem is in.
    fn home(&self, name: &str) -> PathBuf {
        self.package
            .map_or(self.workspace.root().join("crates").join(name), |it| folder_of(it).into())
    }

    pub fn ensure_free(&self, name: &str) -> Result<()> {
        name::ensure_valid(name)?;
        let own = if self.package.is_some() { self.source(name) } else { self.home(name) };
        for path in [own, self.pairs(name)] {
            let shown = self.workspace.shorten(&path).display();
            ensure!(path.symlink_metadata().is_err(), "`{name}` is taken: {shown} exists");
        }
        name::ensure_free(self.workspace, self.package, name)
    }

    pub fn add(&self, changes: &mut Changes, name: &str, draft: Draft) -> Result<()> {
        let (home, mut code) = (self.home(name), SOLUTION.to_owned());
        if self.package.is_some() {
            code = self.template.clone().unwrap_or(code.replace("pub fn solve", "fn main"));
            if !draft.settings.is_empty() {
                let path = home.join("Cargo.toml");
                let old = fs::read_to_string(&path)?;
                let new = with_settings(&old, Some(name), &draft.settings);
                let new = new.with_context(|| format!("in {}", path.display()))?;
                changes.manifest = Some((path, old, new));
            }
        } else {
            let fill = |text: &str| {
                text.replace("__NAME__", name).replace("__CRATE__", &name.replace('-', "_"))
            };
            changes.files.extend(CRATE.map(|(file, text)| (home.join(file), fill(text).into())));
            let manifest = with_settings(&fill(MANIFEST), None, &draft.settings)?;
            changes.files.push((home.join("Cargo.toml"), manifest.into()));
        }
        changes.files.push((self.source(name), (draft.heading + &code).into()));

        // The example's pair would be wrong for the user's own template.
        let sample = SAMPLE.into_iter().filter(|_| self.template.is_none());
        let sample = sample.map(|(file, text)| (file.into(), text.into()));
        let (files, folder) = (draft.pairs.unwrap_or(sample.collect()), self.pairs(name));
        changes.files.extend(files.into_iter().map(|(file, it)| (folder.join(file), it)));
        changes.folders.push(folder);
        Ok(())
    }

    pub fn helpers(&self, name: &str) -> Result<[(PathBuf, Vec<u8>); 2]> {
        helpers(&self.home(name), self.package, name)
    }
}

/// A generator and a reference for the binary `name`, in the package whose folder is `home`.
pub fn helpers(
    home: &Path,
    package: Option<&Package>,
    name: &str,
) -> Result<[(PathBuf, Vec<u8>); 2]> {
    let example = if package.is_none_or(has_gridkit) { REFERENCE } else { REFERENCE_ON_STD };
    let reference = package.map(template).transpose()?.flatten().unwrap_or(example.into());
    let path = |job| home.join("examples").join(format!("{name}-{job}.rs"));
    Ok([(path("generate"), GENERATOR.into()), (path("reference"), reference.into())])
}

/// Makes the `changes`, unless Cargo then fails to see each of the problems `names`.
pub fn apply(changes: Changes, names: &[String]) -> Result<()> {
    changes.apply(|| {
        let workspace = Workspace::find(None)?;
        let found = names.iter().try_for_each(|name| workspace.problem(name).map(drop));
        found.context("Cargo does not see the new problem")
    })
}

fn template(package: &Package) -> Result<Option<String>> {
    let Some(path) = Settings::of(package, "")?.template else { return Ok(None) };
    let text = fs::read_to_string(folder_of(package).join(&path));
    let text = text.with_context(|| format!("cannot read the template {}", path.display()))?;
    Ok(Some(text.trim_start_matches('\u{FEFF}').into()))
}

fn has_gridkit(package: &Package) -> bool {
    package.dependencies.iter().any(|it| it.name == "gridkit")
}
