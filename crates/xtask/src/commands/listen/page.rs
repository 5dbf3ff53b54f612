//! A problem as the extension describes it. All of its text comes from a web page.

use itertools::Itertools;
use serde::Deserialize;

use crate::heading::Heading;
use crate::scaffold::Draft;

const LONGEST_NAME: usize = 20;

/// Words of titles and of addresses that say nothing of the problem.
const FILLERS: [&str; 8] = ["The", "the", "of", "on", "and", "in", "problem", "problems"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    name: String,
    url: String,
    tests: Vec<Test>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
    interactive: Option<bool>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

impl Page {
    pub fn heading(&self) -> Heading {
        let [title, url] = [&self.name, &self.url].map(|it| printable(it).trim().to_owned());
        Heading { title, url }
    }

    /// The name and the text of the input and of the answer of each sample.
    pub fn samples(&self) -> impl Iterator<Item = [(String, &str); 2]> {
        self.tests.iter().zip(1..).map(|(test, number): (_, usize)| {
            let files = [("in", &test.input), ("out", &test.output)];
            files.map(|(ending, text)| (format!("sample-{number}.{ending}"), &**text))
        })
    }

    /// In seconds and in MiB.
    pub fn limits(&self) -> (Option<f64>, Option<u32>) {
        let seconds = self.time_limit.map(|it| it / 1e3);
        let mebibytes = self.memory_limit.filter(|it| (1.0..1e9).contains(it));
        (seconds.filter(|&it| judgekit::time_limit(it).is_ok()), mebibytes.map(|it| it as u32))
    }

    /// The extension sends these if it finds none on the page.
    pub fn has_default_limits(&self) -> bool {
        self.limits() == (Some(1.0), Some(1024))
    }

    pub fn draft(&self) -> Draft {
        let (seconds, mebibytes) = self.limits();
        let settings = [
            seconds.map(|it| ("time-limit", it.into())),
            mebibytes.map(|it| ("memory-limit", i64::from(it).into())),
            // Its sample is a dialogue, and comparing text would give a false verdict.
            (self.interactive == Some(true)).then(|| ("validation", "interactive".into())),
        ];
        Draft {
            heading: self.heading().comment(),
            pairs: Some(self.samples().flatten().map(|(name, text)| (name, text.into())).collect()),
            settings: settings.into_iter().flatten().collect(),
        }
    }

    /// What the tools can do for a problem that is not of the usual kind.
    pub fn remarks(&self) -> Vec<String> {
        let streams = [&self.input, &self.output].into_iter().flatten();
        let files = streams.filter(|it| !it.r#type.starts_with("std"));
        let files = files
            .map(|it| it.file_name.as_deref().map_or("a file".into(), printable))
            .join(" and ");
        let interactive =
            "it is interactive, so `check` judges it only with --interactor, on inputs for that";
        let redirected = format!(
            "the judge uses {files}; the tools give only standard input and output, so open a file \
             only if it exists"
        );
        let remarks = [
            (self.interactive == Some(true), interactive),
            (!files.is_empty(), &redirected),
            (
                self.tests.is_empty(),
                "the page has no sample, so click again or add a pair yourself",
            ),
            (
                self.has_default_limits(),
                "1 s and 1024 MiB may be only the extension's defaults; see the page",
            ),
        ];
        remarks.into_iter().filter(|it| it.0).map(|it| it.1.into()).collect()
    }

    /// Names for it, the best first. Not all are valid.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let heading = self.heading();
        let (title, path) = (heading.letter_and_title().1, heading.path());
        // A word in another script is left out, as a name is ASCII.
        let is_kept = |word: &&str| !word.is_empty() && word.is_ascii() && !FILLERS.contains(word);
        let words = |text| str::split(text, |it: char| !it.is_alphanumeric()).filter(is_kept);
        let of_title = words(title).skip_while(|it| !it.starts_with(char::is_alphabetic)).take(3);
        // The end of an address tells the problem, from the last number on.
        let path = path.into_iter().flat_map(words).collect_vec();
        let number = path.iter().rposition(|it| it.contains(|it: char| it.is_ascii_digit()));
        let ending = path[number.unwrap_or(path.len().saturating_sub(1))..].iter().copied();
        let mut of_page = joined(ending);
        if !of_page.starts_with(char::is_alphabetic) {
            of_page.insert(0, 'p');
        }
        let place = heading.place().filter(|it| it.len() <= 2 * LONGEST_NAME);
        let best = [place.unwrap_or_default(), joined(of_title), of_page.clone()];
        best.into_iter().chain((2..10_000).map(move |number| format!("{of_page}-{number}")))
    }
}

/// As many of `words` as fit a name, in lower case.
fn joined<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut length = 0;
    let mut fitting = words.take_while(|word| {
        length += word.len() + 1;
        length <= LONGEST_NAME + 1
    });
    fitting.join("-").to_lowercase()
}

/// The start of `text`, with a space for each character that could end a line or a comment, act on
/// a terminal, or turn the direction of the text around it.
pub fn printable(text: &str) -> String {
    let is_unsafe = |it: char| {
        it.is_control() || matches!(it, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().take(1000).map(|it| if is_unsafe(it) { ' ' } else { it }).collect()
}
