//! The title and the address of a problem's page, which `listen` writes at the top of its source.

use std::fs;

use cargokit::Problem;
use itertools::Itertools;

/// Parts of a host's name that many judges share.
const DOMAINS: [&str; 6] = ["com", "org", "net", "edu", "ac", "co"];

/// Parts of an address that only choose the language of the page.
const LANGUAGE_KEYS: [&str; 6] = ["locale=", "lang=", "language=", "hl=", "setlang=", "author="];

pub struct Heading {
    pub title: String,
    pub url: String,
}

impl Heading {
    /// The first two lines of comment in the problem's own code of which the second is an address.
    pub fn of(problem: &Problem) -> Option<Self> {
        problem.own_roots().flat_map(fs::read_to_string).find_map(|text| {
            let lines = text.trim_start_matches('\u{FEFF}').lines();
            let comments = lines.map(|it| it.strip_prefix("//").map(str::trim));
            let mut pairs = comments.tuple_windows().filter_map(|(title, url)| title.zip(url));
            let (title, url) = pairs.find(|it| it.1.contains("://"))?;
            Some(Self { title: title.into(), url: url.into() })
        })
    }

    pub fn comment(&self) -> String {
        // rustfmt would take a blank off the end of a line.
        [&self.title, &self.url].map(|it| format!("// {it}").trim_end().to_owned()).join("\n")
            + "\n\n"
    }

    /// The problem's letter, in lower case, and the rest of its title. The letter leads the title, as
    /// in `A. Sum` and `Problem A - Sum`, or else it ends the address.
    pub fn letter_and_title(&self) -> (Option<String>, &str) {
        let splits =
            self.title.split_once(['.', ':', ')']).into_iter().chain(self.title.split_once(" - "));
        let labels = splits.map(|(label, rest)| (label.trim_start_matches("Problem").trim(), rest));
        let mut all = labels.chain(self.path().pop().map(|last| (last, &*self.title)));
        let found = all.find(|it| it.0.starts_with(char::is_uppercase) && is_letter(it.0));
        found.map_or((None, &self.title), |(letter, title)| (Some(letter.to_lowercase()), title))
    }

    /// The parts of the address after its host, without a choice of language.
    pub fn path(&self) -> Vec<&str> {
        let parts = self.url.split(['/', '?', '&', '#']).skip(3);
        let parts = parts
            .filter(|it| !it.is_empty() && !LANGUAGE_KEYS.iter().any(|key| it.starts_with(key)));
        parts.flat_map(|it| it.split('=')).collect()
    }

    /// A short name of the judge, which its mirrors share.
    pub fn judge(&self) -> &str {
        let mut labels = self.url.split('/').nth(2).unwrap_or_default().rsplit('.').skip(1);
        match labels.find(|it| !DOMAINS.contains(it)).unwrap_or_default() {
            "codeforces" => "cf",
            name => name,
        }
    }

    /// The problem's contest and its letter, as `cf1850-a` or `abc311-d`, if the page shows both.
    pub fn place(&self) -> Option<String> {
        let (letter, path) = (self.letter_and_title().0?, self.path());
        let has_digit = |it: &str| it.contains(|it: char| it.is_ascii_digit());
        let contest = (0..path.len()).rev().find_map(|at| match path[at..] {
            ["contest" | "contests" | "gym" | "cid" | "space", contest, ..] => Some(contest),
            ["problemset", "problem", contest, _, ..] => Some(contest),
            [contest, "problem" | "problems" | "task" | "tasks", ..] if has_digit(contest) => {
                Some(contest)
            }
            _ => None,
        })?;
        let judge = if contest.starts_with(char::is_alphabetic) { "" } else { self.judge() };
        Some(format!("{judge}{contest}-{letter}").to_lowercase())
    }
}

/// Whether `word` is such as `a`, `C2` or AtCoder's `Ex`.
pub fn is_letter(word: &str) -> bool {
    matches!(
        word.to_ascii_lowercase().as_bytes(),
        [b'a'..=b'z'] | [b'a'..=b'z', b'0'..=b'9'] | b"ex"
    )
}
