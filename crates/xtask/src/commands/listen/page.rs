//! A problem's page, as the extension describes it in JSON. All of its text comes from the web.

use itertools::Itertools;
use serde::Deserialize;
use toml_edit::Value;

use super::samples::{self, Sample};
use crate::heading::Heading;
use crate::scaffold::Draft;

/// The limits that the extension sends if it finds none on the page.
const DEFAULT_SECONDS: f64 = 1.0;
const DEFAULT_MEBIBYTES: u32 = 1024;

/// A memory limit of this many MiB or more is taken for a mistake.
const ABSURD_MEBIBYTES: f64 = 1e9;

/// The most characters that are kept of a title, an address or a message.
const LONGEST_TEXT: usize = 1000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    name: String,
    url: String,
    #[serde(rename = "tests")]
    pub samples: Vec<Sample>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    input: Option<Stream>,
    output: Option<Stream>,
}

/// Where the judge has a solution's input or output: `stdin`, `stdout` or some file.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

impl Page {
    pub fn heading(&self) -> Heading {
        Heading::new(&printable(&self.name), &printable(&self.url))
    }

    /// The time limit, if it is one that the tools can use.
    pub fn seconds(&self) -> Option<f64> {
        let seconds = self.time_limit? / 1e3;
        judgekit::time_limit(seconds).is_ok().then_some(seconds)
    }

    /// The memory limit, unless it is one that the extension sends for every page of the site.
    pub fn mebibytes(&self) -> Option<u32> {
        self.sent_mebibytes().filter(|_| self.fixed_mebibytes().is_none())
    }

    fn sent_mebibytes(&self) -> Option<u32> {
        let size = self.memory_limit?;
        (1.0..ABSURD_MEBIBYTES).contains(&size).then_some(size as u32)
    }

    /// The memory limit, if it is one that the extension sends for every page of the site.
    pub fn fixed_mebibytes(&self) -> Option<u32> {
        let address = self.heading().address;
        self.sent_mebibytes().filter(|&size| address.is_fixed_memory_limit(size.into()))
    }

    pub fn has_default_limits(&self) -> bool {
        self.seconds() == Some(DEFAULT_SECONDS) && self.mebibytes() == Some(DEFAULT_MEBIBYTES)
    }

    fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// The new problem for this page.
    pub fn draft(&self) -> Draft {
        let files = samples::all_files(&self.samples).into_iter();
        Draft {
            heading: self.heading().comment(),
            pairs: Some(files.map(|file| (file.name, file.text.into())).collect()),
            settings: self.settings(),
        }
    }

    fn settings(&self) -> Vec<(&'static str, Value)> {
        let mut settings = Vec::new();
        if let Some(seconds) = self.seconds() {
            settings.push(("time-limit", seconds.into()));
        }
        if let Some(mebibytes) = self.mebibytes() {
            settings.push(("memory-limit", i64::from(mebibytes).into()));
        }
        if self.is_interactive() {
            // The sample is a dialogue, so comparing text would give a false verdict.
            settings.push(("validation", "interactive".into()));
        }
        settings
    }

    /// What the user should know about a problem that is not of the usual kind.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let mut note = |text: &str| notes.push(text.to_owned());
        if self.is_interactive() {
            note(
                "it is interactive, so `check` judges it only with --interactor, on inputs for \
                 that",
            );
        }
        if let Some(files) = self.files_of_judge() {
            note(&judgekit::advice_on_io_files(&files));
        }
        if self.samples.is_empty() {
            note("the page has no sample, so click again or add a pair yourself");
        }
        if self.has_default_limits() {
            note("1 s and 1024 MiB may be only the extension's defaults; see the page");
        }
        if self.fixed_mebibytes().is_some() {
            note("the extension does not read this site's memory limit, so none is set");
        }
        notes
    }

    /// The files that the judge uses in place of the standard streams, as "a.in and a.out".
    fn files_of_judge(&self) -> Option<String> {
        let streams = [&self.input, &self.output].into_iter().flatten();
        let names = streams
            .filter(|stream| !stream.r#type.starts_with("std"))
            .map(|stream| printable(stream.file_name.as_deref().unwrap_or("a file")))
            .join(" and ");
        (!names.is_empty()).then_some(names)
    }
}

/// The start of `text`, with a space for each character that could end a line or a comment, act on
/// a terminal, or turn the direction of the text around it.
pub fn printable(text: &str) -> String {
    let is_unsafe = |symbol: char| {
        symbol.is_control() || matches!(symbol, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    let start = text.chars().take(LONGEST_TEXT);
    start.map(|symbol| if is_unsafe(symbol) { ' ' } else { symbol }).collect()
}
