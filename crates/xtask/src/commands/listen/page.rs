//! A problem as the extension describes it. All of its text comes from a web page.

use itertools::Itertools;
use serde::Deserialize;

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
    pub fn title(&self) -> String {
        printable(&self.name)
    }

    pub fn draft(&self) -> Draft {
        let files = self.tests.iter().zip(1..).flat_map(|(test, number): (_, usize)| {
            let file =
                |ending, text: &String| (format!("sample-{number}.{ending}"), text.clone().into());
            [file("in", &test.input), file("out", &test.output)]
        });
        let seconds =
            self.time_limit.map(|it| it / 1e3).filter(|&it| judgekit::time_limit(it).is_ok());
        let mebibytes = self.memory_limit.filter(|it| (1.0..1e9).contains(it));
        let settings = [
            seconds.map(|it| ("time-limit", it.into())),
            mebibytes.map(|it| ("memory-limit", (it as i64).into())),
            // Its sample is a dialogue, and comparing text would give a false verdict.
            (self.interactive == Some(true)).then(|| ("validation", "interactive".into())),
        ];
        // rustfmt would take a blank off the end of a line.
        let comment = |text: &str| format!("// {}", printable(text)).trim_end().to_owned();
        Draft {
            heading: format!("{}\n{}\n\n", comment(&self.name), comment(&self.url)),
            fixtures: Some(files.collect()),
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
            (self.tests.is_empty(), "the page has no sample, so add a pair yourself"),
        ];
        remarks.into_iter().filter(|it| it.0).map(|it| it.1.into()).collect()
    }

    /// Names for it, the best first. Not all are valid.
    pub fn names(&self) -> impl Iterator<Item = String> {
        let is_label =
            |it: &str| matches!(it.as_bytes(), [b'A'..=b'Z'] | [b'A'..=b'Z', b'0'..=b'9' | b'x']);
        let split =
            self.name.split_once(['.', ':', ')']).into_iter().chain(self.name.split_once(" - "));
        let labelled = split
            .map(|(label, rest)| (label.trim_start_matches("Problem").trim(), rest))
            .find(|it| is_label(it.0));
        let (label, title) = labelled.unwrap_or(("", &self.name));

        // A word in another script is left out, as a name is ASCII.
        let is_kept = |word: &&str| !word.is_empty() && word.is_ascii() && !FILLERS.contains(word);
        let words = |text| str::split(text, |it: char| !it.is_alphanumeric()).filter(is_kept);
        let of_title = words(title).skip_while(|it| !it.starts_with(char::is_alphabetic)).take(3);
        // The end of an address tells the problem, from the last number on.
        let path = self.url.splitn(4, '/').nth(3).unwrap_or_default();
        let path = words(path.split("?locale=").next().unwrap_or(path)).collect_vec();
        let number = path.iter().rposition(|it| it.contains(|it: char| it.is_ascii_digit()));
        let ending = path[number.unwrap_or(path.len().saturating_sub(1))..].iter().copied();
        let mut of_page = joined(ending);
        if !of_page.starts_with(char::is_alphabetic) {
            of_page.insert(0, 'p');
        }
        let best = [label.to_lowercase(), joined(of_title), of_page.clone()];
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
