//! Problems of Library Checker.

use std::path::Path;

use anyhow::Result;

use super::{first_of, Format, Reader};
use crate::Spec;

pub const FORMAT: Format =
    Format { manifests: &["info.toml"], tests: &["in", "out"], others: &["gen"], open };

fn open(root: &Path) -> Result<Reader> {
    let mut spec = Spec { own_judge: first_of(root, &["checker.cpp"]), ..Spec::default() };
    spec.validation.is_custom = spec.own_judge.is_some();
    Ok(Box::new(move |_| Ok(spec.clone())))
}
