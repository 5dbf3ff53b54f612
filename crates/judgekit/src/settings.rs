//! What `[package.metadata.judge]` stores in a crate's manifest.

use std::fs;
use std::path::Path;

use anyhow::{bail, Context, Result};
use toml::{Table, Value};

use crate::Tolerance;

/// How a problem is to be judged, with each program as the user wrote it.
#[derive(Default)]
pub struct Settings {
    /// For `float-tolerance`.
    pub tolerance: Option<Tolerance>,
    /// For `checker`.
    pub checker: Option<String>,
    /// For `output-validator`.
    pub output_validator: Option<String>,
    /// For `interactor`.
    pub interactor: Option<String>,
    /// The crates that the judge has, which are not inlined.
    pub provided: Vec<String>,
}

impl Settings {
    /// Those of the crate in `folder`. A subtable for `problem` takes the place of the crate's
    /// rule, unless all it does is to add to `provided`.
    pub fn of_crate(folder: &Path, problem: &str) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        let read = || {
            let manifest = Value::Table(fs::read_to_string(&path)?.parse()?);
            let keys = ["package", "metadata", "judge"];
            let Some(all) = keys.iter().try_fold(&manifest, |it, key| it.get(key)) else {
                return Ok(Self::default());
            };
            let shared = Self::of_table(all.as_table().context("expected a table")?)?;
            let Some(table) = all.get(problem).and_then(Value::as_table) else { return Ok(shared) };
            let own = Self::of_table(table)?;
            let provided = [&shared.provided[..], &own.provided].concat();
            let has_rule = !table.keys().eq(["provided"]);
            anyhow::Ok(Self { provided, ..if has_rule { own } else { shared } })
        };
        read().with_context(|| format!("in [package.metadata.judge] of {}", path.display()))
    }

    fn of_table(table: &Table) -> Result<Self> {
        let mut it = Self::default();
        for (key, value) in table {
            let is_free =
                it.tolerance.is_none() && it.checker.is_none() && it.output_validator.is_none();
            match (&**key, value) {
                (_, Value::Table(_)) => {}
                ("float-tolerance", Value::Float(size)) if is_free => {
                    it.tolerance = Some(size.to_string().parse()?)
                }
                ("float-tolerance", Value::Integer(size)) if is_free => {
                    it.tolerance = Some(size.to_string().parse()?)
                }
                ("checker", Value::String(line)) if is_free => it.checker = Some(line.clone()),
                ("output-validator", Value::String(line)) if is_free => {
                    it.output_validator = Some(line.clone())
                }
                ("interactor", Value::String(line)) => it.interactor = Some(line.clone()),
                ("provided", Value::Array(_)) => it.provided = value.clone().try_into()?,
                _ => bail!(
                    "expected float-tolerance = EPS or checker = \"COMMAND\" or output-validator = \
                     \"COMMAND\", and beside one of them only interactor = \"COMMAND\" and \
                     provided = [\"CRATE\"]"
                ),
            }
        }
        Ok(it)
    }
}
